// Recordings of Viennasweeper. The header gives the length of each section.
import { BoardError, type BoardPlan, planOf, type Warn } from "./board-plan.ts";
import { asciiOf, ByteReader } from "./byte-reader.ts";
import { checkThreeBV } from "./stated-three-bv.ts";

const SIGNATURE = "*rmv";
/** A time, the width, the height and the mine count. */
const BOARD_HEADER_BYTES = 8;

export function looksLikeRmv(bytes: Uint8Array): boolean {
  return asciiOf(bytes.subarray(0, SIGNATURE.length)) === SIGNATURE;
}

export function readRmv(bytes: Uint8Array, warn: Warn): BoardPlan {
  if (!looksLikeRmv(bytes))
    throw new BoardError(`An RMV recording starts with "${SIGNATURE}", and this does not.`);
  const file = new ByteReader(bytes);
  file.take(SIGNATURE.length);
  const version = file.u16();
  if (version !== 1 && version !== 2)
    throw new BoardError(`This is RMV version ${version}; only 1 and 2 can be read.`);
  if (version === 2) file.take(2); // The program and its version.
  const fileSize = file.u32();
  const lengths = {
    result: version === 1 ? file.u16() : 0,
    programAndPlayer: file.u16() + file.u16(),
    board: file.u16(),
    flags: file.u16(),
  };
  file.take(version === 1 ? 8 : 10); // The lengths of the later sections.

  const result = asciiOf(file.take(lengths.result));
  file.take(lengths.programAndPlayer);
  file.part = "board";
  file.u32(); // When it was played.
  const size = { width: file.u8(), height: file.u8() };
  const count = file.u16();
  if (BOARD_HEADER_BYTES + 2 * count > lengths.board) {
    throw new BoardError(`The board section has ${lengths.board} bytes, too few for its ${count} mines.`);
  }
  const plan = planOf(size, file.minePairs(size, count));
  if (bytes.length < fileSize)
    warn(`The file is cut short after its board: ${bytes.length} bytes of ${fileSize}.`);

  const properties = file.rest().subarray(lengths.board - BOARD_HEADER_BYTES - 2 * count + lengths.flags);
  const stated =
    version === 1
      ? Number(/#3BV:(\d+)/.exec(result)?.[1] ?? 0)
      : (properties[4] ?? 0) + (properties[5] ?? 0) * 0x100;
  return checkThreeBV(plan, stated, warn);
}
