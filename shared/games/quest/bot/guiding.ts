import type { Random, Strength } from "../../../index.ts";
import type { QuestAction } from "../actions.ts";
import { fitness, isBotSeat, isWayOut, type Party, siteHere } from "../party.ts";
import { groundAt, isSame, MARKET, type Way, waysFrom } from "../squares.ts";
import { bestBuy } from "./shopping.ts";

/** How many steps out of its way a bot goes: to a find, to shop, and to rest. */
const DETOURS = { weak: [0, 0, 0], fair: [0, 1, 1], strong: [1, 1, 3] } as const;

export function guide(party: Party, strength: Strength, random: Random): QuestAction | null {
  const [toFind, toShop, toRest] = DETOURS[strength];
  const { rows, sites } = party.land;
  const ways = waysFrom(rows, party.at).slice(1);
  const exit = sites.find(isWayOut);
  const here = siteHere(party);

  const isHurt = party.mode === "campaign" && fitness(party) < (here?.kind === "lair" ? 0.8 : 0.5);

  const market = ways.find((way) => groundAt(rows, way) === MARKET);
  const wantsGoods = (): boolean =>
    party.heroes.some((hero) => isBotSeat(party, hero.seat) && bestBuy(party, hero) !== null);
  const step = (way: Way | undefined): QuestAction | null =>
    way?.first ? { type: "move", direction: way.first } : null;

  if (here && here.kind !== "lair") return { type: "visit" };
  if (market && ((isHurt && market.steps <= toRest) || (market.steps <= toShop && wantsGoods())))
    return step(market);
  if (here) return { type: "visit" };
  if (!exit) return ways.length > 0 ? step(random.pick(ways)) : null;
  const find = ways.find(
    (way) => way.steps <= toFind && sites.some((site) => site !== exit && !site.visited && isSame(site, way)),
  );
  return step(find ?? ways.find((way) => isSame(way, exit)));
}
