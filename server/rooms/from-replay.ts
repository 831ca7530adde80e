// Making a room whose match goes on from a moment of a finished one.
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Game } from "../../shared/core/game.ts";
import { firstSeed, Sitting } from "../../shared/core/origin.ts";
import { refusal } from "../../shared/core/refusal.ts";
import type { MatchRecord, RoomRecord, RoomWrite, SeatRecord, Store } from "../store/store.ts";
import { NO_TOKEN } from "./roster.ts";
import { gameNamed, type Services } from "./services.ts";

/** Other rooms' commits wait for one page at most. */
const PAGE = 250;

/** Just after an entry of a stored match. */
export interface Moment {
  source: MatchRecord;
  seq: number;
}

/** Gives the game, or says why nobody can play from there. */
export async function requirePlayable(services: Services, { source, seq }: Moment): Promise<Game> {
  const { store, limits } = services;
  if (source.phase !== "finished")
    throw refusal("wrong-phase", "A match can be played from only once it has finished.");
  const game = gameNamed(services, source.game);
  const last = await store.lastSeq(source.id);
  if (seq >= last)
    throw refusal("bad-request", `from.seq: the match ends with entry ${last}, so give an earlier one.`);
  if (seq >= limits.journalEntries)
    throw refusal("journal-full", `That is past this host's limit of ${limits.journalEntries} entries.`);
  const ends = await Promise.all([0, seq - 1].map((after) => store.readEntries(source.id, after, 1)));
  if (ends.flat().some(({ version }) => version !== game.version))
    throw refusal("wrong-phase", "That match was played under other rules, so it cannot go on under these.");
  return game;
}

/**
 * Fills a stored room that nobody has loaded: first the journal, and in the last commit the records that say where
 * it is from. The copy stands alone, so the old match can be deleted, or stay behind in a transfer.
 */
export async function copyMoment(
  store: Store,
  { source, seq }: Moment,
  room: RoomRecord,
  match: MatchRecord,
): Promise<void> {
  async function write(part: Partial<RoomWrite>): Promise<void> {
    const nothing = { room: null, matches: [], entries: [], chat: [], forgetChatUpTo: 0 };
    const fenced = await store.commit([{ ...nothing, code: room.code, epoch: 0, ...part }]);
    if (fenced.length > 0) throw refusal("unavailable", "The room was closed as it was made. Try again.", 1);
  }

  const sitting = new Sitting();
  for (let after = 0; after < seq; after += PAGE) {
    const count = Math.min(PAGE, seq - after);
    const page = await store.readEntries(source.id, after, count);
    if (page.length < count) throw refusal("not-found", "That match has just been deleted.");
    for (const entry of page) sitting.note(entry);
    // A new player's action must not be taken for a resend of an old one's.
    await write({ entries: page.map((entry) => ({ match: match.id, entry: { ...entry, actionId: null } })) });
  }

  const { seats } = sitting;
  const players = source.players.filter(({ seat }) => sitting.everyone.has(seat));
  const bots = players.flatMap((player): SeatRecord[] => {
    const old = player.bot && seats.find(({ seat }) => seat === player.seat);
    const nobody = { tokenHash: NO_TOKEN, muted: false, marks: { guest: null, address: null } };
    return old ? [{ ...player, ...nobody, choice: old.choice }] : [];
  });
  const from = { match: source.id, seq, seed: bytesToHex(firstSeed(source)), seats };
  await write({ room: { ...room, seats: bots }, matches: [{ ...match, players, from }] });
}
