import {
  BLAST_REACH,
  type Board,
  isCovered,
  isFlagged,
  isMarked,
  numberOn,
} from "../../../shared/games/mines/board.ts";
import { type Cell, neighbours, placeOf } from "../../../shared/games/mines/grid.ts";
import type { MinesAction } from "../../../shared/games/mines/actions.ts";

/** What a gesture means, whatever the device. */
export type Intent = "dig" | "flag" | "chord" | "blast";

export interface HandOptions {
  board(): Board;
  /** Settles when the server has answered, either way. */
  send(action: MinesAction): Promise<unknown>;
  changed(cells: Cell[]): void;
}

/**
 * The player's own hand on the board: it turns gestures into moves, and remembers what is pressed and what
 * is on its way to the server, so that each input shows in the same frame.
 */
export class Hand {
  readonly #options: HandOptions;
  #pressed: Cell[] = [];
  readonly #digging = new Set<Cell>();
  readonly #flagging = new Map<Cell, { on: boolean }>();

  constructor(options: HandOptions) {
    this.#options = options;
  }

  isPressed(cell: Cell): boolean {
    return this.#digging.has(cell) || this.#pressed.includes(cell);
  }

  /** Whether the cell will have a flag once the moves on their way have landed. */
  hasFlag(cell: Cell): boolean {
    const board = this.#options.board();
    const flagged = isFlagged(board, cell);
    return (flagged || isCovered(board, cell)) && (this.#flagging.get(cell)?.on ?? flagged);
  }

  press(cell: Cell | null, intent: Intent): void {
    const before = this.#pressed;
    this.#pressed = cell === null ? [] : this.#reach(cell, intent);
    if (before.join() !== this.#pressed.join()) this.#options.changed([...before, ...this.#pressed]);
  }

  play(cell: Cell, intent: Intent): void {
    const board = this.#options.board();
    if (board.duel) return this.#hunt(cell, intent, board.duel.turn);
    if (numberOn(board, cell) !== null) return intent === "flag" ? undefined : this.#chord(cell);
    if (intent === "chord" || this.#digging.has(cell)) return;
    if (intent === "flag") return this.#flag(cell, !this.hasFlag(cell));
    // A flag that has been shown to be wrong protects nothing.
    if (board.wrongFlags.includes(cell)) this.#flag(cell, false);
    if (this.#isBare(cell)) this.#dig({ type: "open", ...placeOf(board, cell) }, [cell]);
  }

  /** A duel's move names its turn, so only one can be on its way. */
  #hunt(cell: Cell, intent: Intent, turn: number): void {
    const cells = this.#reach(cell, intent);
    if (cells.length === 0 || this.#digging.size > 0 || (intent !== "dig" && intent !== "blast")) return;
    this.#dig(
      { type: intent === "dig" ? "open" : "blast", ...placeOf(this.#options.board(), cell), turn },
      cells,
    );
  }

  #isBare(cell: Cell): boolean {
    const board = this.#options.board();
    return (isCovered(board, cell) || isFlagged(board, cell)) && !this.hasFlag(cell);
  }

  #reach(cell: Cell, intent: Intent): Cell[] {
    const board = this.#options.board();
    if (board.duel)
      return [cell, ...neighbours(board, cell, intent === "blast" ? BLAST_REACH : 0)].filter((other) =>
        isCovered(board, other),
      );
    const isChord = intent === "chord" || numberOn(board, cell) !== null;
    return (isChord ? neighbours(board, cell) : [cell]).filter((other) => this.#isBare(other));
  }

  #chord(cell: Cell): void {
    const board = this.#options.board();
    const marks = neighbours(board, cell).filter((other) =>
      this.#flagging.has(other) ? this.hasFlag(other) : isMarked(board, other),
    );
    const cells = this.#reach(cell, "chord");
    if (marks.length === numberOn(board, cell) && cells.length > 0)
      this.#dig({ type: "chord", ...placeOf(board, cell) }, cells);
  }

  #dig(action: MinesAction, cells: Cell[]): void {
    for (const other of cells) this.#digging.add(other);
    this.#send(action, cells, () => {
      for (const other of cells) this.#digging.delete(other);
    });
  }

  #flag(cell: Cell, on: boolean): void {
    if (!this.hasFlag(cell) && !this.#isBare(cell)) return;
    const wish = { on };
    this.#flagging.set(cell, wish);
    this.#send({ type: "flag", ...placeOf(this.#options.board(), cell), on }, [cell], () => {
      if (this.#flagging.get(cell) === wish) this.#flagging.delete(cell);
    });
  }

  #send(action: MinesAction, cells: Cell[], landed: () => void): void {
    this.#options.changed(cells);
    void this.#options.send(action).then(() => {
      landed();
      this.#options.changed(cells);
    });
  }
}
