import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import type { Feat, Outcome, Seat } from "../../../../shared/core/game.ts";
import type { Standing } from "../../../../shared/core/protocol.ts";
import { userOf } from "../../../rooms/identity.ts";
import { countEntries, readEntries } from "../../../store/journal.ts";
import type { Player } from "../../../store/store.ts";
import type { Db, Tables } from "../../../store/tables.ts";
import { addScores, seatsOf, valueOf } from "./leaderboards.ts";
import { addRatings, type NewRating, Overtaken } from "./ratings.ts";

/** Whose past is asked for: an account's, that of some seats, or both. */
export interface Asker {
  account: string | null;
  tokenHashes: string[];
}

/** A place in a list of matches, which goes from the latest back. */
export interface Bookmark {
  at: number;
  match: string;
}

export interface PastResult extends Bookmark {
  game: string;
  config: unknown;
  players: Player[];
  outcome: Outcome;
  standing: Standing;
  ownSeats: Seat[];
  feats: Feat[];
  /** That of one of `ownSeats`. */
  rating?: Tables["ratings"];
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- Kysely's builder types are meant to be inferred.
function seatsOfAsker(db: Db, { account, tokenHashes }: Asker) {
  const played = db.selectFrom("played").select(["played.match_id", "played.seat"]);
  const user = userOf(account ?? undefined);
  const held = user
    ? played.where("user_id", "=", user)
    : played.where(
        "token_hash",
        "in",
        db
          .selectFrom("held_seats")
          .select("token_hash")
          .where("account", "=", account ?? ""),
      );
  if (tokenHashes.length === 0) return held.as("own");
  // Once a seat is an account's, its token shows nobody else that past.
  const claimed = db.selectFrom("held_seats").select("token_hash").where("token_hash", "in", tokenHashes);
  return held
    .union(
      played
        .where("token_hash", "in", tokenHashes)
        .where("token_hash", "not in", claimed)
        .where("user_id", "is", null),
    )
    .as("own");
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- As above.
function resultsOf(db: Db, asker: Asker) {
  return db
    .selectFrom("results")
    .innerJoin("matches", "matches.id", "results.match_id")
    .where("results.match_id", "in", db.selectFrom(seatsOfAsker(db, asker)).select("own.match_id"));
}

/** Takes the oldest result that waits to be verified, and keeps others from it until `until`. */
export async function takePending(
  db: Db,
  at: number,
  until: number,
): Promise<{ match: string; tries: number } | null> {
  // One that is due after any lease could end was noted before the clock was set back.
  const isDue = (eb: ExpressionBuilder<Tables, "results">): Expression<SqlBool> =>
    eb.or([eb("due_at", "<=", at), eb("due_at", ">", until + (until - at))]);
  const due = db.selectFrom("results").where("standing", "=", "pending").where(isDue);
  for (;;) {
    const next = await due.select("match_id").orderBy("finished_at").limit(1).executeTakeFirst();
    if (!next) return null;
    const taken = await db
      .updateTable("results")
      .set((eb) => ({ due_at: until, tries: eb("tries", "+", 1) }))
      .where("match_id", "=", next.match_id)
      .where(isDue)
      .returning(["match_id as match", "tries"])
      .executeTakeFirst();
    if (taken) return taken;
  }
}

/**
 * Only the first answer for a match counts, so its scores and ratings are added once.
 * False, with nothing changed, if the ratings were worked out from some that are no longer the latest.
 */
export async function settleResult(
  db: Db,
  id: string,
  standing: Standing,
  feats: Feat[],
  ratings: NewRating[] = [],
): Promise<boolean> {
  try {
    await db.transaction().execute(async (tx) => {
      const settled = await tx
        .updateTable("results")
        .set({ standing })
        .where("match_id", "=", id)
        .where("standing", "=", "pending")
        .returning("finished_at")
        .executeTakeFirst();
      const row =
        settled && (await tx.selectFrom("matches").select("game").where("id", "=", id).executeTakeFirst());
      if (!settled || !row) return;
      const match = { id, game: row.game, at: settled.finished_at };
      await addRatings(tx, match, ratings);
      await addScores(tx, match, feats);
    });
    return true;
  } catch (error) {
    if (error instanceof Overtaken) return false;
    throw error;
  }
}

export async function pastResults(
  db: Db,
  asker: Asker,
  before: Bookmark | null,
  most: number,
): Promise<PastResult[]> {
  const all = resultsOf(db, asker);
  const older = before
    ? all.where((eb) => eb(eb.refTuple("results.finished_at", "id"), "<", eb.tuple(before.at, before.match)))
    : all;
  const rows = await older
    .select(["id as match", "results.finished_at as at", "game", "config", "players", "outcome", "standing"])
    .orderBy("results.finished_at", "desc")
    .orderBy("id", "desc")
    .limit(most)
    .execute();
  if (rows.length === 0) return [];
  const ids = rows.map(({ match }) => match);
  const own = await db.selectFrom(seatsOfAsker(db, asker)).selectAll().where("match_id", "in", ids).execute();
  const scores = await db.selectFrom("scores").selectAll().where("match_id", "in", ids).execute();
  const ratings = await db.selectFrom("ratings").selectAll().where("match_id", "in", ids).execute();
  const ownRatings = ratings.filter(({ match_id: match, seat }) =>
    own.some((place) => place.match_id === match && place.seat === seat),
  );
  return rows.map((row) => ({
    ...row,
    config: JSON.parse(row.config) as unknown,
    players: JSON.parse(row.players) as Player[],
    outcome: JSON.parse(row.outcome as string) as Outcome,
    ownSeats: own.filter((place) => place.match_id === row.match).map(({ seat }) => seat),
    rating: ownRatings.find((rating) => rating.match_id === row.match),
    feats: scores
      .filter((score) => score.match_id === row.match)
      .map((score) => ({
        board: score.board,
        measure: score.measure,
        seats: seatsOf(score),
        value: valueOf(score),
      })),
  }));
}

export interface StoredResult {
  standing: Standing;
  startedAt: number | null;
  finishedAt: number;
  /** In game time. */
  endedAt: number;
  scores: Tables["scores"][];
  ratings: Pick<Tables["ratings"], "seat" | "rating" | "change">[];
}

export async function readResult(db: Db, match: string): Promise<StoredResult | null> {
  const result = await db
    .selectFrom("results")
    .innerJoin("matches", "matches.id", "results.match_id")
    .select(["standing", "started_at as startedAt", "results.finished_at as finishedAt"])
    .where("match_id", "=", match)
    .executeTakeFirst();
  if (!result) return null;
  const [last] = await readEntries(db, match, (await countEntries(db, match)) - 1, 1);
  const scores = await db
    .selectFrom("scores")
    .selectAll()
    .where("match_id", "=", match)
    .orderBy("n")
    .execute();
  const ratings = await db
    .selectFrom("ratings")
    .select(["seat", "rating", "change"])
    .where("match_id", "=", match)
    .orderBy("seat")
    .execute();
  return { ...result, endedAt: last?.time ?? 0, scores, ratings };
}

export function countResults(db: Db, asker: Asker): Promise<{ game: string; matches: number }[]> {
  return resultsOf(db, asker)
    .select((eb) => ["game", eb.fn.countAll<number>().as("matches")])
    .groupBy("game")
    .orderBy("game")
    .execute();
}
