import type { Kysely } from "kysely";
import type { Measure } from "../../shared/core/game.ts";
import type { Phase, Standing } from "../../shared/core/protocol.ts";

export type Db = Kysely<Tables>;

/**
 * The newest format's tables, but for the journal's. A database has them all, whichever features are on.
 * Columns that hold JSON are text in every back end.
 */
export interface Tables {
  parea_format: { version: number };
  rooms: { code: string; epoch: number; match_id: string; record: string; used_at: number | null };
  matches: {
    id: string;
    code: string;
    game: string;
    config: string;
    secret: string;
    nonces: string;
    players: string;
    phase: Phase;
    outcome: string | null;
    created_at: number;
    started_at: number | null;
    finished_at: number | null;
    moved: number;
    /** Set in a match that goes on from a replay. */
    origin: string | null;
    /** Once it has finished, it can be taken for packing from then on. It is 0 at first, and `null` when packed. */
    pack_at?: number | null;
  };
  /** How far a match's clock had run while nobody moved. */
  clocks: { match_id: string; time: number };
  /** A cache of a long match as it stood after the entry `seq`. It goes when the match is packed. */
  checkpoints: { match_id: string; seq: number; data: Uint8Array };
  chat: { code: string; n: number; seat: number; name: string; text: string; hearing: string | null };
  /** Who sat where in a match, from its start. */
  played: {
    match_id: string;
    seat: number;
    name: string;
    token_hash: string | null;
    person: string | null;
    user_id: string | null;
  };
  /** A person's progress in a game. Each write raises `revision`. */
  saves: { person: string; game: string; revision: number; data: string | null };
  /** Finished matches that the program's `onMatchEnd` has yet to take. One can be tried from `due_at` on. */
  endings: { match_id: string; due_at: number; tries: number };
  /** A pending result can be taken for verification from `due_at` on. */
  results: { match_id: string; standing: Standing; finished_at: number; due_at: number; tries: number };
  accounts: { id: string; name: string; name_key: string; password: string; created_at: number };
  sessions: { token_hash: string; account: string; used_at: number };
  /** Every seat token that an account has had. `mark` is what a ban on that seat would name. */
  held_seats: {
    token_hash: string;
    account: string;
    code: string;
    mark: string | null;
    at: number;
    /** That of the device which has the token. */
    session: string | null;
  };
  /** Token buckets for passwords: when each will be full again. */
  guesses: { key: string; full_at: number };
  scores: {
    match_id: string;
    n: number;
    game: string;
    board: string;
    measure: Measure;
    /** The value, negated where more is better, so that one index orders every leaderboard. */
    cost: number;
    at: number;
    seats: string;
    /** A hash of who it was, by account, or else by guest id, or else by name. Each has one line on a leaderboard. */
    entrant: string;
  };
  /** Where a person stood in a game after their nth rated match. `rating` is `mu` as players see it. */
  ratings: {
    person: string;
    game: string;
    n: number;
    match_id: string;
    seat: number;
    at: number;
    mu: number;
    sigma: number;
    rating: number;
    change: number;
  };
  /** A row for each game, which is locked while its tickets are looked at. */
  queues: { game: string; at: number };
  tickets: {
    token_hash: string;
    game: string;
    name: string;
    address: string;
    guest: string | null;
    account: string | null;
    /** `null` for a newcomer, and where the quick match is no contest. */
    rating: number | null;
    joined_at: number;
    seen_at: number;
    taken_at: number | null;
    code: string | null;
  };
  /** What the receiver of a transfer must remember to go on after a crash. */
  arrivals: {
    code: string;
    /** The sender's base URL and the link's key. */
    sender: string;
    key: string;
    claim: string;
    /** Names one try. Only the newest can write, and its entries wait in the journal under this name. */
    attempt: string;
    stage: "copying" | "copied" | "done";
  };
  /** Where somebody last stood in the Commons. `walker` is a hash of the key that their browser keeps, and `at` is when they came into the scene. */
  places: { walker: string; scene: string; x: number; y: number; at: number };
}
