// Who played in a match, and that it has ended. Both are written with the match, so that no result is missed.
import type { Standing } from "../../shared/core/protocol.ts";
import { givenSeed } from "../../shared/core/seed.ts";
import type { MatchRecord, RoomRecord, RoomWrite } from "./store.ts";
import type { Db } from "./tables.ts";

function standingAtTheEnd({ outcome, config, players, moved, from }: MatchRecord): Standing {
  if (from) return "from-replay";
  if (moved) return "moved";
  if (outcome?.ranked) return "pending";
  if (givenSeed(config) !== undefined) return "seeded";
  return players.some(({ bot }) => bot) ? "bots" : "ineligible";
}

/**
 * Part of each commit and arrival, after the room's records. Players are noted as they sit down to a match, so that
 * one who leaves before the end still has it in their past.
 */
export async function recordResults(
  tx: Db,
  write: Pick<RoomWrite, "code" | "room" | "matches">,
): Promise<void> {
  const begun = write.matches.filter(({ phase, players }) => phase !== "lobby" && players.length > 0);
  if (begun.length === 0) return;
  const { seats } = write.room ?? (await storedRoom(tx, write.code));
  for (const match of begun) {
    const rows = match.players.map(({ seat, name, bot }) => {
      const holder = bot ? undefined : seats.find((other) => other.seat === seat && other.name === name);
      const { person = null, user = null } = holder?.marks ?? {};
      return { match_id: match.id, seat, name, token_hash: holder?.tokenHash || null, person, user_id: user };
    });
    await tx
      .insertInto("played")
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(["match_id", "seat"]).doUpdateSet((eb) => ({
          name: eb.ref("excluded.name"),
          token_hash: eb.fn.coalesce("excluded.token_hash", "played.token_hash"),
          person: eb.fn.coalesce("excluded.person", "played.person"),
          user_id: eb.fn.coalesce("excluded.user_id", "played.user_id"),
        })),
      )
      .execute();
    if (match.finishedAt === null) continue;
    await tx
      .insertInto("results")
      .values({
        match_id: match.id,
        standing: standingAtTheEnd(match),
        finished_at: match.finishedAt,
        due_at: 0,
        tries: 0,
      })
      .onConflict((conflict) => conflict.column("match_id").doNothing())
      .execute();
  }
}

async function storedRoom(tx: Db, code: string): Promise<RoomRecord> {
  const { record } = await tx
    .selectFrom("rooms")
    .select("record")
    .where("code", "=", code)
    .executeTakeFirstOrThrow();
  return JSON.parse(record) as RoomRecord;
}
