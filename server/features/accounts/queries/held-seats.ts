// An account holds a seat by holding the hash of its token. So a room knows nothing of accounts, and
// whatever ends a token, such as a kick, ends the account's hold too.
import type { Phase } from "../../../../shared/core/protocol.ts";
import { type BanKeys, isVacated, type RoomRecord } from "../../../store/store.ts";
import type { Db, Tables } from "../../../store/tables.ts";
import { nameEntrants } from "./leaderboards.ts";
import { inheritRatings } from "./ratings.ts";

export interface SeatKey {
  code: string;
  tokenHash: string;
}

export interface HeldToken {
  tokenHash: string;
  banKey: string | null;
}

export interface SeatedRoom {
  room: RoomRecord;
  seat: number;
  game: string;
  config: unknown;
  phase: Phase;
  at: number;
}

const MOST_ROOMS = 200;

/** The address stands in only where there is no guest id, since a classroom shares it. */
function banKeyOf({ guest, address }: BanKeys): string | null {
  return guest ?? address;
}

/**
 * Gives an account those seats that are real and belong to no other, with their past matches. No room is loaded.
 * Seats that were given up, or whose room is deleted, are known by their matches.
 * Those of a room that has moved away cannot be claimed.
 */
export async function claimSeats(
  db: Db,
  account: string,
  seats: SeatKey[],
  at: number,
  session: string | null = null,
): Promise<void> {
  if (seats.length === 0) return;
  const held = await db
    .selectFrom("held_seats")
    .select(["token_hash", "account", "session"])
    .where(
      "token_hash",
      "in",
      seats.map(({ tokenHash }) => tokenHash),
    )
    .execute();
  const free = seats.filter(({ tokenHash }) => !held.some((row) => row.token_hash === tokenHash));
  if (free.length > 0) await db.transaction().execute((tx) => claim(tx, { account, session, at }, free));
  const stale = held
    .filter((row) => row.account === account && row.session !== session)
    .map((row) => row.token_hash);
  if (stale.length > 0)
    await db.updateTable("held_seats").set({ session }).where("token_hash", "in", stale).execute();
}

/** Notes a token that the account's seat is about to get. */
export async function holdToken(
  db: Db,
  account: string,
  { code, tokenHash }: SeatKey,
  banKeys: BanKeys,
  at: number,
  session: string | null = null,
): Promise<void> {
  await db
    .insertInto("held_seats")
    .values({ token_hash: tokenHash, account, code, mark: banKeyOf(banKeys), at, session })
    .execute();
}

export function heldTokens(db: Db, account: string, code: string): Promise<HeldToken[]> {
  return db
    .selectFrom("held_seats")
    .select(["token_hash as tokenHash", "mark as banKey"])
    .where("account", "=", account)
    .where("code", "=", code)
    .execute();
}

/** The rooms where the account still sits, latest first. Those that have moved away are among them. */
export async function seatedRooms(db: Db, account: string): Promise<SeatedRoom[]> {
  const latest = db
    .selectFrom("held_seats")
    .select((eb) => ["code", eb.fn.max("at").as("at")])
    .where("account", "=", account)
    .groupBy("code")
    .orderBy((eb) => eb.fn.max("at"), "desc")
    .limit(MOST_ROOMS);
  const rows = await db
    .selectFrom(latest.as("latest"))
    .innerJoin("rooms", "rooms.code", "latest.code")
    .innerJoin("matches", "matches.id", "rooms.match_id")
    .select(["rooms.code", "record", "game", "config", "phase", "latest.at", "started_at", "finished_at"])
    .execute();
  if (rows.length === 0) return [];
  const tokens = await db
    .selectFrom("held_seats")
    .select("token_hash")
    .where("account", "=", account)
    .where(
      "code",
      "in",
      rows.map(({ code }) => code),
    )
    .execute();
  const own = new Set(tokens.map((row) => row.token_hash));
  return rows
    .flatMap(({ record, game, config, phase, ...times }): SeatedRoom[] => {
      const room = JSON.parse(record) as RoomRecord;
      const seat = room.seats.find(({ tokenHash }) => own.has(tokenHash))?.seat;
      const at = Math.max(times.at, times.started_at ?? 0, times.finished_at ?? 0);
      return seat === undefined ? [] : [{ room, seat, game, config: JSON.parse(config), phase, at }];
    })
    .sort((a, b) => b.at - a.at);
}

async function claim(
  tx: Db,
  holder: Pick<Tables["held_seats"], "account" | "session" | "at">,
  seats: SeatKey[],
): Promise<void> {
  const rooms = await tx
    .selectFrom("rooms")
    .select(["code", "record"])
    .where(
      "code",
      "in",
      seats.map(({ code }) => code),
    )
    .execute();
  const records = new Map(rooms.map(({ code, record }) => [code, JSON.parse(record) as RoomRecord]));
  const played = await tx
    .selectFrom("played")
    .innerJoin("matches", "matches.id", "played.match_id")
    .select(["code", "token_hash"])
    .distinct()
    .where(
      "token_hash",
      "in",
      seats.map(({ tokenHash }) => tokenHash),
    )
    .execute();
  const rows = seats.flatMap(({ code, tokenHash }): Tables["held_seats"][] => {
    const held = { ...holder, token_hash: tokenHash, code, mark: null };
    const room = records.get(code);
    // Whoever runs the room's new host has seen its tokens, so here they no longer prove who played.
    if (room && isVacated(room)) return [];
    const seat = room?.seats.find((other) => other.tokenHash === tokenHash);
    if (seat) return [{ ...held, mark: banKeyOf(seat.marks) }];
    return played.some((row) => row.code === code && row.token_hash === tokenHash) ? [held] : [];
  });
  if (rows.length === 0) return;
  await tx
    .insertInto("held_seats")
    .values(rows)
    .onConflict((conflict) => conflict.column("token_hash").doNothing())
    .execute();
  const claimed = rows.map((row) => row.token_hash);
  await inheritRatings(tx, holder.account, claimed);
  const scored = await tx
    .selectFrom("played")
    .innerJoin("scores", "scores.match_id", "played.match_id")
    .select("played.match_id")
    .distinct()
    .where("token_hash", "in", claimed)
    .execute();
  for (const { match_id: match } of scored) await nameEntrants(tx, match);
}
