// Records to rows and back.
import type { Outcome } from "../../shared/core/game.ts";
import type { MatchRecord, RoomRecord, StoredLine, WholeRoom } from "./store.ts";
import type { Db, Tables } from "./tables.ts";

export function matchRow(match: MatchRecord): Tables["matches"] {
  return {
    id: match.id,
    code: match.code,
    game: match.game,
    config: JSON.stringify(match.config),
    secret: match.secret,
    nonces: JSON.stringify(match.nonces),
    players: JSON.stringify(match.players),
    phase: match.phase,
    outcome: match.outcome && JSON.stringify(match.outcome),
    created_at: match.createdAt,
    started_at: match.startedAt,
    finished_at: match.finishedAt,
    moved: match.moved ? 1 : 0,
    origin: match.from ? JSON.stringify(match.from) : null,
  };
}

export function matchFromRow(row: Tables["matches"]): MatchRecord {
  return {
    id: row.id,
    code: row.code,
    game: row.game,
    config: JSON.parse(row.config),
    secret: row.secret,
    nonces: JSON.parse(row.nonces) as MatchRecord["nonces"],
    players: JSON.parse(row.players) as MatchRecord["players"],
    phase: row.phase,
    outcome: row.outcome === null ? null : (JSON.parse(row.outcome) as Outcome),
    createdAt: row.created_at,
    startedAt: row.started_at,
    finishedAt: row.finished_at,
    ...(row.moved ? { moved: true } : {}),
    ...(row.origin ? { from: JSON.parse(row.origin) as MatchRecord["from"] } : {}),
  };
}

export async function wholeRoom(db: Db, row: Tables["rooms"]): Promise<WholeRoom> {
  const match = await db
    .selectFrom("matches")
    .selectAll()
    .where("id", "=", row.match_id)
    .executeTakeFirstOrThrow();
  const lines = db
    .selectFrom("chat")
    .select(["n", "seat", "name", "text", "hearing"])
    .where("code", "=", row.code);
  const clock = db.selectFrom("clocks").select("time").where("match_id", "=", row.match_id);
  return {
    ...(await clock.executeTakeFirst()),
    room: JSON.parse(row.record) as RoomRecord,
    match: matchFromRow(match),
    chat: (await lines.orderBy("n").execute()).map(({ hearing, ...line }) =>
      hearing === null ? line : { ...line, hearing: JSON.parse(hearing) as StoredLine["hearing"] },
    ),
  };
}

/** Changes a room's record behind the back of its owner, who is fenced. The caller should have it unloaded. */
export async function rewriteRoom(
  tx: Db,
  code: string,
  change: (room: RoomRecord) => RoomRecord,
): Promise<void> {
  // Fenced first, and read after: from here on the owner can no longer write the old record back.
  const { record } = await tx
    .updateTable("rooms")
    .set((eb) => ({ epoch: eb("epoch", "+", 1) }))
    .where("code", "=", code)
    .returning("record")
    .executeTakeFirstOrThrow();
  await tx
    .updateTable("rooms")
    .set({ record: JSON.stringify(change(JSON.parse(record) as RoomRecord)) })
    .where("code", "=", code)
    .execute();
}

export async function putMatch(db: Db, match: MatchRecord): Promise<void> {
  const row = matchRow(match);
  await db
    .insertInto("matches")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
    .execute();
}

export async function addChat(db: Db, code: string, lines: StoredLine[]): Promise<void> {
  for (const line of lines)
    await db
      .insertInto("chat")
      .values({ code, ...line, hearing: line.hearing ? JSON.stringify(line.hearing) : null })
      .execute();
}
