import type { Random, Viewer } from "../../index.ts";
import type { Trial } from "../../testing.ts";
import { isWayOut, type Party, sideOf, sideOfSeat } from "./party.ts";
import type { QuestState } from "./rules/state.ts";
import { allSquares, BLOCKED, COMMON, FOG, groundAt, MARKET } from "./squares.ts";
import { optionsOf } from "./tactics/options.ts";
import { SMALL_PACK } from "./testing/small-pack.ts";
import { PACK_WITH_TABLES } from "./testing/small-tables.ts";

export const questTrial: Trial<QuestState> = {
  configs: [
    { pack: SMALL_PACK },
    { pack: SMALL_PACK, roundSeconds: 10, map: "mccc\nnncn\nmccc" },
    { pack: SMALL_PACK, mode: "classic", roundSeconds: 10, seed: "trial" },
    { pack: PACK_WITH_TABLES, roundSeconds: 10 },
    { pack: PACK_WITH_TABLES, mode: "arena", heroes: 1 },
    { pack: PACK_WITH_TABLES, mode: "arena" },
  ],
  matches: 4,
  mostInputs: 30_000,
  allows: (action, seq) => action.type !== "quit" || seq > 700,

  disguise(state, viewer, random) {
    if (state.party.arena) disguiseRivals(state.party, viewer, random);
    else disguiseLand(state, random);
  },
};

/** Redraws whatever lies under the fog. */
function disguiseLand({ party, chart }: QuestState, random: Random): void {
  const isHidden = (square: { x: number; y: number }): boolean => groundAt(party.land.rows, square) === FOG;
  const rows = chart.rows.map((row) => Array.from(row));
  for (const { x, y } of allSquares(chart.rows).filter(isHidden))
    rows[y]?.splice(x, 1, random.pick([COMMON, MARKET, BLOCKED]));
  chart.rows = rows.map((row) => row.join(""));
  chart.sites = chart.sites.filter((site) => !isHidden(site) || isWayOut(site));
}

/** Gives the other side other purchases, skills, choices and suggestions, but for what it has shown in battle. */
function disguiseRivals(party: Party, viewer: Viewer, random: Random): void {
  const side = sideOfSeat(party, viewer);
  const { battle, goods, tables } = party;
  const some = (list: readonly unknown[] = []): number[] => [...list.keys()].filter(() => random.chance(0.3));
  for (const [index, hero] of party.heroes.entries()) {
    if (sideOf(party, index) === side) continue;
    hero.rubles = random.below(300);
    hero.strength = random.below(100) / 100;
    hero.owned = [...new Set([...(hero.seen?.owned ?? []), ...some(goods)])];
    hero.skills = [...new Set([...(hero.seen?.skills ?? []), ...some(tables?.skills)])];
    if (!hero.seen) hero.equipped = hero.owned.filter((item) => goods[item]?.kind === "armor").slice(0, 1);
    if (battle?.choices[index])
      battle.choices[index] = random.pick(optionsOf(party, index).flatMap(({ choices }) => choices)).choice;
  }
  for (const suggestion of battle?.suggestions ?? []) {
    if (sideOfSeat(party, suggestion.seat) !== side) suggestion.on = random.below(party.heroes.length);
  }
}
