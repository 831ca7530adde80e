// fast-png writes the files. It does not read them, because it garbles interlaced pictures of under 8 bits,
// and unpacks whatever a file holds before it compares that with the stated size.
import { encode, hasPngSignature } from "fast-png";
import { type Refusal, refusal } from "../core/refusal.ts";
import { LARGEST_PICTURE } from "./assets.ts";
import { crc32 } from "./checksums.ts";
import { inflate } from "./inflate.ts";

/** Rows of red, green, blue and alpha bytes. The colours are not multiplied by the alpha. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

const INDEXED = 3;
/** By colour type. */
const LAYOUTS: Record<number, { channels: number; depths: number[] }> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

type Pass = readonly [left: number, top: number, across: number, down: number];
const PLAIN: Pass[] = [[0, 0, 1, 1]];
const INTERLACED: Pass[] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const damaged = (why: string): Refusal => refusal("bad-request", `The PNG is damaged: ${why}.`);

/** From the first 24 bytes. Throws a `Refusal` for what is no PNG, or is too large. */
export function pngSize(bytes: Uint8Array): { width: number; height: number } {
  if (!hasPngSignature(bytes)) throw refusal("bad-request", "It is not a PNG picture.");
  if (bytes.length < 24 || nameAt(bytes, 12) !== "IHDR") throw damaged("it has no header");
  const [width, height] = [viewOf(bytes).getUint32(16), viewOf(bytes).getUint32(20)];
  if (width === 0 || height === 0) throw damaged("it has no size");
  if (Math.max(width, height) <= LARGEST_PICTURE) return { width, height };
  throw refusal(
    "too-large",
    `A picture can be at most ${LARGEST_PICTURE}×${LARGEST_PICTURE}, and this one is ${width}×${height}.`,
  );
}

/** Any PNG, with 16 bits rounded to 8. Throws a `Refusal` that says what is wrong with it. */
export function readPng(bytes: Uint8Array): Pixels {
  const { width, height } = pngSize(bytes);
  const chunks = chunksOf(bytes);
  const [depth = 0, type = 0, , , interlace] = bytes.subarray(24, 29);
  const layout = LAYOUTS[type];
  if (!layout?.depths.includes(depth)) throw damaged(`colour type ${type} cannot have ${depth} bits`);
  const bits = depth * layout.channels;
  const passes = (interlace ? INTERLACED : PLAIN)
    .map(([left, top, across, down]) => {
      const [columns, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
      return { left, top, across, down, columns, rows, rowBytes: Math.ceil((columns * bits) / 8) };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
  const size = passes.reduce((sum, pass) => sum + pass.rows * (pass.rowBytes + 1), 0);
  const raw = inflate(joined(chunks.get("IDAT") ?? []), "zlib", size);
  if (typeof raw === "string") throw damaged(`its pixels do not unpack to ${width}×${height}`);

  const picture = blank(width, height);
  const paint = painter(picture.data, { type, depth, channels: layout.channels }, chunks);
  let at = 0;
  for (const { left, top, across, down, columns, rows, rowBytes } of passes) {
    let above: Uint8Array = new Uint8Array(rowBytes);
    for (let y = 0; y < rows; y++, at += rowBytes + 1) {
      const row = raw.subarray(at + 1, at + 1 + rowBytes);
      unfilter(raw[at] ?? 0, row, above, Math.ceil(bits / 8));
      for (let x = 0; x < columns; x++) paint(row, x, ((top + y * down) * width + left + x * across) * 4);
      above = row;
    }
  }
  return picture;
}

export function writePng({ width, height, data }: Pixels): Uint8Array {
  return encode({ width, height, data });
}

export function blank(width: number, height: number): Pixels {
  return { width, height, data: new Uint8Array(width * height * 4) };
}

function nameAt(bytes: Uint8Array, at: number): string {
  return String.fromCharCode(...bytes.subarray(at, at + 4));
}

function chunksOf(bytes: Uint8Array): Map<string, Uint8Array[]> {
  const chunks = new Map<string, Uint8Array[]>(["IHDR", "IDAT", "PLTE", "tRNS"].map((name) => [name, []]));
  const view = viewOf(bytes);
  for (let at = 8; at + 8 <= bytes.length && nameAt(bytes, at + 4) !== "IEND";) {
    const end = at + 8 + view.getUint32(at);
    if (end + 4 > bytes.length) throw damaged("it is cut short");
    const name = nameAt(bytes, at + 4);
    // Like a browser, this minds only the chunks that make the pixels.
    if (chunks.has(name) && crc32(bytes.subarray(at + 4, end)) !== view.getUint32(end))
      throw damaged(`the checksum of its ${name} chunk is wrong`);
    chunks.get(name)?.push(bytes.subarray(at + 8, end));
    at = end + 4;
  }
  return chunks;
}

/** A file can have more chunks than a call can have arguments. */
function joined(pieces: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** Each byte was stored as its difference from a guess, made from the pixels to its left and above it. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, back: number): void {
  if (filter > 4) throw damaged(`a row has the unknown filter ${filter}`);
  for (let i = 0; filter > 0 && i < row.length; i++) {
    const left = i < back ? 0 : (row[i - back] ?? 0);
    const up = above[i] ?? 0;
    let guess = filter === 1 ? left : filter === 2 ? up : (left + up) >> 1;
    if (filter === 4) guess = paeth(left, up, i < back ? 0 : (above[i - back] ?? 0));
    row[i] = (row[i] ?? 0) + guess;
  }
}

function paeth(left: number, up: number, corner: number): number {
  const fromLeft = Math.abs(up - corner);
  const fromUp = Math.abs(left - corner);
  const fromCorner = Math.abs(left + up - 2 * corner);
  if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
  return fromUp <= fromCorner ? up : corner;
}

/** A function that turns one pixel of a row into four bytes of `data`. */
function painter(
  data: Uint8Array,
  { type, depth, channels }: { type: number; depth: number; channels: number },
  chunks: Map<string, Uint8Array[]>,
): (row: Uint8Array, x: number, at: number) => void {
  const [palette, clear] = [chunks.get("PLTE")?.[0], chunks.get("tRNS")?.[0]];
  const most = (1 << depth) - 1;
  function sample(row: Uint8Array, i: number): number {
    if (depth === 16) return ((row[i * 2] ?? 0) << 8) | (row[i * 2 + 1] ?? 0);
    return ((row[(i * depth) >> 3] ?? 0) >> (8 - depth - ((i * depth) & 7))) & most;
  }
  if (type === INDEXED) {
    if (!palette) throw damaged("it has no palette");
    return (row, x, at) => {
      const index = sample(row, x);
      for (let c = 0; c < 3; c++) data[at + c] = palette[index * 3 + c] ?? 0;
      data[at + 3] = clear?.[index] ?? 255;
    };
  }
  const hasAlpha = channels % 2 === 0;
  const key = clear?.length === channels * 2 ? viewOf(clear) : undefined;
  return (row, x, at) => {
    let isKey = key !== undefined;
    for (let c = 0; c < 3; c++) {
      const channel = channels < 3 ? 0 : c;
      const value = sample(row, x * channels + channel);
      isKey &&= value === key?.getUint16(channel * 2);
      data[at + c] = (value * 255) / most + 0.5;
    }
    if (hasAlpha) data[at + 3] = (sample(row, (x + 1) * channels - 1) * 255) / most + 0.5;
    else data[at + 3] = isKey ? 0 : 255;
  };
}
