import { expect, test } from "vitest";
import { z } from "zod";
import { fieldsOf, InputForm, InputQueue } from "./inputs.ts";

const form = new InputForm(
  fieldsOf(z.object({ x: z.int().min(-4).max(4), gear: z.int().min(1).max(3) })),
  30,
);
const xs = (queue, from, to) => Array.from({ length: to - from + 1 }, (_, i) => queue.at(from + i)[1]);

test.for([
  [
    [2, 3, 2],
    [2, 3, 2],
  ],
  [
    [99, 1e9, -7],
    [6, 4, 1],
  ],
  [
    [-1, 1.6, NaN],
    [0, 2, 1],
  ],
  [
    ["3", {}, null, 5, 5],
    [0, 0, 1],
  ],
  [[], [0, 0, 1]],
])("the input %j is clamped to %j", ([given, wanted]) => {
  expect(form.clamped(given)).toEqual(wanted);
});

test.for([z.boolean(), z.number().min(0).max(1), z.int(), z.int().min(0).max(1e6)])(
  "a field that is no small whole number is named: %#",
  (field) => {
    expect(() => fieldsOf(z.object({ jump: field }))).toThrow('"jump" is none');
  },
);

test("an input waits for its tick, repeats for 250 ms, and then goes neutral", () => {
  const queue = new InputQueue(form);
  queue.receive([12, 0, 3], 10);
  expect(xs(queue, 11, 21)).toEqual([0, 3, 3, 3, 3, 3, 3, 3, 3, 0, 0]);
});

test("of a burst after a lost link only the newest counts, and none that is over 250 ms late", () => {
  const queue = new InputQueue(form);
  for (let tick = 1; tick <= 92; tick++) queue.receive([tick, 0, 4], 100);
  expect(xs(queue, 101, 102)).toEqual([0, 0]);
  for (let tick = 93; tick <= 98; tick++) queue.receive([tick, 0, tick - 96], 100);
  expect(xs(queue, 101, 107)).toEqual([2, 2, 2, 2, 2, 0, 0]);
});

test("an input for no tick, or for one far ahead, is dropped", () => {
  const queue = new InputQueue(form);
  for (const tick of [null, "5", 5.5, 500, Infinity]) queue.receive([tick, 0, 4], 1);
  expect(xs(queue, 1, 510).filter(Boolean)).toEqual([]);
});
