// Game IDs of Mines in Simon Tatham's Portable Puzzle Collection: `WxH[nN][a]:[X,Y,][m|u]hex`.
import { counted, excerpt } from "../../../index.ts";
import { cellAt, isOnBoard, placeOf } from "../grid.ts";
import { layoutOf } from "../layout.ts";
import { BoardError, type BoardPlan, checkSize, planOfLayout, type Warn } from "./board-plan.ts";
import type { Line } from "./lines.ts";
import { unmask } from "./tatham-mask.ts";

const ID = /^(\d{1,9})(?:x(\d{1,9}))?(?:n\d{1,9})?a?([:#])(.*)$/s;
const DESCRIPTION = /^(?:(\d{1,9}),(\d{1,9}),)?([mu]?)(.*)$/s;

/** Reads one ID, masked or not. White space in it, as from a wrapped line, makes no difference. */
export function readTathamId(text: string): BoardPlan {
  const id = text.replace(/\s+/g, "").toLowerCase().replace("×", "x");
  const [, width, height = width, mark, description = ""] = ID.exec(id) ?? [];
  if (width === undefined) {
    throw new BoardError(`"${excerpt(text)}" is not a Tatham ID, which starts like 9x9:4,4,u0c08.`);
  }
  if (mark === "#") {
    throw new BoardError(
      `This Tatham ID holds only a seed, not the mines. Open a cell in Mines, then copy the ID with ":" from Game > Specific.`,
    );
  }
  if (description.startsWith("r")) {
    throw new BoardError(
      "This Tatham ID is from before the first click and holds only a seed, not the mines. Open a cell, then copy it again.",
    );
  }
  const size = { width: Number(width), height: Number(height) };
  checkSize(size);

  const [, x, y, mask, hex = ""] = DESCRIPTION.exec(description) ?? [];
  const bits = size.width * size.height;
  const stranger = /[^0-9a-f]/u.exec(hex)?.[0];
  if (stranger !== undefined) {
    throw new BoardError(`The Tatham ID has "${excerpt(stranger)}" where a hex digit should be.`);
  }
  if (hex.length !== Math.ceil(bits / 4)) {
    throw new BoardError(
      `The Tatham ID has ${counted(hex.length, "hex digit")}, but ${size.width}×${size.height} needs ${Math.ceil(bits / 4)}.`,
    );
  }
  if (x !== undefined && !isOnBoard(size, Number(x), Number(y))) {
    throw new BoardError(`The start cell, x ${x}, y ${y}, is off the ${size.width}×${size.height} board.`);
  }
  const start = x === undefined ? undefined : cellAt(size, Number(x), Number(y));
  return planOfLayout(size, mask === "m" ? unmask(hex, bits) : hex, start);
}

/** An ID among other words, as after a label or in a link. A time of day in a title must not pass for one. */
const ID_IN_LINE =
  /\b\d{1,9}(?:[x×]\d{1,9}(?:n\d{1,9})?a?[:#]|n\d{1,9}a?[:#]|a?:(?=\d+,\d+,|[mu][0-9a-f]))(?:, |\S){1,20000}/i;
const BARE_ID = /^\d{1,9}(?:[x×]\d{1,9})?(?:n\d{1,9})?a?[:#]/i;

export function looksLikeTatham(lines: Line[]): boolean {
  return lines.some(({ text }) => ID_IN_LINE.test(text)) || BARE_ID.test(lines.at(-1)?.text ?? "");
}

/** The first ID of a text, which may have a title above it and be wrapped over several lines. */
export function readFirstTathamId(lines: Line[], warn: Warn): BoardPlan {
  const [first, second] = lines.filter(({ text }) => ID_IN_LINE.test(text));
  if (!first) return readTathamId(lines.at(-1)?.text ?? "");
  if (second) warn(`The file holds several boards. Only the first, on line ${first.number}, is read.`);
  const below = lines.slice(lines.indexOf(first) + 1).map(({ text }) => text);
  const end = below.findIndex((text) => /[^0-9a-f]/i.test(text));
  return readTathamId(
    [ID_IN_LINE.exec(first.text)?.[0], ...below.slice(0, end < 0 ? undefined : end)].join(""),
  );
}

/** Writes the ID without a mask. */
export function writeTathamId(plan: BoardPlan): string {
  const start = plan.start === undefined ? null : placeOf(plan, plan.start);
  return `${plan.width}x${plan.height}:${start ? `${start.x},${start.y},` : ""}u${layoutOf(plan, plan.mines)}`;
}
