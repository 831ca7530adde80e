// The tickets of people who wait for a quick match. Every process sees the same ones.
import type { Db, Tables } from "../../../store/tables.ts";
import { partyAmong, type PartySize } from "./parties.ts";

export interface Ticket {
  tokenHash: string;
  game: string;
  name: string;
  /** Kept while the ticket lasts, to make the seat's ban keys from. */
  address: string;
  guest: string | null;
  account?: string;
}

export interface QueueTurn {
  game: string;
  code: string | null;
  joinedAt: number;
  waiting: number;
  /** Tickets that the caller alone must now seat. Its own need not be among them. */
  party: Ticket[];
}

/** Whoever has not asked for this long is passed over. */
export const SILENT_MS = 5000;
/** A party that has no room by now was taken by a process that died. */
export const SEATING_MS = 10_000;
export const TICKET_LAPSES_MS = 120_000;
/** A party is looked for among those who have waited longest, so a long queue costs no more than a short one. */
const PARTIES_IN_VIEW = 8;

/** It takes the place of one that the same browser or account has waiting. */
export function addTicket(
  db: Db,
  { tokenHash, ...ticket }: Ticket & { rating?: number },
  at: number,
): Promise<void> {
  return db.transaction().execute(async (tx) => {
    await lock(tx, ticket.game, at);
    const waiting = tx.deleteFrom("tickets").where("game", "=", ticket.game).where("taken_at", "is", null);
    if (ticket.guest !== null) await waiting.where("guest", "=", ticket.guest).execute();
    if (ticket.account) await waiting.where("account", "=", ticket.account).execute();
    await tx
      .insertInto("tickets")
      .values({ ...ticket, token_hash: tokenHash, joined_at: at, seen_at: at })
      .execute();
  });
}

/** Keeps a ticket alive, and takes a party from its queue if one is ready. `null` when there is no such ticket. */
export async function showTicket(
  db: Db,
  tokenHash: string,
  sizes: Record<string, PartySize>,
  at: number,
): Promise<QueueTurn | null> {
  const known = await db
    .selectFrom("tickets")
    .select("game")
    .where("token_hash", "=", tokenHash)
    .executeTakeFirst();
  const size = known && sizes[known.game];
  if (!known || !size) return null;
  const { game } = known;
  return db.transaction().execute(async (tx) => {
    await lock(tx, game, at);
    // These were last seen before the clock was set back. Each counts again if its holder asks again.
    await tx
      .updateTable("tickets")
      .set({ seen_at: at - SILENT_MS, joined_at: at, taken_at: null })
      .where("game", "=", game)
      .where((eb) => eb.or([eb("seen_at", ">", at + SILENT_MS), eb("joined_at", ">", at + SILENT_MS)]))
      .execute();
    const own = await tx
      .updateTable("tickets")
      .set({ seen_at: at })
      .where("token_hash", "=", tokenHash)
      .returning(["code", "joined_at as joinedAt"])
      .executeTakeFirst();
    if (!own) return null;
    const live = tx
      .selectFrom("tickets")
      .where("game", "=", game)
      .where("code", "is", null)
      .where("seen_at", ">", at - SILENT_MS);
    const { waiting } = await live
      .select((eb) => eb.fn.countAll<number>().as("waiting"))
      .executeTakeFirstOrThrow();
    const first = await live
      .selectAll()
      .where((eb) => eb.or([eb("taken_at", "is", null), eb("taken_at", "<=", at - SEATING_MS)]))
      .orderBy("joined_at")
      .limit(size.most * PARTIES_IN_VIEW)
      .execute();
    const party = own.code === null ? partyAmong(first, size, at).map(ticketOf) : [];
    if (party.length > 0) {
      await tx
        .updateTable("tickets")
        .set({ taken_at: at })
        .where(
          "token_hash",
          "in",
          party.map((ticket) => ticket.tokenHash),
        )
        .execute();
    }
    return { ...own, game, waiting, party };
  });
}

/** Gives a room to the party that was taken at that time. Returns the tickets that were still there to get it. */
export function seatTickets(db: Db, party: Ticket[], takenAt: number, code: string): Promise<string[]> {
  return db.transaction().execute(async (tx) => {
    await lock(tx, party[0]?.game ?? "", takenAt);
    const seated = await tx
      .updateTable("tickets")
      .set({ code, address: "", guest: null, account: null })
      .where(
        "token_hash",
        "in",
        party.map(({ tokenHash }) => tokenHash),
      )
      .where("taken_at", "=", takenAt)
      .returning("token_hash")
      .execute();
    return seated.map((row) => row.token_hash);
  });
}

export async function dropTicket(db: Db, tokenHash: string): Promise<void> {
  await db.deleteFrom("tickets").where("token_hash", "=", tokenHash).execute();
}

export async function dropLapsedTickets(db: Db, at: number): Promise<void> {
  await db
    .deleteFrom("tickets")
    .where((eb) =>
      eb.or([eb("seen_at", "<=", at - TICKET_LAPSES_MS), eb("seen_at", ">", at + TICKET_LAPSES_MS)]),
    )
    .execute();
}

/** Until the transaction ends, no other process can take from this game's queue. */
async function lock(tx: Db, game: string, at: number): Promise<void> {
  await tx
    .insertInto("queues")
    .values({ game, at })
    .onConflict((conflict) => conflict.column("game").doUpdateSet({ at }))
    .execute();
}

function ticketOf({ token_hash: tokenHash, game, name, address, guest, account }: Tables["tickets"]): Ticket {
  return { tokenHash, game, name, address, guest, account: account ?? undefined };
}
