import { expect, test } from "vitest";
import { frameAt } from "../frames.ts";
import { animationLine, readAnimations } from "./animations-file.ts";
import { declarationsOf, textOf } from "./lines.ts";

const SAVED = "\ufeffWalk 0 1 2 10 11\r\n\r\n// resting\r\nΎπνος βαθύς\t3, 4 // slow\r\n";

test("each line has a name and its frames, however the file was saved", () => {
  expect(declarationsOf(readAnimations(SAVED))).toEqual([
    { name: "Walk", frames: [0, 1, 2, 10, 11] },
    { name: "Ύπνος βαθύς", frames: [3, 4] },
  ]);
});

test("a changed line keeps its comment, and the others stay as they were", () => {
  const { lines } = readAnimations(SAVED);
  expect(textOf(lines)).toBe(SAVED);
  lines[3] = animationLine({ name: "Nap", frames: [5] }, lines[3]);
  expect(textOf(lines)).toBe("\ufeffWalk 0 1 2 10 11\r\n\r\n// resting\r\nNap 5 // slow\r\n");
  expect(() => animationLine({ name: "Nap 2", frames: [5] })).toThrow("does not end in a number");
});

test.each(["Walk", "Walk 1 -2", "Walk 1 x", "Walk 99999", "Walk 1 x 2", "Walk 1.5 2"])(
  "%j is named by its line",
  (line) => {
    expect(readAnimations(`Idle 0\n${line}`).errors).toMatchObject([{ line: 2 }]);
  },
);

test("an animation can have a pace of its own", () => {
  const { lines, errors } = readAnimations("Walk 0 1 @100 // brisk\nme@2 3\nRun 0 @1");
  expect(declarationsOf({ lines })).toEqual([
    { name: "Walk", frames: [0, 1], ms: 100 },
    { name: "me@2", frames: [3] },
  ]);
  expect(errors).toMatchObject([{ line: 3 }]);
  expect(animationLine({ name: "Walk", frames: [2], ms: 40 }, lines[0]).text).toBe("Walk 2 @40 // brisk");
  const sprite = { frames: [], animations: declarationsOf({ lines }) };
  expect([99, 100, 200].map((ms) => frameAt(sprite, { facing: "right", isMoving: true }, ms).frame)).toEqual([
    0, 1, 0,
  ]);
});
