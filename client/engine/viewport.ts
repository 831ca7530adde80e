import type { Point } from "../../shared/scenes/shapes.ts";
import type { StageSize } from "../ui/framing.ts";

export interface ViewportLimits {
  /** CSS pixels for one pixel of art: the least, the most, and the least at which it is pleasant to start. */
  least: number;
  most: number;
  comfortable: number;
  /** Art pixels to keep free around a picture that fits. */
  margin: number;
}

/**
 * Which part of a picture is on the canvas. The zoom is a whole number of device pixels for each pixel of
 * art, so the art stays sharp. Its methods take CSS pixels from the canvas's corner.
 */
export class Viewport {
  zoom = 1;
  /** Where the picture's corner is, in device pixels. */
  x = 0;
  y = 0;
  stage: StageSize = { width: 1, height: 1, ratio: 1 };
  readonly #width: number;
  readonly #height: number;
  readonly #limits: ViewportLimits;
  /** The zoom before rounding, so that a slow pinch adds up. */
  #wanted = 1;
  #isUsers = false;
  #leastAtRest: number;

  constructor(width: number, height: number, limits: ViewportLimits) {
    this.#width = width;
    this.#height = height;
    this.#limits = limits;
    this.#leastAtRest = limits.comfortable;
  }

  get #fitting(): number {
    return this.#zoomToFit(this.#limits.margin);
  }

  get isWhole(): boolean {
    return this.zoom <= this.#zoomToFit(0);
  }

  /** Keeps what the user has chosen to look at. Until they choose, it shows all that it comfortably can. */
  resize(stage: StageSize): void {
    const middle = this.toArt(this.#middle);
    const scale = this.zoom / this.stage.ratio;
    this.stage = stage;
    if (this.#isUsers) this.#show(scale * stage.ratio, middle, this.#middle);
    else this.#centre(Math.max(this.#fitting, this.#leastAtRest * stage.ratio));
  }

  /** Shows the whole picture, or as much as the least zoom can, also after a resize. */
  fit(): void {
    this.#isUsers = false;
    this.#leastAtRest = 0;
    this.#centre(this.#fitting);
  }

  zoomBy(factor: number, around: Point): void {
    this.#isUsers = true;
    this.#show(this.#wanted * factor, this.toArt(around), around);
  }

  /** One visible step in or out. */
  step(direction: 1 | -1, around = this.#middle): void {
    this.#isUsers = true;
    this.#show(this.zoom + direction * Math.max(1, Math.round(this.zoom / 4)), this.toArt(around), around);
  }

  pan(dx: number, dy: number): void {
    this.#isUsers = true;
    this.#place(this.x + dx * this.stage.ratio, this.y + dy * this.stage.ratio);
  }

  /** Pans just far enough to have the point, with a margin of art pixels around it, in view. */
  reveal({ x, y }: Point, margin: number): void {
    const into = (offset: number, at: number, room: number): number =>
      Math.min(Math.max(offset, (margin - at) * this.zoom), room - (at + margin) * this.zoom);
    this.#place(into(this.x, x, this.stage.width), into(this.y, y, this.stage.height));
  }

  toArt({ x, y }: Point): Point {
    const { ratio } = this.stage;
    return { x: (x * ratio - this.x) / this.zoom, y: (y * ratio - this.y) / this.zoom };
  }

  /** The part of the picture that is in view, in art pixels. */
  get visible(): { left: number; top: number; right: number; bottom: number } {
    const { x, y, zoom, stage } = this;
    return {
      left: Math.max(0, -x / zoom),
      top: Math.max(0, -y / zoom),
      right: Math.min(this.#width, (stage.width - x) / zoom),
      bottom: Math.min(this.#height, (stage.height - y) / zoom),
    };
  }

  get #middle(): Point {
    const { width, height, ratio } = this.stage;
    return { x: width / ratio / 2, y: height / ratio / 2 };
  }

  #zoomToFit(margin: number): number {
    const { width, height } = this.stage;
    return Math.floor(Math.min(width / (this.#width + 2 * margin), height / (this.#height + 2 * margin)));
  }

  #centre(zoom: number): void {
    this.#show(Math.round(zoom), { x: this.#width / 2, y: this.#height / 2 }, this.#middle);
  }

  #show(zoom: number, art: Point, at: Point): void {
    const { ratio } = this.stage;
    const least = Math.max(1, Math.round(this.#limits.least * ratio));
    this.#wanted = Math.min(Math.max(zoom, least), Math.floor(this.#limits.most * ratio));
    this.zoom = Math.round(this.#wanted);
    this.#place(at.x * ratio - art.x * this.zoom, at.y * ratio - art.y * this.zoom);
  }

  /** A picture that fits is centred. One that does not can be pulled a little past its edge, and no further. */
  #place(x: number, y: number): void {
    const slack = 24 * this.stage.ratio;
    const within = (offset: number, spare: number): number =>
      Math.round(spare >= 0 ? spare / 2 : Math.min(slack, Math.max(spare - slack, offset)));
    this.x = within(x, this.stage.width - this.#width * this.zoom);
    this.y = within(y, this.stage.height - this.#height * this.zoom);
  }
}
