// The shapes of accounts, profiles, leaderboards and quick match. docs/players.md describes them.
import type { Measure } from "../../core/game.ts";
import type { Phase, Standing } from "../../core/protocol.ts";

export type { Standing };

export const PASSWORD_CHARACTERS = { least: 8, most: 200 };

export interface SignedIn {
  name: string;
  token: string;
}

/** A room in which an account has a seat. */
export interface HeldRoom {
  code: string;
  game: string;
  summary: string;
  phase: Phase;
  others: string[];
  /** When it was last entered or played in. */
  at: number;
  /** It is at another host now, and the rest is as it was when it left. */
  moved?: true;
}

export interface PastMatch {
  match: string;
  game: string;
  summary: string;
  at: number;
  result: string;
  /** Whether the players played against each other. */
  isContest: boolean;
  players: { name: string; score: number; isYou: boolean }[];
  standing: Standing;
  feats: { board: string; measure: Measure; value: number }[];
}

export interface Profile {
  /** Finished matches by game. */
  played: { game: string; matches: number }[];
  matches: PastMatch[];
  /** What to send as `before` for the next page. */
  next: string | null;
}

export interface LeaderboardName {
  game: string;
  board: string;
  measure: Measure;
  /** How many feats it has had. */
  feats: number;
}

export interface LeaderboardLine {
  /** Equal values share a rank. */
  rank: number;
  names: string[];
  value: number;
  /** The match of the best feat, or of the latest win. */
  match: string;
  at: number;
}

export interface QueueTicket {
  token: string;
  /** Set at once for a match with bots. */
  code: string | null;
}

export interface QueueReport {
  /** The settings that the match will have. */
  summary: string;
  hasBots: boolean;
  /** The room, once there is one. The ticket is then the seat's token. */
  code: string | null;
  /** How many are looking for this game, the asker included. */
  waiting: number;
  /** What to do, when the wait has become long. */
  advice: string | null;
}
