import type { Random } from "../../index.ts";
import type { Land, Site, SiteKind } from "./party.ts";
import {
  allSquares,
  BLOCKED,
  COMMON,
  countUnreachable,
  groundAt,
  isSame,
  MARKET,
  type Square,
  startSquare,
  type Way,
  waysFrom,
  withGround,
} from "./squares.ts";

export const LAST_REGION = 2;

const [WIDTH, HEIGHT] = [8, 6];
const BLOCKED_SQUARES = 13;
const FINDS: SiteKind[] = ["chest", "shepherd", "elder", "healer", "chest"];

/**
 * A campaign's map. Squares are blocked one at a time, and only where that cuts nothing off, so every open
 * square can be reached. There is a market at the start, one halfway, and one beside the way out.
 */
export function newRegion(region: number, random: Random): Land {
  const start = { x: 0, y: 0 };
  let rows = Array.from({ length: HEIGHT }, () => COMMON.repeat(WIDTH));
  let blocked = 0;
  for (const square of random.sample(allSquares(rows).slice(1), WIDTH * HEIGHT - 1)) {
    const tried = withGround(rows, square, BLOCKED);
    if (countUnreachable(tried) > 0) continue;
    rows = tried;
    if (++blocked === BLOCKED_SQUARES) break;
  }

  const ways = waysFrom(rows, start);
  const exit = ways.at(-1) as Way;
  const halfway = random.pick(ways.filter((way) => way.steps === Math.floor(exit.steps / 2)));
  for (const square of [start, halfway, waysFrom(rows, exit)[1] as Way])
    rows = withGround(rows, square, MARKET);
  return furnish(region, rows, random);
}

/** Puts the way out on the farthest square, and villagers and chests on common ones. */
export function furnish(region: number, rows: string[], random: Random): Land {
  const ways = waysFrom(rows, startSquare(rows));
  const exit = ways.at(-1) as Way;
  const site = ({ x, y }: Square, kind: SiteKind): Site => ({ x, y, kind, visited: false });
  const free = ways.filter((way) => way.steps > 1 && groundAt(rows, way) === COMMON && !isSame(way, exit));
  const finds = random
    .sample(free, Math.min(free.length, FINDS.length))
    .map((way, i) => site(way, FINDS[i] as SiteKind));
  return { region, rows, sites: [site(exit, region === LAST_REGION ? "lair" : "gate"), ...finds] };
}
