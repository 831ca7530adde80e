// Choosing in battle. All choose at once, and can change their minds until the last has chosen.
import { reject, type Rejection, type Seat } from "../../../index.ts";
import type { ActionOf, Choice } from "../actions.ts";
import type { GoodOf } from "../pack/pack.ts";
import {
  type Battle,
  figuresOf,
  goodAt,
  skillAt,
  type Hero,
  heroAt,
  isStanding,
  type Party,
  standing,
} from "../party.ts";
import { targetsFor } from "../tactics/options.ts";
import { figureOf } from "../tactics/orders.ts";
import { playArenaRound } from "./bout.ts";
import { playRoadRound } from "./journey.ts";
import { unlessHeld, whyNotEquip, whyNotUnequip } from "./goods.ts";
import { playRound } from "./round.ts";
import { type QuestTurn, unlessCampaign, unlessCoop, unlessOwn } from "./state.ts";

function unlessTarget(party: Party, hero: Hero, choice: Choice): Rejection | undefined {
  const on = figureOf(party, choice);
  const skill = choice.do === "skill" ? skillAt(party, choice.skill) : undefined;
  const targets = targetsFor(
    party,
    party.heroes.indexOf(hero),
    skill?.aim ?? "foe",
    skill?.effects.cover !== undefined,
  );
  if (on === null || targets.includes(on)) return undefined;
  const isAtHero = party.arena || skill?.aim === "friend";
  return reject(
    "no-such-target",
    isAtHero ? "That cannot be aimed at that hero." : "No monster stands there.",
  );
}

function unlessMana(hero: Hero, { name, mana }: { name: string; mana: number }): Rejection | undefined {
  return hero.mana >= mana
    ? undefined
    : reject("too-little-mana", `${name} takes ${mana} mana, and ${hero.name} has ${hero.mana}.`);
}

export function whyNotChoose(party: Party, hero: Hero, choice: Choice): Rejection | undefined {
  switch (choice.do) {
    case "attack":
      return unlessTarget(party, hero, choice);
    case "cast":
      return (
        unlessHeld(party, hero, choice.item, "spell") ??
        unlessMana(hero, goodAt(party, choice.item) as GoodOf<"spell">) ??
        unlessTarget(party, hero, choice)
      );
    case "skill":
      if (!hero.skills?.includes(choice.skill))
        return reject("not-learned", `${hero.name} has no such skill.`);
      return unlessMana(hero, skillAt(party, choice.skill)) ?? unlessTarget(party, hero, choice);
    case "drink":
      return unlessCoop(party) ?? unlessHeld(party, hero, choice.item, "potion");
    case "equip":
      return unlessCoop(party) ?? whyNotEquip(party, hero, choice.item, choice.swap);
    case "unequip":
      return unlessCoop(party) ?? whyNotUnequip(hero, choice.item);
    case "guard":
      return unlessCampaign(party);
    case "flee":
      return (
        unlessCampaign(party) ??
        unlessCoop(party) ??
        (party.battle?.monsters[0]?.kind === "boss"
          ? reject("no-escape", "There is no running from a guardian.")
          : undefined)
      );
  }
}

function unlessRound(party: Party, round: number): Rejection | undefined {
  return party.stage === "battle" && round === party.round
    ? undefined
    : reject("stale-round", "That round has been played.");
}

export function suggest(party: Party, { round, on }: ActionOf<"suggest">, turn: QuestTurn): Rejection | void {
  if (!party.tables) return reject("no-tables", "That is not in these rules.");
  const isThere = on === null || standing(figuresOf(party)).includes(on);
  return (
    unlessRound(party, round) ??
    (isThere
      ? turn.emit({ type: "suggested", seat: turn.seat as Seat, on })
      : reject("no-such-target", "Nobody stands there."))
  );
}

export function choose(
  party: Party,
  { hero, round, choice }: ActionOf<"choose">,
  turn: QuestTurn,
): Rejection | void {
  const no = unlessRound(party, round) ?? unlessOwn(party, hero, turn.seat);
  if (no) return no;
  const chooser = heroAt(party, hero);
  if (!isStanding(chooser)) return reject("fainted", `${chooser.name} has fainted.`);
  const why = choice && whyNotChoose(party, chooser, choice);
  if (why) return why;

  turn.emit({ type: "chose", hero, choice });
  const { choices } = party.battle as Battle;
  if (!standing(party.heroes).every((other) => choices[other])) return;
  if (party.arena) playArenaRound(party, turn);
  else if (party.road) playRoadRound(party, turn);
  else playRound(party, turn);
}
