// How many matches one core keeps on time, and what each player is sent.
import type { Socket } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { COUNTDOWN_MS } from "../../../shared/core/realtime/inputs.ts";
import { type Scratch, withScratch } from "../borrowed.ts";
import { answerOf, folderOnDisk, keepOffServersCore, spawnServer } from "../server-process.ts";
import { quantile } from "../table.ts";
import { joinColyseus, joinParea, type Match } from "./players.ts";
import type { Reading } from "./servers/main.ts";
import { TICK_MS } from "./workload.ts";

const [FIRST_ROOMS, MORE_ROOMS] = [40, 15];
const PERIOD_MS = 5000;
const ON_TIME = 0.99;

export interface Capacity {
  rooms: number;
  /** These three are of the first period. */
  bytesASecond: number;
  cpuATick: number;
  /** How much later than the frame before it each frame came, less a tick. */
  delays: { all: number; withEvents: number };
}

async function start(
  scratch: Scratch,
  kind: "parea" | "colyseus",
): Promise<{ url: string; read: () => Promise<Reading> }> {
  keepOffServersCore(scratch);
  const server = spawnServer(
    scratch,
    join(import.meta.dirname, "servers/main.ts"),
    kind,
    folderOnDisk(scratch),
  );
  return {
    url: await answerOf<string>(server),
    read: () => (server.send("read"), answerOf<Reading>(server)),
  };
}

/** It adds matches until two periods running have too many ticks late. One that never ran counts as late. */
export function capacityOf(kind: "parea" | "colyseus", matches: Match[]): Promise<Capacity> {
  return withScratch(async (scratch) => {
    const { url, read } = await start(scratch, kind);
    const sockets: Socket[] = [];
    scratch.defer(() => sockets.forEach((socket) => socket.destroy()));
    const bytes = (): number => sockets.reduce((sum, { bytesRead }) => sum + bytesRead, 0);
    const gaps = { all: [] as number[], withEvents: [] as number[] };
    let result: Capacity | undefined;

    function gapWatcher(): Match["onFrame"] {
      let last = { at: Infinity, hasEvents: true };
      return (hasEvents) => {
        const at = performance.now();
        if (!result && !last.hasEvents)
          for (const list of hasEvents ? [gaps.all, gaps.withEvents] : [gaps.all])
            list.push(at - last.at - TICK_MS);
        last = { at, hasEvents };
      };
    }

    for (let [rooms, wanted, misses] = [0, FIRST_ROOMS, 0]; misses < 2; wanted += MORE_ROOMS) {
      for (; rooms < wanted; rooms++)
        sockets.push(
          ...(await (kind === "parea" ? joinParea : joinColyseus)(url, {
            ...(matches[rooms % matches.length] as Match),
            onFrame: gapWatcher(),
          })),
        );
      // The first wait also lets the code warm up.
      await sleep(COUNTDOWN_MS + (result ? 500 : PERIOD_MS));
      const [before, bytesBefore, began] = [await read(), bytes(), performance.now()];
      await sleep(result ? PERIOD_MS : 3 * PERIOD_MS);
      const [after, ms] = [await read(), performance.now() - began];
      const ticks = after.ticks - before.ticks;
      const onTime = (ticks - (after.late - before.late)) / ((rooms * ms) / TICK_MS);
      const cpuATick = (after.cpuMicroseconds - before.cpuMicroseconds) / ticks;
      console.error(
        `${kind}: ${rooms} rooms, ${(100 * onTime).toFixed(1)}% on time, ${Math.round(cpuATick)} µs a tick`,
      );
      result ??= {
        rooms: 0,
        bytesASecond: (1000 * (bytes() - bytesBefore)) / sockets.length / ms,
        cpuATick,
        delays: { all: quantile(gaps.all, 0.5), withEvents: quantile(gaps.withEvents, 0.5) },
      };
      misses = onTime >= ON_TIME ? 0 : misses + 1;
      if (misses === 0) result.rooms = rooms;
    }
    return result as Capacity;
  });
}
