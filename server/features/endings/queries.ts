// The finished matches that the program has yet to take. Times are wall-clock milliseconds.
import type { Outcome, Seat } from "../../../shared/core/game.ts";
import { defineQueries } from "../../store/queries.ts";
import { matchFromRow } from "../../store/rows.ts";
import type { Db } from "../../store/tables.ts";

/** What `onMatchEnd` is told of a finished match. */
export interface MatchEnd {
  /** The match's id. */
  match: string;
  /** The code of its room. */
  code: string;
  game: string;
  outcome: Outcome;
  /** All who had a seat in it. `id` is the one that `identify` gave, and `null` for a guest or a bot. */
  players: { seat: Seat; name: string; id: string | null; bot: boolean }[];
}

interface Taking {
  at: number;
  /** Others are kept from them until then. */
  until: number;
  /** One that is due after this was noted before the clock was set back. */
  latest: number;
  most: number;
}

async function takeDue(
  db: Db,
  { at, until, latest, most }: Taking,
): Promise<{ ended: MatchEnd; tries: number }[]> {
  const due = await db
    .selectFrom("endings")
    .innerJoin("matches", "matches.id", "endings.match_id")
    .selectAll()
    .where((eb) => eb.or([eb("due_at", "<=", at), eb("due_at", ">", latest)]))
    .orderBy("tries")
    .orderBy("finished_at")
    .limit(most)
    .execute();
  const taken: { ended: MatchEnd; tries: number }[] = [];
  for (const row of due) {
    const tries = row.tries + 1;
    const isOurs = await db
      .updateTable("endings")
      .set({ due_at: until, tries })
      .where("match_id", "=", row.id)
      .where("tries", "=", row.tries)
      .returning("tries")
      .executeTakeFirst();
    if (!isOurs) continue;
    const { id: match, code, game, outcome, players: seated } = matchFromRow(row);
    const played = await db
      .selectFrom("played")
      .select(["seat", "name", "user_id as id"])
      .where("match_id", "=", match)
      .orderBy("seat")
      .execute();
    const bots = seated.filter(({ bot }) => bot).map(({ seat }) => seat);
    const players = played.map((player) => ({ ...player, bot: bots.includes(player.seat) }));
    taken.push({ ended: { match, code, game, outcome: outcome as Outcome, players }, tries });
  }
  return taken;
}

async function settle(db: Db, match: string): Promise<void> {
  await db.deleteFrom("endings").where("match_id", "=", match).execute();
}

async function postpone(db: Db, match: string, until: number): Promise<void> {
  await db.updateTable("endings").set({ due_at: until }).where("match_id", "=", match).execute();
}

async function makeAllDue(db: Db): Promise<void> {
  await db.updateTable("endings").set({ due_at: 0 }).execute();
}

export default defineQueries(import.meta.url, { takeDue, settle, postpone, makeAllDue });
