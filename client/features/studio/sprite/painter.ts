// The tools in one editor's hand: what is chosen, and the stroke under way.
import { signal } from "@preact/signals";
import brush from "pixelarticons/svg/brush.svg";
import ellipse from "pixelarticons/svg/circle.svg";
import eraser from "pixelarticons/svg/eraser.svg";
import pencil from "pixelarticons/svg/pencil.svg";
import picker from "pixelarticons/svg/pipette.svg";
import rectangle from "pixelarticons/svg/square.svg";
import { PALETTE } from "../../../../shared/scenes/palette.ts";
import type { Pixels } from "../../../../shared/scenes/png.ts";
import { clamp, type Point } from "../../../../shared/scenes/shapes.ts";
import { applyMark, copyOf, type Mark } from "../../../../shared/features/studio/pictures/marks.ts";
import { paint, pixelsOf, type SharedPicture } from "../../../../shared/features/studio/pictures/picture.ts";
import { colourAt, type Pen, Stroke, type Tool } from "../../../../shared/features/studio/pictures/tools.ts";
import fill from "./icons/fill.svg";
import line from "./icons/line.svg";

export const LARGEST_NIB = 64;

export const TOOLS: { tool: Tool; label: string; keys: string; icon: string }[] = [
  { tool: "pencil", label: "Pencil", keys: "P", icon: pencil },
  { tool: "brush", label: "Brush", keys: "B", icon: brush },
  { tool: "eraser", label: "Eraser", keys: "E", icon: eraser },
  { tool: "line", label: "Line", keys: "L", icon: line },
  { tool: "rectangle", label: "Rectangle", keys: "R", icon: rectangle },
  { tool: "ellipse", label: "Ellipse", keys: "C", icon: ellipse },
  { tool: "fill", label: "Fill", keys: "F", icon: fill },
  { tool: "picker", label: "Picker", keys: "I", icon: picker },
];

type Press = Pick<PointerEvent, "button" | "altKey">;

const whole = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y) });

export class Painter {
  readonly tool = signal<Tool>("pencil");
  /** As `#rrggbb`. */
  readonly colour = signal<string>(PALETTE.red);
  /** From 1 to 255. */
  readonly alpha = signal(255);
  readonly size = signal(1);
  readonly isSolid = signal(false);
  readonly #edit: (change: () => void) => void;
  /** With no stroke, the picker is being dragged. */
  readonly #drag = signal<{ picture: SharedPicture; stroke: Stroke | null } | null>(null);
  #preview: { drag: object; under: Pixels; pixels: Pixels } | null = null;

  /** `edit` makes a change that can be undone. */
  constructor(edit: (change: () => void) => void) {
    this.#edit = edit;
  }

  get pen(): Pen {
    const channel = (at: number): number => Number.parseInt(this.colour.value.slice(at, at + 2), 16);
    const colour = [channel(1), channel(3), channel(5), this.alpha.value] as const;
    return { tool: this.tool.value, colour, size: this.size.value, isSolid: this.isSolid.value };
  }

  /** Points are in the picture's pixels, and may have fractions. The right button and a pen's back erase; Alt picks. */
  down(picture: SharedPicture, point: Point, { button, altKey }: Press): void {
    const pixels = pixelsOf(picture);
    if (!pixels) return;
    const pen: Pen = button === 2 || button === 5 ? { ...this.pen, tool: "eraser" } : this.pen;
    const picks = altKey || pen.tool === "picker";
    this.#drag.value = { picture, stroke: picks ? null : new Stroke(pixels, pen, whole(point)) };
    if (picks) this.#pick(picture, point);
  }

  move(point: Point, isConstrained: boolean): void {
    const drag = this.#drag.peek();
    if (!drag) return;
    if (!drag.stroke) return this.#pick(drag.picture, point);
    drag.stroke.moveTo(whole(point), isConstrained);
    this.#drag.value = { ...drag };
  }

  up(): void {
    const drag = this.#drag.peek();
    const mark = drag?.stroke?.mark;
    if (drag && mark) this.#edit(() => paint(drag.picture, mark));
    this.cancel();
  }

  cancel(): void {
    this.#preview = null;
    this.#drag.value = null;
  }

  /** The picture with the stroke under way. An effect or a component that calls this follows the stroke. */
  shown(picture: SharedPicture): Pixels | null {
    const [drag, under] = [this.#drag.value, pixelsOf(picture)];
    if (!under || drag?.picture !== picture) return under;
    if (this.#preview?.drag !== drag || this.#preview.under !== under) {
      this.#preview = { drag, under, pixels: marked(under, drag.stroke?.mark) };
    }
    return this.#preview.pixels;
  }

  get shortcuts(): { keys: string; does: string; run: () => void }[] {
    const resize = (by: number) => () => (this.size.value = clamp(this.size.value + by, 1, LARGEST_NIB));
    return [
      ...TOOLS.map(({ tool, label, keys }) => ({ keys, does: label, run: () => (this.tool.value = tool) })),
      { keys: "[", does: "A smaller size", run: resize(-1) },
      { keys: "]", does: "A larger size", run: resize(1) },
      { keys: "Escape", does: "Drop the stroke under way", run: () => this.cancel() },
    ];
  }

  #pick(picture: SharedPicture, point: Point): void {
    const pixels = pixelsOf(picture);
    const found = pixels && colourAt(pixels, whole(point));
    // A clear colour would leave every tool doing nothing.
    if (!found || found[3] === 0) return;
    const channels = found.slice(0, 3).map((channel) => channel.toString(16).padStart(2, "0"));
    this.colour.value = `#${channels.join("")}`;
    this.alpha.value = found[3];
  }
}

function marked(under: Pixels, mark: Mark | null | undefined): Pixels {
  if (!mark) return under;
  const pixels = copyOf(under);
  applyMark(pixels, mark);
  return pixels;
}
