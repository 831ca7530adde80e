// Zoom and pan: where the picture lies in its stage.
import { signal } from "@preact/signals";
import { clamp, type Point } from "../../../../shared/scenes/shapes.ts";
import type { Size } from "../../../../shared/features/studio/sprite/frames.ts";

const ZOOMS = [1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 28, 32, 40, 48, 64];
const MARGIN = 12;
/** So much of the picture stays in view, however far it is dragged. */
const HOLD = 32;

export class Lens {
  /** The picture's corner, in CSS pixels from the stage's. */
  readonly view = signal({ x: 0, y: 0, zoom: 1 });
  #stage: Size = { width: 0, height: 0 };
  #picture: Size = { width: 0, height: 0 };
  #isFitted = true;

  /** It goes on fitting the picture until the user zooms or pans. */
  measure(stage: Size, picture: Size): void {
    const isResized = picture.width !== this.#picture.width || picture.height !== this.#picture.height;
    [this.#stage, this.#picture] = [stage, picture];
    if (this.#isFitted || isResized) this.fit();
  }

  fit(): void {
    const [stage, { width, height }] = [this.#stage, this.#picture];
    const room = Math.min((stage.width - 2 * MARGIN) / width, (stage.height - 2 * MARGIN) / height);
    const zoom = ZOOMS.findLast((each) => each <= room) ?? Math.min(...ZOOMS);
    this.view.value = { x: (stage.width - width * zoom) / 2, y: (stage.height - height * zoom) / 2, zoom };
    this.#isFitted = true;
  }

  panBy(dx: number, dy: number): void {
    const { x, y, zoom } = this.view.peek();
    this.#place(x + dx, y + dy, zoom);
  }

  /** One step in or out. What is at `around` stays there. */
  step(way: 1 | -1, around: Point = { x: this.#stage.width / 2, y: this.#stage.height / 2 }): void {
    this.zoomNear(ZOOMS[ZOOMS.indexOf(this.view.peek().zoom) + way] ?? this.view.peek().zoom, around);
  }

  zoomNear(wanted: number, around: Point): void {
    const zoom = ZOOMS.reduce((best, each) =>
      Math.abs(each - wanted) < Math.abs(best - wanted) ? each : best,
    );
    const { x, y, zoom: old } = this.view.peek();
    this.#place(around.x - ((around.x - x) * zoom) / old, around.y - ((around.y - y) * zoom) / old, zoom);
  }

  /** On whole pixels of the page, which keeps the picture sharp. */
  get corner(): Point {
    return { x: Math.round(this.view.value.x), y: Math.round(this.view.value.y) };
  }

  toPicture({ x, y }: Point): Point {
    const [corner, { zoom }] = [this.corner, this.view.value];
    return { x: (x - corner.x) / zoom, y: (y - corner.y) / zoom };
  }

  toStage({ x, y }: Point): Point {
    const [corner, { zoom }] = [this.corner, this.view.value];
    return { x: corner.x + x * zoom, y: corner.y + y * zoom };
  }

  #place(x: number, y: number, zoom: number): void {
    const held = (at: number, side: keyof Size): number =>
      clamp(at, HOLD - this.#picture[side] * zoom, this.#stage[side] - HOLD);
    this.view.value = { x: held(x, "width"), y: held(y, "height"), zoom };
    this.#isFitted = false;
  }
}
