// Reads a zip that anybody may have made. fflate believes the sizes that an archive states, and checks no checksum.
import { promisify } from "node:util";
import { crc32, inflateRaw } from "node:zlib";
import { decodeText } from "../../../shared/core/decode-text.ts";
import type { Limits } from "../../../shared/core/limits.ts";
import { Refusal, refusal } from "../../../shared/core/refusal.ts";
import { excerpt } from "../../../shared/core/text.ts";

const MOST_ENTRIES = 20_000;
const END_MARK = Buffer.from("PK\x05\x06", "latin1");
const ENTRY_MARK = 0x02014b50;
const [STORED, DEFLATED] = [0, 8];
const [FILE_TYPE, LINK] = [0o170000, 0o120000];
const inflate = promisify(inflateRaw);

interface Entry {
  path: string;
  size: number;
  checksum: number;
  method: number;
  packed: Buffer;
}

/** Its files by path. Every name and size is checked before anything is unpacked. */
export async function unzip(
  zip: Buffer,
  { uploadBytes, unpackedBytes }: Limits,
): Promise<Map<string, Buffer>> {
  try {
    const entries = entriesOf(zip);
    if (entries.reduce((sum, { size }) => sum + size, 0) > unpackedBytes)
      throw refusal("too-large", `An archive can unpack to at most ${unpackedBytes} bytes.`);
    const large = entries.find(({ size }) => size > uploadBytes);
    if (large)
      throw refusal(
        "too-large",
        `${excerpt(large.path, 140)} is over the limit of ${uploadBytes} bytes for a file.`,
      );
    const files = new Map<string, Buffer>();
    for (const { path, size, checksum, method, packed } of entries) {
      const bytes = method === STORED ? packed : await inflate(packed, { maxOutputLength: size + 1 });
      if (bytes.length !== size || crc32(bytes) !== checksum) throw new Error("damaged");
      files.set(path, bytes);
    }
    return files;
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : refusal("bad-request", "That is not a zip archive, or it is damaged.");
  }
}

function entriesOf(zip: Buffer): Entry[] {
  const end = zip.lastIndexOf(END_MARK);
  if (end < 0) throw new Error("no directory");
  const count = zip.readUInt16LE(end + 10);
  if (count > MOST_ENTRIES)
    throw refusal("too-large", `An archive can have at most ${MOST_ENTRIES} entries.`);
  const entries: Entry[] = [];
  for (let i = 0, at = zip.readUInt32LE(end + 16); i < count; i++) {
    const [short, long] = [
      (offset: number) => zip.readUInt16LE(at + offset),
      (offset: number) => zip.readUInt32LE(at + offset),
    ];
    if (long(0) !== ENTRY_MARK) throw new Error("no entry");
    const path = decodeText(zip.subarray(at + 46, at + 46 + short(28))).replaceAll("\\", "/");
    const refuse = (why: string): Refusal =>
      refusal("bad-request", `"${excerpt(path, 140)}" in the archive ${why}.`);
    if (/^\/|^[a-z]:|(?:^|\/)\.\.(?:\/|$)/i.test(path)) throw refuse("reaches outside the workspace");
    if ((short(40) & FILE_TYPE) === LINK) throw refuse("is a link, which could reach outside the workspace");
    if (short(8) & 1) throw refuse("needs a password");
    const method = short(10);
    if (method !== STORED && method !== DEFLATED) throw refuse("is packed with something other than deflate");
    const header = long(42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    if (!path.endsWith("/"))
      entries.push({
        path: path.replace(/^\.\//, ""),
        method,
        size: long(24),
        checksum: long(16),
        packed: zip.subarray(start, start + long(20)),
      });
    at += 46 + short(28) + short(30) + short(32);
  }
  return entries;
}
