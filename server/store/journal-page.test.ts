import fc from "fast-check";
import { expect, test } from "vitest";
import { pack, readPage, unpack } from "./journal-page.ts";

const row = (seq, rest) => ({
  seq,
  version: 1,
  time: seq,
  seat: 0,
  action_id: null,
  input: "{}",
  events: "[]",
  ...rest,
});
const rowsTo = (last, rest) => Array.from({ length: last }, (_, i) => row(i + 1, rest?.(i)));

test("any rows come out of a page as they went in", async () => {
  const json = fc.jsonValue({ stringUnit: "binary" }).map((value) => JSON.stringify(value));
  const counted = fc.constantFrom("", "0", "00", "y", "z", "Z", "10", "11", "-1", "z".repeat(20));
  const fields = fc.record({
    version: fc.nat(3),
    time: fc.oneof(fc.nat(), fc.double({ min: 0, noNaN: true, noDefaultInfinity: true })),
    seat: fc.constantFrom(null, 0, 1),
    action_id: fc.oneof(
      fc.constantFrom(null, "", "\n", "\ud800"),
      fc.string({ unit: "binary" }),
      counted.map((count) => `0badcafe${count}`),
    ),
    input: json,
    events: json,
  });
  const holds = async (first, list) => {
    const rows = list.map((rest, i) => row(first + i, rest));
    expect(await unpack(await pack(rows))).toEqual(rows);
  };
  await fc.assert(
    fc.asyncProperty(fc.nat(2e9), fc.array(fields, { minLength: 1, maxLength: 30, size: "max" }), holds),
    { seed: 10 },
  );
});

test("action ids that a client counts up take next to no room", async () => {
  const withIds = await pack(rowsTo(1000, (i) => ({ action_id: `0badcafe${i.toString(36)}` })));
  expect(withIds.length).toBeLessThan((await pack(rowsTo(1000))).length + 50);
});

test("a change of any byte is noticed, and so is a page that is cut short", async () => {
  const page = await pack(rowsTo(20));
  for (let i = 0; i < page.length; i++) {
    expect(await unpack(page.with(i, page[i] ^ 1))).toBeNull();
    expect(await unpack(page.subarray(0, i))).toBeNull();
  }
});

test("a page that is read in parts is unpacked once", async () => {
  const page = await pack(rowsTo(300));
  const [, second] = await readPage(page, 0, 100);
  expect((await readPage(Uint8Array.from(page), 1, 100))[0]).toBe(second);
});
