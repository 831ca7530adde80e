// A run of a journal's rows as one compressed value. For journal.ts alone.
//
// A page is a CRC-32 of the rest, the `seq` of its first row, and Brotli of lines of JSON: one with the short
// columns, then each input, then each row's events. Like stands beside like, which is what compresses.
import { promisify } from "node:util";
import { brotliCompress, brotliDecompress, constants, crc32 } from "node:zlib";

export interface Row {
  seq: number;
  version: number;
  time: number;
  seat: number | null;
  action_id: string | null;
  input: string;
  /** A list, or with cards that were drawn `{events, drawn}`. */
  events: string;
}

/** The time since the row before, or in a list the time itself, where adding would round it. */
type Step = number | [time: number];
/** `NEXT_ID` stands for the id that follows the seat's last. */
type Id = string | null | typeof NEXT_ID;
type ShortColumns = [versions: number[], steps: Step[], seats: (number | null)[], ids: Id[]];

const NEXT_ID = 1;
const ID_PREFIX_LENGTH = 8;
const FIRST_SEQ_AT = 4;
const BODY_AT = 8;
/** 9 leaves up to a fifth more. 11 takes over twice as long, and saves 3% at most. */
const QUALITY = 10;
/** So many journals can be read at once with no page unpacked twice. */
const PAGES_KEPT = 32;

const [compress, decompress] = [promisify(brotliCompress), promisify(brotliDecompress)];

/** Parea's client counts in base 36 after a random prefix. Stored pages rely on this, whatever it does later. */
function idAfter(id = ""): string {
  const count = Number.parseInt(id.slice(ID_PREFIX_LENGTH), 36);
  return id.slice(0, ID_PREFIX_LENGTH) + (count < 2 ** 32 ? (count + 1).toString(36) : "");
}

function shortColumns(rows: Row[]): ShortColumns {
  const lastIds = new Map<number | null, string>();
  const ids = rows.map(({ seat, action_id: id }): Id => {
    if (id === null) return null;
    const isNext = id === idAfter(lastIds.get(seat));
    lastIds.set(seat, id);
    return isNext ? NEXT_ID : id;
  });
  const steps = rows.map(({ time }, i): Step => {
    const before = rows[i - 1]?.time ?? 0;
    return before + (time - before) === time ? time - before : [time];
  });
  return [rows.map(({ version }) => version), steps, rows.map(({ seat }) => seat), ids];
}

/** The rows' `seq`s must follow one another. */
export async function pack(rows: Row[]): Promise<Uint8Array> {
  const lines = [
    JSON.stringify(shortColumns(rows)),
    ...rows.map(({ input }) => input),
    ...rows.map(({ events }) => events),
  ];
  const body = await compress(lines.join("\n"), { params: { [constants.BROTLI_PARAM_QUALITY]: QUALITY } });
  const page = Buffer.concat([Buffer.alloc(BODY_AT), body]);
  page.writeUInt32BE(rows[0]?.seq ?? 0, FIRST_SEQ_AT);
  page.writeUInt32BE(crc32(page.subarray(FIRST_SEQ_AT)));
  return page;
}

/** The `seq` of a page's first row, or `null` if the page is damaged. Brotli has no check of its own. */
export function firstSeqOf(page: unknown): number | null {
  if (!(page instanceof Uint8Array) || page.length < BODY_AT) return null;
  const head = new DataView(page.buffer, page.byteOffset, BODY_AT);
  return head.getUint32(0) === crc32(page.subarray(FIRST_SEQ_AT)) ? head.getUint32(FIRST_SEQ_AT) : null;
}

/** `null` if the page is damaged. */
export async function unpack(page: Uint8Array): Promise<Row[] | null> {
  const first = firstSeqOf(page);
  if (first === null) return null;
  const [head = "", ...lines] = (await decompress(page.subarray(BODY_AT))).toString().split("\n");
  const [versions, steps, seats, ids] = JSON.parse(head) as ShortColumns;
  const lastIds = new Map<number | null, string>();
  let time = 0;
  return versions.map((version, i) => {
    const [step = 0, seat = null, stored = null] = [steps[i], seats[i], ids[i]];
    time = typeof step === "number" ? time + step : step[0];
    const id = stored === NEXT_ID ? idAfter(lastIds.get(seat)) : stored;
    if (id !== null) lastIds.set(seat, id);
    const [input = "", events = ""] = [lines[i], lines[versions.length + i]];
    return { seq: first + i, version, time, seat, action_id: id, input, events };
  });
}

/** Those that somebody has read a part of, the latest last. They are known by their bytes, so none goes stale. */
let begun: { page: Uint8Array; rows: Row[] }[] = [];

/** Some of a page's rows, or `null` if it is damaged. The rest stay unpacked for the reader's next call. */
export async function readPage(page: Uint8Array, after: number, most: number): Promise<Row[] | null> {
  const known = page instanceof Uint8Array && begun.find((kept) => Buffer.compare(kept.page, page) === 0);
  const rows = known ? known.rows : await unpack(page);
  if (!rows) return null;
  const wanted = rows.filter(({ seq }) => seq > after).slice(0, most);
  begun = begun.filter((kept) => kept !== known);
  if (wanted.at(-1) !== rows.at(-1)) begun = [...begun, { page, rows }].slice(-PAGES_KEPT);
  return wanted;
}
