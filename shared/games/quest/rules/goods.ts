// Buying, selling, wearing, drinking and giving. The page greys buttons out with the same `whyNot` functions.
import { reject, type Rejection } from "../../../index.ts";
import type { ActionOf } from "../actions.ts";
import { HANDS, salePrice, tidy } from "../formulas.ts";
import type { Good, GoodOf } from "../pack/pack.ts";
import { goodAt, goodsOf, type Hero, heroAt, isOnMarket, itemsOf, type Party, sideOf } from "../party.ts";
import { skillsOnOffer } from "../tactics/options.ts";
import { type QuestTurn, unlessCampaign } from "./state.ts";

export function unlessMarket(party: Party): Rejection | undefined {
  return isOnMarket(party) ? undefined : reject("no-market", "There is no market here.");
}

/** What a stall lists for a hero: all that their level allows. On the road, also the next level's, to save for. */
export function waresOf(party: Party, hero: Hero): number[] {
  const level = hero.level + (party.road ? 1 : 0);
  return [...party.goods.keys()].filter((item) => goodAt(party, item).level <= level);
}

/** Why the hero could not hold this. */
function whyNotHold(party: Party, hero: Hero, item: number): Rejection | undefined {
  const good = party.goods[item];
  if (!good) return reject("no-such-item", "There is no such item.");
  if (hero.owned.includes(item)) return reject("already-owned", `${hero.name} has ${good.name} already.`);
  return hero.level < good.level
    ? reject("level-too-low", `${good.name} needs level ${good.level}.`)
    : undefined;
}

export function whyNotBuy(party: Party, hero: Hero, item: number): Rejection | undefined {
  const no = whyNotHold(party, hero, item);
  if (no) return no;
  const { name, price } = goodAt(party, item);
  return hero.rubles < price
    ? reject("too-few-rubles", `${name} costs ${price} rubles, and ${hero.name} has ${hero.rubles}.`)
    : undefined;
}

export function unlessHeld(
  party: Party,
  hero: Hero,
  item: number,
  ...kinds: Good["kind"][]
): Rejection | undefined {
  if (!hero.owned.includes(item)) return reject("not-owned", `${hero.name} does not have that.`);
  const { name, kind } = goodAt(party, item);
  return kinds.length === 0 || kinds.includes(kind)
    ? undefined
    : reject("wrong-kind", `${name} is no ${kinds.join(" or ")}.`);
}

/** What must come off for this to go on: the other armor, or the weakest weapons until the hands suffice. */
export function inTheWay(party: Party, equipped: readonly number[], item: number): number[] {
  const good = goodAt(party, item);
  if (good.kind !== "weapon") return itemsOf(party, equipped, "armor");
  const damage = (other: number): number => (goodAt(party, other) as GoodOf<"weapon">).damage;
  const held = itemsOf(party, equipped, "weapon").sort((a, b) => damage(a) - damage(b));
  const hands = (): number =>
    goodsOf(party, held, "weapon").reduce((sum, weapon) => sum + weapon.hands, good.hands);
  const removed: number[] = [];
  while (hands() > HANDS) removed.push(held.shift() as number);
  return removed;
}

/** What the hero would have on after swapping this in. */
export function equippedWith(party: Party, equipped: readonly number[], item: number): number[] {
  const removed = inTheWay(party, equipped, item);
  return [...equipped.filter((other) => !removed.includes(other)), item];
}

export function whyNotEquip(
  party: Party,
  hero: Hero,
  item: number,
  swap: boolean | undefined,
): Rejection | undefined {
  const no = unlessHeld(party, hero, item, "weapon", "armor");
  if (no) return no;
  const { name, kind } = goodAt(party, item);
  if (hero.equipped.includes(item)) return reject("already-equipped", `${name} is equipped already.`);
  if (swap || kind === "armor" || inTheWay(party, hero.equipped, item).length === 0) return undefined;
  return reject("hands-full", `${hero.name} has no hand free for ${name}. Put a weapon away first.`);
}

export function whyNotUnequip(hero: Hero, item: number): Rejection | undefined {
  return hero.equipped.includes(item) ? undefined : reject("not-equipped", "That is not equipped.");
}

export function equip(party: Party, hero: number, item: number, turn: QuestTurn): void {
  for (const other of inTheWay(party, heroAt(party, hero).equipped, item))
    turn.emit({ type: "unequipped", hero, item: other });
  turn.emit({ type: "equipped", hero, item });
}

export function drink(party: Party, hero: number, item: number, turn: QuestTurn): void {
  const { stat, boost } = goodAt(party, item) as GoodOf<"potion">;
  turn.emit({ type: "drank", hero, item, stat, value: tidy(heroAt(party, hero)[stat] + boost) });
}

export function learn(party: Party, { hero, skill }: ActionOf<"learn">, turn: QuestTurn): Rejection | void {
  const learner = heroAt(party, hero);
  return skillsOnOffer(party, learner).includes(skill)
    ? turn.emit({ type: "learned", hero, skill })
    : reject("not-on-offer", `${learner.name} cannot learn that now.`);
}

function unlessOther(party: Party, hero: number, to: number): Rejection | undefined {
  return party.heroes[to] && to !== hero && sideOf(party, to) === sideOf(party, hero)
    ? undefined
    : reject("no-such-hero", "A gift goes to another hero of the party.");
}

export type GoodsAction = ActionOf<"buy" | "sell" | "equip" | "unequip" | "drink" | "give" | "pay">;

/** Outside battle, for a hero that the seat holds. */
export function handleGoods(party: Party, action: GoodsAction, turn: QuestTurn): Rejection | void {
  const { hero } = action;
  const holder = heroAt(party, hero);
  if (action.type === "pay") {
    const { to, rubles } = action;
    const isShort =
      holder.rubles < rubles
        ? reject("too-few-rubles", `${holder.name} has only ${holder.rubles} rubles.`)
        : undefined;
    return (
      unlessCampaign(party) ??
      unlessOther(party, hero, to) ??
      isShort ??
      turn.emit({ type: "paid", hero, to, rubles })
    );
  }
  const { item } = action;
  switch (action.type) {
    case "buy":
      return (
        unlessMarket(party) ??
        whyNotBuy(party, holder, item) ??
        turn.emit({ type: "bought", hero, item, rubles: goodAt(party, item).price })
      );
    case "sell":
      return (
        unlessMarket(party) ??
        unlessHeld(party, holder, item) ??
        turn.emit({ type: "sold", hero, item, rubles: salePrice(goodAt(party, item)) })
      );
    case "equip":
      return whyNotEquip(party, holder, item, action.swap) ?? equip(party, hero, item, turn);
    case "unequip":
      return whyNotUnequip(holder, item) ?? turn.emit({ type: "unequipped", hero, item });
    case "drink":
      return unlessHeld(party, holder, item, "potion") ?? drink(party, hero, item, turn);
    case "give":
      return (
        unlessCampaign(party) ??
        unlessOther(party, hero, action.to) ??
        unlessHeld(party, holder, item) ??
        whyNotHold(party, heroAt(party, action.to), item) ??
        turn.emit({ type: "gave", hero, to: action.to, item })
      );
  }
}
