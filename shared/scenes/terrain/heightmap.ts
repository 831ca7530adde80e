import { Random } from "../../core/random.ts";
import { refusal } from "../../core/refusal.ts";
import { seedFromText } from "../../core/seed.ts";
import { LARGEST_PICTURE } from "../assets.ts";

export const HIGHEST_LEVEL = 65_535;
/** How much of its bumpiness the land keeps at half the distance. */
const ROUGHNESS = 0.55;

export interface Heightmap {
  width: number;
  height: number;
  min: number;
  max: number;
  /** In reading order. */
  levels: Int32Array;
}

interface Field {
  width: number;
  height: number;
  values: Float32Array;
}

/** Noise on a coarse grid, smoothing, diamond-square down to single cells, smoothing, and then whole levels. */
export function heightmap(width: number, height: number, min: number, max: number, seed: string): Heightmap {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= LARGEST_PICTURE)) {
    throw refusal("bad-request", `A heightmap's sides are whole numbers from 1 to ${LARGEST_PICTURE}.`);
  }
  if (
    ![min, max].every((level) => Number.isInteger(level) && Math.abs(level) <= HIGHEST_LEVEL) ||
    min > max
  ) {
    throw refusal("bad-request", `Levels are whole numbers within ±${HIGHEST_LEVEL}, the least first.`);
  }
  const random = new Random(seedFromText(seed), "heightmap");
  let step = 1;
  while (step * 8 <= Math.max(width, height)) step *= 2;
  // Each grid is just large enough for the map, so a long thin one costs no more than its cells.
  const cover = (side: number): number => Math.ceil((side - 1) / step) + 1;
  let field = smoothed(fieldOf(cover(width), cover(height), () => random.fraction()));
  for (let reach = 0.3; step > 1; reach *= ROUGHNESS) {
    step /= 2;
    field = subdivided(field, cover(width), cover(height), () => (random.fraction() - 0.5) * reach);
  }
  const { values } = smoothed(field);
  const low = values.reduce((a, b) => Math.min(a, b));
  const span = values.reduce((a, b) => Math.max(a, b)) - low || 1;
  const levels = new Int32Array(values.length);
  values.forEach((value, i) => {
    levels[i] = Math.min(max, min + Math.floor(((value - low) / span) * (max - min + 1)));
  });
  return { width, height, min, max, levels };
}

function fieldOf(width: number, height: number, valueAt: (x: number, y: number) => number): Field {
  const values = new Float32Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) values[y * width + x] = valueAt(x, y);
  return { width, height, values };
}

/** The mean of the cells at these steps from one, leaving out those past the edge. */
function meanAround({ width, height, values }: Field, x: number, y: number, steps: readonly Step[]): number {
  let sum = 0;
  let count = 0;
  for (const { dx, dy } of steps) {
    if (x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= height) continue;
    sum += values[(y + dy) * width + x + dx] ?? 0;
    count++;
  }
  return sum / count;
}

type Step = { dx: number; dy: number };
const BLOCK: Step[] = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ dx, dy })));
const CORNERS = BLOCK.filter(({ dx, dy }) => dx !== 0 && dy !== 0);
const SIDES = BLOCK.filter(({ dx, dy }) => (dx === 0) !== (dy === 0));

function smoothed(field: Field): Field {
  return fieldOf(field.width, field.height, (x, y) => meanAround(field, x, y, BLOCK));
}

/** One round of diamond-square: the middle of each square, and then of each of its sides. */
function subdivided(coarse: Field, width: number, height: number, bump: () => number): Field {
  const fine = fieldOf(width, height, (x, y) => coarse.values[(y >> 1) * coarse.width + (x >> 1)] ?? 0);
  for (let y = 1; y < height; y += 2) {
    for (let x = 1; x < width; x += 2) fine.values[y * width + x] = meanAround(fine, x, y, CORNERS) + bump();
  }
  for (let y = 0; y < height; y++) {
    for (let x = 1 - (y % 2); x < width; x += 2) {
      fine.values[y * width + x] = meanAround(fine, x, y, SIDES) + bump();
    }
  }
  return fine;
}
