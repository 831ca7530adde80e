// What a real-time match takes on disk, and how long it takes to load and to seek in.
import { pino } from "pino";
import { openServices } from "../../../server/app/services.ts";
import { readOptions } from "../../../server/app/options.ts";
import { LoadedMatch, newMatchRecord } from "../../../server/rooms/loaded-match.ts";
import { emptyRoom } from "../../../server/rooms/roster.ts";
import type { StoredEntry } from "../../../server/store/store.ts";
import type { Entry } from "../../../shared/core/match.ts";
import { TickPlayback } from "../../../shared/core/realtime/playback.ts";
import { lanterns } from "../../../shared/games/lanterns/game.ts";
import { USUAL_MINUTES } from "../../../shared/games/lanterns/config.ts";
import { withScratch } from "../borrowed.ts";
import { journalSize } from "../journal.ts";
import { quantile } from "../table.ts";
import { botsJournal, TICK_MS } from "./workload.ts";

const MATCHES = 10;
const MINUTES = [1, 30];
/** The moments are spread over the time between two checkpoints. */
const MOMENTS = 20;
const [SPREAD_MS, ROUNDS] = [5000, 5];

const stored = (entry: Entry): StoredEntry => ({ ...entry, actionId: null });

export async function bytesAnHour(): Promise<number> {
  const journals: StoredEntry[][] = [];
  for (let i = 0; i < MATCHES; i++)
    journals.push((await botsJournal(`disk ${i}`, USUAL_MINUTES)).entries.map(stored));
  return ((await journalSize(journals)).packed * 60) / (MATCHES * USUAL_MINUTES);
}

/** The median time of going once through each list, with the lists taken in turns. */
async function medians(lists: (() => unknown)[][]): Promise<number[]> {
  const times = lists.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, list] of lists.entries()) {
      const began = performance.now();
      for (const work of list) await work();
      times[i]?.push((performance.now() - began) / list.length);
    }
  }
  return times.map((each) => quantile(each, 0.5));
}

/** Milliseconds at minute 1, and at minute 30. */
export function loadingAndSeeking(): Promise<{ loading: number[]; seeking: number[] }> {
  return withScratch(async (scratch) => {
    await using opened = new AsyncDisposableStack();
    const services = await openServices(
      readOptions({ games: [lanterns], data: scratch.folder(), log: pino({ level: "error" }) }),
      {},
      opened,
    );
    const { config, entries } = await botsJournal("long", 31);
    const moments = MINUTES.map((minute) =>
      Array.from({ length: MOMENTS }, (_, i) => minute * 60_000 + (i * SPREAD_MS) / MOMENTS),
    );

    async function storedUpTo(ms: number): Promise<() => unknown> {
      const code = String(Math.round(ms)).padStart(8, "0");
      const record = { ...newMatchRecord(services, code, lanterns, config), phase: "playing" as const };
      const own = entries
        .filter(({ time }) => time <= ms)
        .map((entry) => ({ match: record.id, entry: stored(entry) }));
      await services.store.createRoom(emptyRoom(code, false), record);
      await services.store.commit([
        { code, epoch: 0, room: null, matches: [], entries: own, chat: [], forgetChatUpTo: 0 },
      ]);
      return () => LoadedMatch.load(services, record);
    }
    const playback = new TickPlayback(lanterns, config, entries);
    return {
      loading: await medians(await Promise.all(moments.map((list) => Promise.all(list.map(storedUpTo))))),
      seeking: await medians(
        moments.map((list) => list.map((ms) => () => playback.seek(Math.round(ms / TICK_MS)))),
      ),
    };
  });
}
