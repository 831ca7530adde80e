import { expect, test } from "vitest";
import { unmask } from "./tatham-mask.ts";
import { readTathamId, writeTathamId } from "./tatham.ts";

test("the mask comes off the published vectors", () => {
  expect(unmask("07fa650", 28)).toBe("1234567");
  const masked =
    "b202c07b990c01f6ff2d544707f60e506019b671fcb1d8b5a210b0af913db85d37ca27f52a9f78bba3a80030db3d01d8df78";
  expect(unmask(masked, 400)).toBe("0".repeat(100));
});

test.each(["3x3:1,1,u808", "3:1,1,808", "3x3n2a:1,1,u808", " 3X3:1, 1,\nU808\r\n"])(
  "%j reads the same",
  (id) => {
    expect(readTathamId(id)).toEqual({ width: 3, height: 3, mines: [0, 8], start: 4 });
  },
);

test("an ID is written without a mask, with its start cell if it has one", () => {
  expect(writeTathamId(readTathamId("7x4:1,0,m07fa650"))).toBe("7x4:1,0,u1234567");
  expect(writeTathamId({ width: 3, height: 3, mines: [0, 8] })).toBe("3x3:u808");
});

test.each([
  ["9x9n10#12345", "only a seed"],
  ["9x9:r10,u,5f3a", "only a seed"],
  ["3x3:0,0,u808", "The start cell, x 0, y 0, is a mine"],
  ["3x3:3,0,u808", "off the 3×3 board"],
  ["3x3:u80", "2 hex digits, but 3×3 needs 3"],
  ["3x3:u8g8", '"g"'],
  ["3x3:u000", "no mine"],
  ["999999999x999999999:u8", "the most is 256×256"],
  ["0x3:", "no cell"],
  ["mines", "not a Tatham ID"],
])("%j is refused with the cause", (id, reason) => {
  expect(() => readTathamId(id)).toThrow(reason);
});
