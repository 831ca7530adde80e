// What lies in one cell of a layer: pieces of tiles, one over another.
import { frameOfLoop } from "../frames.ts";
import type { Pixels } from "../png.ts";
import type { Point } from "../shapes.ts";
import type { Frame } from "./tile-sets.ts";

/** Loops of different lengths can take very long to come round together. After this many changes they are made to. */
const MOST_CHANGES = 64;

/** A picture at a place in a cell, over whatever was there. */
export interface Pile extends Point {
  picture: Pixels;
  frames?: Frame[] | undefined;
  under: Pile | undefined;
  /** The piles that have one more piece on this one. */
  next?: Map<Pile, Pile>;
}

export function piledOn(under: Pile, piece: Pile): Pile {
  const pile = (under.next ??= new Map()).get(piece) ?? { ...piece, under, next: undefined };
  under.next.set(piece, pile);
  return pile;
}

/** From the lowest. */
export function piecesOf(pile: Pile): Pile[] {
  const pieces = [];
  for (let piece: Pile | undefined = pile; piece; piece = piece.under) pieces.push(piece);
  return pieces.reverse();
}

/** How a pile looks as time goes on, starting with itself. It is empty if nothing in it is animated. */
export function looksOf(pile: Pile): { look: Pile; ms: number }[] {
  const pieces = piecesOf(pile);
  const loops = pieces.flatMap(({ frames }) => (frames ? [frames] : []));
  if (loops.length === 0) return [];
  const most = loops.reduce((found, loop) => Math.max(found, loop.length), MOST_CHANGES);
  const known = new Map<string, Pile>();
  const looks = [];
  let now = 0;
  do {
    const pictures = pieces.map(({ frames, picture }) =>
      frames ? frameOfLoop(frames, now).picture : picture,
    );
    const key = pieces
      .map(({ frames }, i) => frames?.findIndex(({ picture }) => picture === pictures[i]))
      .join();
    const look = known.get(key) ?? (now === 0 ? pile : stillOf(pieces, pictures));
    known.set(key, look);
    const ms = loops.reduce((least, loop) => Math.min(least, untilChange(loop, now)), Infinity);
    looks.push({ look, ms });
    now += ms;
  } while (looks.length < most && loops.some((loop) => now % lengthOf(loop) !== 0));
  return looks;
}

const lengthOf = (loop: Frame[]): number => loop.reduce((sum, { ms }) => sum + ms, 0);

function untilChange(loop: Frame[], now: number): number {
  let left = -(now % lengthOf(loop));
  for (const { ms } of loop) if ((left += ms) > 0) break;
  return left;
}

function stillOf(pieces: Pile[], pictures: Pixels[]): Pile {
  let pile: Pile | undefined;
  for (const [i, { x, y }] of pieces.entries()) pile = { x, y, picture: pictures[i] as Pixels, under: pile };
  return pile as Pile;
}
