// The three ways in which Tiled compresses a layer.
import { Decompress } from "fzstd";
import { adler32, crc32 } from "../checksums.ts";
import { inflate } from "../inflate.ts";

export const COMPRESSIONS = ["zlib", "gzip", "zstd"] as const;

type Unpacked = ReturnType<typeof inflate>;

/** Exactly `size` bytes, or why not. */
export function unpack(
  packed: Uint8Array,
  compression: (typeof COMPRESSIONS)[number],
  size: number,
): Unpacked {
  if (compression === "zstd") return unzstd(packed, size);
  const bytes = inflate(packed, compression, size);
  if (typeof bytes === "string") return bytes;
  // fflate does not look at the checksum at the end.
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const isWhole =
    compression === "zlib"
      ? view.getUint32(packed.length - 4) === adler32(bytes)
      : view.getUint32(packed.length - 8, true) === crc32(bytes);
  return isWhole ? bytes : "damaged";
}

/** The largest layer's bytes. */
const WIDEST_WINDOW = 16 * 1024 * 1024;

/** fzstd moves the whole window for each block, so both are limited, and it is stopped once it passes `size`. */
function unzstd(packed: Uint8Array, size: number): Unpacked {
  const bytes = new Uint8Array(size);
  let [length, blocksLeft] = [0, 16 + size / 16_384];
  const stream = new Decompress((block) => {
    if ((length += block.length) > size || blocksLeft-- < 0) throw new RangeError("Too much data");
    bytes.set(block, length - block.length);
  });
  if (windowOf(packed) > WIDEST_WINDOW) return "long";
  try {
    stream.push(packed, true);
  } catch {
    return length > size ? "long" : "damaged";
  }
  return length === size ? bytes : "short";
}

/** From the frame's header. A frame of a single segment states its whole size in place of a window. */
function windowOf(packed: Uint8Array): number {
  const [flags = 0, descriptor = 0] = packed.subarray(4, 6);
  if (!(flags & 0x20)) return 1024 * (1 << Math.min(30, descriptor >> 3));
  const start = 5 + ([0, 1, 2, 4][flags & 3] ?? 0);
  return packed.subarray(start, start + (1 << (flags >> 6))).reduceRight((sum, byte) => sum * 256 + byte, 0);
}
