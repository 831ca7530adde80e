import { encode } from "fast-png";
import { type Colour, rgb } from "../../shared/scenes/palette.ts";

/** A shadow lets the ground show through, so that a sprite can stand anywhere. */
export type Paint = Colour | "shadow";
const SHADOW_ALPHA = 72;

/** What each character of a drawing stands for. Any other is left as it is. */
export type Legend = Record<string, Paint>;

/** A picture in the palette's colours. Drawing outside it does nothing. */
export class Pixmap {
  readonly width: number;
  readonly height: number;
  readonly #pixels: (Paint | null)[];

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.#pixels = Array.from({ length: width * height }, () => null);
  }

  get(x: number, y: number): Paint | null {
    return this.#holds(x, y) ? (this.#pixels[y * this.width + x] ?? null) : null;
  }

  set(x: number, y: number, colour: Paint | null): this {
    if (this.#holds(x, y)) this.#pixels[y * this.width + x] = colour;
    return this;
  }

  fill(colour: Colour, left = 0, top = 0, width = this.width, height = this.height): this {
    for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) this.set(x, y, colour);
    return this;
  }

  /** Rows are separated by white space. */
  draw(rows: string, legend: Legend, left = 0, top = 0): this {
    for (const [y, row] of rows.trim().split(/\s+/).entries()) {
      for (let x = 0; x < row.length; x++) {
        const colour = legend[row.charAt(x)];
        if (colour) this.set(left + x, top + y, colour);
      }
    }
    return this;
  }

  stamp(other: Pixmap, left = 0, top = 0): this {
    for (let y = 0; y < other.height; y++) {
      for (let x = 0; x < other.width; x++)
        this.set(left + x, top + y, other.get(x, y) ?? this.get(left + x, top + y));
    }
    return this;
  }

  /** A copy with a line around whatever is drawn. */
  outlined(colour: Colour = "ink"): Pixmap {
    const copy = new Pixmap(this.width, this.height);
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        const touches = this.get(x - 1, y) ?? this.get(x + 1, y) ?? this.get(x, y - 1) ?? this.get(x, y + 1);
        copy.set(x, y, this.get(x, y) ?? (touches && colour));
      }
    }
    return copy;
  }

  png(): Uint8Array {
    const data = new Uint8Array(this.width * this.height * 4);
    const words = new DataView(data.buffer);
    this.#pixels.forEach((paint, i) => {
      if (paint)
        words.setUint32(i * 4, paint === "shadow" ? rgb("ink") * 256 + SHADOW_ALPHA : rgb(paint) * 256 + 255);
    });
    return encode({ width: this.width, height: this.height, data });
  }

  #holds(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }
}
