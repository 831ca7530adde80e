import type { Trial } from "../../testing.ts";
import { isWayOut } from "./party.ts";
import type { QuestState } from "./rules/state.ts";
import { allSquares, BLOCKED, COMMON, FOG, groundAt, MARKET } from "./squares.ts";
import { SMALL_PACK } from "./testing/small-pack.ts";

export const questTrial: Trial<QuestState> = {
  configs: [
    { pack: SMALL_PACK },
    { pack: SMALL_PACK, roundSeconds: 10, map: "mccc\nnncn\nmccc" },
    { pack: SMALL_PACK, mode: "classic", roundSeconds: 10, seed: "trial" },
  ],
  matches: 4,
  mostInputs: 30_000,
  allows: (action, seq) => action.type !== "quit" || seq > 700,

  /** Redraws whatever lies under the fog. */
  disguise({ party, chart }, _viewer, random) {
    const isHidden = (square: { x: number; y: number }): boolean => groundAt(party.land.rows, square) === FOG;
    const rows = chart.rows.map((row) => Array.from(row));
    for (const { x, y } of allSquares(chart.rows).filter(isHidden))
      rows[y]?.splice(x, 1, random.pick([COMMON, MARKET, BLOCKED]));
    chart.rows = rows.map((row) => row.join(""));
    chart.sites = chart.sites.filter((site) => !isHidden(site) || isWayOut(site));
  },
};
