import fc from "fast-check";
import { expect, test } from "vitest";
import { atan2, cos, hypot, sin } from "./angles.ts";

const within = (most) => fc.double({ min: -most, max: most, noNaN: true });
const SEEDED = { seed: 1, numRuns: 2000 };

test("sine and cosine are those of Math, but for the last digits", () => {
  fc.assert(
    fc.property(within(100), (angle) => {
      expect(sin(angle)).toBeCloseTo(Math.sin(angle), 12);
      expect(cos(angle)).toBeCloseTo(Math.cos(angle), 12);
    }),
    SEEDED,
  );
});

test("so are the angle and the length of a vector", () => {
  const part = fc.integer({ min: -100_000, max: 100_000 }).map((n) => n / 100);
  fc.assert(
    fc.property(part, part, (x, y) => {
      expect(atan2(y, x)).toBeCloseTo(Math.atan2(y, x), 13);
      expect(hypot(x, y)).toBeCloseTo(Math.hypot(x, y), 10);
    }),
    SEEDED,
  );
});

test("the axes are exact", () => {
  expect([sin(0), cos(0), atan2(0, 0), atan2(0, 3), atan2(3, 0), atan2(0, -3)]).toEqual([
    0,
    1,
    0,
    0,
    Math.PI / 2,
    Math.PI,
  ]);
});
