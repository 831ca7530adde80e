import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readBoardFile } from "./board-file.ts";
import { writeBoardFile } from "./write-board-file.ts";
import { BoardError } from "./board-plan.ts";

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const zeros = (count) => Buffer.alloc(count);

// One board in every format, each put together from the format's description. Its 3BV is 6: an opening at
// either free corner, and four cells that touch neither.
const PLAN = { width: 5, height: 3, mines: [0, 7, 14] };
const GRID = "*....\n..*..\n....*\n";
const PAIRS = [0, 0, 2, 1, 4, 2];
const BITS = [0x81, 0x02];
const BV = 6;
const rmvBoard = bytes(zeros(4), [5, 3, 0, 3], PAIRS);
const TEXTS = [
  ["grid", "a.txt", GRID],
  ["tatham", "a.id", "5x3:u8102\n"],
  ["mbf", "a.mbf", "05 03 00 03\n00 00 02 01 04 02\n"],
  ["mbf", "a.abf", "05030003000002010402"],
  ["mine", "a.mine", "5x3x3\nF2HHH\nHHMHH\n0HHH?\n"],
  ["rawvf", "a.rawvf", "Width: 5\nHEIGHT: 3\nMines: 3\nBoard:\n*0000\n00*00\n0000*\n0.00 lc 1 3 (0 32)\n"],
];
const FILES = [
  ...TEXTS.map(([format, name, text]) => [format, name, bytes(text)]),
  ["mbf", "b.mbf", bytes([5, 3, 0, 3], PAIRS)],
  ["avf", "a.avf", bytes([52, 0, 0, 0, 0, 6, 4, 2, 0, 3, 3, 5, 1, 1, 2, 3], `[x[3|a|b|B${BV}T2.00]`)],
  [
    "rmv",
    "v1.rmv",
    bytes("*rmv", [0, 1, 0, 0, 0, 51, 0, 7, 0, 1, 0, 1, 0, 14], zeros(10), `#3BV:${BV}#vp`, rmvBoard),
  ],
  [
    "rmv",
    "v2.rmv",
    bytes(
      "*rmv",
      [0, 2, 1, 5, 0, 0, 0, 54, 0, 1, 0, 1, 0, 14, 0, 2, 0, 6],
      zeros(8),
      "vp",
      rmvBoard,
      zeros(6),
      [BV, 0],
    ),
  ],
  ["evf", "v3.evf", bytes([3, 0x80, 0, 3, 5, 0, 3, 16, 0, 0, 0, BV], zeros(3), "p\0Ζωή\0", zeros(6), BITS)],
  [
    "evf",
    "v4.evf",
    bytes([4, 0x80, 0, 3, 5, 0, 3, 16, 0, 0, 0, BV], zeros(22), "p\0\0\0\0", [0, 2, 7, 7], BITS),
  ],
  [
    "evf",
    "transcoded.evf",
    bytes([4, 0x88, 0, 3, 5, 0, 3, 16, 0, 0, 0, BV], zeros(22), "p\0a\0b\0\0\0\0", [0, 0], BITS),
  ],
];

describe.each(FILES)("%s in %s", (format, name, file) => {
  test("is known by its content, whatever its name", () => {
    for (const other of [name, name.toUpperCase(), "board", "board.txt"]) {
      expect(readBoardFile(file, other)).toEqual({ format, plan: PLAN, warnings: [] });
    }
    expect(readBoardFile(file, format === "evf" ? "a.rmv" : "a.evf")).toEqual({
      format,
      plan: PLAN,
      warnings: [expect.stringContaining(`the content is in the ${String(format)} format`)],
    });
  });

  test("cut anywhere, it gives a sound board or a clear error", () => {
    for (let length = 0; length < file.length; length++) expectBoardOrError(file.subarray(0, length), name);
  });

  test("corrupted, it gives a sound board or a clear error", () => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 255, ...Buffer.from("9*\n:x")));
    const edit = fc.tuple(fc.nat(file.length), fc.nat(2), fc.array(byte, { maxLength: 6 }));
    const property = fc.property(
      fc.array(edit, { minLength: 1, maxLength: 3 }),
      fc.constantFrom(name, ""),
      (edits, as) => {
        const damaged = Array.from(file);
        for (const [at, dropped, added] of edits)
          damaged.splice(at, dropped === 2 ? added.length : dropped, ...added);
        expectBoardOrError(Uint8Array.from(damaged), as);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

function expectBoardOrError(file, name) {
  let plan;
  try {
    ({ plan } = readBoardFile(file, name));
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    expect(error.message).not.toMatch(/undefined|NaN|\p{Cc}/u);
    return;
  }
  const cells = plan.width * plan.height;
  expect(Math.max(plan.width, plan.height)).toBeLessThanOrEqual(256);
  expect(plan.mines.length > 0 && plan.mines.length < cells).toBe(true);
  expect(plan.mines.every((cell, i) => cell > (plan.mines[i - 1] ?? -1) && cell < cells)).toBe(true);
  expect(plan.mines).not.toContain(plan.start);
}

describe.each(TEXTS)("%s text in %s", (format, _name, text) => {
  test.each([
    ["CRLF and a byte-order mark", bytes("\ufeff", text.replaceAll("\n", "\r\n"))],
    ["CR CR LF", bytes(text.replaceAll("\n", "\r\r\n"))],
    ["UTF-16 with a mark", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16 without one", Buffer.from(text, "utf16le")],
    ["big-endian UTF-16", Buffer.from(text, "utf16le").swap16()],
    ["blank lines and padding", bytes("\n \n", text.replaceAll("\n", " \t\n\n  "))],
    ["a title", bytes("Ο πίνακάς μου, 12:30\n======\n\n", text)],
    ["a spreadsheet's quotes", bytes(text.replace(/.+/g, '"$&";;'))],
  ])("reads the same with %s", (_how, file) => {
    expect(readBoardFile(file, "")).toEqual({ format, plan: PLAN, warnings: [] });
  });
});

test("the specification's MBF is its Tatham ID, and back", () => {
  const hex = "08 08 00 0a 03 03 04 03 07 03 01 04 03 06 06 06 07 06 00 07 06 07 07 07";
  const id = bytes("8x8:u0000001940001383\n");
  expect(bytes(writeBoardFile(readBoardFile(bytes(hex), "").plan, ".id"))).toEqual(id);
  expect(bytes(writeBoardFile(readBoardFile(id, "").plan, "MBF"))).toEqual(
    Buffer.from(hex.replaceAll(" ", ""), "hex"),
  );
});

test("whatever is written reads back, without its name", () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 12 }), fc.constantFrom(42, 46, 255));
  const plans = fc
    .tuple(side, side)
    .filter(([width, height]) => width * height > 1)
    .chain(([width, height]) =>
      fc
        .uniqueArray(fc.nat(width * height - 1), {
          minLength: 1,
          maxLength: Math.min(40, width * height - 1),
        })
        .map((mines) => ({ width, height, mines: mines.toSorted((a, b) => a - b) })),
    );
  const property = fc.property(plans, fc.constantFrom(".txt", ".id", ".mbf"), (plan, extension) => {
    expect(readBoardFile(writeBoardFile(plan, extension), "").plan).toEqual(plan);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test.each(["5x3:u81\n02", "Game ID: 5x3:u8102", "https://example.org/mines.html#5x3:u8102"])(
  "the ID in %j is found",
  (text) => {
    expect(readBoardFile(bytes(text), "").plan).toEqual(PLAN);
  },
);

test.each([
  ["several IDs", bytes("5x3:u8102\n3x3:u808\n"), "Only the first, on line 1"],
  ["another 3BV", bytes(`BBBV: 9\n${TEXTS.at(-1)[2]}`), `says 3BV 9, but its board has ${BV}`],
])("a file with %s is read with a warning", (_what, file, words) => {
  expect(readBoardFile(file, "")).toMatchObject({ plan: PLAN, warnings: [expect.stringContaining(words)] });
});

test.each([
  ["a.txt", "is empty", bytes()],
  ["a.txt", "limit of 20 MB", zeros(20 * 1024 * 1024 + 1)],
  ["a.txt", "far more than any board", Buffer.alloc(2_000_000, "*.")],
  ["a.txt", "only a seed", bytes("9x9n10#123")],
  ["a.png", "neither text nor", bytes([0x89], "PNG\r\n\x1a\n", [0, 0, 0, 13], "IHDR")],
  ["a.mine", "does not place every mine: it shows 1 of 2", bytes("3x1x2\nFHH")],
  ["a.mine", "The 0 at x 1, y 0 does not agree", bytes("3x1x1\nF0H")],
  ["a.mine", "the most is 256×256", bytes("99999x99999x1\nM")],
  ["a.rawvf", "says 3 rows, but the board has 2", bytes("Width: 2\nHeight: 3\nMines: 1\nBoard:\n*0\n00\n")],
  ["a.rawvf", "says 2 mines, but the board has 1", bytes("Width: 2\nHeight: 1\nMines: 2\nBoard:\n*0\n")],
  ["a.mbf", "takes 131074 bytes, but this has 6", bytes([9, 9, 255, 255, 0, 0])],
  ["a.mbf", "off the 2×2 board", bytes([2, 2, 0, 1, 2, 0])],
  ["a.mbf", "listed twice", bytes([2, 2, 0, 2, 1, 0, 1, 0])],
  ["a.avf", "ends in its list of mines", bytes([52, 0, 0, 0, 0, 5, 1, 1])],
  ["a.rmv", "RMV version 3", bytes("*rmv", [0, 3], zeros(40))],
  ["a.evf", "EVF version 2", bytes([2], zeros(40))],
])("%s is refused: %s", (name, reason, file) => {
  expect(() => readBoardFile(file, name)).toThrow(reason);
});

test("a board that a format cannot hold, and a format that is not written, are refused", () => {
  expect(() => writeBoardFile({ width: 256, height: 1, mines: [0] }, ".mbf")).toThrow("at most 255×255");
  expect(() => writeBoardFile(PLAN, ".avf")).toThrow(".txt, .id, .mbf");
});
