// Reading a leaderboard: its order first, and then the lines of the places that are shown.
import type { LeaderboardLine } from "../../../../shared/features/accounts/protocol.ts";
import type { Db, Tables } from "../../../store/tables.ts";
import { seatsOf, valueOf } from "./leaderboards.ts";

export interface Leaderboard {
  game: string;
  board: string;
  /** Scores from before this wall time do not count. */
  since: number;
}

export interface Place {
  entrant: string;
  /** Their best, or the sum of their wins. */
  cost: number;
  /** When they got their best, or their latest win. Of two with one cost, the earlier stands higher. */
  at: number;
  place: number;
  rank: number;
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- Kysely's builder types are meant to be inferred.
function scoresOn(db: Db, { game, board, since }: Leaderboard) {
  const all = db.selectFrom("scores").where("game", "=", game).where("board", "=", board);
  return since === 0 ? all : all.where("scores.at", ">=", since);
}

/** Walks an index from the top, so its cost follows the places asked for and not the scores stored. */
function bestFeats(db: Db, leaderboard: Leaderboard, most: number): Promise<Omit<Place, "place" | "rank">[]> {
  return (
    scoresOn(db, leaderboard)
      .select(["entrant", "cost", "at"])
      // One entrant can have had two seats in the same race.
      .where((eb) =>
        eb(
          eb.refTuple("match_id", "n"),
          "=",
          eb
            .selectFrom("scores as own")
            .select(["own.match_id", "own.n"])
            .whereRef("own.game", "=", "scores.game")
            .whereRef("own.board", "=", "scores.board")
            .whereRef("own.entrant", "=", "scores.entrant")
            .orderBy("own.cost")
            .orderBy("own.at")
            .limit(1)
            .$asTuple("match_id", "n"),
        ),
      )
      .orderBy("cost")
      .orderBy("at")
      .limit(most)
      .execute()
  );
}

/** Reads the period's scores once, where a walk from the top would pass all the older ones. */
function bestFeatsSince(db: Db, leaderboard: Leaderboard, most: number): ReturnType<typeof bestFeats> {
  const numbered = scoresOn(db, leaderboard).select((eb) => [
    "entrant",
    "cost",
    "at",
    eb.fn
      .agg<number>("row_number")
      .over((over) => over.partitionBy("entrant").orderBy("cost").orderBy("at"))
      .as("nth"),
  ]);
  return db
    .selectFrom(numbered.as("numbered"))
    .select(["entrant", "cost", "at"])
    .where("nth", "=", 1)
    .orderBy("cost")
    .orderBy("at")
    .limit(most)
    .execute();
}

function mostWins(db: Db, leaderboard: Leaderboard, most: number): ReturnType<typeof bestFeats> {
  return scoresOn(db, leaderboard)
    .select((eb) => ["entrant", eb.fn.sum<number>("cost").as("cost"), eb.fn.max("at").as("at")])
    .groupBy("entrant")
    .orderBy((eb) => eb.fn.sum("cost"))
    .orderBy((eb) => eb.fn.max("at"))
    .limit(most)
    .execute();
}

/** The best first, and each player or team once. */
export async function leaderboardPlaces(db: Db, leaderboard: Leaderboard, most: number): Promise<Place[]> {
  const any = await scoresOn(db, leaderboard).select("measure").limit(1).executeTakeFirst();
  if (!any) return [];
  const best = leaderboard.since === 0 ? bestFeats : bestFeatsSince;
  const found = await (any.measure === "wins" ? mostWins : best)(db, leaderboard, most);
  let rank = 0;
  return found.map((each, i) => {
    if (each.cost !== found[i - 1]?.cost) rank = i + 1;
    return { ...each, place: i + 1, rank };
  });
}

/** A place whose score has been removed meanwhile has no line. */
export async function linesAt(db: Db, leaderboard: Leaderboard, places: Place[]): Promise<LeaderboardLine[]> {
  const found: { score: Tables["scores"]; place: Place }[] = [];
  for (const place of places) {
    const score = await scoresOn(db, { ...leaderboard, since: 0 })
      .selectAll()
      .where("at", "=", place.at)
      .where("entrant", "=", place.entrant)
      .orderBy("cost")
      .executeTakeFirst();
    if (score) found.push({ score, place });
  }
  if (found.length === 0) return [];
  const players = await db
    .selectFrom("played")
    .select(["match_id", "seat", "name"])
    .where(
      "match_id",
      "in",
      found.map(({ score }) => score.match_id),
    )
    .orderBy("seat")
    .execute();
  return found.map(({ score, place: { place, rank, cost, at } }) => ({
    place,
    rank,
    names: players
      .filter((player) => player.match_id === score.match_id && seatsOf(score).includes(player.seat))
      .map(({ name }) => name),
    value: valueOf({ measure: score.measure, cost }),
    match: score.match_id,
    at,
  }));
}

export async function leaderboardLines(
  db: Db,
  game: string,
  board: string,
  most: number,
  since = 0,
): Promise<LeaderboardLine[]> {
  const leaderboard = { game, board, since };
  return linesAt(db, leaderboard, await leaderboardPlaces(db, leaderboard, most));
}

/** The entrants on a leaderboard that a person is, or is part of. It reads their matches, and not the board. */
export async function ownEntrants(
  db: Db,
  { game, board, since }: Leaderboard,
  person: string,
  account?: string,
): Promise<string[]> {
  const seats = db
    .selectFrom("played")
    .leftJoin("held_seats", "held_seats.token_hash", "played.token_hash")
    .select(["match_id", "seat"]);
  const own = seats
    .where("person", "=", person)
    .where("account", "is", null)
    .unionAll(seats.where("account", "=", account ?? ""));
  const scores = await db
    .selectFrom(own.as("own"))
    // SQLite keeps the order of a cross join, and would otherwise begin with the board.
    .crossJoin("scores")
    .whereRef("scores.match_id", "=", "own.match_id")
    .select(["entrant", "seats", "seat"])
    .distinct()
    .where("game", "=", game)
    .where("board", "=", board)
    .where("at", ">=", since)
    .execute();
  return scores.filter((score) => seatsOf(score).includes(score.seat)).map(({ entrant }) => entrant);
}
