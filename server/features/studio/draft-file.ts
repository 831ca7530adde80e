// A draft on the disk: a head with the whole document, and then each update since. Every record has its length and
// its checksum in front, so one that a crash cut short is seen and left out.
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import { pack, unpack } from "msgpackr";
import { z } from "zod";
import { refusal } from "../../../shared/core/refusal.ts";
import { replaceFile, writeThrough } from "../../base/durable.ts";

const FORMAT = 2;
const FRONT_BYTES = 8;
const LEAST_WORTH_FOLDING = 1024 * 1024;

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);
const HEAD = z.object({
  lineage: z.string(),
  isEdited: z.boolean(),
  /** Who made the edits. Format 1 has no names, and no strokes of tiles in its document. */
  authors: z.array(z.string()).default([]),
  /** The files as they were last read or saved. */
  base: z.array(z.tuple([z.string(), bytes])),
  state: bytes,
});
export type Head = z.infer<typeof HEAD>;

export class DraftFile {
  readonly #path: string;
  #headBytes = 0;
  #tailBytes = Infinity;

  constructor(path: string) {
    this.#path = path;
  }

  /** Also true while its end is unknown or torn, when nothing may be added. */
  get needsRewriting(): boolean {
    return this.#tailBytes > Math.max(LEAST_WORTH_FOLDING, this.#headBytes);
  }

  bytes(): Promise<Buffer | null> {
    return readFile(this.#path).catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") return null;
      throw error;
    });
  }

  /** Takes the `bytes` of another time. */
  async replace(file: Uint8Array): Promise<void> {
    await mkdir(dirname(this.#path), { recursive: true });
    await replaceFile(this.#path, file);
  }

  async read(): Promise<{ head: Head; updates: Uint8Array[] } | null> {
    const file = (await this.bytes()) ?? Buffer.alloc(0);
    const records: Buffer[] = [];
    for (let at = 0; at + FRONT_BYTES < file.length;) {
      const record = file.subarray(at + FRONT_BYTES, at + FRONT_BYTES + file.readUInt32LE(at));
      if (record.length === 0 || crc32(record) !== file.readUInt32LE(at + 4)) break;
      records.push(record);
      at += FRONT_BYTES + record.length;
    }
    const [first, ...updates] = records;
    if (!first) return null;
    const head = unpack(first) as { format: number };
    if (head.format > FORMAT)
      throw refusal("bad-request", "A newer release of Parea has a draft of this. Open it with that one.");
    return { head: HEAD.parse(head), updates };
  }

  async rewrite(head: Head): Promise<void> {
    const record = framed(pack({ format: FORMAT, ...head }));
    this.#tailBytes = Infinity;
    await this.replace(record);
    [this.#headBytes, this.#tailBytes] = [record.length, 0];
  }

  async append(update: Uint8Array): Promise<void> {
    const tail = this.#tailBytes + update.length;
    this.#tailBytes = Infinity;
    await writeThrough(this.#path, framed(update), "a");
    this.#tailBytes = tail;
  }

  remove(): Promise<void> {
    return rm(this.#path, { force: true });
  }
}

function framed(record: Uint8Array): Buffer {
  const front = Buffer.alloc(FRONT_BYTES);
  front.writeUInt32LE(record.length);
  front.writeUInt32LE(crc32(record), 4);
  return Buffer.concat([front, record]);
}
