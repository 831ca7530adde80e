import { around } from "./area-index.ts";
import { type Controller, type Facing, facingOf, type Pose } from "./controller.ts";
import type { RoleStep } from "./files/role-file.ts";
import { UPDATE_MS } from "./ground.ts";
import { type Box, distance, type Point } from "./shapes.ts";

/** The state of a script between two of its lines. */
interface Progress {
  at: Point;
  speed: number;
  facing: Facing;
  animation?: string;
  since: number;
}

/** A move or a wait. */
interface Leg extends Progress {
  start: number;
  ms: number;
  to: Point;
}

interface Pass {
  legs: Leg[];
  sounds: { ms: number; sound: string }[];
  ms: number;
  end: Progress;
}

/**
 * A role as a function of room time. The first pass starts where the sprite was placed. Every later one
 * starts where the first ended, so they are all alike.
 */
export class Role implements Controller {
  readonly #first: Pass;
  readonly #later: Pass;

  constructor(steps: readonly RoleStep[], start: Point) {
    this.#first = play(steps, { at: { x: start.x, y: start.y }, speed: 1, facing: "right", since: 0 });
    this.#later = play(steps, { ...this.#first.end, since: this.#first.end.since - this.#first.ms });
  }

  /** Every place that the sprite's corner comes to. */
  get route(): Box {
    const places = [this.#first.end.at, ...this.#first.legs.map((leg) => leg.at)];
    return around(places.map((place) => ({ ...place, w: 0, h: 0 })));
  }

  poseAt(ms: number): Pose {
    const { pass, start } = this.#passAt(ms);
    const leg = pass.legs.findLast((each) => each.start <= ms - start) ?? pass.legs[0];
    const { at, facing, animation, since } = leg ?? pass.end;
    const to = leg?.to ?? at;
    const share = leg ? Math.max(0, Math.min(1, (ms - start - leg.start) / leg.ms)) : 0;
    const [x, y] = [at.x + (to.x - at.x) * share, at.y + (to.y - at.y) * share];
    return { x, y, facing, isMoving: to !== at, animation, since: start + since };
  }

  /** The sounds from `from` until before `to`, each at most once, however long or short the loop is. */
  soundsBetween(from: number, to: number): string[] {
    const passes = [this.#passAt(from), this.#passAt(to)].filter(
      ({ pass }) => pass === this.#first || pass.ms > 0,
    );
    const heard = [{ pass: this.#first, start: 0 }, ...passes].flatMap(({ pass, start }) =>
      pass.sounds.filter(({ ms }) => start + ms >= from && start + ms < to).map(({ sound }) => sound),
    );
    return [...new Set(heard)];
  }

  #passAt(ms: number): { pass: Pass; start: number } {
    const [first, later] = [this.#first, this.#later];
    if (ms < first.ms) return { pass: first, start: 0 };
    const loops = later.ms > 0 ? Math.floor((ms - first.ms) / later.ms) : 0;
    return { pass: later, start: first.ms + loops * later.ms };
  }
}

function play(steps: readonly RoleStep[], from: Progress): Pass {
  const pass: Pass = { legs: [], sounds: [], ms: 0, end: { ...from } };
  const now = pass.end;
  const spend = (ms: number, to: Point): void => {
    if (!(ms > 0 && ms < Infinity)) return;
    now.facing = facingOf(to.x - now.at.x, to.y - now.at.y, now.facing);
    pass.legs.push({ ...now, start: pass.ms, ms, to });
    pass.ms += ms;
    now.at = to;
  };
  for (const step of steps) {
    if (step.kind === "speed") now.speed = step.speed;
    else if (step.kind === "animate") Object.assign(now, { animation: step.animation, since: pass.ms });
    else if (step.kind === "sound") pass.sounds.push({ ms: pass.ms, sound: step.sound });
    else if (step.kind === "wait") spend(step.ms, now.at);
    else spend((distance(now.at, step) / now.speed) * UPDATE_MS, { x: step.x, y: step.y });
  }
  return pass;
}
