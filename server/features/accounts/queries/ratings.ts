// A person has a row for each of their rated matches in a game. The one with the highest `n` is their rating.
import { hash } from "node:crypto";
import type { Seat } from "../../../../shared/core/game.ts";
import { groupBy } from "../../../../shared/core/group-by.ts";
import type { GameRating } from "../../../../shared/features/accounts/protocol.ts";
import { nameKey } from "../../../base/name-key.ts";
import { personOf } from "../../../rooms/identity.ts";
import type { Db, Tables } from "../../../store/tables.ts";

type Row = Tables["ratings"];

export type Rating = Pick<Row, "n" | "mu" | "sigma" | "rating">;
export type NewRating = Omit<Row, "game" | "match_id" | "at">;

export interface Contestant {
  seat: Seat;
  person: string;
  /** `null` before their first rated match in this game. */
  latest: Rating | null;
}

/** Another match has been rated for one of these people since their ratings were read. */
export class Overtaken extends Error {}

export async function latestRating(db: Db, person: string, game: string): Promise<Rating | null> {
  const latest = await db
    .selectFrom("ratings")
    .select(["n", "mu", "sigma", "rating"])
    .where("person", "=", person)
    .where("game", "=", game)
    .orderBy("n", "desc")
    .limit(1)
    .executeTakeFirst();
  return latest ?? null;
}

/** Who played in a match. As on the leaderboards, that goes by account, or else by guest id, or else by name. */
export async function contestants(db: Db, match: string, game: string): Promise<Contestant[]> {
  const players = await db
    .selectFrom("played")
    .leftJoin("held_seats", "held_seats.token_hash", "played.token_hash")
    .select(["seat", "name", "account", "person"])
    .where("match_id", "=", match)
    .orderBy("seat")
    .execute();
  const found: Contestant[] = [];
  for (const { seat, name, account, person: marked } of players) {
    const person = account ? personOf(account) : (marked ?? hash("sha256", nameKey(name), "base64url"));
    found.push({ seat, person, latest: await latestRating(db, person, game) });
  }
  return found;
}

/** Only one match can be a person's nth. So of two that were rated from the same rating, the second throws. */
export async function addRatings(
  tx: Db,
  { id, game, at }: { id: string; game: string; at: number },
  ratings: NewRating[],
): Promise<void> {
  if (ratings.length === 0) return;
  // In one order everywhere, so that two transactions never wait for each other.
  const inOrder = ratings.toSorted((a, b) => (a.person < b.person ? -1 : 1));
  const added = await tx
    .insertInto("ratings")
    .values(inOrder.map((rating) => ({ ...rating, match_id: id, game, at })))
    .onConflict((conflict) => conflict.columns(["person", "game", "n"]).doNothing())
    .returning("seat")
    .execute();
  if (added.length < ratings.length) throw new Overtaken();
}

/** In each game where the account has no rating, it takes over the one that these seats earned last. */
export async function inheritRatings(tx: Db, account: string, tokenHashes: string[]): Promise<void> {
  const earned = await tx
    .selectFrom("played")
    .innerJoin("ratings", (join) =>
      join.onRef("ratings.match_id", "=", "played.match_id").onRef("ratings.seat", "=", "played.seat"),
    )
    .select(["ratings.person", "game", "n"])
    .where("token_hash", "in", tokenHashes)
    .orderBy("at")
    .execute();
  const heir = personOf(account);
  for (const [game, rows] of groupBy(earned, (row) => row.game)) {
    if (await latestRating(tx, heir, game)) continue;
    const { person } = rows.at(-1) as (typeof rows)[number];
    const numbers = rows.filter((row) => row.person === person).map(({ n }) => n);
    await tx
      .updateTable("ratings")
      .set({ person: heir })
      .where("person", "=", person)
      .where("game", "=", game)
      .where("n", "in", numbers)
      .execute();
  }
}

/** For each of these games in which the person has a rating, with its last `most` steps. */
export async function ratingHistories(
  db: Db,
  person: string,
  games: string[],
  most: number,
): Promise<GameRating[]> {
  const found: GameRating[] = [];
  for (const game of games) {
    const rows = await db
      .selectFrom("ratings")
      .select(["n", "at", "rating", "change"])
      .where("person", "=", person)
      .where("game", "=", game)
      .orderBy("n", "desc")
      .limit(most)
      .execute();
    const [latest] = rows;
    const history = rows.toReversed().map(({ at, rating, change }) => ({ at, rating, change }));
    if (latest) found.push({ game, rating: latest.rating, matches: latest.n, history });
  }
  return found;
}
