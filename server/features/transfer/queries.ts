// The stored side of a transfer: a room that no process has loaded, and a room on its way in.
import { addEntries, countEntries, dropEntries, noteTimes, renameJournal } from "../../store/journal.ts";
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
import { type Bound, defineQueries } from "../../store/queries.ts";
import type { Db, Tables } from "../../store/tables.ts";

export type Arrival = Tables["arrivals"];

async function readParcel(db: Db, code: string): Promise<(WholeRoom & { entries: number }) | null> {
  const row = await db.selectFrom("rooms").selectAll().where("code", "=", code).executeTakeFirst();
  return row ? { ...(await wholeRoom(db, row)), entries: await countEntries(db, row.match_id) } : null;
}

/**
 * Takes a fenced room on to `gone`, or with `null` back into play. False if that link does not fence it.
 * Of a room that has gone, only the address can change: a receiver may have another on its next try.
 */
function endFence(db: Db, code: string, link: UsedLink, move: Transfer | null): Promise<boolean> {
  return db.transaction().execute(async (tx) => {
    const room = (await holdRoom(tx, code))?.room;
    const now = room?.move;
    const isOpen = now?.stage === "fenced" || (now?.stage === "gone" && move?.stage === "gone");
    if (!room || !isOpen || now.link?.keyHash !== link.keyHash) return false;
    await writeTransfer(tx, room, move);
    return true;
  });
}

async function readArrival(db: Db, code: string): Promise<Arrival | null> {
  return (await db.selectFrom("arrivals").selectAll().where("code", "=", code).executeTakeFirst()) ?? null;
}

function copiedArrivals(db: Db): Promise<Arrival[]> {
  return db.selectFrom("arrivals").selectAll().where("stage", "=", "copied").execute();
}

/** Starts a try. With the key of an earlier one it keeps that one's claim, and its stage. */
function begin(db: Db, arrival: Arrival): Promise<Arrival> {
  return db.transaction().execute(async (tx) => {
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
  });
}

/** False, like the two below, when a newer try has begun. */
function append(db: Db, arrival: Arrival, entries: StoredEntry[]): Promise<boolean> {
  return db.transaction().execute(async (tx) => {
    if (!(await advance(tx, arrival, "copying", "copying"))) return false;
    await addEntries(tx, arrival.attempt, entries);
    return true;
  });
}

/** Puts the room in place as `arriving`. Also false when its code or its match's id is another room's. */
function settle(db: Db, arrival: Arrival, { room, match, chat, time }: WholeRoom): Promise<boolean> {
  return db.transaction().execute(async (tx) => {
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
      if (time !== undefined) await noteTimes(tx, [[match.id, time]]);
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
  });
}

/** Activates a settled room, or with `gone` gives it up. */
function conclude(db: Db, arrival: Arrival, move: Transfer | null): Promise<boolean> {
  return db.transaction().execute(async (tx) => {
    if (!(await advance(tx, arrival, "copied", "done"))) return false;
    const room = (await holdRoom(tx, arrival.code))?.room;
    if (room?.move?.stage === "arriving") await writeTransfer(tx, room, move);
    return true;
  });
}

/** Drops the entries of a try that will not settle. */
function discard(db: Db, arrival: Arrival): Promise<void> {
  return dropEntries(db, [arrival.attempt]);
}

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

const queries = defineQueries(import.meta.url, {
  readParcel,
  endFence,
  readArrival,
  copiedArrivals,
  begin,
  append,
  settle,
  conclude,
  discard,
});
export default queries;
export type TransferQueries = Bound<typeof queries>;
