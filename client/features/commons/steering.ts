import { distance, middleOf, type Point } from "../../../shared/scenes/shapes.ts";
import type { Ground } from "../../../shared/scenes/ground.ts";
import { Errand } from "../../../shared/scenes/way.ts";
import type { Controls } from "../../engine/scenes/controls.ts";
import type { Action } from "./keys.ts";

/** A pointer that is down for longer leads the player, instead of sending them. */
const HOLD_MS = 300;
const STILL = { x: 0, y: 0 };

/** Which way the local player pushes: by the keys or the stick, after a held pointer, or on the way to a tap. */
export class Steering {
  readonly #controls: Controls<Action>;
  #errand: { way: Errand; arrive: (() => boolean) | undefined } | null = null;

  constructor(controls: Controls<Action>) {
    this.#controls = controls;
  }

  get isPushing(): boolean {
    return this.#errand !== null || this.#byHand() !== null || this.#controls.isPointerDown;
  }

  /** Walks until the feet are at the point, or until `arrive` says that this is near enough. */
  send(ground: Ground, from: Point, point: Point, arrive?: () => boolean): void {
    this.#errand = { way: new Errand(ground, from, cornerFor(ground, point)), arrive };
  }

  halt(): void {
    this.#errand = null;
  }

  push(ground: Ground, at: Point): Point {
    const { isPointerDown, pointer } = this.#controls;
    const isLed = isPointerDown && performance.now() - (this.#controls.clickTimes(1)[0] ?? 0) > HOLD_MS;
    const byHand = this.#byHand() ?? (isLed && pointer ? towards(at, cornerFor(ground, pointer)) : null);
    const next = byHand || this.#errand?.arrive?.() ? null : this.#errand?.way.push(at);
    if (!next) this.halt();
    return byHand ?? next ?? STILL;
  }

  #byHand(): Point | null {
    const controls = this.#controls;
    const axis = (less: Action, more: Action): number =>
      Number(controls.isHeld(more)) - Number(controls.isHeld(less));
    return (
      [{ x: axis("left", "right"), y: axis("up", "down") }, controls.stick].find(
        ({ x, y }) => x !== 0 || y !== 0,
      ) ?? null
    );
  }
}

function cornerFor({ feet }: Ground, point: Point): Point {
  return { x: point.x - middleOf(feet).x, y: point.y - middleOf(feet).y };
}

function towards(from: Point, to: Point): Point {
  const length = distance(from, to);
  return length < 4 ? STILL : { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}
