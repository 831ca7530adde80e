// The steps that a picture is made of, and how they are packed into a document.
import { zlibSync } from "fflate";
import { refusal } from "../../../core/refusal.ts";
import { LARGEST_PICTURE } from "../../../scenes/assets.ts";
import { inflate } from "../../../scenes/inflate.ts";
import type { Box } from "../../../scenes/shapes.ts";
import type { Mark } from "./marks.ts";

const LARGEST_SQUARE = 2048;

/** Places are on a plane that a change of size does not move, so a stroke that crosses one stays where it was put. */
export type Step =
  | { kind: "file"; png: Uint8Array }
  | { kind: "mark"; mark: Mark }
  | { kind: "crop"; box: Box }
  | { kind: "shift"; x: number; y: number }
  | { kind: "flip"; isUpsideDown: boolean };

const KINDS = ["file", "mark", "crop", "shift", "flip"] as const;
/** After the kind: four numbers of 32 bits. */
const HEAD = 17;

function isPaintable(width: number, height: number): boolean {
  return Math.max(width, height) <= LARGEST_PICTURE && width * height <= LARGEST_SQUARE * LARGEST_SQUARE;
}

/** Throws a `Refusal` for a size that cannot be painted. */
export function checkSize(width: number, height: number): void {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw refusal("bad-request", "A picture's width and height are whole numbers from 1.");
  }
  if (isPaintable(width, height)) return;
  throw refusal(
    "too-large",
    `${width}×${height} is too large to paint: the most is as many pixels as ${LARGEST_SQUARE}×${LARGEST_SQUARE}, and ${LARGEST_PICTURE} on a side.`,
  );
}

export function packStep(step: Step): Uint8Array {
  const packed = ({ x = 0, y = 0, w = 0, h = 0 }: Partial<Box>, ...rest: ArrayLike<number>[]): Uint8Array => {
    const bytes = new Uint8Array(rest.reduce((sum, part) => sum + part.length, HEAD));
    bytes[0] = KINDS.indexOf(step.kind);
    [x, y, w, h].forEach((number, i) => new DataView(bytes.buffer).setInt32(1 + i * 4, number));
    let at = HEAD;
    for (const part of rest) {
      bytes.set(part, at);
      at += part.length;
    }
    return bytes;
  };
  switch (step.kind) {
    case "file":
      return packed({}, step.png);
    case "mark":
      return packed(step.mark, [Number(step.mark.erases), ...step.mark.colour], zlibSync(step.mark.cover));
    case "crop":
      return packed(step.box);
    case "shift":
      return packed(step);
    case "flip":
      return packed({ y: Number(step.isUpsideDown) });
  }
}

export function isFileStep(bytes: unknown): boolean {
  return bytes instanceof Uint8Array && bytes.length >= HEAD && KINDS[bytes[0] ?? -1] === "file";
}

/** Whether it gives the picture its size, on which later marks depend. */
export function isCanvasStep(bytes: unknown): boolean {
  return isFileStep(bytes) || (bytes instanceof Uint8Array && KINDS[bytes[0] ?? -1] === "crop");
}

/** `null` for what is no step. Every editor and the host skip it alike. */
export function unpackStep(bytes: unknown): Step | null {
  if (!(bytes instanceof Uint8Array) || bytes.length < HEAD) return null;
  const view = new DataView(bytes.buffer, bytes.byteOffset, HEAD);
  const [x = 0, y = 0, w = 0, h = 0] = [1, 5, 9, 13].map((at) => view.getInt32(at));
  const kind = KINDS[bytes[0] ?? -1];
  if (kind === "file") return { kind, png: bytes.subarray(HEAD) };
  if (kind === "shift") return { kind, x, y };
  if (kind === "flip") return { kind, isUpsideDown: y === 1 };
  if (kind === undefined || w < 1 || h < 1 || !isPaintable(w, h)) return null;
  if (kind === "crop") return { kind, box: { x, y, w, h } };
  const [erases, red = 0, green = 0, blue = 0, alpha = 0] = bytes.subarray(HEAD, HEAD + 5);
  const cover = inflate(bytes.subarray(HEAD + 5), "zlib", w * h);
  if (typeof cover === "string") return null;
  return { kind, mark: { x, y, w, h, cover, colour: [red, green, blue, alpha], erases: erases === 1 } };
}
