import { randomUUID } from "node:crypto";
import type { GameTime } from "../../shared/core/game.ts";
import { putCheckpoint, readCheckpoint } from "./checkpoints.ts";
import {
  type Appending,
  appendingOf,
  countEntries,
  noteTimes,
  packPage,
  readEntries,
  readReplayLines,
} from "./journal.ts";
import { notePacked, takeToPack } from "./packing.ts";
import { bindQueries, type Bound, type QuerySet } from "./queries.ts";
import { recordResults } from "./results.ts";
import { addChat, matchFromRow, matchRow, putMatch, wholeRoom } from "./rows.ts";
import { readSaves, withStaleSaves, writeSave } from "./saves.ts";
import {
  type ClaimedRoom,
  hasOnlyEntries,
  type MatchRecord,
  type RoomRecord,
  type RoomWrite,
  type SaveRecord,
  type Store,
  type StoredEntry,
} from "./store.ts";
import type { Db } from "./tables.ts";

/** What differs between SQL databases. */
export interface SqlBackEnd {
  db: Db;
  /** Other connections for the features' queries, so that no move waits behind those. */
  queriesDb?: Db;
  /**
   * Stores the entries of the rooms whose epochs hold, notes their use, and returns the other rooms' codes.
   * No claim can change those epochs until the transaction ends. Without `tx` it is a transaction of its own. Each database does it in its own quickest way.
   */
  append(appendings: Appending[], tx?: Db): Promise<string[]>;
  size(): Promise<number>;
  close(): Promise<void>;
}

export class SqlStore implements Store {
  readonly #backEnd: SqlBackEnd;
  readonly #db: Db;
  readonly #queriesDb: Db;

  constructor(backEnd: SqlBackEnd) {
    this.#backEnd = backEnd;
    this.#db = backEnd.db;
    this.#queriesDb = backEnd.queriesDb ?? backEnd.db;
  }

  createRoom(room: RoomRecord, match: MatchRecord): Promise<boolean> {
    return this.#db.transaction().execute(async (tx) => {
      const made = await tx
        .insertInto("rooms")
        .values({
          code: room.code,
          epoch: 0,
          match_id: match.id,
          record: JSON.stringify(room),
          used_at: Date.now(),
        })
        .onConflict((conflict) => conflict.column("code").doNothing())
        .returning("code")
        .executeTakeFirst();
      if (made) await tx.insertInto("matches").values(matchRow(match)).execute();
      return made !== undefined;
    });
  }

  claimRoom(code: string): Promise<ClaimedRoom | null> {
    return this.#db.transaction().execute(async (tx) => {
      const row = await tx
        .updateTable("rooms")
        .set((eb) => ({ epoch: eb("epoch", "+", 1), used_at: Date.now() }))
        .where("code", "=", code)
        .returningAll()
        .executeTakeFirst();
      return row ? { epoch: row.epoch, ...(await wholeRoom(tx, row)) } : null;
    });
  }

  async readRoom(code: string): Promise<RoomRecord | null> {
    const row = await this.#db
      .selectFrom("rooms")
      .select("record")
      .where("code", "=", code)
      .executeTakeFirst();
    return row ? (JSON.parse(row.record) as RoomRecord) : null;
  }

  async readMatch(id: string): Promise<MatchRecord | null> {
    const row = await this.#db.selectFrom("matches").selectAll().where("id", "=", id).executeTakeFirst();
    return row ? matchFromRow(row) : null;
  }

  readEntries(match: string, after: number, most: number): Promise<StoredEntry[]> {
    return readEntries(this.#db, match, after, most);
  }

  readReplayLines(match: string, after: number, most: number): Promise<string[]> {
    return readReplayLines(this.#db, match, after, most);
  }

  lastSeq(match: string): Promise<number> {
    return countEntries(this.#db, match);
  }

  readCheckpoint(match: string): Promise<Uint8Array | null> {
    return readCheckpoint(this.#db, match);
  }

  putCheckpoint(match: string, seq: number, data: Uint8Array): Promise<void> {
    return putCheckpoint(this.#queriesDb, match, seq, data);
  }

  readSaves(game: string, people: string[]): Promise<SaveRecord[]> {
    return readSaves(this.#db, game, people);
  }

  commit(writes: RoomWrite[]): Promise<string[]> {
    if (writes.every(hasOnlyEntries)) return this.#backEnd.append(writes.map(appendingOf));
    return this.#db.transaction().execute(async (tx) => {
      const stale = await withStaleSaves(tx, writes);
      const fresh = writes.filter((write) => !stale.includes(write));
      const fenced = await this.#backEnd.append(fresh.map(appendingOf), tx);
      for (const write of fresh)
        if (!hasOnlyEntries(write) && !fenced.includes(write.code)) await writeRecords(tx, write);
      return [...fenced, ...stale.map(({ code }) => code)];
    });
  }

  noteTimes(times: [match: string, time: GameTime][]): Promise<void> {
    return noteTimes(this.#db, times);
  }

  takeToPack(now: number): Promise<string | null> {
    return takeToPack(this.#queriesDb, now);
  }

  async packPage(match: string): Promise<boolean> {
    if (await packPage(this.#queriesDb, match)) return true;
    await notePacked(this.#queriesDb, match);
    return false;
  }

  tryWriting(): Promise<void> {
    return this.#db.transaction().execute(async (tx) => {
      const noMatch = randomUUID();
      await noteTimes(tx, [[noMatch, 0]]);
      await tx.deleteFrom("clocks").where("match_id", "=", noMatch).execute();
    });
  }

  queries<Set extends QuerySet>(set: Set): Bound<Set> {
    return bindQueries(set, (query) => query.bind(null, this.#queriesDb));
  }

  size(): Promise<number> {
    return this.#backEnd.size();
  }

  close(): Promise<void> {
    return this.#backEnd.close();
  }
}

async function writeRecords(tx: Db, write: RoomWrite): Promise<void> {
  const { code, room, matches, chat } = write;
  for (const match of matches) await putMatch(tx, match);
  if (room || matches.length > 0) {
    await tx
      .updateTable("rooms")
      .set({ record: room ? JSON.stringify(room) : undefined, match_id: matches.at(-1)?.id })
      .where("code", "=", code)
      .execute();
  }
  if (chat.length > 0) {
    await addChat(
      tx,
      code,
      chat.filter(({ n }) => n > write.forgetChatUpTo),
    );
    await tx.deleteFrom("chat").where("code", "=", code).where("n", "<=", write.forgetChatUpTo).execute();
  }
  await recordResults(tx, write);
  for (const save of write.saves ?? []) await writeSave(tx, save);
  for (const match of write.endings ?? [])
    await tx.insertInto("endings").values({ match_id: match, due_at: 0, tries: 0 }).execute();
}
