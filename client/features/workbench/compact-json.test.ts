import { expect, test } from "vitest";
import { compactJson } from "./compact-json.ts";

test("short things and plain lists keep to one line, and the rest opens out", () => {
  const hand = [10, 11, 12, 13, 14, 15, 16, 17, 18, 19];
  expect(compactJson({ trick: [{ seat: 0, card: 7 }], hands: { 0: hand, 1: [] }, "a b": null })).toBe(
    `trick: [{seat: 0, card: 7}],
hands: {
  0: [10, 11, 12, 13, 14, 15, 16, 17, 18, 19],
  1: []
},
"a b": null`,
  );
});
