// A hint in words. It takes only types from the solver, so the browser need not load that.
import { counted } from "../../../index.ts";
import { EXPLODED, FLAG } from "../board.ts";
import type { Cell } from "../grid.ts";
import type { Hint } from "./hint.ts";
import type { Position } from "./position.ts";

/** A few sentences, to be read beside a board on which the hint's cells are highlighted. */
export function explainHint(position: Position, hint: Hint): string {
  const reason = reasonFor(position, hint);
  if (hint.reason === "first" || faceOf(position, hint.cell) !== FLAG) return reason;
  return `${reason} ${hint.risk === 0 ? "The flag on it is wrong: take it off." : "To try it, take its flag off."}`;
}

function faceOf({ rows, width }: Position, cell: Cell): string {
  return rows[Math.floor(cell / width)]?.[cell % width] ?? "";
}

function reasonFor(position: Position, hint: Hint): string {
  const faces = hint.clues.map((cell) => faceOf(position, cell));
  const numbers = `highlighted ${faces.length > 3 ? "numbers" : listed(faces)}`;
  switch (hint.reason) {
    case "first":
      return "Nothing is open yet, so there is nothing to work out. Start anywhere.";
    case "number":
      if (faces[0] === "0") return "The highlighted 0 touches no mine, so this cell is safe.";
      return `The ${numbers} already touches ${faces[0] === "1" ? "its mine" : "all its mines"}, so this cell is safe.`;
    case "numbers": {
      const all = faces.length === 2 ? "both" : "all";
      if (hint.mines.length === 0)
        return `The ${numbers} cannot ${all} be right with a mine here, so this cell is safe.`;
      const mines = hint.mines.length === 1 ? "a mine on the marked cell" : "mines on the marked cells";
      return `Together, the ${numbers} force ${mines}. They leave no mine for this cell, so it is safe.`;
    }
    case "count": {
      const left = position.mines - (position.rows.join("").split(EXPLODED).length - 1);
      if (left === 0) return "Every mine has been found, so this cell is safe.";
      const hidden = `${counted(left, "mine is", "mines are")} still covered, counting any under flags.`;
      return `${hidden} With a mine here, the ${numbers} could not fit that count, so this cell is safe.`;
    }
    case "guess":
      return hint.exact
        ? `No cell is certain to be safe. This one has the lowest chance of a mine: ${percent(hint.risk)}.`
        : `This position is too tangled to work out in full. This cell looks the safest, with an estimated ${percent(hint.risk)} chance of a mine.`;
  }
}

function listed(words: string[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words.join("");
}

/** A risk must not be rounded to none. */
function percent(risk: number): string {
  return risk < 0.001 ? "less than 0.1%" : `${Math.round(risk * 1000) / 10}%`;
}
