import { Arena, distance, type Point, SCREEN } from "../../index.ts";
import type { Trial } from "../../testing.ts";
import { isOver } from "./rules.ts";
import type { LanternsEvent, Night } from "./state.ts";

/** No firefly or spirit is seen from further than this, and no shut lantern either. */
const FURTHEST_SIGHT = 165;

export const lanternsTrial: Trial<Night, LanternsEvent> = {
  configs: [{ minutes: 1 }, { minutes: 1, mode: "teams" }],
  matches: 2,

  /** Takes away all that is far off or behind a wall, and changes what shut lanterns hold. */
  disguise(night, viewer, random) {
    if (isOver(night)) return;
    const eye = night.entrants.findIndex(({ seat, hasLeft }) => seat === viewer && !hasLeft);
    const [me, arena] = [night.bearers[eye], Arena.of(night.plan)];
    const isHidden = (place: Point): boolean =>
      viewer !== SCREEN && (!me || distance(me, place) > FURTHEST_SIGHT || !arena.sees(me, place));
    night.fireflies = night.fireflies.map((firefly) => (firefly && isHidden(firefly) ? null : firefly));
    for (const spirit of night.spirits.filter(isHidden)) spirit.x = -1000;
    for (const [i, bearer] of night.bearers.entries()) {
      const { team } = night.entrants[i] ?? {};
      if (i === eye || !bearer.isShut) continue;
      bearer.carried = random.below(20);
      if (isHidden(bearer) && (team === null || team !== night.entrants[eye]?.team)) bearer.x = -1000;
    }
  },
};
