// What Parea keeps, and the interface that every back end meets. Records are never changed in place.
import type { GameTime, Outcome, Seat, Strength, Viewer } from "../../shared/core/game.ts";
import type { Entry } from "../../shared/core/match.ts";
import type { OldSeat, Origin } from "../../shared/core/origin.ts";
import type { ChatLine, Phase, Tally, Vote } from "../../shared/core/protocol.ts";
import type { Bound, QuerySet } from "./queries.ts";

/** The hashes that a room recognises somebody by. */
export interface BanKeys {
  /** Of a random id that a browser keeps. Like `address`, it is salted with the room's code. */
  readonly guest: string | null;
  readonly address: string | null;
  /** Of their account, or else of that id. It is alike in all of a host's rooms, and never leaves the host. */
  readonly person?: string;
  /** Their id in the sign-in of the program that runs the server. It is no hash, and no player is sent it. */
  readonly user?: string;
}

/** Somebody whom a room knows. */
export interface Member {
  readonly muted: boolean;
  /** The ban keys, by the name that they are stored under. */
  readonly marks: BanKeys;
}

export interface Player {
  readonly seat: Seat;
  readonly name: string;
  /** Set when the room plays this seat. */
  readonly bot?: Strength;
}

export interface SeatRecord extends Player, Member {
  /** Empty for a bot, and for a seat that the rules kept when its player left. No token has that hash. */
  readonly tokenHash: string;
  readonly offersToHost?: boolean;
  readonly choice?: unknown;
  readonly satOut?: number;
}

export interface SpectatorRecord extends Member {
  readonly name: string;
  readonly tokenHash: string;
  /** Whether they wait for a seat. */
  readonly waits?: boolean;
  /** The higher it is, the more lately they have sat a match out, and the sooner they play. */
  readonly satOut?: number;
  /** They led the room, and will again once they have a seat. */
  readonly led?: boolean;
}

export interface TallyRecord extends Tally {
  players: (Tally["players"][number] & Pick<BanKeys, "person">)[];
}

/** Somebody who has gone, and what is theirs again if they come back. */
export interface Leaver extends Member {
  readonly place?: { readonly match: string; readonly seat: Seat };
}

export type Departure = "left" | "kicked" | "banned" | "handed-on" | "continued" | "signed-out" | "unplugged";

/** Hashes of the one-time link's key, and of the secret with which one receiver made the link its own. */
export interface UsedLink {
  readonly keyHash: string;
  readonly claimHash: string;
}

/** Where a room stands in a transfer to another host. Play goes on while it is `invited`; at any other stage it cannot be loaded. */
export type Transfer =
  | { readonly stage: "invited"; readonly seat: Seat; readonly salt: string; readonly keyHash: string | null }
  | { readonly stage: "fenced"; readonly seat: Seat; readonly link: UsedLink; readonly at: number }
  | { readonly stage: "gone"; readonly to: string; readonly link: UsedLink | null }
  | { readonly stage: "arriving" };

export interface RoomRecord {
  readonly code: string;
  readonly leader: Seat | null;
  /** A leader who went away without leaving, and leads again on coming back. */
  readonly absentLeader: Seat | null;
  readonly public: boolean;
  readonly locked: boolean;
  readonly seats: readonly SeatRecord[];
  readonly bans: readonly BanKeys[];
  /** Recent tokens that no longer work, so that their holders can be told why. */
  readonly revoked: readonly { tokenHash: string; departure: Departure }[];
  readonly spectators?: readonly SpectatorRecord[];
  /** On, unless it is `false`. */
  readonly spectatorChat?: boolean;
  readonly leavers?: readonly Leaver[];
  /** The hashes of the shared screens' tokens. */
  readonly screens?: readonly string[];
  /** The last match in which a screen could see more than a spectator. Such a match is not ranked. */
  readonly screened?: string;
  readonly tally?: TallyRecord;
  readonly vote?: Vote;
  readonly move?: Transfer;
}

/** Whether a room of this code may come in: there is none, or only the trace of one. */
export function isVacated(room: RoomRecord | null): boolean {
  return room === null || room.move?.stage === "gone" || room.move?.stage === "arriving";
}

export interface MatchRecord {
  readonly id: string;
  readonly code: string;
  readonly game: string;
  readonly config: unknown;
  readonly secret: string;
  /** In seat order. Fixed at the start. */
  readonly nonces: readonly { seat: Seat; nonce: string }[];
  /** Everyone who has had a seat since the start. */
  readonly players: readonly Player[];
  readonly phase: Phase;
  readonly outcome: Outcome | null;
  /** Wall-clock milliseconds. */
  readonly createdAt: number;
  readonly startedAt: number | null;
  readonly finishedAt: number | null;
  /** Set for good once another host could know its secret. Such a match is never ranked. */
  readonly moved?: true;
  /** The moment of a finished match that it goes on from. Such a match has a journal and `players` before it starts. */
  readonly from?: Origin & { readonly seats: readonly OldSeat[] };
}

export interface StoredEntry extends Entry {
  actionId: string | null;
}

export interface StoredLine extends ChatLine {
  /** Only in a room where some line has not reached everybody. */
  hearing?: {
    /** Who gets this one, unless all do. */
    to?: Viewer[];
    /** How many lines each viewer has missed so far. */
    missed: Record<string, number>;
  };
}

export interface SaveRecord {
  person: string;
  game: string;
  /** As it was read, or 0 for a person who has none. */
  revision: number;
  data: unknown;
}

/** A room with its current match, less the journal. */
export interface WholeRoom {
  room: RoomRecord;
  match: MatchRecord;
  chat: StoredLine[];
  /** The match's game time as it was last noted. Its journal may have gone further. */
  time?: GameTime;
}

export interface ClaimedRoom extends WholeRoom {
  /** Each claim raises it. Only writes with the newest one are taken. */
  epoch: number;
}

/** One room's part of a commit. */
export interface RoomWrite {
  code: string;
  epoch: number;
  room: RoomRecord | null;
  /** In order. The last is the room's current match. */
  matches: MatchRecord[];
  entries: { match: string; entry: StoredEntry }[];
  chat: StoredLine[];
  /** Chat lines up to this number are dropped. */
  forgetChatUpTo: number;
  /** Those of a match that ends in this write. */
  saves?: SaveRecord[];
  /** The matches that end in it, if the program wants to hear of them. */
  endings?: string[];
}

export function hasOnlyEntries({ room, matches, chat }: RoomWrite): boolean {
  return room === null && matches.length + chat.length === 0;
}

export interface Store {
  /** False when the code is taken. */
  createRoom(room: RoomRecord, match: MatchRecord): Promise<boolean>;
  /** Makes the caller the room's only writer. */
  claimRoom(code: string): Promise<ClaimedRoom | null>;
  /** Reads a room without claiming it. */
  readRoom(code: string): Promise<RoomRecord | null>;
  readMatch(id: string): Promise<MatchRecord | null>;
  readEntries(match: string, after: number, most: number): Promise<StoredEntry[]>;
  /** The same entries, each as its line of a replay file. */
  readReplayLines(match: string, after: number, most: number): Promise<string[]>;
  /** The `seq` of a match's last entry, or 0. */
  lastSeq(match: string): Promise<number>;
  readCheckpoint(match: string): Promise<Uint8Array | null>;
  /** In place of the match's last one. The entries up to `seq` must be stored already. */
  putCheckpoint(match: string, seq: number, data: Uint8Array): Promise<void>;
  /** One for each of these people. */
  readSaves(game: string, people: string[]): Promise<SaveRecord[]>;
  /**
   * Stores the writes durably, in one transaction. Rooms that have been claimed again since are left
   * out, and their codes returned. So are those with a save that has changed since they read it.
   */
  commit(writes: RoomWrite[]): Promise<string[]>;
  /** Notes how far these matches' clocks have run. None is set back. */
  noteTimes(times: [match: string, time: GameTime][]): Promise<void>;
  /** A finished match that has yet to be packed, if one is due at this wall-clock time. Others leave it for a while. */
  takeToPack(now: number): Promise<string | null>;
  /** Packs the next page of a finished match's journal, in one transaction. False when none was left. */
  packPage(match: string): Promise<boolean>;
  /** Makes a write that leaves nothing behind, to see that one can be made. */
  tryWriting(): Promise<void>;
  queries<Set extends QuerySet>(set: Set): Bound<Set>;
  /** The bytes that the stored data takes. */
  size(): Promise<number>;
  close(): Promise<void>;
}

/** The database is down or out of reach. Its address is in the cause, which players are not told. */
export class StoreUnreachable extends Error {
  constructor(cause: unknown, state = "cannot be reached") {
    super(`its database ${state}`, { cause });
  }
}

const BAD_PAGE = "are damaged where they are packed";

export function pageDamage(match: string, lastSeq: number): string {
  return `The entries of match ${match} up to ${lastSeq} ${BAD_PAGE}`;
}

/** By SQLite's words for a page that is not what it should be, or the above. Only an error's words cross from its thread. */
export function isDamage(error: unknown): boolean {
  const endings = ["database disk image is malformed", BAD_PAGE];
  return error instanceof Error && endings.some((words) => error.message.endsWith(words));
}

const PAGE = 100;

/** A journal a page at a time, so that a long one neither fills the memory nor holds the event loop. */
export async function* journalPages(store: Store, match: string, from = 0): AsyncGenerator<StoredEntry[]> {
  for (let after = from; ; after += PAGE) {
    const page = await store.readEntries(match, after, PAGE);
    if (page.length > 0) yield page;
    if (page.length < PAGE) return;
  }
}
