import { expect, test } from "vitest";
import { readMap } from "./read-map.ts";

test.each([
  "cmc\nncc",
  "C M C\r\nN C C\r\n",
  "2,1,2\n0,2,2",
  "Map\ncmc\n\nncc",
  "# The isle\n212\n022",
  '"c";"m";"c"\n"n";"c";"c"',
])("%j is a map", (text) => {
  expect(readMap(text)).toEqual({ rows: ["cmc", "ncc"], warnings: [], errors: [] });
});

test.each([
  ["ncm\nccc", "the party starts at row 1, column 2"],
  ["cmnc\nccnc", "2 unreachable squares, the first at row 1, column 4"],
  ["cc\ncc", "no market"],
  ["110\n011", "no common square"],
])("%j is read with a warning", (text, reason) => {
  expect(readMap(text)).toMatchObject({
    rows: { length: 2 },
    warnings: [expect.stringContaining(reason)],
    errors: [],
  });
});

test.each([
  ["cmc\ncc", "line 2: the row has 2 squares, and line 1 has 3"],
  ["cxc\ncmc", 'line 1: column 2 is "x"'],
  ["xxx\ncmc", 'line 1: column 1 is "x"'],
  ["cmc\n#cc", 'line 2: column 1 is "#"'],
  ["10 10\n2 2 1 2", 'line 1: column 1 is "10"'],
  ["nn\nnn", "every square is blocked"],
  ["", "no row of squares"],
  ["m".repeat(129), "the limit is 128"],
  ["m\n".repeat(129), "the limit is 128"],
])("%j is refused", (text, reason) => {
  expect(readMap(text)).toEqual({ rows: null, warnings: [], errors: [expect.stringContaining(reason)] });
});

test("a map can be 128 squares a side", () => {
  expect(readMap(`${"c ".repeat(127)}m\n`.repeat(128)).rows).toHaveLength(128);
});
