import { crc32, deflateSync } from "node:zlib";
import fc from "fast-check";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { Refusal } from "../core/refusal.ts";
import { pngSize, readPng, writePng } from "./png.ts";

function chunk(name, bytes) {
  const body = Buffer.concat([Buffer.from(name), Buffer.from(bytes)]);
  const whole = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  whole.writeUInt32BE(bytes.length);
  whole.writeUInt32BE(crc32(body), body.length + 4);
  return whole;
}

/** `rows` are the bytes before packing, each row's filter first. */
function png({ width, height, depth = 8, type, interlace = 0, rows, ...others }) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, type, 0, 0, interlace]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", header),
    ...Object.entries(others).map(([name, bytes]) => chunk(name, bytes)),
    chunk("IDAT", deflateSync(Buffer.from(rows))),
    chunk("IEND", []),
  ]);
}

// oxfmt-ignore
test.for([
  ["1-bit grey", { type: 0, depth: 1, rows: [0, 0b1000_0000] }, "ffffffff 000000ff"],
  ["2-bit grey with a clear shade", { type: 0, depth: 2, tRNS: [0, 2], rows: [0, 0b0110_0000] }, "555555ff aaaaaa00"],
  ["16-bit grey, where only the exact shade is clear", { type: 0, depth: 16, tRNS: [128, 128], rows: [0, 128, 128, 128, 129] }, "80808000 808080ff"],
  ["grey with alpha", { type: 4, rows: [0, 9, 128, 255, 0] }, "09090980 ffffff00"],
  ["colour with a clear one", { type: 2, tRNS: [0, 255, 0, 0, 0, 255], rows: [0, 255, 0, 255, 255, 0, 254] }, "ff00ff00 ff00feff"],
  ["4-bit indexed, half transparent", { type: 3, depth: 4, PLTE: [1, 2, 3, 4, 5, 6], tRNS: [127], rows: [0, 0x10] }, "040506ff 0102037f"],
  ["16-bit colour with alpha", { type: 6, depth: 16, rows: [0, 255, 255, 1, 1, 0, 0, 64, 64, 0, 0, 0, 0, 2, 2, 255, 255] }, "ff010040 000002ff"],
])("reads %s", ([, file, pixels]) => {
  const { data } = readPng(png({ width: 2, height: 1, ...file }));
  expect(Buffer.from(data).toString("hex")).toBe(pixels.replace(" ", ""));
});

test("an interlaced picture of one bit is put in order", () => {
  // The passes of a 3×3 picture hold (0,0); (2,0); (0,2) (2,2); (1,0), then (1,2); and the middle row.
  const rows = [0, 0x80, 0, 0, 0, 0x40, 0, 0x80, 0, 0, 0, 0x60];
  const { data } = readPng(png({ width: 3, height: 3, type: 0, depth: 1, interlace: 1, rows }));
  expect(
    data
      .filter((_, i) => i % 4 === 0)
      .map((grey) => grey / 255)
      .join(""),
  ).toBe("110011001");
});

test("every filter, plain or interlaced, gives what another decoder gives", () => {
  const filtered = (columns) =>
    fc.tuple(fc.nat(4), fc.uint8Array({ minLength: columns * 4, maxLength: columns * 4 }));
  for (const [interlace, widths] of [
    [0, [4, 4, 4, 4]],
    [1, [1, 1, 2, 2, 2, 4, 4]],
  ]) {
    const property = fc.property(fc.tuple(...widths.map(filtered)), (lines) => {
      const rows = lines.flatMap(([filter, bytes]) => [filter, ...bytes]);
      const file = png({ width: 4, height: 4, type: 6, interlace, rows });
      expect(readPng(file).data).toEqual(decode(file).data);
    });
    fc.assert(property, { seed: 1 });
  }
});

test("half-transparent and clear pixels keep their colours when they are written and read", () => {
  const picture = { width: 2, height: 1, data: Uint8Array.of(201, 7, 93, 3, 10, 20, 30, 0) };
  expect(readPng(writePng(picture))).toEqual(picture);
});

test("a picture past the limit is refused from its header, and one that unpacks past its size too", () => {
  const huge = png({ width: 8193, height: 1, type: 0, rows: [] });
  expect(() => pngSize(huge.subarray(0, 24))).toThrow("at most 8192×8192, and this one is 8193×1");
  const swollen = png({ width: 1, height: 1, type: 0, rows: Buffer.alloc(20_000_000) });
  expect(() => readPng(swollen)).toThrow("do not unpack to 1×1");
  expect(() => readPng(Buffer.from("GIF89a"))).toThrow("not a PNG");
});

test("a damaged file is read or refused, and nothing else", () => {
  const whole = png({ width: 2, height: 2, type: 3, PLTE: [1, 2, 3], tRNS: [9], rows: [1, 0, 0, 4, 0, 0] });
  const place = fc.nat(whole.length - 1);
  const property = fc.property(place, fc.nat(255), fc.option(place), (at, byte, end) => {
    try {
      const { width, height, data } = readPng(whole.with(at, byte).subarray(0, end ?? undefined));
      expect(data.length).toBe(width * height * 4);
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a wrong checksum is refused where it would change the pixels, and only there", () => {
  const file = png({ width: 1, height: 1, type: 3, tEXt: [7, 7, 7], PLTE: [41, 42, 43], rows: [0, 0] });
  expect(() => readPng(file.with(file.indexOf("PLTE") + 4, 0))).toThrow(
    "checksum of its PLTE chunk is wrong",
  );
  expect(() => readPng(file.with(file.indexOf("IDAT") + 6, 0))).toThrow(
    "checksum of its IDAT chunk is wrong",
  );
  expect([...readPng(file.with(file.indexOf("tEXt") + 4, 0)).data]).toEqual([41, 42, 43, 255]);
});
