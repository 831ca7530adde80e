import { PALETTE } from "../../../../shared/scenes/palette.ts";
import type { Box, Point, Shape } from "../../../../shared/scenes/shapes.ts";
import { MARKER_RADIUS } from "../../../../shared/features/studio/scene/picking.ts";
import { newCanvas } from "../../../engine/scenes/canvas.ts";
import type { Camera } from "../../../engine/scenes/camera.ts";

const ICON = 14;
const HANDLE = 8;

/** Draws over the scene. Places are in the scene's pixels, and lines keep their width at any zoom. */
export class Pen {
  readonly #context: CanvasRenderingContext2D;
  readonly #camera: Camera;
  readonly #loaded: () => void;
  readonly #badges = new Map<string, HTMLCanvasElement>();
  #view: Point = { x: 0, y: 0 };
  #zoom = 1;

  /** `loaded` is called when an icon has arrived that a drawing went without. */
  constructor(canvas: HTMLCanvasElement, camera: Camera, loaded: () => void) {
    this.#context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#camera = camera;
    this.#loaded = loaded;
  }

  clear(): void {
    const { stage, view, zoom } = this.#camera;
    const context = this.#context;
    [this.#view, this.#zoom] = [view, zoom];
    if (context.canvas.width !== stage.width || context.canvas.height !== stage.height)
      Object.assign(context.canvas, { width: stage.width, height: stage.height });
    context.reset();
    context.scale(stage.ratio, stage.ratio);
    Object.assign(context, {
      font: "600 11px system-ui, sans-serif",
      textAlign: "center",
      textBaseline: "middle",
    });
  }

  /** Dims what is outside the box. */
  mask(box: Box): void {
    const { width, height } = this.#context.canvas;
    this.#trace(box);
    this.#stroke(PALETTE.slate, 2);
    this.#context.rect(0, 0, width / this.#camera.stage.ratio, height / this.#camera.stage.ratio);
    this.#context.fillStyle = `${PALETTE.dusk}90`;
    this.#context.fill("evenodd");
  }

  grid(view: Box, step: number): void {
    const context = this.#context;
    const { w, h } = this.#onScreen(view);
    context.fillStyle = `${PALETTE.white}28`;
    for (let x = Math.ceil(view.x / step) * step; x < view.x + view.w; x += step)
      context.fillRect(Math.round((x - view.x) * this.#zoom), 0, 1, h);
    for (let y = Math.ceil(view.y / step) * step; y < view.y + view.h; y += step)
      context.fillRect(0, Math.round((y - view.y) * this.#zoom), w, 1);
  }

  area(shape: Box | Shape, colour: string): void {
    this.#trace(shape);
    this.#context.fillStyle = `${colour}16`;
    this.#context.fill();
    this.#stroke(colour, 1);
  }

  /** On a dark edge, so that it shows on any ground. */
  outline(shape: Box | Shape, colour: string, width: number): void {
    this.#trace(shape);
    this.#stroke(`${PALETTE.ink}a0`, width + 2);
    this.#stroke(colour, width);
  }

  ring(at: Point, radius: number, colour: string, width: number): void {
    const r = radius / this.#zoom;
    this.outline({ x: at.x - r, y: at.y - r, w: 2 * r, h: 2 * r, shape: "ellipse" }, colour, width);
  }

  handle(at: Point): void {
    const { x, y } = this.#at(at);
    for (const [side, colour] of [
      [HANDLE + 2, PALETTE.ink],
      [HANDLE - 2, PALETTE.white],
    ] as const) {
      this.#context.fillStyle = colour;
      this.#context.fillRect(Math.round(x) - side / 2, Math.round(y) - side / 2, side, side);
    }
  }

  marker(at: Point, icon: string, colour: string): void {
    const { x, y } = this.#at(at);
    const side = 2 * MARKER_RADIUS;
    this.#context.drawImage(
      this.#badge(icon, colour),
      Math.round(x - side / 2),
      Math.round(y - side / 2),
      side,
      side,
    );
  }

  /** All of it, or the part that is `cut` out. */
  picture(
    image: HTMLImageElement,
    box: Box,
    cut: Box = { x: 0, y: 0, w: image.width, h: image.height },
  ): void {
    const { x, y, w, h } = this.#onScreen(box);
    Object.assign(this.#context, { globalAlpha: 0.7, imageSmoothingEnabled: false });
    this.#context.drawImage(image, cut.x, cut.y, cut.w, cut.h, x, y, w, h);
    this.#context.globalAlpha = 1;
  }

  /** Words above a point. */
  tag(text: string, at: Point, colour: string): void {
    const [context, { x, y }] = [this.#context, this.#at(at)];
    const width = context.measureText(text).width + 8;
    context.fillStyle = colour;
    context.fillRect(Math.round(x - width / 2), Math.round(y) - 17, Math.round(width), 14);
    context.fillStyle = PALETTE.ink;
    context.fillText(text, x, Math.round(y) - 10);
  }

  /** From a start through numbered stops, and back to the first of them. */
  route(start: Point, stops: readonly Point[], colour: string): void {
    const context = this.#context;
    context.beginPath();
    for (const { x, y } of [start, ...stops, ...stops.slice(0, 1)].map((at) => this.#at(at)))
      context.lineTo(x, y);
    this.#stroke(`${PALETTE.ink}a0`, 4);
    this.#stroke(colour, 2);
    stops.forEach((stop, i) => this.tag(String(i + 1), { x: stop.x, y: stop.y + 10 / this.#zoom }, colour));
  }

  #at({ x, y }: Point): Point {
    return { x: (x - this.#view.x) * this.#zoom, y: (y - this.#view.y) * this.#zoom };
  }

  #onScreen(box: Box): Box {
    return { ...this.#at(box), w: box.w * this.#zoom, h: box.h * this.#zoom };
  }

  #trace(shape: Box | Shape): void {
    const { x, y, w, h } = this.#onScreen(shape);
    this.#context.beginPath();
    if ("shape" in shape && shape.shape === "ellipse")
      this.#context.ellipse(x + w / 2, y + h / 2, Math.abs(w / 2), Math.abs(h / 2), 0, 0, 2 * Math.PI);
    else this.#context.rect(x, y, w, h);
  }

  #stroke(colour: string, width: number): void {
    Object.assign(this.#context, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  /** An icon on a disc, drawn once. */
  #badge(icon: string, colour: string): HTMLCanvasElement {
    const known = this.#badges.get(colour + icon);
    if (known) return known;
    const scale = 24 / ICON;
    const side = Math.round(2 * MARKER_RADIUS * scale);
    const context = newCanvas(side, side);
    context.arc(side / 2, side / 2, side / 2 - 2, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: colour, strokeStyle: PALETTE.ink, lineWidth: 3 });
    context.stroke();
    context.fill();
    const image = Object.assign(new Image(), { src: icon });
    image.addEventListener("load", () => {
      context.drawImage(image, side / 2 - 12, side / 2 - 12, 24, 24);
      this.#loaded();
    });
    this.#badges.set(colour + icon, context.canvas);
    return context.canvas;
  }
}
