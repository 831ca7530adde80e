import { expect, test } from "vitest";
import { readTextGrid } from "./text-grid.ts";

test.each([
  ["clean", "*...\n..*.\n...."],
  ["CRLF and a byte-order mark", "\ufeff*...\r\n..*.\r\n....\r\n"],
  ["old Mac line ends", "*...\r..*.\r...."],
  ["spaces and blank lines", "\n  * . . .\n\n  . . * .\n  . . . .  \n\n"],
  ["digits", "*211\n12*1\n0111"],
  ["a title", "Board 3 (hard!)\n=======\n*...\n..*.\n...."],
  ["a starred title", "*** Ο πίνακάς μου ***\n*...\n..*.\n...."],
  ["a title as wide as the board", "Mine\n*...\n..*.\n...."],
  ["a size above it", "4 3 2\n*...\n..*.\n...."],
  ["a spreadsheet's separators", '"*";".";".";"."\n.,.,*,.\n.\t.\t.\t.\n;;;'],
  ["a word processor's ellipsis", "*…\n..*.\n…."],
])("a grid with %s reads the same", (_name, text) => {
  expect(readTextGrid(text)).toEqual({ width: 4, height: 3, mines: [0, 6] });
});

test.each([
  ["", "no row of cells"],
  ["just words", "no row of cells"],
  ["*...\n..x.", 'Line 2 has "x"'],
  ["*.x.\n....\n..*.", 'Line 1 has "x"'],
  ["*...\n\n...", "Line 3 has 3 cells, but line 1 has 4"],
  ["000\n*000\n0000", "Line 2 has 4 cells, but line 1 has 3"],
  ["....", "no mine"],
  ["**\n**", "no safe cell"],
  ["*".padEnd(257, "."), "257×1; the most is 256×256"],
])("%j is refused with the cause", (text, reason) => {
  expect(() => readTextGrid(text)).toThrow(reason);
});
