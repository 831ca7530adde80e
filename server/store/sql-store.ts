import type { Kysely } from "kysely";
import { type Appending, appendingOf, hasOnlyEntries } from "./journal.ts";
import { type Moves, sqlMoves } from "../features/transfer/queries.ts";
import { type People, sqlPeople } from "../features/accounts/queries/queries.ts";
import { recordResults } from "../features/accounts/queries/results.ts";
import { type Places, sqlPlaces } from "../features/commons/queries.ts";
import { entryFromRow, matchFromRow, matchRow } from "./rows.ts";
import type { ClaimedRoom, MatchRecord, RoomRecord, RoomWrite, Store, StoredEntry } from "./store.ts";
import type { Tables } from "./tables.ts";
import { sqlUpkeep, type Upkeep } from "../features/admin/queries.ts";

/** What differs between SQL databases. */
export interface SqlBackEnd {
  db: Kysely<Tables>;
  /** The rooms' epochs, which no claim can change until the transaction ends. */
  holdEpochs(tx: Kysely<Tables>, codes: string[]): Promise<{ code: string; epoch: number }[]>;
  /**
   * Stores the entries of the rooms whose epochs hold, notes their use, and returns the other rooms' codes.
   * Without `tx` it is a transaction of its own. Each database does it in its own quickest way.
   */
  append(appendings: Appending[], tx?: Kysely<Tables>): Promise<string[]>;
  readJournal(match: string, after: number, most: number): Promise<Tables["journal"][]>;
  size(): Promise<number>;
  close(): Promise<void>;
}

/** Well under every database's limit on the parameters of a statement. */
const ROWS_A_STATEMENT = 500;

function* chunks<T>(items: T[]): Generator<T[]> {
  for (let i = 0; i < items.length; i += ROWS_A_STATEMENT) yield items.slice(i, i + ROWS_A_STATEMENT);
}

export class SqlStore implements Store {
  readonly places: Places;
  readonly upkeep: Upkeep;
  readonly people: People;
  readonly moves: Moves;
  readonly #backEnd: SqlBackEnd;
  readonly #db: Kysely<Tables>;

  constructor(backEnd: SqlBackEnd) {
    this.#backEnd = backEnd;
    this.#db = backEnd.db;
    this.moves = sqlMoves(backEnd.db);
    this.places = sqlPlaces(backEnd.db);
    this.upkeep = sqlUpkeep(backEnd.db);
    this.people = sqlPeople(backEnd.db);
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

  async readMatch(id: string): Promise<MatchRecord | null> {
    const row = await this.#db.selectFrom("matches").selectAll().where("id", "=", id).executeTakeFirst();
    return row ? matchFromRow(row) : null;
  }

  async readEntries(match: string, after: number, most: number): Promise<StoredEntry[]> {
    return (await this.#backEnd.readJournal(match, after, most)).map(entryFromRow);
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

  size(): Promise<number> {
    return this.#backEnd.size();
  }

  close(): Promise<void> {
    return this.#backEnd.close();
  }
}

async function writeRecords(tx: Kysely<Tables>, write: RoomWrite): Promise<void> {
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
