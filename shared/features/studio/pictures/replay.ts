// From a picture's steps to its pixels.
import { Refusal } from "../../../core/refusal.ts";
import { blank, type Pixels, pngSize, readPng } from "../../../scenes/png.ts";
import { applyMark, copyOf, cut } from "./marks.ts";
import { checkSize, isFileStep, type Step, unpackStep } from "./steps.ts";

const STEPS_BETWEEN_STOPS = 24;
const MOST_STOPS = 3;

/** A picture after some of its steps. */
export interface Stage {
  /** Where its corner is on the plane. */
  x: number;
  y: number;
  pixels: Pixels | null;
  /** Why its file cannot be painted. */
  fault: Refusal | null;
  /** The file that it started from. */
  file: { png: Uint8Array; pixels: Pixels | null } | null;
}

const NOTHING: Stage = { x: 0, y: 0, pixels: null, fault: null, file: null };

/** Remembers a few stages, so that a new stroke costs one step, and an undo or a crossing stroke a few. */
export class Replay {
  #steps: readonly Uint8Array[] = [];
  #stops: { count: number; stage: Stage }[] = [];
  #last = NOTHING;

  /** A stage that has been given out never changes. */
  after(steps: readonly Uint8Array[]): Stage {
    let shared = 0;
    while (shared < steps.length && steps[shared] === this.#steps[shared]) shared++;
    this.#stops = this.#stops.filter(({ count }) => count <= shared);
    const known = shared === this.#steps.length ? { count: shared, stage: this.#last } : this.#stops.at(-1);
    let stage = known?.stage ?? NOTHING;
    let kept = stage.pixels;
    for (let i = Math.max(known?.count ?? 0, steps.findLastIndex(isFileStep)); i < steps.length; i++) {
      const step = unpackStep(steps[i]);
      if (step?.kind === "mark" && kept && stage.pixels === kept) stage = { ...stage, pixels: copyOf(kept) };
      if (step) stage = next(stage, step);
      if (step?.kind === "file" || (i + 1) % STEPS_BETWEEN_STOPS === 0) {
        this.#stops = [...this.#stops, { count: i + 1, stage }].slice(-MOST_STOPS);
        kept = stage.pixels;
      }
    }
    [this.#steps, this.#last] = [steps, stage];
    return stage;
  }
}

/** A mark is made in place. */
function next(stage: Stage, step: Step): Stage {
  if (step.kind === "file") return opened(step.png);
  const { pixels, x, y, fault } = stage;
  if (step.kind === "crop" && !fault) {
    const { box } = step;
    const part = pixels ? cut(pixels, { ...box, x: box.x - x, y: box.y - y }) : blank(box.w, box.h);
    return { ...stage, x: box.x, y: box.y, pixels: part };
  }
  if (!pixels) return stage;
  if (step.kind === "flip") return { ...stage, pixels: flipped(pixels, step.isUpsideDown) };
  if (step.kind === "shift") {
    return { ...stage, pixels: cut(pixels, { x: -step.x, y: -step.y, w: pixels.width, h: pixels.height }) };
  }
  if (step.kind === "mark") applyMark(pixels, { ...step.mark, x: step.mark.x - x, y: step.mark.y - y });
  return stage;
}

function opened(png: Uint8Array): Stage {
  try {
    const { width, height } = pngSize(png);
    checkSize(width, height);
    const pixels = readPng(png);
    return { ...NOTHING, pixels, file: { png, pixels } };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...NOTHING, fault: error, file: { png, pixels: null } };
  }
}

function flipped({ width, height, data }: Pixels, isUpsideDown: boolean): Pixels {
  const result = blank(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = isUpsideDown ? (height - 1 - y) * width + x : y * width + width - 1 - x;
      for (let c = 0; c < 4; c++) result.data[(y * width + x) * 4 + c] = data[from * 4 + c] ?? 0;
    }
  }
  return result;
}
