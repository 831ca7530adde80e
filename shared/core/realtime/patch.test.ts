import fc from "fast-check";
import { pack, unpack } from "msgpackr";
import { expect, test } from "vitest";
import { firstDifference } from "../json.ts";
import { patched, Patcher } from "./patch.ts";

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, "", "a", 0, 1, 0.1, 0.375, 1e17, -3),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(fc.constantFrom("x", "y", "to", "0", "7", "length", "constructor"), tie("value"), {
      noNullPrototype: true,
    }),
  ),
}));

test("patches that have been through MessagePack rebuild each view, and leave the last as it was", () => {
  fc.assert(
    fc.property(fc.array(value, { maxLength: 8 }), (views) => {
      const patcher = new Patcher();
      let held = null;
      for (const view of views) {
        const [before, text] = [held, JSON.stringify(held)];
        held = patched(held, unpack(pack(patcher.patchTo(view))));
        expect(firstDifference(held, view)).toBeNull();
        expect(JSON.stringify(before)).toBe(text);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("a figure that has moved takes a few bytes, and what has not changed takes none", () => {
  const patcher = new Patcher();
  const view = { plan: "long ".repeat(500), figures: [{ x: 100, y: 200.5 }, null] };
  patcher.patchTo(view);
  expect(patcher.patchTo(view)).toEqual([]);
  view.figures[0].y -= 2.25;
  expect(patcher.patchTo(view)).toEqual([1, [0, [1, -18]]]);
});
