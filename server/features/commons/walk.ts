import { Assets, type LoadedScene } from "../../../shared/scenes/assets.ts";
import { BoundWatch } from "../../../shared/scenes/bound-watch.ts";
import { Ground, UPDATE_MS } from "../../../shared/scenes/ground.ts";
import type { Bound } from "../../../shared/scenes/scene.ts";
import { moved, type Point } from "../../../shared/scenes/shapes.ts";
import { unpackedPush } from "../../../shared/features/commons/protocol.ts";

/** Inputs that the network has held up come in a bunch. This many can be made up for at once. */
const MOST_STEPS_OWED = 20;

/** A walker's inputs that have yet to be taken, oldest first. */
export interface Pushes {
  readonly size: number;
  next(): Point | undefined;
}

export function groundOf({ scene, bundle }: LoadedScene): Ground {
  return new Ground(scene, new Assets(bundle.assets));
}

/** Everyone's movement in one scene. It knows no transport. */
export class Walk<Walker extends Point> {
  #ground!: Ground;
  #watch!: BoundWatch<Walker>;
  /** When each walker's last step was due. Time earns steps, so sending inputs faster gains nothing. */
  readonly #steppedAt = new Map<Walker, number>();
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
    for (const walker of this.#steppedAt.keys()) this.#put(walker);
  }

  add(walker: Walker, now: number): void {
    this.#steppedAt.set(walker, now);
    this.#put(walker);
  }

  remove(walker: Walker): void {
    this.#steppedAt.delete(walker);
    this.#watch.remove(walker);
  }

  boundsOf(walker: Walker): readonly Bound[] {
    return this.#watch.boundsOf(walker);
  }

  update(walker: Walker, pushes: Pushes, now: number): void {
    let due = Math.max(this.#steppedAt.get(walker) ?? now, now - MOST_STEPS_OWED * UPDATE_MS);
    while (pushes.size > 0 && due + UPDATE_MS <= now) {
      const push = pushes.next();
      if (!push || (push.x === 0 && push.y === 0)) continue;
      due += UPDATE_MS;
      this.#steppedAt.set(walker, due);
      const { x, y } = this.#ground.walk(walker, unpackedPush(push), (at) =>
        this.#watch.move(walker, moved(this.#ground.feet, at)),
      );
      [walker.x, walker.y] = [x, y];
    }
  }

  #put(walker: Walker): void {
    const { x, y } = this.#ground.inside(walker);
    [walker.x, walker.y] = [x, y];
    this.#watch.arrive(walker, moved(this.#ground.feet, walker));
  }
}
