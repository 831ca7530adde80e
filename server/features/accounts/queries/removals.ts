// Taking things away: for an operator, and for a player who deletes their account.
import { personOf } from "../../../rooms/identity.ts";
import { rewriteRoom } from "../../../store/rows.ts";
import type { Player, RoomRecord } from "../../../store/store.ts";
import type { Db } from "../../../store/tables.ts";
import { nameEntrants, seatsOf } from "./leaderboards.ts";

const NO_NAME = "(name removed)";

/**
 * Replaces a name, spelt exactly so, in leaderboards, replays, seats and chat. The rooms that it changes are
 * fenced, and the caller should unload them.
 */
export function removeName(db: Db, name: string): Promise<{ matches: number; rooms: string[] }> {
  return db.transaction().execute(async (tx) => {
    const pattern = `%"name":${JSON.stringify(name).replace(/[%_\\]/g, "_")}%`;
    const rooms = await unnameRooms(tx, name, pattern);
    const candidates = await tx
      .selectFrom("matches")
      .select("id")
      .where("players", "like", pattern)
      .execute();
    let matches = 0;
    for (const { id } of candidates) if (await unname(tx, id, (player) => player.name === name)) matches++;
    return { matches, rooms };
  });
}

/** Takes a match off the leaderboards for good. Returns how many lines it had. */
export function removeScore(db: Db, match: string): Promise<number> {
  return db.transaction().execute(async (tx) => {
    await tx
      .updateTable("results")
      .set({ standing: "removed" })
      .where("match_id", "=", match)
      .where("standing", "in", ["pending", "ranked"])
      .execute();
    return (await tx.deleteFrom("scores").where("match_id", "=", match).returning("n").execute()).length;
  });
}

/** Its own scores, ratings and saves go with it, and its name leaves its finished matches. Its seats become guests' seats. */
export function deleteAccount(db: Db, id: string): Promise<void> {
  return db.transaction().execute(async (tx) => {
    await tx.deleteFrom("accounts").where("id", "=", id).execute();
    await tx.deleteFrom("sessions").where("account", "=", id).execute();
    await tx.deleteFrom("saves").where("person", "=", personOf(id)).execute();
    await tx.deleteFrom("ratings").where("person", "=", personOf(id)).execute();
    const places = await tx
      .selectFrom("held_seats")
      .innerJoin("played", "played.token_hash", "held_seats.token_hash")
      .innerJoin("results", "results.match_id", "played.match_id")
      .select(["played.match_id", "seat"])
      .where("account", "=", id)
      .execute();
    await tx.deleteFrom("held_seats").where("account", "=", id).execute();
    for (const { match_id: match, seat } of places) await forgetPlace(tx, match, seat);
  });
}

async function forgetPlace(tx: Db, match: string, seat: number): Promise<void> {
  const scores = await tx.selectFrom("scores").select(["n", "seats"]).where("match_id", "=", match).execute();
  for (const { n } of scores.filter((score) => seatsOf(score).every((other) => other === seat)))
    await tx.deleteFrom("scores").where("match_id", "=", match).where("n", "=", n).execute();
  await tx.deleteFrom("ratings").where("match_id", "=", match).where("seat", "=", seat).execute();
  await tx
    .updateTable("played")
    .set({ token_hash: null, person: null })
    .where("match_id", "=", match)
    .where("seat", "=", seat)
    .execute();
  await unname(tx, match, (player) => player.seat === seat);
}

async function unname(tx: Db, match: string, isMeant: (player: Player) => boolean): Promise<boolean> {
  const row = await tx.selectFrom("matches").select("players").where("id", "=", match).executeTakeFirst();
  const players = JSON.parse(row?.players ?? "[]") as Player[];
  const seats = players.filter(isMeant).map(({ seat }) => seat);
  if (seats.length === 0) return false;
  const renamed = players.map((player) => (isMeant(player) ? { ...player, name: NO_NAME } : player));
  await tx
    .updateTable("matches")
    .set({ players: JSON.stringify(renamed) })
    .where("id", "=", match)
    .execute();
  await tx
    .updateTable("played")
    .set({ name: NO_NAME })
    .where("match_id", "=", match)
    .where("seat", "in", seats)
    .execute();
  await nameEntrants(tx, match);
  return true;
}

async function unnameRooms(tx: Db, name: string, pattern: string): Promise<string[]> {
  const candidates = await tx
    .selectFrom("rooms")
    .innerJoin("matches", "matches.id", "rooms.match_id")
    .select(["rooms.code", "record", "players"])
    .where((eb) =>
      eb.or([
        eb("record", "like", pattern),
        eb("players", "like", pattern),
        eb("rooms.code", "in", eb.selectFrom("chat").select("chat.code").where("name", "=", name)),
      ]),
    )
    .orderBy("rooms.code")
    .execute();
  const spoken = await tx.selectFrom("chat").select("code").distinct().where("name", "=", name).execute();
  const affected = candidates.filter(({ code, record, players }) => {
    const { seats, spectators = [] } = JSON.parse(record) as RoomRecord;
    const people = [...seats, ...spectators, ...(JSON.parse(players) as Player[])];
    return spoken.some((line) => line.code === code) || people.some((person) => person.name === name);
  });
  const unnamed = <Named extends { name: string }>(person: Named): Named =>
    person.name === name ? { ...person, name: NO_NAME } : person;
  for (const { code } of affected)
    await rewriteRoom(tx, code, (room) => ({
      ...room,
      seats: room.seats.map(unnamed),
      spectators: room.spectators?.map(unnamed),
    }));
  await tx.updateTable("chat").set({ name: NO_NAME }).where("name", "=", name).execute();
  return affected.map(({ code }) => code);
}
