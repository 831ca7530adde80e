import { expect, test } from "vitest";
import { readAnimations } from "./animations.ts";

test("each line has a name and its frames, however the file was saved", () => {
  expect(readAnimations("\ufeffWalk 0 1 2 10 11\r\n\r\n// resting\r\nΎπνος βαθύς\t3, 4 // slow\r\n")).toEqual(
    [
      { name: "Walk", frames: [0, 1, 2, 10, 11] },
      { name: "Ύπνος βαθύς", frames: [3, 4] },
    ],
  );
});

test.each(["Idle 0\nWalk", "Idle 0\nWalk 1 -2", "Idle 0\nWalk 1 x", "Idle 0\nWalk 99999"])(
  "%j names its bad line",
  (text) => {
    expect(() => readAnimations(text)).toThrow("Line 2");
  },
);
