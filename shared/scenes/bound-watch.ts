import type { Ground } from "./ground.ts";
import type { Bound } from "./scene.ts";
import type { Box } from "./shapes.ts";

export interface BoundEvent<Who> {
  type: "enter" | "leave";
  who: Who;
  bound: Bound;
}

/** Turns sprites' places into enter and leave events. */
export class BoundWatch<Who> {
  readonly #ground: Ground;
  readonly #tell: (event: BoundEvent<Who>) => void;
  readonly #places = new Map<Who, { box: Box; bounds: Bound[] }>();

  constructor(ground: Ground, tell: (event: BoundEvent<Who>) => void) {
    this.#ground = ground;
    this.#tell = tell;
  }

  boundsOf(who: Who): readonly Bound[] {
    return this.#places.get(who)?.bounds ?? [];
  }

  /** Puts a sprite somewhere with no events, so that arriving in an entrance is not walking into it. */
  arrive(who: Who, box: Box): void {
    this.#places.set(who, { box, bounds: this.#ground.touching(box) });
  }

  move(who: Who, box: Box): void {
    const last = this.#places.get(who);
    if (last?.box.x === box.x && last.box.y === box.y) return;
    this.#change(who, this.#ground.touching(box), box);
  }

  remove(who: Who): void {
    this.#change(who, [], null);
  }

  #change(who: Who, bounds: Bound[], box: Box | null): void {
    const before = this.boundsOf(who);
    if (box) this.#places.set(who, { box, bounds });
    else this.#places.delete(who);
    for (const bound of before) if (!bounds.includes(bound)) this.#tell({ type: "leave", who, bound });
    for (const bound of bounds) if (!before.includes(bound)) this.#tell({ type: "enter", who, bound });
  }
}
