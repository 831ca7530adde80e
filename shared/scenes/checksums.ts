import { ZipPassThrough } from "fflate";

/** As PNG and gzip have it. fflate offers it only as a property of a file for a zip. */
export function crc32(bytes: Uint8Array): number {
  const file = new ZipPassThrough("");
  file.ondata = () => {};
  file.push(bytes, true);
  return file.crc >>> 0;
}

const ADLER_BASE = 65_521;

/** As zlib has it. */
export function adler32(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (const byte of bytes) {
    low = (low + byte) % ADLER_BASE;
    high = (high + low) % ADLER_BASE;
  }
  return high * 0x1_0000 + low;
}
