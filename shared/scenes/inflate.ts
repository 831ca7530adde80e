import { Gunzip, Unzlib } from "fflate";

/** Deflate packs at most about 1,000 bytes into one, so a step of this size unpacks to a few MB. */
const STEP = 4096;

/** Unpacks exactly `size` bytes. It stops soon after passing that size, however much more the data would give. */
export function inflate(
  packed: Uint8Array,
  wrapping: "zlib" | "gzip",
  size: number,
): Uint8Array | "damaged" | "short" | "long" {
  if (size > packed.length * 1032) return "short";
  const bytes = new Uint8Array(size);
  let length = 0;
  const stream = new (wrapping === "zlib" ? Unzlib : Gunzip)((piece) => {
    if (length + piece.length <= size) bytes.set(piece, length);
    length += piece.length;
  });
  try {
    for (let at = 0; at < packed.length && length <= size; at += STEP) {
      stream.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
    }
  } catch {
    return "damaged";
  }
  if (length === size) return bytes;
  return length < size ? "short" : "long";
}
