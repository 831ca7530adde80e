// The stored side of a transfer: a room that no process has loaded, and a room on its way in.
import { addEntries, countEntries, dropEntries, renameJournal } from "../../store/journal.ts";
import { defineQueries } from "../../store/queries.ts";
import { recordResults } from "../../store/results.ts";
import { addChat, putMatch, wholeRoom } from "../../store/rows.ts";
import {
  isVacated,
  type RoomRecord,
  type StoredEntry,
  type Transfer,
  type UsedLink,
  type WholeRoom,
} from "../../store/store.ts";
import type { Db } from "../../store/tables.ts";

/** What a receiver must remember to go on after a crash. */
export interface Arrival {
  readonly code: string;
  /** The sender's base URL and the link's key. */
  readonly sender: string;
  readonly key: string;
  readonly claim: string;
  /** Names one try. Only the newest can write, and its entries wait in the journal under this name. */
  readonly attempt: string;
  readonly stage: "copying" | "copied" | "done";
}

export interface TransferQueries {
  readParcel(code: string): Promise<(WholeRoom & { entries: number }) | null>;
  /**
   * Takes a fenced room on to `gone`, or with `null` back into play. False if that link does not fence it.
   * Of a room that has gone, only the address can change: a receiver may have another on its next try.
   */
  endFence(code: string, link: UsedLink, move: Transfer | null): Promise<boolean>;
  readArrival(code: string): Promise<Arrival | null>;
  copiedArrivals(): Promise<Arrival[]>;
  /** Starts a try. With the key of an earlier one it keeps that one's claim, and its stage. */
  begin(arrival: Arrival): Promise<Arrival>;
  /** False, like the two below, when a newer try has begun. */
  append(arrival: Arrival, entries: StoredEntry[]): Promise<boolean>;
  /** Puts the room in place as `arriving`. Also false when its code or its match's id is another room's. */
  settle(arrival: Arrival, parcel: WholeRoom): Promise<boolean>;
  /** Activates a settled room, or with `gone` gives it up. */
  conclude(arrival: Arrival, move: Transfer | null): Promise<boolean>;
  /** Drops the entries of a try that will not settle. */
  discard(arrival: Arrival): Promise<void>;
}

export default defineQueries(import.meta.url, (db): TransferQueries => {
  const atOnce = <T>(work: (tx: Db) => Promise<T>): Promise<T> => db.transaction().execute(work);
  return {
    async readParcel(code) {
      const row = await db.selectFrom("rooms").selectAll().where("code", "=", code).executeTakeFirst();
      return row ? { ...(await wholeRoom(db, row)), entries: await countEntries(db, row.match_id) } : null;
    },
    endFence: (code, link, move) =>
      atOnce(async (tx) => {
        const room = (await holdRoom(tx, code))?.room;
        const now = room?.move;
        const isOpen = now?.stage === "fenced" || (now?.stage === "gone" && move?.stage === "gone");
        if (!room || !isOpen || now.link?.keyHash !== link.keyHash) return false;
        await writeTransfer(tx, room, move);
        return true;
      }),
    readArrival: async (code) =>
      (await db.selectFrom("arrivals").selectAll().where("code", "=", code).executeTakeFirst()) ?? null,
    copiedArrivals: () => db.selectFrom("arrivals").selectAll().where("stage", "=", "copied").execute(),
    begin: (arrival) => atOnce((tx) => begin(tx, arrival)),
    append: (arrival, entries) =>
      atOnce(async (tx) => {
        if (!(await advance(tx, arrival, "copying", "copying"))) return false;
        await addEntries(tx, arrival.attempt, entries);
        return true;
      }),
    settle: (arrival, parcel) => atOnce((tx) => settle(tx, arrival, parcel)),
    conclude: (arrival, move) =>
      atOnce(async (tx) => {
        if (!(await advance(tx, arrival, "copied", "done"))) return false;
        const room = (await holdRoom(tx, arrival.code))?.room;
        if (room?.move?.stage === "arriving") await writeTransfer(tx, room, move);
        return true;
      }),
    discard: (arrival) => dropEntries(db, [arrival.attempt]),
  };
});

/** Reads a room by an update that changes nothing, which holds its row in every back end. */
async function holdRoom(tx: Db, code: string): Promise<{ room: RoomRecord; match: string } | null> {
  const row = await tx
    .updateTable("rooms")
    .set((eb) => ({ epoch: eb.ref("epoch") }))
    .where("code", "=", code)
    .returning(["record", "match_id"])
    .executeTakeFirst();
  return row ? { room: JSON.parse(row.record) as RoomRecord, match: row.match_id } : null;
}

async function writeTransfer(tx: Db, room: RoomRecord, move: Transfer | null): Promise<void> {
  await tx
    .updateTable("rooms")
    .set((eb) => ({
      record: JSON.stringify({ ...room, move: move ?? undefined }),
      epoch: eb("epoch", "+", 1),
    }))
    .where("code", "=", room.code)
    .execute();
}

async function advance(
  tx: Db,
  { code, attempt }: Arrival,
  from: Arrival["stage"],
  stage: Arrival["stage"],
): Promise<boolean> {
  const row = await tx
    .updateTable("arrivals")
    .set({ stage })
    .where("code", "=", code)
    .where("attempt", "=", attempt)
    .where("stage", "=", from)
    .returning("code")
    .executeTakeFirst();
  return row !== undefined;
}

async function begin(tx: Db, arrival: Arrival): Promise<Arrival> {
  const earlier = await tx
    .insertInto("arrivals")
    .values(arrival)
    .onConflict((conflict) => conflict.column("code").doUpdateSet({ sender: arrival.sender }))
    .returningAll()
    .executeTakeFirstOrThrow();
  const isRetry = earlier.key === arrival.key;
  if (isRetry && earlier.stage !== "copying") return earlier;
  const begun = isRetry ? { ...arrival, claim: earlier.claim } : arrival;
  await dropEntries(tx, [earlier.attempt]);
  await tx.updateTable("arrivals").set(begun).where("code", "=", arrival.code).execute();
  return begun;
}

async function settle(tx: Db, arrival: Arrival, { room, match, chat }: WholeRoom): Promise<boolean> {
  const { code, attempt } = arrival;
  if (!(await advance(tx, arrival, "copying", "copying"))) return false;
  const here = await holdRoom(tx, code);
  const known = await tx
    .selectFrom("matches")
    .select(["code", "phase"])
    .where("id", "=", match.id)
    .executeTakeFirst();
  // A match can outlast its room's row.
  const isAnothers = known && (here ? here.match !== match.id : known.code !== code);
  if (!isVacated(here?.room ?? null) || isAnothers) return false;

  // A match that ended here may have been ranked, and no other host can rewrite it.
  if (known?.phase === "finished") await dropEntries(tx, [attempt]);
  else {
    await dropEntries(tx, [match.id]);
    await renameJournal(tx, attempt, match.id);
    await putMatch(tx, match);
    await recordResults(tx, { code, room, matches: [match] });
  }
  const placed = {
    match_id: match.id,
    used_at: Date.now(),
    record: JSON.stringify({ ...room, move: { stage: "arriving" } }),
  };
  if (here) await tx.updateTable("rooms").set(placed).where("code", "=", code).execute();
  else
    await tx
      .insertInto("rooms")
      .values({ code, epoch: 0, ...placed })
      .execute();
  await tx.deleteFrom("chat").where("code", "=", code).execute();
  await addChat(tx, code, chat);
  return advance(tx, arrival, "copying", "copied");
}
