import { InputQueue } from "../../../shared/core/realtime/inputs.ts";
import { Assets, type LoadedScene } from "../../../shared/scenes/assets.ts";
import { BoundWatch } from "../../../shared/scenes/bound-watch.ts";
import { Ground } from "../../../shared/scenes/ground.ts";
import type { Bound } from "../../../shared/scenes/scene.ts";
import { moved, type Point } from "../../../shared/scenes/shapes.ts";
import { PUSHES, unpackedPush } from "../../../shared/features/commons/protocol.ts";

export function groundOf({ scene, bundle }: LoadedScene): Ground {
  return new Ground(scene, new Assets(bundle.assets));
}

/** Everyone's movement in one scene. It knows no transport. */
export class Walk<Walker extends Point> {
  #ground!: Ground;
  #watch!: BoundWatch<Walker>;
  readonly #inputs = new Map<Walker, InputQueue>();
  readonly #entered: (walker: Walker, bound: Bound) => void;

  constructor(ground: Ground, entered: (walker: Walker, bound: Bound) => void) {
    this.#entered = entered;
    this.ground = ground;
  }

  get ground(): Ground {
    return this.#ground;
  }

  set ground(ground: Ground) {
    this.#ground = ground;
    this.#watch = new BoundWatch(
      ground,
      ({ type, who, bound }) => type === "enter" && this.#entered(who, bound),
    );
    for (const walker of this.#inputs.keys()) this.#put(walker);
  }

  add(walker: Walker): void {
    this.#inputs.set(walker, new InputQueue(PUSHES));
    this.#put(walker);
  }

  remove(walker: Walker): void {
    this.#inputs.delete(walker);
    this.#watch.remove(walker);
  }

  boundsOf(walker: Walker): readonly Bound[] {
    return this.#watch.boundsOf(walker);
  }

  /** Takes `[tick, lag, x, y]` as a client sent it. `now` is the last tick that has run. */
  receive(walker: Walker, input: readonly unknown[], now: number): void {
    this.#inputs.get(walker)?.receive(input, now);
  }

  /** One tick: by this push, or else by the walker's input for that tick. */
  step(walker: Walker, tick: number, push?: Point): void {
    const input = push ?? PUSHES.unpack(this.#inputs.get(walker)?.at(tick) ?? PUSHES.neutral);
    const { x, y } = this.#ground.walk(walker, unpackedPush(input), (at) =>
      this.#watch.move(walker, moved(this.#ground.feet, at)),
    );
    [walker.x, walker.y] = [x, y];
  }

  #put(walker: Walker): void {
    const { x, y } = this.#ground.inside(walker);
    [walker.x, walker.y] = [x, y];
    this.#watch.arrive(walker, moved(this.#ground.feet, walker));
  }
}
