import { expect, test } from "vitest";
import { layoutOf } from "./layout.ts";
import { difficultyOf } from "./three-bv.ts";

test.each([
  ["a mine in the middle of 3×3", 3, 3, [4], 8, 0],
  ["a mine that splits a row", 7, 1, [3], 2, 2],
  ["zeros that touch at a corner only", 4, 4, [3, 12], 1, 1],
  ["the largest board with one mine", 256, 256, [0], 1, 1],
])("%s", (_name, width, height, mines, threeBV, openings) => {
  const size = { width, height };
  expect(difficultyOf(size, layoutOf(size, mines))).toEqual({ threeBV, openings });
});

test("the specification's board has 3BV 28", () => {
  expect(difficultyOf({ width: 8, height: 8 }, "0000001940001383").threeBV).toBe(28);
});
