// Deleting rooms and matches: one that an operator closes, and those that have been kept long enough.
// Times are wall-clock milliseconds. It heeds every feature's rows, since a database keeps them while the feature is off.
import type { SelectQueryBuilder } from "kysely";
import { dropEntries, type MatchIds } from "../../store/journal.ts";
import { defineQueries } from "../../store/queries.ts";
import type { Db, Tables } from "../../store/tables.ts";

/** Small steps, so that moves are stored between them. */
const ROOMS_A_STEP = 100;
const MATCHES_A_STEP = 20;

/**
 * The row of a room that has moved away is never deleted. Its receiver may yet ask again for the release, and
 * it is all that says that another host has seen the seats' tokens.
 */
const GONE = '%"stage":"gone"%';

/** Its finished matches stay, under their ids. False when there is no such room, or it has moved away. */
function deleteRoom(db: Db, code: string): Promise<boolean> {
  return db.transaction().execute(async (tx) => {
    // With its row goes its epoch, so its owner can write no more.
    const deleted = await tx
      .deleteFrom("rooms")
      .where("code", "=", code)
      .where("record", "not like", GONE)
      .returning("code")
      .executeTakeFirst();
    if (!deleted) return false;
    await clearRooms(tx, [code]);
    return true;
  });
}

/** Deletes some rooms that nobody has used since then, and returns their codes. Call it until it returns none. */
function forgetRooms(db: Db, before: number): Promise<string[]> {
  return db.transaction().execute(async (tx) => {
    // A room from an earlier format, or from another host, counts as used when it is first seen here.
    await tx.updateTable("rooms").set({ used_at: Date.now() }).where("used_at", "is", null).execute();
    await emptyGoneRooms(tx, before);
    const old = tx
      .selectFrom("rooms")
      .select("code")
      .where("used_at", "<", before)
      // Another host is waiting to hear of these.
      .where("record", "not like", '%"stage":"fenced"%')
      .where("record", "not like", '%"stage":"arriving"%')
      .where("record", "not like", GONE)
      .limit(ROOMS_A_STEP);
    // The age is asked again, of a row that may have been claimed meanwhile.
    const gone = await tx
      .deleteFrom("rooms")
      .where("code", "in", old)
      .where("used_at", "<", before)
      .returning("code")
      .execute();
    const codes = gone.map(({ code }) => code);
    if (codes.length > 0) await clearRooms(tx, codes);
    return codes;
  });
}

/** Likewise for matches that are over, and counts them. A room's current one stays, as do those with a score or an unheard end. */
function forgetMatches(db: Db, before: number): Promise<number> {
  return db.transaction().execute(async (tx) => {
    const old = await tx
      .selectFrom("matches")
      .select(["id", "code"])
      .where("created_at", "<", before)
      .where((eb) => eb.or([eb("finished_at", "is", null), eb("finished_at", "<", before)]))
      .where((eb) =>
        eb.not(
          eb.or([
            eb.exists(
              eb
                .selectFrom("rooms")
                .select("rooms.code")
                .whereRef("rooms.code", "=", "matches.code")
                .whereRef("rooms.match_id", "=", "matches.id"),
            ),
            eb.exists(eb.selectFrom("scores").select("n").whereRef("scores.match_id", "=", "matches.id")),
            eb.exists(
              eb.selectFrom("endings").select("tries").whereRef("endings.match_id", "=", "matches.id"),
            ),
            eb.exists(
              eb
                .selectFrom("results")
                .select("tries")
                .whereRef("results.match_id", "=", "matches.id")
                .where("standing", "=", "pending"),
            ),
          ]),
        ),
      )
      .limit(MATCHES_A_STEP)
      .execute();
    if (old.length === 0) return 0;
    await deleteMatches(
      tx,
      old.map(({ id }) => id),
    );
    await forgetHeldSeats(
      tx,
      old.map(({ code }) => code),
    );
    return old.length;
  });
}

/** Where walkers last stood in the Commons. */
async function forgetPlaces(db: Db, before: number): Promise<void> {
  await db.deleteFrom("places").where("at", "<", before).execute();
}

/** A room that comes back brings its chat and its journal along, so the old copies can go. */
async function emptyGoneRooms(tx: Db, before: number): Promise<void> {
  const codes = tx
    .selectFrom("rooms")
    .select("rooms.code")
    .where("used_at", "<", before)
    .where("record", "like", GONE);
  await tx.deleteFrom("chat").where("code", "in", codes).execute();
  await dropEntries(tx, unfinishedMatches(tx, codes));
}

/** What is of no use once these rooms' rows have gone. */
async function clearRooms(tx: Db, codes: string[]): Promise<void> {
  await tx.deleteFrom("chat").where("code", "in", codes).execute();
  await tx.deleteFrom("arrivals").where("code", "in", codes).where("stage", "!=", "copying").execute();
  await deleteMatches(tx, unfinishedMatches(tx, codes));
  await forgetHeldSeats(tx, codes);
}

function unfinishedMatches(
  tx: Db,
  codes: string[] | SelectQueryBuilder<Tables, "rooms", { code: string }>,
): MatchIds {
  return tx.selectFrom("matches").select("id").where("code", "in", codes).where("phase", "!=", "finished");
}

async function deleteMatches(tx: Db, ids: MatchIds): Promise<void> {
  await dropEntries(tx, ids);
  for (const table of ["played", "results"] as const)
    await tx.deleteFrom(table).where("match_id", "in", ids).execute();
  // Only a rating's history goes. Its latest step is the rating itself.
  await tx
    .deleteFrom("ratings")
    .where("match_id", "in", ids)
    .where((eb) =>
      eb.exists(
        eb
          .selectFrom("ratings as later")
          .select("later.n")
          .whereRef("later.person", "=", "ratings.person")
          .whereRef("later.game", "=", "ratings.game")
          .whereRef("later.n", ">", "ratings.n"),
      ),
    )
    .execute();
  await tx.deleteFrom("matches").where("id", "in", ids).execute();
}

/** An account's tie to a seat lasts while the room does, or any match that was played in that seat. */
async function forgetHeldSeats(tx: Db, codes: string[]): Promise<void> {
  await tx
    .deleteFrom("held_seats")
    .where("code", "in", codes)
    .where((eb) =>
      eb.not(
        eb.or([
          eb.exists(
            eb.selectFrom("rooms").select("rooms.code").whereRef("rooms.code", "=", "held_seats.code"),
          ),
          eb.exists(
            eb
              .selectFrom("played")
              .select("seat")
              .whereRef("played.token_hash", "=", "held_seats.token_hash"),
          ),
        ]),
      ),
    )
    .execute();
}

export default defineQueries(import.meta.url, { deleteRoom, forgetRooms, forgetMatches, forgetPlaces });
