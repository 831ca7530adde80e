// A tile layer's cells, in each of the encodings that Tiled writes.
import { counted, excerpt } from "../../core/text.ts";
import { refusalAt } from "../siblings.ts";
import type { Part, Value } from "../documents/part.ts";
import { COMPRESSIONS, unpack } from "./unpack.ts";

export const LARGEST_GID = 0xffff_ffff;

/** A cell is a tile's number under four bits of flags. The lowest of those is for hexagonal maps. */
export const tileOf = (gid: number): number => gid & 0x0fff_ffff;

/** As a scene writes them. */
export function flipsOf(gid: number): string {
  return (gid & 0x2000_0000 ? "d" : "") + (gid >>> 31 ? "h" : "") + (gid & 0x4000_0000 ? "v" : "");
}

/** The cells of a layer, or of one of its chunks. */
export function readCells(layer: Part, chunk: Part, count: number): Uint32Array {
  const encoding = layer.word("encoding") || "csv";
  if (encoding !== "csv" && encoding !== "base64") {
    throw layer.fault(
      "encoding",
      `The encoding "${excerpt(encoding)}" is not supported; CSV and base64 are.`,
    );
  }
  const [data, line] = [chunk.get("data"), chunk.lineOf("data")];
  let cells: Uint32Array;
  if (Array.isArray(data)) cells = Uint32Array.from(data, (value) => gidOf(value, line));
  else if (typeof data !== "string") throw refusalAt(line, "The layer has no data.");
  else cells = encoding === "csv" ? fromCsv(data, line) : fromBase64(data, layer, line, count);
  if (cells.length === count) return cells;
  throw refusalAt(line, `The data has ${counted(cells.length, "cell")}, but its size needs ${count}.`);
}

function gidOf(value: Value, line: number): number {
  const gid = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
  if (typeof gid === "number" && gid >>> 0 === gid) return gid;
  const given = typeof value === "object" ? "" : `, not "${excerpt(String(value))}"`;
  throw refusalAt(line, `A cell must be a whole number from 0 to ${LARGEST_GID}${given}.`);
}

function fromCsv(text: string, firstLine: number): Uint32Array {
  const rows = text.split("\n");
  return Uint32Array.from(
    rows.flatMap((row, i) => (row.match(/[^\s,]+/g) ?? []).map((word) => gidOf(word, firstLine + i))),
  );
}

function fromBase64(text: string, layer: Part, line: number, count: number): Uint32Array {
  const named = layer.word("compression");
  const compression = COMPRESSIONS.find((each) => each === named);
  if (named !== "" && !compression) {
    const advice = "Choose zlib, gzip, Zstandard or CSV as the map's tile layer format";
    throw layer.fault("compression", `The compression "${excerpt(named)}" is not supported. ${advice}.`);
  }
  let letters: string;
  try {
    letters = atob(text);
  } catch {
    throw refusalAt(line, "The data is not base64.");
  }
  const packed = new Uint8Array(letters.length).map((_, i) => letters.charCodeAt(i));
  const bytes = compression ? unpack(packed, compression, count * 4) : packed;
  if (bytes === "damaged") throw refusalAt(line, `The ${compression} data is damaged.`);
  if (typeof bytes === "string" || bytes.length !== count * 4) {
    const isLong = typeof bytes === "string" ? bytes === "long" : bytes.length > count * 4;
    throw refusalAt(
      line,
      `The data has ${isLong ? "more" : "fewer"} than the ${count} cells that its size needs.`,
    );
  }
  const view = new DataView(bytes.buffer);
  return new Uint32Array(count).map((_, i) => view.getUint32(i * 4, true));
}
