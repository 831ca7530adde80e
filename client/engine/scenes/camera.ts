import { type Box, clamp, distance, type Point } from "../../../shared/scenes/shapes.ts";
import type { Framing, StageSize } from "../../ui/framing.ts";

/** What part of a scene is on the screen. Points on the screen are CSS pixels from the stage's corner. */
export class Camera {
  /** What it shows stays inside this, or has it in the middle if it is smaller. */
  area: Box | null = null;
  /** Pixels a second, at which it goes after what it follows. */
  speed = Infinity;
  /** CSS pixels for one of the scene's. */
  leastZoom = 0.1;
  mostZoom = 16;
  /** Until a zoom is chosen, it shows about this many pixels on the screen's shorter side. */
  span = 240;
  stage: StageSize = { width: 1, height: 1, ratio: 1 };
  #middle: Point = { x: 0, y: 0 };
  #chosenZoom: number | null = null;
  #target: (() => Point) | null = null;

  /** Device pixels for one of the scene's. From one upwards it is whole, so that the art stays sharp. */
  get grain(): number {
    const { width, height, ratio } = this.stage;
    const fitting = Math.min(width, height) / this.span;
    const wanted =
      this.#chosenZoom === null
        ? fitting < 1
          ? fitting
          : Math.ceil(fitting - 0.2)
        : this.#chosenZoom * ratio;
    const allowed = clamp(wanted, this.leastZoom * ratio, this.mostZoom * ratio);
    return allowed < 1
      ? allowed
      : Math.min(Math.round(allowed), Math.max(1, Math.floor(this.mostZoom * ratio)));
  }

  get zoom(): number {
    return this.grain / this.stage.ratio;
  }

  /** In the scene's pixels. Its corner is whole, so that everything lies on one grid. */
  get view(): Box {
    const { grain, stage } = this;
    const [w, h] = [stage.width / grain, stage.height / grain];
    const { x, y } = this.#within(this.#middle);
    return { x: Math.round(x) - Math.round(w / 2), y: Math.round(y) - Math.round(h / 2), w, h };
  }

  get framing(): Framing {
    const { view, grain, stage } = this;
    return { x: -view.x * grain, y: -view.y * grain, zoom: grain, stage };
  }

  /** Goes there at once, and stays. */
  lookAt({ x, y }: Point): void {
    this.#target = null;
    this.#middle = { x, y };
  }

  moveBy(dx: number, dy: number): void {
    const { x, y } = this.#within(this.#middle);
    this.lookAt({ x: x + dx, y: y + dy });
  }

  /** Goes after a point that may move, at its speed. */
  follow(target: () => Point): void {
    this.#target = target;
  }

  /** The scene's point under `around` stays there, unless the camera follows something. */
  zoomTo(zoom: number, around?: Point): void {
    const before = around && this.toScene(around);
    this.#chosenZoom = clamp(zoom, this.leastZoom, this.mostZoom);
    if (!around || !before || this.#target) return;
    const after = this.toScene(around);
    this.moveBy(before.x - after.x, before.y - after.y);
  }

  /** One visible step in or out. */
  zoomStep(direction: 1 | -1, around?: Point): void {
    const { grain } = this;
    const isWhole = grain + direction >= 1 && grain >= 1;
    const next = isWhole
      ? grain + direction * Math.max(1, Math.round(grain / 4))
      : Math.min(1, grain * 1.5 ** direction);
    this.zoomTo(next / this.stage.ratio, around);
  }

  toScene({ x, y }: Point): Point {
    const { view, zoom } = this;
    return { x: view.x + x / zoom, y: view.y + y / zoom };
  }

  toScreen({ x, y }: Point): Point {
    const { view, zoom } = this;
    return { x: (x - view.x) * zoom, y: (y - view.y) * zoom };
  }

  /** Says whether it is still on its way. */
  update(passedMs: number): boolean {
    if (!this.#target) return false;
    const [from, to] = [this.#within(this.#middle), this.#within(this.#target())];
    const reach = this.speed === Infinity ? Infinity : (this.speed * passedMs) / 1000;
    const share = distance(from, to) <= reach ? 1 : reach / distance(from, to);
    this.#middle =
      share === 1 ? to : { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    return share < 1;
  }

  #within({ x, y }: Point): Point {
    const { area, grain, stage } = this;
    if (!area) return { x, y };
    const along = (at: number, start: number, length: number, half: number): number =>
      length <= 2 * half ? start + length / 2 : clamp(at, start + half, start + length - half);
    return {
      x: along(x, area.x, area.w, stage.width / grain / 2),
      y: along(y, area.y, area.h, stage.height / grain / 2),
    };
  }
}
