import { type Appending, appendingOf, readEntries } from "./journal.ts";
import type { QuerySet } from "./queries.ts";
import { recordResults } from "./results.ts";
import { matchFromRow, matchRow } from "./rows.ts";
import {
  type ClaimedRoom,
  hasOnlyEntries,
  type MatchRecord,
  type RoomRecord,
  type RoomWrite,
  type Store,
  type StoredEntry,
} from "./store.ts";
import type { Db } from "./tables.ts";

/** What differs between SQL databases. */
export interface SqlBackEnd {
  db: Db;
  /** The rooms' epochs, which no claim can change until the transaction ends. */
  holdEpochs(tx: Db, codes: string[]): Promise<{ code: string; epoch: number }[]>;
  /**
   * Stores the entries of the rooms whose epochs hold, notes their use, and returns the other rooms' codes.
   * Without `tx` it is a transaction of its own. Each database does it in its own quickest way.
   */
  append(appendings: Appending[], tx?: Db): Promise<string[]>;
  size(): Promise<number>;
  close(): Promise<void>;
}

/** Well under every database's limit on the parameters of a statement. */
const ROWS_A_STATEMENT = 500;

function* chunks<T>(items: T[]): Generator<T[]> {
  for (let i = 0; i < items.length; i += ROWS_A_STATEMENT) yield items.slice(i, i + ROWS_A_STATEMENT);
}

export class SqlStore implements Store {
  readonly #backEnd: SqlBackEnd;
  readonly #db: Db;

  constructor(backEnd: SqlBackEnd) {
    this.#backEnd = backEnd;
    this.#db = backEnd.db;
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
      if (!row) return null;
      const match = await tx
        .selectFrom("matches")
        .selectAll()
        .where("id", "=", row.match_id)
        .executeTakeFirstOrThrow();
      const chat = await tx
        .selectFrom("chat")
        .select(["n", "seat", "name", "text"])
        .where("code", "=", code)
        .orderBy("n")
        .execute();
      return {
        epoch: row.epoch,
        room: JSON.parse(row.record) as RoomRecord,
        match: matchFromRow(match),
        chat,
      };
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

  commit(writes: RoomWrite[]): Promise<string[]> {
    const appendings = writes.map(appendingOf);
    if (writes.every(hasOnlyEntries)) return this.#backEnd.append(appendings);
    return this.#db.transaction().execute(async (tx) => {
      const rooms = await this.#backEnd.holdEpochs(
        tx,
        writes.map((write) => write.code),
      );
      const epochs = new Map(rooms.map(({ code, epoch }) => [code, epoch]));
      for (const write of writes) {
        if (hasOnlyEntries(write) || epochs.get(write.code) !== write.epoch) continue;
        await writeRecords(tx, write);
        await recordResults(tx, write);
      }
      return this.#backEnd.append(appendings, tx);
    });
  }

  queries<Queries>(set: QuerySet<Queries>): Queries {
    return set.on(this.#db);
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
  for (const row of matches.map(matchRow)) {
    await tx
      .insertInto("matches")
      .values(row)
      .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
      .execute();
  }
  if (room || matches.length > 0) {
    await tx
      .updateTable("rooms")
      .set({ record: room ? JSON.stringify(room) : undefined, match_id: matches.at(-1)?.id })
      .where("code", "=", code)
      .execute();
  }
  for (const lines of chunks(chat)) {
    await tx
      .insertInto("chat")
      .values(lines.map((line) => ({ code, ...line })))
      .execute();
    await tx.deleteFrom("chat").where("code", "=", code).where("n", "<=", write.forgetChatUpTo).execute();
  }
}
