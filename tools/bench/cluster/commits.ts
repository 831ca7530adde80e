// What one PostgreSQL takes of the store's own commits, with nothing else to do.
import { emptyRoom } from "../../../server/rooms/roster.ts";
import { openPostgresStore } from "../../../server/store/postgres.ts";
import type { RoomWrite, Store, StoredEntry } from "../../../server/store/store.ts";
import { borrowPrograms, type Scratch, withScratch } from "../borrowed.ts";
import { countedIds, finishedMatch, minesJournal } from "../journal.ts";
import { SIDE } from "../rooms/workload.ts";
import { printTable, spread } from "../table.ts";
import { withPostgresWork } from "./postgres-work.ts";

const BATCHES = [1, 4, 16, 128];
const WRITERS = [1, 4, 20];
const ROOMS_A_WRITER = 256;
const RUNS = 3;
const RUN_MS = 1000;

/** As one process of a cluster: its own connections and rooms, and one commit at a time. */
class Writer {
  readonly #store: Store;
  readonly #moves: StoredEntry[];
  readonly #rooms: { code: string; match: string; seq: number }[] = [];
  #written = 0;

  private constructor(store: Store, moves: StoredEntry[]) {
    this.#store = store;
    this.#moves = moves;
  }

  static async open(scratch: Scratch, url: string, index: number): Promise<Writer> {
    const store = await openPostgresStore(url);
    scratch.defer(() => store.close());
    const writer = new Writer(store, minesJournal(index, SIDE, 250, countedIds));
    for (let i = 0; i < ROOMS_A_WRITER; i++) {
      const code = String(i * 100 + index).padStart(8, "0");
      const match = { ...finishedMatch(code), phase: "playing", finishedAt: null } as const;
      await store.createRoom(emptyRoom(code, false), match);
      writer.#rooms.push({ code, match: match.id, seq: 0 });
    }
    return writer;
  }

  /** Each row of a commit is another room's move. Gives the number of commits. */
  async commitUntil(end: number, batch: number): Promise<number> {
    let commits = 0;
    for (; performance.now() < end; commits++) {
      const fenced = await this.#store.commit(Array.from({ length: batch }, () => this.#nextWrite()));
      if (fenced.length > 0) throw new Error(`Room ${fenced[0]} was left out of a commit.`);
    }
    return commits;
  }

  #nextWrite(): RoomWrite {
    const room = this.#rooms[this.#written % this.#rooms.length];
    const move = this.#moves[this.#written++ % this.#moves.length];
    if (!room || !move) throw new Error("A writer needs rooms and moves.");
    const entries = [{ match: room.match, entry: { ...move, seq: ++room.seq } }];
    return { code: room.code, epoch: 0, room: null, matches: [], entries, chat: [], forgetChatUpTo: 0 };
  }
}

export function benchCommits(): Promise<void> {
  return withScratch(async (scratch) => {
    const postgres = await new (await borrowPrograms()).Postgres(scratch).start();
    const all = await Promise.all(
      Array.from({ length: Math.max(...WRITERS) }, (_, i) => Writer.open(scratch, postgres.url, i)),
    );
    // As autovacuum would within a minute.
    await postgres.query("analyze");

    async function run(batch: number, writers: number): Promise<number[]> {
      const [[commits, seconds], { cpuMicroseconds }] = await withPostgresWork(postgres, async () => {
        const began = performance.now();
        const counts = await Promise.all(
          all.slice(0, writers).map((writer) => writer.commitUntil(began + RUN_MS, batch)),
        );
        return [counts.reduce((sum, count) => sum + count), (performance.now() - began) / 1000] as const;
      });
      const rows = commits * batch;
      return [commits / seconds, rows / seconds, cpuMicroseconds / rows, cpuMicroseconds / 1e6 / seconds];
    }

    const cases = BATCHES.flatMap((batch) =>
      WRITERS.map((writers) => ({ batch, writers, runs: [] as number[][] })),
    );
    // In turns, so that every case meets the journal both small and large.
    for (let i = 0; i < RUNS; i++)
      for (const { batch, writers, runs } of cases) runs.push(await run(batch, writers));
    const titles = ["Commits a second", "Rows a second", "PostgreSQL's CPU a row (µs)", "Its cores in use"];
    printTable([
      ["Rows a commit", "Writers", ...titles],
      ...cases.map(({ batch, writers, runs }) => [
        String(batch),
        String(writers),
        ...titles.map((_, column) => spread(runs.map((figures) => figures[column] ?? Number.NaN))),
      ]),
    ]);
    const [size] = await postgres.query(
      "select count(*), pg_total_relation_size('journal') as bytes from journal",
    );
    const [count, bytes] = [Number(size?.count), Number(size?.bytes)];
    console.log(
      `The journal grew to ${count} rows, of ${Math.round(bytes / count)} bytes each with its index.`,
    );
  });
}
