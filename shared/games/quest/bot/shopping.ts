import type { QuestAction } from "../actions.ts";
import { armorShare, weaponDamage } from "../formulas.ts";
import { goodAt, type Hero, heroAt, isBotSeat, itemsOf, type Party } from "../party.ts";
import { equippedWith, whyNotBuy } from "../rules/goods.ts";
import { might } from "./worth.ts";

/** A purchase must make the hero this much mightier. */
const LEAST_GAIN = 0.02;

function isUpgrade(party: Party, hero: Hero, item: number): boolean {
  const { kind } = goodAt(party, item);
  if (hero.equipped.includes(item) || (kind !== "weapon" && kind !== "armor")) return false;
  const measure = kind === "weapon" ? weaponDamage : armorShare;
  return measure(party, equippedWith(party, hero.equipped, item)) > measure(party, hero.equipped);
}

/** Drinks what the hero carries, and puts on what is better. */
export function tidyUp(party: Party, hero: number): QuestAction | null {
  const holder = heroAt(party, hero);
  const [potion] = itemsOf(party, holder.owned, "potion");
  if (potion !== undefined) return { type: "drink", hero, item: potion };
  const item = holder.owned.find((other) => isUpgrade(party, holder, other));
  return item === undefined ? null : { type: "equip", hero, item, swap: true };
}

function using(party: Party, hero: Hero, item: number): Hero {
  const good = goodAt(party, item);
  if (good.kind === "potion") return { ...hero, [good.stat]: hero[good.stat] + good.boost };
  if (good.kind === "spell") return { ...hero, owned: [...hero.owned, item] };
  return isUpgrade(party, hero, item)
    ? { ...hero, equipped: equippedWith(party, hero.equipped, item) }
    : hero;
}

/** The good that gives the most for its price, leaning to the larger gain, if any is worth having. */
export function bestBuy(party: Party, hero: Hero): number | null {
  const now = might(party, hero);
  let best: { item: number; value: number } | null = null;
  for (const [item, { price, level }] of party.goods.entries()) {
    if (price > hero.rubles || level > hero.level || whyNotBuy(party, hero, item)) continue;
    const gain = might(party, using(party, hero, item)) / now - 1;
    const value = gain / (price + 40);
    if (gain >= LEAST_GAIN && value > (best?.value ?? 0)) best = { item, value };
  }
  // A bot that cannot cast has no answer to the boss's gathering.
  return best?.item ?? firstSpell(party, hero);
}

function firstSpell(party: Party, hero: Hero): number | null {
  if (
    party.mode !== "campaign" ||
    party.tables ||
    hero.level < 3 ||
    party.heroes.some((each) => itemsOf(party, each.owned, "spell").length > 0)
  )
    return null;
  const item = party.goods.findIndex(
    (good, other) => good.kind === "spell" && !whyNotBuy(party, hero, other),
  );
  return item < 0 ? null : item;
}

/** One step of a visit to the market: sell gear that has been replaced, then buy. */
export function shop(party: Party, hero: number): QuestAction | null {
  const holder = heroAt(party, hero);
  const spare = holder.owned.find(
    (item) => goodAt(party, item).kind !== "spell" && !holder.equipped.includes(item),
  );
  if (spare !== undefined && isBotSeat(party, holder.seat)) return { type: "sell", hero, item: spare };
  const item = bestBuy(party, holder);
  return item === null ? null : { type: "buy", hero, item };
}
