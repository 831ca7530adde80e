// Recordings of Metasweeper.
import { BoardError, type BoardPlan, checkMineCount, planOfLayout, type Warn } from "./board-plan.ts";
import { ByteReader } from "./byte-reader.ts";
import { checkThreeBV } from "./stated-three-bv.ts";

const TRANSCODED = 0x08;

/** There is no signature. Reading it is the real test, as the bitmap must agree with the mine count. */
export function looksLikeEvf(bytes: Uint8Array): boolean {
  return bytes[0] === 3 || bytes[0] === 4;
}

export function readEvf(bytes: Uint8Array, warn: Warn): BoardPlan {
  const file = new ByteReader(bytes);
  const version = file.u8();
  if (!looksLikeEvf(bytes)) throw new BoardError(`This is EVF version ${version}; only 3 and 4 can be read.`);
  const summary = file.u8();
  file.u8(); // Settings.
  const size = { height: file.u8(), width: file.u8() };
  const count = file.u16();
  file.take(3); // The cell size and the mode.
  const threeBV = file.u16();

  file.take(version === 3 ? 3 : 22); // The time taken; in version 4 also a country and two dates.
  const texts = version === 3 ? 8 : summary & TRANSCODED ? 6 : 4;
  for (let i = 0; i < texts; i++) file.skipText();
  if (version === 4) file.take(file.u16()); // The device.

  const plan = checkMineCount(planOfLayout(size, file.mineBits(size)), count);
  return checkThreeBV(plan, threeBV, warn);
}
