// Maps as rows of letters, and ways across them.

export const [COMMON, MARKET, BLOCKED, FOG] = ["c", "m", "n", "?"];

/** Counted from 0. Players are shown rows and columns from 1. */
export interface Square {
  x: number;
  y: number;
}

export const DIRECTIONS = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
} as const;
export type Direction = keyof typeof DIRECTIONS;
export const DIRECTION_NAMES = Object.keys(DIRECTIONS) as [Direction, ...Direction[]];

type Rows = readonly string[];

export function isSame(a: Square, b: Square): boolean {
  return a.x === b.x && a.y === b.y;
}

export function beside({ x, y }: Square, direction: Direction): Square {
  return { x: x + DIRECTIONS[direction].x, y: y + DIRECTIONS[direction].y };
}

/** Off the map is blocked. */
export function groundAt(rows: Rows, { x, y }: Square): string {
  return rows[y]?.[x] ?? BLOCKED;
}

export function withGround(rows: Rows, { x, y }: Square, ground: string): string[] {
  return rows.map((row, i) => (i === y ? row.slice(0, x) + ground + row.slice(x + 1) : row));
}

export function allSquares(rows: Rows): Square[] {
  return rows.flatMap((row, y) => Array.from(row, (_, x) => ({ x, y })));
}

/** Row 1, column 1; if that is blocked, the first open square. */
export function startSquare(rows: Rows): Square {
  return allSquares(rows).find((square) => groundAt(rows, square) !== BLOCKED) ?? { x: 0, y: 0 };
}

export interface Way extends Square {
  steps: number;
  /** The first step of a shortest way there; `null` for the square that it starts from. */
  first: Direction | null;
}

/** Every square that can be walked to, nearest first. Fog counts as open. */
export function waysFrom(rows: Rows, from: Square): Way[] {
  const width = rows[0]?.length ?? 0;
  const seen = new Set([from.y * width + from.x]);
  const ways: Way[] = [{ x: from.x, y: from.y, steps: 0, first: null }];
  for (const way of ways) {
    for (const direction of DIRECTION_NAMES) {
      const { x, y } = beside(way, direction);
      if (groundAt(rows, { x, y }) === BLOCKED || seen.has(y * width + x)) continue;
      seen.add(y * width + x);
      ways.push({ x, y, steps: way.steps + 1, first: way.first ?? direction });
    }
  }
  return ways;
}

/** How many open squares cannot be reached from the start. */
export function countUnreachable(rows: Rows): number {
  return rows.join("").replaceAll(BLOCKED, "").length - waysFrom(rows, startSquare(rows)).length;
}
