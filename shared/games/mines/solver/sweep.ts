// The generator's player. It reads one number or two at a time, on flat arrays and bit masks.
import { type Cell, placeOf, type Size } from "../grid.ts";

/** A cell's index in a grid with a margin, in which no step to a nearby cell needs a bounds check. */
export type Spot = number;

const MARGIN = 2;

const OUTSIDE = 0;
const UNKNOWN = 1;
const OPEN = 2;
const MARKED = 3;

type Offset = readonly [dx: number, dy: number];

function offsetsWithin(reach: number): Offset[] {
  const line = Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach);
  return line.flatMap((dy) => line.map((dx): Offset => [dx, dy])).filter(([dx, dy]) => dx !== 0 || dy !== 0);
}

/** Bit `i` of a mask stands for the neighbour at `AROUND[i]`, which sees the cell as its bit `7 - i`. */
const AROUND = offsetsWithin(1);
/** Where a second number can lie and share a neighbour. Opposite offsets mirror each other here too. */
const NEARBY = offsetsWithin(2);
/** For each of `NEARBY`, the mask of the neighbours that the second number does not touch. */
const UNSHARED = Uint8Array.from(NEARBY, ([dx, dy]) =>
  AROUND.reduce(
    (mask, [x, y], i) => (Math.abs(x - dx) > 1 || Math.abs(y - dy) > 1 ? mask | (1 << i) : mask),
    0,
  ),
);
const BITS = Uint8Array.from({ length: 256 }, (_, mask) => mask.toString(2).replaceAll("0", "").length);

/**
 * A board being cleared by logic, whose unknown cells may be changed along the way.
 *
 * Such a change never spoils an earlier deduction. One number settles all of its neighbours, so it
 * touches no unknown cell afterwards. Two numbers settle all but the neighbours they share, and use only
 * the difference between them, which a mine more or less in a shared cell leaves as it was.
 */
export class Sweep {
  /** The work done so far, in cells settled and numbers compared. */
  steps = 0;
  unknownMines = 0;
  unknownSafe = 0;
  /** The cells opened since `restart`. The caller may drop those that it has done with. */
  opened: Spot[] = [];

  readonly spots: Spot[] = [];
  /** What to add to a spot to reach each neighbour. */
  readonly around: Int32Array;
  readonly #nearby: Int32Array;
  readonly #size: Size;
  readonly #mine: Uint8Array;
  readonly #face: Uint8Array;
  /** For each cell, the mask of its unknown neighbours and the number of mines among them. */
  readonly #unknown: Uint8Array;
  readonly #need: Int8Array;
  /** Numbers that settle their neighbours alone, and numbers yet to be compared with those nearby. */
  readonly #plain: Spot[] = [];
  readonly #changed: Spot[] = [];
  readonly #isChanged: Uint8Array;

  constructor(size: Size) {
    const stride = size.width + 2 * MARGIN;
    const area = stride * (size.height + 2 * MARGIN);
    this.#size = size;
    this.around = new Int32Array(AROUND.map(([dx, dy]) => dy * stride + dx));
    this.#nearby = new Int32Array(NEARBY.map(([dx, dy]) => dy * stride + dx));
    this.#mine = new Uint8Array(area);
    this.#face = new Uint8Array(area).fill(OUTSIDE);
    this.#unknown = new Uint8Array(area);
    this.#need = new Int8Array(area);
    this.#isChanged = new Uint8Array(area);
    for (let y = 0; y < size.height; y++) {
      for (let x = 0; x < size.width; x++) this.spots.push((y + MARGIN) * stride + x + MARGIN);
    }
  }

  spotOf(cell: Cell): Spot {
    const { x, y } = placeOf(this.#size, cell);
    return (y + MARGIN) * (this.#size.width + 2 * MARGIN) + x + MARGIN;
  }

  isMine(spot: Spot): boolean {
    return this.#mine[spot] === 1;
  }

  isUnknown(spot: Spot): boolean {
    return this.#face[spot] === UNKNOWN;
  }

  isMarked(spot: Spot): boolean {
    return this.#face[spot] === MARKED;
  }

  touchesUnknown(spot: Spot): boolean {
    return this.#unknown[spot] !== 0;
  }

  /** With no unknown mine left, the mine count shows that the rest is safe. */
  isCleared(): boolean {
    return this.unknownSafe === 0 || this.unknownMines === 0;
  }

  /** Lays or lifts a mine anywhere. What was deduced is void until the next `restart`. */
  lay(spot: Spot, isMine: boolean): void {
    this.#mine[spot] = isMine ? 1 : 0;
  }

  /** Lays or lifts a mine in an unknown cell, and keeps what was deduced. */
  flip(spot: Spot): void {
    const change = this.isMine(spot) ? -1 : 1;
    this.#mine[spot]! += change;
    this.unknownMines += change;
    this.unknownSafe -= change;
    for (let i = 0; i < 8; i++) {
      const next = spot + this.around[i]!;
      this.#need[next]! += change;
      this.#notice(next);
    }
  }

  /** Covers the board and opens the first cell. */
  restart(first: Spot): void {
    const { around, spots } = this;
    this.#unknown.fill(0);
    this.#need.fill(0);
    this.#isChanged.fill(0);
    this.#plain.length = this.#changed.length = this.opened.length = this.unknownMines = 0;
    for (const spot of spots) {
      const mine = this.#mine[spot]!;
      this.#face[spot] = UNKNOWN;
      this.unknownMines += mine;
      for (let i = 0; i < 8; i++) {
        this.#unknown[spot + around[i]!]! |= 128 >> i;
        this.#need[spot + around[i]!]! += mine;
      }
    }
    this.unknownSafe = spots.length - this.unknownMines;
    this.steps += spots.length;
    this.#settle(first);
  }

  /** Deduces until it is stuck. Single numbers go first, as they cost far less than pairs. */
  advance(): void {
    while (!this.isCleared()) {
      const plain = this.#plain.pop();
      if (plain !== undefined) {
        if (this.#isPlain(plain)) this.#settleAround(plain, this.#unknown[plain]!);
        continue;
      }
      const changed = this.#changed.pop();
      if (changed === undefined) return;
      this.#isChanged[changed] = 0;
      if (this.touchesUnknown(changed)) this.#compare(changed);
    }
  }

  #isPlain(spot: Spot): boolean {
    return this.#need[spot] === 0 || this.#need[spot] === BITS[this.#unknown[spot]!];
  }

  #notice(spot: Spot): void {
    if (this.#face[spot] !== OPEN || !this.touchesUnknown(spot)) return;
    if (this.#isPlain(spot)) this.#plain.push(spot);
    else if (this.#isChanged[spot] === 0) {
      this.#isChanged[spot] = 1;
      this.#changed.push(spot);
    }
  }

  /**
   * When one number needs as many more mines than another as it has cells of its own, those cells are
   * mines and the other's own cells are safe.
   */
  #compare(spot: Spot): void {
    this.steps += 2;
    for (let i = 0; i < NEARBY.length; i++) {
      const other = spot + this.#nearby[i]!;
      if (this.#face[other] !== OPEN || !this.touchesUnknown(other)) continue;
      const own = this.#unknown[spot]! & UNSHARED[i]!;
      const others = this.#unknown[other]! & UNSHARED[NEARBY.length - 1 - i]!;
      const more = this.#need[spot]! - this.#need[other]!;
      if ((own | others) === 0 || (more !== BITS[own] && -more !== BITS[others])) continue;
      this.#settleAround(spot, own);
      this.#settleAround(other, others);
      this.#notice(spot);
      return;
    }
  }

  #settleAround(spot: Spot, mask: number): void {
    for (let rest = mask; rest !== 0; rest &= rest - 1) {
      this.#settle(spot + this.around[31 - Math.clz32(rest & -rest)]!);
    }
  }

  /** The rules only find which cells are decided. They are sound, so the layout can say which way. */
  #settle(spot: Spot): void {
    const mine = this.#mine[spot]!;
    this.steps++;
    this.#face[spot] = mine === 1 ? MARKED : OPEN;
    if (mine === 1) this.unknownMines--;
    else {
      this.unknownSafe--;
      this.opened.push(spot);
      this.#notice(spot);
    }
    for (let i = 0; i < 8; i++) {
      const next = spot + this.around[i]!;
      this.#unknown[next]! &= ~(128 >> i);
      this.#need[next]! -= mine;
      this.#notice(next);
    }
  }
}
