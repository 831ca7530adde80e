import { expect, test } from "vitest";
import { codeFromInput } from "./invite-code.ts";
import { clockText, readLine } from "./text.ts";

const FAMILY = "👨‍👩‍👧‍👦";
const name = (text) => readLine(text, "A name", 32);

test.each(["Ζωή", FAMILY, "<img src=x onerror=alert(1)>", "=1+1", "__proto__"])(
  "the name %s stays as it is",
  (text) => {
    expect(name(text)).toBe(text);
  },
);

test.each([
  ["\u001b[31mred\u001b[0m", "red"],
  ["\u001b]0;title\u0007x", "x"],
  ["a\u0000b\u0007\u009b", "ab"],
  ["  two\r\n lines ", "two lines"],
  ["\u202eevil", "evil"],
  ["half\ud83d", "half"],
])("control characters are dropped from %j", (text, clean) => {
  expect(name(text)).toBe(clean);
});

test("length is counted as a reader counts it", () => {
  expect(name(FAMILY.repeat(32))).toBe(FAMILY.repeat(32));
  expect(() => name(FAMILY.repeat(33))).toThrow("at most 32 characters");
  expect(() => name("a".repeat(33))).toThrow("at most 32 characters");
  expect(() => name("a" + "\u0301".repeat(5000))).toThrow("at most 32 characters");
});

test.each(["", "   ", "\u200b", "\u3164", "\u001b[2J"])("the invisible name %j is refused", (text) => {
  expect(() => name(text)).toThrow("visible character");
});

test.each(["acef-hjkm", " ACEF HJKM ", "acef–hjkm", "http://10.0.0.2:2567/games/m/ACEFHJKM?x#y"])(
  "%j is the same invite code",
  (typed) => expect(codeFromInput(typed)).toBe("ACEFHJKM"),
);

test("the clock goes past 999 seconds and past an hour", () => {
  expect([0, 59_999, 1_000_000, 3_723_000].map(clockText)).toEqual(["0:00", "0:59", "16:40", "1:02:03"]);
});
