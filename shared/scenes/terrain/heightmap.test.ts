import fc from "fast-check";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { greyPng } from "./grey-picture.ts";
import { heightmap } from "./heightmap.ts";

test("any size has a whole level for each cell, and reaches from the least to the greatest", () => {
  const side = fc.integer({ min: 1, max: 70 });
  const property = fc.property(
    side,
    side,
    fc.integer({ min: -50, max: 50 }),
    fc.nat(300),
    fc.string(),
    (w, h, min, span, seed) => {
      const { levels } = heightmap(w, h, min, min + span, seed);
      expect(levels).toHaveLength(w * h);
      expect(Math.min(...levels)).toBe(min);
      // Smoothing makes two cells a side, or fewer, all alike.
      if (Math.max(w, h) > 2) expect(Math.max(...levels)).toBe(min + span);
      else expect(Math.max(...levels)).toBeLessThanOrEqual(min + span);
    },
  );
  fc.assert(property, {
    seed: 1,
    examples: [
      [1, 1, 0, 9, ""],
      [1, 70, 5, 0, "a"],
      [2, 2, 0, 255, "a"],
      [3, 1, 0, 9, "a"],
    ],
  });
});

test("a seed gives one map, and another seed another", () => {
  expect(heightmap(33, 20, 0, 255, "a")).toEqual(heightmap(33, 20, 0, 255, "a"));
  expect(heightmap(33, 20, 0, 255, "a")).not.toEqual(heightmap(33, 20, 0, 255, "b"));
});

test("neighbours are near in height, up to the last row and column", () => {
  const { levels } = heightmap(150, 90, 0, 255, "hills");
  const steps = [...levels].flatMap((level, i) =>
    [i % 150 ? levels[i - 1] : level, levels[i - 150] ?? level].map((other) => Math.abs(other - level)),
  );
  // Plain noise would differ by 85 on average.
  expect(steps.reduce((a, b) => a + b) / steps.length).toBeLessThan(5);
  expect(Math.max(...steps)).toBeLessThan(25);
});

test.for([
  [0, 5, 0, 1],
  [8193, 1, 0, 1],
  [2.5, 5, 0, 1],
  [5, 5, 2, 1],
  [5, 5, 0, 0.5],
])("%d×%d from %d to %d is refused", (given) => {
  expect(() => heightmap(...given, "a")).toThrow(/whole numbers/);
});

test("the picture has a square for each cell, from black to white, and a shade for every level", () => {
  const map = { width: 3, height: 1, min: 10, max: 15, levels: Int32Array.of(10, 11, 15) };
  expect(decode(greyPng(map, 2))).toMatchObject({ width: 6, height: 2, channels: 1, depth: 8 });
  expect([...decode(greyPng(map, 2)).data]).toEqual([0, 0, 51, 51, 255, 255, 0, 0, 51, 51, 255, 255]);
  expect([...decode(greyPng({ ...map, max: 1010 }, 1)).data]).toEqual([0, 66, 328]);
});
