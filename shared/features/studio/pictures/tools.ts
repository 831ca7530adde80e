// From a drag to the mark that it leaves.
import type { Pixels } from "../../../scenes/png.ts";
import type { Point } from "../../../scenes/shapes.ts";
import type { Mark, Mask, Rgba } from "./marks.ts";

export type Tool = "pencil" | "brush" | "eraser" | "line" | "rectangle" | "ellipse" | "fill" | "picker";

export interface Pen {
  tool: Tool;
  colour: Rgba;
  /** In pixels across. */
  size: number;
  /** Whether rectangles and ellipses have their insides painted. */
  isSolid: boolean;
}

/** One press of the pointer, until it is let go. Points are whole pixels, and may lie outside the picture. */
export class Stroke {
  readonly #pixels: Pixels;
  readonly #pen: Pen;
  readonly #start: Point;
  readonly #nib: Mask;
  /** One mask for the whole stroke, so that it cannot blend over itself. */
  readonly #cover: Uint8Array;
  #last: Point;
  #reach = { left: Infinity, top: Infinity, right: -1, bottom: -1 };

  constructor(pixels: Pixels, pen: Pen, start: Point) {
    [this.#pixels, this.#pen, this.#start, this.#last] = [pixels, pen, start, start];
    this.#nib = nibOf(pen);
    this.#cover = new Uint8Array(pixels.width * pixels.height);
    if (pen.tool === "fill") this.#flood(start);
    else this.moveTo(start, false);
  }

  /** Constrained, a shape is as wide as high, and any other stroke is straight, at a multiple of 45°. */
  moveTo(point: Point, isConstrained: boolean): void {
    const { tool } = this.#pen;
    if (tool === "fill" || tool === "picker") return;
    const isShape = tool === "rectangle" || tool === "ellipse";
    const end = isConstrained ? (isShape ? squared : straightened)(this.#start, point) : point;
    const startsOver = isShape || tool === "line" || isConstrained;
    if (startsOver) this.#clear();
    if (isShape) this.#shape(end);
    else this.#line(startsOver ? this.#start : this.#last, end);
    this.#last = end;
  }

  /** `null` while it has touched nothing. */
  get mark(): Mark | null {
    const { left: x, top: y, right, bottom } = this.#reach;
    if (right < 0) return null;
    const [w, h] = [right - x + 1, bottom - y + 1];
    const cover = new Uint8Array(w * h);
    for (let row = 0; row < h; row++) {
      const from = (y + row) * this.#pixels.width + x;
      cover.set(this.#cover.subarray(from, from + w), row * w);
    }
    return { x, y, w, h, cover, colour: this.#pen.colour, erases: this.#pen.tool === "eraser" };
  }

  #clear(): void {
    this.#cover.fill(0);
    this.#reach = { left: Infinity, top: Infinity, right: -1, bottom: -1 };
  }

  #touch(x: number, y: number, cover = 255): void {
    const { width, height } = this.#pixels;
    if (x < 0 || y < 0 || x >= width || y >= height || cover <= (this.#cover[y * width + x] ?? 0)) return;
    this.#cover[y * width + x] = cover;
    const reach = this.#reach;
    reach.left = Math.min(reach.left, x);
    reach.right = Math.max(reach.right, x);
    reach.top = Math.min(reach.top, y);
    reach.bottom = Math.max(reach.bottom, y);
  }

  #line(from: Point, to: Point): void {
    const nib = this.#nib;
    const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    for (let i = 0; i <= length; i++) {
      const x = nib.x + Math.round(from.x + ((to.x - from.x) * i) / (length || 1));
      const y = nib.y + Math.round(from.y + ((to.y - from.y) * i) / (length || 1));
      nib.cover.forEach((cover, at) => this.#touch(x + (at % nib.w), y + Math.floor(at / nib.w), cover));
    }
  }

  /** The outline grows inwards, so the shape stays inside the box that was dragged. */
  #shape(end: Point): void {
    const { tool, size, isSolid } = this.#pen;
    const [left, top] = [Math.min(this.#start.x, end.x), Math.min(this.#start.y, end.y)];
    const [w, h] = [Math.abs(end.x - this.#start.x) + 1, Math.abs(end.y - this.#start.y) + 1];
    const inset = (row: number): number => {
      if (row < 0 || row >= h) return w;
      return tool === "ellipse" ? ellipseInset(w, h, row) : 0;
    };
    for (let row = Math.max(0, -top); row < Math.min(h, this.#pixels.height - top); row++) {
      // The hollow is where a disc of the pen's size fits inside the shape.
      let hollow = isSolid ? w : 0;
      for (let dy = -size; dy <= size; dy++) {
        hollow = Math.max(hollow, inset(row + dy) + Math.floor(Math.sqrt(size * size - dy * dy)));
      }
      const edge = inset(row);
      for (let x = Math.max(edge, -left); x < Math.min(w - edge, this.#pixels.width - left); x++) {
        if (x < hollow || x >= w - hollow) this.#touch(left + x, top + row);
      }
    }
  }

  /** Spreads to the four sides over one colour. All that is fully clear counts as one. */
  #flood(start: Point): void {
    const { width, height, data } = this.#pixels;
    if (!colourAt(this.#pixels, start)) return;
    const view = new DataView(data.buffer, data.byteOffset, data.length);
    const colourOf = (at: number): number => (data[at * 4 + 3] === 0 ? 0 : view.getInt32(at * 4));
    const wanted = colourOf(start.y * width + start.x);
    const waiting: number[] = [];
    const visit = (x: number, y: number): void => {
      const at = y * width + x;
      if (x < 0 || y < 0 || x >= width || y >= height || this.#cover[at] || colourOf(at) !== wanted) return;
      this.#touch(x, y);
      waiting.push(at);
    };
    visit(start.x, start.y);
    for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
      const [x, y] = [at % width, Math.floor(at / width)];
      visit(x, y - 1);
      visit(x, y + 1);
      visit(x - 1, y);
      visit(x + 1, y);
    }
  }
}

/** What the picker finds; `null` outside the picture. */
export function colourAt({ width, height, data }: Pixels, { x, y }: Point): Rgba | null {
  if (x < 0 || y < 0 || x >= width || y >= height) return null;
  const [red = 0, green = 0, blue = 0, alpha = 0] = data.subarray((y * width + x) * 4);
  return [red, green, blue, alpha];
}

/** What one touch covers, placed from the pointer. The brush is round and soft; the rest are square and hard. */
export function nibOf({ tool, size }: Pen): Mask {
  const side = tool === "fill" || tool === "picker" ? 1 : size;
  const radius = side / 2;
  const cover = Uint8Array.from({ length: side * side }, (_, at) => {
    if (tool !== "brush") return 255;
    const [dx, dy] = [(at % side) + 0.5 - radius, Math.floor(at / side) + 0.5 - radius];
    const depth = (radius + 0.25 - Math.sqrt(dx * dx + dy * dy)) / Math.max(0.5, radius / 2);
    return Math.round(255 * Math.max(0, Math.min(1, depth)));
  });
  const corner = Math.ceil((1 - side) / 2);
  return { x: corner, y: corner, w: side, h: side, cover };
}

/** How many pixels of a row lie outside on each side. The ellipse touches all four sides of its box. */
function ellipseInset(w: number, h: number, row: number): number {
  if (Math.abs(2 * row + 1 - h) <= 1) return 0;
  // A little smaller than its box, or the smallest ones would be squares.
  const dy = (row + 0.5 - h / 2) / (h / 2 - 0.1);
  const half = (w / 2 - 0.1) * Math.sqrt(Math.max(0, 1 - dy * dy));
  return Math.min(Math.round(w / 2 - half), Math.floor((w - 1) / 2));
}

function squared(start: Point, { x, y }: Point): Point {
  const side = Math.max(Math.abs(x - start.x), Math.abs(y - start.y));
  return { x: start.x + (x < start.x ? -side : side), y: start.y + (y < start.y ? -side : side) };
}

function straightened(start: Point, end: Point): Point {
  const [across, down] = [Math.abs(end.x - start.x), Math.abs(end.y - start.y)];
  if (across > 2 * down) return { x: end.x, y: start.y };
  return down > 2 * across ? { x: start.x, y: end.y } : squared(start, end);
}
