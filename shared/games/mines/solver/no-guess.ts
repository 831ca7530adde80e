// Boards that logic alone can clear. A uniform layout is played from the first cell, and wherever the
// play is stuck, a mine is moved. Moves between unknown cells keep all that was deduced (see `Sweep`),
// so a board has to be played again only after a dead end.
import type { Random } from "../../../index.ts";
import { allCells, type Cell, neighbours, type Size } from "../grid.ts";
import { type Layout, layoutOf } from "../layout.ts";
import { type Spot, Sweep } from "./sweep.ts";

const MOST_STEPS = 12_000_000;
/** A small board that has no answer is refused long before the steps run out. */
const MOST_PLAYS = 3000;
/** Moves in a row that may settle nothing before the unknown cells count as a dead end. */
const PATIENCE = 40;
/** Draws in search of a cell of one kind. */
const MOST_DRAWS = 24;

/**
 * A layout that can be cleared from `first` without a guess, or `null` if bounded work finds none.
 * `first` is safe, and so are its neighbours where there is room.
 */
export function layNoGuess(size: Size, count: number, first: Cell, random: Random): Layout | null {
  const area = size.width * size.height;
  if (count >= area) return null;
  const sweep = new Sweep(size);
  const around = neighbours(size, first);
  const hasRoom = area - 1 - around.length >= count;
  const spared = (hasRoom ? [first, ...around] : [first]).map((cell) => sweep.spotOf(cell));
  const free = sweep.spots.filter((spot) => !spared.includes(spot));
  for (const spot of random.sample(free, count)) sweep.lay(spot, true);

  for (let plays = 0; plays < MOST_PLAYS && sweep.steps < MOST_STEPS; plays++) {
    sweep.restart(sweep.spotOf(first));
    if (play(sweep, count / free.length, random)) {
      return layoutOf(
        size,
        allCells(size).filter((cell) => sweep.isMine(sweep.spots[cell]!)),
      );
    }
    breakDeadEnds(sweep, free, random);
  }
  return null;
}

/** Plays on to the end, moving mines between unknown cells. False at a dead end. */
function play(sweep: Sweep, density: number, random: Random): boolean {
  sweep.advance();
  const unknown = sweep.spots.filter((spot) => sweep.isUnknown(spot));
  let idle = 0;
  while (!sweep.isCleared()) {
    const left = sweep.unknownMines + sweep.unknownSafe;
    const number = draw(sweep.opened, (spot) => sweep.touchesUnknown(spot), random);
    if (number === null || idle > Math.min(PATIENCE, 2 * left) || sweep.steps > MOST_STEPS) return false;

    // Always pushing mines away would pile them up in the part that is reached last, so they are
    // pulled in instead whenever the unknown cells hold more than their share.
    const pull = sweep.unknownMines > density * left;
    const near = neighbourOf(
      sweep,
      number,
      (spot) => sweep.isUnknown(spot) && sweep.isMine(spot) !== pull,
      random,
    );
    for (let draws = 0; near !== null && draws < MOST_DRAWS; draws++) {
      const far = draw(unknown, (spot) => sweep.isUnknown(spot), random);
      sweep.steps++;
      if (far === null || sweep.isMine(far) !== pull) continue;
      sweep.flip(near);
      sweep.flip(far);
      break;
    }
    sweep.advance();
    idle = sweep.unknownMines + sweep.unknownSafe < left ? 0 : idle + 1;
  }
  return true;
}

/**
 * A dead end is a pocket walled in by mines, or a last few cells that no move among them can decide.
 * Some of the mines to blame go anywhere else, which changes numbers that were read, so the board has
 * to be played again.
 */
function breakDeadEnds(sweep: Sweep, free: readonly Spot[], random: Random): void {
  const unknown = sweep.spots.filter((spot) => sweep.isUnknown(spot));
  const walls = free.filter((spot) => sweep.isMarked(spot) && sweep.touchesUnknown(spot));
  const hasNumbers = sweep.opened.some((spot) => sweep.touchesUnknown(spot));
  const mines =
    walls.length > 0 && (!hasNumbers || random.chance(0.5))
      ? walls
      : unknown.filter((spot) => sweep.isMine(spot));
  const safe = free.filter((spot) => !sweep.isMine(spot));
  const moves = 1 + (mines.length >> 4);
  for (const spot of random.sample(mines, moves)) {
    const to = draw(safe, (other) => !sweep.isMine(other), random);
    if (to === null) return;
    sweep.lay(spot, false);
    sweep.lay(to, true);
  }
}

/** A random spot that still fits. Those that no longer do are dropped from the list as they turn up. */
function draw(spots: Spot[], fits: (spot: Spot) => boolean, random: Random): Spot | null {
  while (spots.length > 0) {
    const index = random.below(spots.length);
    const spot = spots[index]!;
    if (fits(spot)) return spot;
    spots[index] = spots.at(-1)!;
    spots.pop();
  }
  return null;
}

function neighbourOf(sweep: Sweep, spot: Spot, fits: (spot: Spot) => boolean, random: Random): Spot | null {
  const fitting: Spot[] = [];
  for (const step of sweep.around) if (fits(spot + step)) fitting.push(spot + step);
  return fitting.length > 0 ? random.pick(fitting) : null;
}
