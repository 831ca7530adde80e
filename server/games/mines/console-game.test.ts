import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { PAREA } from "../../testing/host-process.ts";
import { Scratch } from "../../testing/scratch.ts";
import { terminalBoard } from "./terminal-board.ts";

const scratch = new Scratch();
afterEach(() => scratch.clear());

const MENU = "1. EASY (E,e)\n2. MEDIUM (M,m)\n3. EXPERT (X,x)\n";
const CHOOSE = "Choose difficulty level: ";
const INTERRUPTED = "Row> You selected to interrupt the current puzzle!\n";
const AGAIN = "Play again? (y/n) ";
const covered = (side) => `${`${Array(side).fill(".").join(" ")}\n`.repeat(side)}\n`;

function play(flags, input) {
  const { status, stdout, stderr } = spawnSync(PAREA[0], [PAREA[1], "mines", ...flags], {
    input,
    encoding: "utf8",
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

function board(text) {
  const path = join(scratch.folder(), "board");
  writeFileSync(path, text);
  return ["--board", path];
}

test("a win: no start cell or region opens, and an open cell shows the board again", () => {
  expect(play(board("4x1:3,0,u8"), "1\n4\n1\n4\n1\n3\n1\n2\nN\n")).toBe(
    ". . . .\n\nRow> Col> . . . 0\n\nRow> Col> . . . 0\n\nRow> Col> . . 0 0\n\nRow> Col> " +
      `Congratulations you have solved the puzzle!\n* 1 0 0\n\n${AGAIN}`,
  );
});

test("a loss on the first cell, then the same board until the input ends", () => {
  expect(play(board("..\n*."), "2\r\n1\r\nY\r\n")).toBe(
    `${covered(2)}Row> Col> Oops! You have selected a mine.\n1 1\n* 1\n\n${AGAIN}${covered(2)}Row> `,
  );
});

test("an interruption at each level", () => {
  const round = (side) => MENU + CHOOSE + covered(side) + INTERRUPTED + AGAIN;
  expect(play([], "E\n0\ny\n2\n0\ny\nx\n0\nn")).toBe(round(6) + round(12) + round(24));
});

test("bad input asks for that value alone", () => {
  expect(play([], "4\n\neasy\n1\n7\n-1\n1.5\n\n0\nyes\n\ny\ne\n 6 \n0\n7\nb\n")).toBe(
    MENU +
      CHOOSE.repeat(4) +
      covered(6) +
      "Row> Invalid Row. Try again!\n".repeat(4) +
      INTERRUPTED +
      AGAIN.repeat(3) +
      `${MENU + CHOOSE + covered(6)}Row> ${"Col> Invalid Column. Try again!\n".repeat(3)}Col> `,
  );
});

test("a seed repeats its boards, and without one each run has new ones", () => {
  // After the mine, the other answers go to "Play again?", which asks again.
  const everyCell = Array.from(
    { length: 144 },
    (_, i) => `${Math.floor(i / 12) + 1}\n${(i % 12) + 1}\n`,
  ).join("");
  const solutions = (...flags) => play(flags, `m\n${everyCell}y\n`.repeat(2)).match(/(?<=a mine\.\n)[^P]+/g);
  const [first, second] = solutions("--seed", "a");
  expect(first.match(/\*/g)).toHaveLength(28);
  expect(second).not.toBe(first);
  expect(solutions("--seed", "a")).toEqual([first, second]);
  expect(solutions()).not.toEqual(solutions());
});

test("on a terminal the board has rulers, with stacked digits where it is narrow", () => {
  const row = Array(10).fill(".").join(" ");
  const lines = (columns) =>
    terminalBoard(row, columns)
      .replace(/\p{Cc}\[\d+m/gu, "")
      .split("\n");
  expect(lines(80)[0]).toBe("     1  2  3  4  5  6  7  8  9 10");
  expect(lines(80)[2]).toBe("1 │  .  .  .  .  .  .  .  .  .  .");
  expect(lines(30).slice(0, 2)).toEqual(["                      1", "    1 2 3 4 5 6 7 8 9 0"]);
});
