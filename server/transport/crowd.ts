// The sockets of a crowd are written to in rounds, a few at a time, so that no player waits for them.
import { setImmediate as turn, setTimeout as sleep } from "node:timers/promises";

/** A write costs about as much as ten messages in it, so each should carry all of this long. */
const ROUND_MS = 300;
/** How long the thread writes before others get a turn. */
const SLICE_MS = 0.2;

export interface Member {
  /** Writes out all that it has been sent. */
  catchUp(): void;
}

/** Those that have something to write, in the order in which they came to have it. */
const behind = new Set<Member>();
let isWriting = false;

export function fallBehind(member: Member): void {
  behind.add(member);
  if (!isWriting) void writeRounds();
}

async function writeRounds(): Promise<void> {
  isWriting = true;
  while (behind.size > 0) {
    await sleep(ROUND_MS, null, { ref: false });
    let sliceBegan = performance.now();
    for (const member of Array.from(behind)) {
      behind.delete(member);
      member.catchUp();
      if (performance.now() - sliceBegan < SLICE_MS) continue;
      await turn();
      sliceBegan = performance.now();
    }
  }
  isWriting = false;
}
