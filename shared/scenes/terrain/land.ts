// What ground each cell of an island has, and where its jetty is.
import type { Box } from "../shapes.ts";
import { heightmap } from "./heightmap.ts";
import { type Ground, GROUNDS, TILE } from "./sheet.ts";

export const COLUMNS = 88;
export const ROWS = 72;
export const JETTY_CELLS = 4;
/** Open water all around, so that there is room for the jetty and a view past it. */
const MARGIN = 8;

/** The share of all cells that lies below each ground. Going by shares gives every seed some of each. */
const SHARES = [
  ["sea", 0.42],
  ["shallows", 0.57],
  ["beach", 0.66],
  ["grass", 0.74],
  ["rock", 0.968],
  ["peak", 0.988],
] as const;

export interface Land {
  /** By cell, in reading order. */
  grounds: Ground[];
  /** The same, as places in `GROUNDS`. */
  ranks: number[];
  /** The cells of the largest part that can be walked, nearest to the jetty first. */
  mainland: number[];
  /** The cell of beach from which the jetty runs south. */
  landing: number;
}

const columnOf = (cell: number): number => cell % COLUMNS;
const rowOf = (cell: number): number => Math.floor(cell / COLUMNS);
export const boxOf = (cell: number): Box => ({
  x: columnOf(cell) * TILE,
  y: rowOf(cell) * TILE,
  w: TILE,
  h: TILE,
});
export const isWalkable = (ground: Ground | undefined): boolean =>
  ground === "beach" || ground === "grass" || ground === "woods";

const SIDES = [-COLUMNS, -1, 1, COLUMNS];
/** From a cell to itself and the eight around it. */
export const BLOCK = [-COLUMNS, 0, COLUMNS].flatMap((row) => [row - 1, row, row + 1]);
const [DEEP, SEA, SHALLOWS, BEACH, GRASS, WOODS, ROCK, PEAK] = [0, 1, 2, 3, 4, 5, 6, 7];

export function landOf(seed: string): Land {
  const heights = heightmap(COLUMNS, ROWS, 0, 1000, seed).levels.map((level, cell) => level - fallAt(cell));
  const sorted = heights.toSorted();
  const floors = SHARES.map(([ground, share]) => ({
    rank: GROUNDS.indexOf(ground),
    height: sorted[Math.floor(share * sorted.length)] ?? 0,
  }));
  const ranks = Array.from(heights, (height, cell) => {
    const rank = floors.findLast((floor) => height >= floor.height)?.rank ?? DEEP;
    return cellsToEdge(cell) < MARGIN ? Math.min(rank, SHALLOWS) : rank;
  });
  const landing = largestPart(ranks).reduce((a, b) => Math.max(a, b));
  const jetty = landing - Math.floor(shoreLeftOf(ranks, landing) / 2);
  // Nothing but islets can lie south of the mainland's last row. None may be in the boat's way.
  for (let row = 1; row <= JETTY_CELLS + 2; row++) {
    for (let cell = jetty + row * COLUMNS - 5; cell <= jetty + row * COLUMNS + 5; cell++) {
      ranks[cell] = Math.min(ranks[cell] ?? DEEP, SHALLOWS);
    }
  }
  ringEachGround(ranks);
  plantWoods(ranks, seed);
  return {
    grounds: ranks.map((rank) => GROUNDS[rank] ?? "deep"),
    ranks,
    mainland: reachedFrom(ranks, jetty, new Set()),
    landing: jetty,
  };
}

function cellsToEdge(cell: number): number {
  return Math.min(columnOf(cell), COLUMNS - 1 - columnOf(cell), rowOf(cell), ROWS - 1 - rowOf(cell));
}

/** The land sinks gently from the middle, and steeply near the edge. */
function fallAt(cell: number): number {
  const [x, y] = [(2 * columnOf(cell)) / (COLUMNS - 1) - 1, (2 * rowOf(cell)) / (ROWS - 1) - 1];
  const out = x * x + y * y;
  const past = Math.max(0, 1 - cellsToEdge(cell) / (2 * MARGIN));
  return Math.round(900 * out + 900 * past * past);
}

function shoreLeftOf(ranks: readonly number[], cell: number): number {
  let length = 0;
  while ((ranks[cell - length - 1] ?? DEEP) >= BEACH) length++;
  return length;
}

/** However steep the land, grass has beach around it, a cliff has grass, and so on. */
function ringEachGround(ranks: number[]): void {
  const lower = (rank: number, ring: number): void =>
    ranks.forEach((own, cell) => {
      if (own >= rank && BLOCK.some((step) => (ranks[cell + step] ?? DEEP) < ring)) ranks[cell] = ring;
    });
  const raise = (rank: number, ring: number): void =>
    ranks.forEach((own, cell) => {
      if (own < ring && BLOCK.some((step) => (ranks[cell + step] ?? DEEP) >= rank)) ranks[cell] = ring;
    });
  lower(GRASS, BEACH);
  lower(ROCK, GRASS);
  lower(PEAK, ROCK);
  raise(BEACH, SHALLOWS);
  raise(SHALLOWS, SEA);
}

/** The wetter part of the inland grass. */
function plantWoods(ranks: number[], seed: string): void {
  const rain = heightmap(COLUMNS * 2, ROWS * 2, 0, 1000, `rain:${seed}`).levels;
  const wetness = (cell: number): number => rain[rowOf(cell) * 4 * COLUMNS + columnOf(cell) * 2] ?? 0;
  const inland = [...ranks.keys()].filter(
    (cell) => ranks[cell] === GRASS && BLOCK.every((step) => (ranks[cell + step] ?? DEEP) >= GRASS),
  );
  inland.sort((a, b) => wetness(b) - wetness(a));
  for (const cell of inland.slice(0, inland.length * 0.42)) ranks[cell] = WOODS;
}

const canWalkOn = (rank = DEEP): boolean => rank >= BEACH && rank < ROCK;

function reachedFrom(ranks: readonly number[], start: number, seen: Set<number>): number[] {
  const cells = [start];
  seen.add(start);
  for (const cell of cells) {
    for (const step of SIDES) {
      if (seen.has(cell + step) || !canWalkOn(ranks[cell + step])) continue;
      seen.add(cell + step);
      cells.push(cell + step);
    }
  }
  return cells;
}

/** Of the land above water, cliffs and all: they get a ring of grass, so they cut nothing off. */
function largestPart(ranks: readonly number[]): number[] {
  const flat = ranks.map((rank) => Math.min(rank, BEACH));
  const seen = new Set<number>();
  let largest: number[] = [];
  flat.forEach((rank, cell) => {
    const part = canWalkOn(rank) && !seen.has(cell) ? reachedFrom(flat, cell, seen) : [];
    if (part.length > largest.length) largest = part;
  });
  return largest;
}
