// Choosing in battle. All choose at once, and can change their minds until the last has chosen.
import { reject, type Rejection } from "../../../index.ts";
import type { ActionOf, Choice } from "../actions.ts";
import type { GoodOf } from "../pack/pack.ts";
import { type Battle, goodAt, type Hero, heroAt, isStanding, type Party, standing } from "../party.ts";
import { unlessHeld, whyNotEquip, whyNotUnequip } from "./goods.ts";
import { playRound } from "./round.ts";
import { type QuestTurn, unlessCampaign, unlessOwn } from "./state.ts";

function unlessTarget(party: Party, target: number): Rejection | undefined {
  const monster = party.battle?.monsters[target];
  return monster && isStanding(monster) ? undefined : reject("no-such-target", "No monster stands there.");
}

function unlessMana(party: Party, hero: Hero, item: number): Rejection | undefined {
  const { name, mana } = goodAt(party, item) as GoodOf<"spell">;
  return hero.mana >= mana
    ? undefined
    : reject("too-little-mana", `${name} takes ${mana} mana, and ${hero.name} has ${hero.mana}.`);
}

export function whyNotChoose(party: Party, hero: Hero, choice: Choice): Rejection | undefined {
  switch (choice.do) {
    case "attack":
      return unlessTarget(party, choice.target);
    case "cast":
      return (
        unlessHeld(party, hero, choice.item, "spell") ??
        unlessMana(party, hero, choice.item) ??
        unlessTarget(party, choice.target)
      );
    case "drink":
      return unlessHeld(party, hero, choice.item, "potion");
    case "equip":
      return whyNotEquip(party, hero, choice.item, choice.swap);
    case "unequip":
      return whyNotUnequip(hero, choice.item);
    case "guard":
      return unlessCampaign(party);
    case "flee":
      return (
        unlessCampaign(party) ??
        (party.battle?.omen ? reject("no-escape", "There is no running from the Colossus.") : undefined)
      );
  }
}

export function choose(
  party: Party,
  { hero, round, choice }: ActionOf<"choose">,
  turn: QuestTurn,
): Rejection | void {
  if (party.stage !== "battle" || round !== party.round)
    return reject("stale-round", "That round has been played.");
  const no = unlessOwn(party, hero, turn.seat);
  if (no) return no;
  const chooser = heroAt(party, hero);
  if (!isStanding(chooser)) return reject("fainted", `${chooser.name} has fainted.`);
  const why = choice && whyNotChoose(party, chooser, choice);
  if (why) return why;

  turn.emit({ type: "chose", hero, choice });
  const { choices } = party.battle as Battle;
  if (standing(party.heroes).every((other) => choices[other])) playRound(party, turn);
}
