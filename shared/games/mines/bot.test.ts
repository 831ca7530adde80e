import { describe, expect, it } from "vitest";
import type { Seat } from "../../core/game.ts";
import { type Board, freshBoard } from "./board.ts";
import { bot } from "./bot.ts";
import { seeded } from "./solver/testing/brute-force.ts";

const boardOf = (row: string): Board => ({
  ...freshBoard({ width: row.length, height: 1, mines: 1 }),
  rows: [row],
});

describe.each(["weak", "fair", "strong"] as const)("the %s bot", (strength) => {
  const move = (board: Board) => bot(board, 0 as Seat, strength, seeded("bot"));

  it("opens the cell that the numbers show to be safe", () => {
    expect(move(boardOf("1.1."))).toEqual({ type: "open", x: 3, y: 0 });
  });

  it("takes a wrong flag off that cell first", () => {
    expect(move(boardOf("1.1F"))).toEqual({ type: "flag", x: 3, y: 0, on: false });
  });
});
