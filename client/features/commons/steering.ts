import { distance, middleOf, type Point } from "../../../shared/scenes/shapes.ts";
import type { Ground } from "../../../shared/scenes/ground.ts";
import { Errand } from "../../../shared/scenes/way.ts";
import type { Controls } from "../../engine/scenes/controls.ts";
import type { Action } from "./keys.ts";

/** A pointer that is down for longer leads the player, instead of sending them. */
const HOLD_MS = 300;
const STILL = { x: 0, y: 0 };

interface Trip {
  point: Point;
  way: Errand;
  arrive: (() => boolean) | undefined;
  /** By the prediction. If inputs were lost, the server puts the player back, and they set out again. */
  endedAt?: Point;
}

/** Which way the local player pushes: by the keys or the stick, after a held pointer, or on the way to a tap. */
export class Steering {
  readonly #controls: Controls<Action>;
  #trip: Trip | null = null;

  constructor(controls: Controls<Action>) {
    this.#controls = controls;
  }

  get isPushing(): boolean {
    const isOnTheWay = this.#trip !== null && !this.#trip.endedAt;
    return isOnTheWay || this.#byHand() !== null || this.#controls.isPointerDown;
  }

  /** Walks until the feet are at the point, or until `arrive` says that this is near enough. */
  send(ground: Ground, from: Point, point: Point, arrive?: () => boolean): void {
    this.#trip = { point, way: new Errand(ground, from, cornerFor(ground, point)), arrive };
  }

  halt(): void {
    this.#trip = null;
  }

  push(ground: Ground, at: Point): Point {
    const { isPointerDown, pointer } = this.#controls;
    const isLed = isPointerDown && performance.now() - (this.#controls.clickTimes(1)[0] ?? 0) > HOLD_MS;
    const byHand = this.#byHand() ?? (isLed && pointer ? towards(at, cornerFor(ground, pointer)) : null);
    if (byHand) this.halt();
    return byHand ?? this.#onTrip(ground, at) ?? STILL;
  }

  #onTrip(ground: Ground, at: Point): Point | null {
    const trip = this.#trip;
    if (!trip) return null;
    if (trip.endedAt) {
      if (distance(trip.endedAt, at) > ground.speed / 2) this.send(ground, at, trip.point, trip.arrive);
      return null;
    }
    if (trip.arrive?.()) {
      this.halt();
      return null;
    }
    const next = trip.way.push(at);
    if (!next) trip.endedAt = { x: at.x, y: at.y };
    return next;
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
