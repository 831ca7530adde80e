import type { Measure } from "../../shared/core/game.ts";

export interface AccountTables {
  accounts: { id: string; name: string; name_key: string; password: string; created_at: number };
  sessions: { token_hash: string; account: string; used_at: number };
  /** Every seat token that an account has had. `mark` is what a ban on that seat would name. */
  held_seats: { token_hash: string; account: string; code: string; mark: string | null; at: number };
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
    /** A hash of who it was, by account or else by name. Each has one line on a leaderboard. */
    entrant: string;
  };
  /** A row for each game, which is locked while its tickets are looked at. */
  queues: { game: string; at: number };
  tickets: {
    token_hash: string;
    game: string;
    name: string;
    address: string;
    guest: string | null;
    joined_at: number;
    seen_at: number;
    taken_at: number | null;
    code: string | null;
  };
}
