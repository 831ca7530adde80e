import { hash } from "node:crypto";
import type { Feat, Measure, Seat } from "../../../../shared/core/game.ts";
import type { LeaderboardName } from "../../../../shared/features/accounts/protocol.ts";
import type { Db, Tables } from "../../../store/tables.ts";
import { nameKey } from "../../../base/name-key.ts";

type Score = Tables["scores"];

function costOf({ measure, value }: Feat): number {
  return measure === "time" ? value : -value;
}

export function valueOf({ measure, cost }: { measure: Measure; cost: number }): number {
  return measure === "time" ? cost : 0 - cost;
}

export function seatsOf(score: Pick<Score, "seats">): Seat[] {
  return JSON.parse(score.seats) as Seat[];
}

export async function addScores(
  tx: Db,
  match: { id: string; game: string; at: number },
  feats: Feat[],
): Promise<void> {
  if (feats.length === 0) return;
  const rows = feats.map((feat, n): Score => ({
    match_id: match.id,
    n,
    game: match.game,
    board: feat.board,
    measure: feat.measure,
    cost: costOf(feat),
    at: match.at,
    seats: JSON.stringify(feat.seats),
    entrant: "",
  }));
  await tx.insertInto("scores").values(rows).execute();
  await nameEntrants(tx, match.id);
}

/** Works out whose a match's scores are. Called again whenever one of its names or accounts changes. */
export async function nameEntrants(tx: Db, match: string): Promise<void> {
  const players = await tx
    .selectFrom("played")
    .leftJoin("held_seats", "held_seats.token_hash", "played.token_hash")
    .select(["seat", "name", "account", "person"])
    .where("match_id", "=", match)
    .execute();
  const scores = await tx.selectFrom("scores").select(["n", "seats"]).where("match_id", "=", match).execute();
  for (const score of scores) {
    const who = players
      .filter(({ seat }) => seatsOf(score).includes(seat))
      .map(({ name, account, person }) =>
        account ? `account ${account}` : (person ?? `guest ${nameKey(name)}`),
      );
    await tx
      .updateTable("scores")
      .set({ entrant: hash("sha256", JSON.stringify(who.sort()), "base64url").slice(0, 22) })
      .where("match_id", "=", match)
      .where("n", "=", score.n)
      .execute();
  }
}

/** What counts for an entrant: their best, or the sum of their wins. Without `entrant`, that of each. */
export async function leaderboardCosts(
  db: Db,
  { game, board, measure }: Pick<Score, "game" | "board" | "measure">,
  entrant?: string,
): Promise<number[]> {
  const onBoard = db.selectFrom("scores").where("game", "=", game).where("board", "=", board);
  const rows = await (entrant === undefined ? onBoard : onBoard.where("entrant", "=", entrant))
    .select((eb) => eb.fn<number>(measure === "wins" ? "sum" : "min", ["cost"]).as("cost"))
    .groupBy("entrant")
    .execute();
  return rows.map(({ cost }) => cost);
}

/** The leaderboards that have a line. */
export function leaderboardNames(db: Db): Promise<LeaderboardName[]> {
  return db
    .selectFrom("scores")
    .select((eb) => [
      "game",
      "board",
      eb.fn.max("measure").as("measure"),
      eb.fn.countAll<number>().as("feats"),
    ])
    .groupBy(["game", "board"])
    .execute();
}
