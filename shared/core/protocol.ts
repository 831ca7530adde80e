// The shapes that travel between server and client. docs/protocol.md describes them.
import type { GameTime, Outcome, Seat, Viewer } from "./game.ts";
import type { RefusalJson } from "./refusal.ts";

export type Phase = "lobby" | "playing" | "finished";

/** Whether a finished match counts for the leaderboards, and if not, why. */
export type Standing =
  | "pending"
  | "ranked"
  | "no-feat"
  | "seeded"
  | "bots"
  | "moved"
  | "ineligible"
  | "unverified"
  | "removed";

export interface SeatFacts {
  seat: Seat;
  name: string;
  present: boolean;
  muted: boolean;
  /** Has added a nonce to this match. */
  ready: boolean;
  /** Has left, but played in this match. */
  gone: boolean;
  /** Set when the match ends. */
  score: number;
  /** A bot's strength; empty for a person. */
  bot: string;
  offersToHost: boolean;
}

/** What everyone in a room may know. */
export interface RoomFacts {
  game: string;
  /** The id of the current match. */
  match: string;
  phase: Phase;
  commitment: string;
  /** Empty until the match ends. */
  secret: string;
  config: Record<string, unknown>;
  /** The names of settings that have a value which stays secret until the end. */
  hidden: string[];
  summary: string;
  warnings: string[];
  leader: Seat | null;
  public: boolean;
  locked: boolean;
  bans: number;
  /** Whether a newcomer would find a seat. */
  vacancy: boolean;
  /** Whether a seat is empty, and not just held by a bot. */
  botVacancy: boolean;
  spectators: number;
  seats: SeatFacts[];
  outcome: Outcome | null;
  /** The player who has been chosen to take the room to their own host. */
  nextHost: Seat | null;
  /** Whether another host has held this match, or been sent its secret. */
  moved: boolean;
}

/** The reply to `GET /api/matches/:code`. */
export interface MatchReport extends RoomFacts {
  seq: number;
  time: GameTime;
  seat: Viewer;
  view: unknown;
}

/** The reply to a command that has nothing else to say. */
export interface Progress {
  match: string;
  phase: Phase;
  seq: number;
}

export interface Listing {
  code: string;
  game: string;
  summary: string;
  phase: Phase;
  leader: string | null;
  players: number;
  vacancy: boolean;
}

export interface OtherHost {
  name: string;
  /** Ends with a slash. */
  url: string;
}

/** A host in a server's directory. */
export interface ListedHost extends OtherHost {
  rooms: Listing[];
}

export interface GameInfo {
  id: string;
  title: string;
  blurb: string;
  version: number;
  /** JSON Schemas. */
  config: unknown;
  action: unknown;
}

export interface HostInfo {
  /** Where other devices can reach this host, best first. Each ends with a slash. */
  addresses: string[];
}

export interface ChatLine {
  /** Counts the room's lines from 1. */
  n: number;
  seat: Seat;
  name: string;
  text: string;
}

/** The droppable lane. What `x` and `y` measure is up to the game's scene. */
export type Signal =
  | { kind: "cursor"; x: number; y: number }
  | { kind: "ping"; x: number; y: number }
  | { kind: "no-cursor" }
  | { kind: "typing" };

export interface ClientMessages {
  /** With `match`, the action is played in that match or not at all. */
  act: { id: string; action: unknown; match?: string };
  chat: { text: string };
  nonce: { match: string; nonce: string };
  signal: Signal;
  /** Any number, which comes back at once with the game time. */
  clock: number;
  /** Asks for a new snapshot. */
  sync: undefined;
}

export interface Snapshot {
  match: string;
  seat: Viewer;
  /** The number of the last `events` message that the view includes. */
  n: number;
  seq: number;
  time: GameTime;
  /** The view as JSON in raw DEFLATE. */
  view: Uint8Array;
}

export interface ServerMessages {
  snapshot: Snapshot;
  events: [n: number, seq: number, time: GameTime, events: unknown[]];
  clock: [echo: number, time: GameTime];
  ack: [id: string, seq: number];
  /** `id` is there when it answers an action. */
  refused: RefusalJson & { id?: string };
  chat: ChatLine[];
  signal: [seat: Seat, signal: Signal];
  /** The last message before the server closes the socket. */
  bye: RefusalJson;
}

/** After these a client must not connect again by itself. */
export const FINAL_CODES: readonly string[] = [
  "replaced",
  "kicked",
  "banned",
  "seat-gone",
  "bad-token",
  "locked",
  "full",
  "not-found",
  "moved",
  "foreign-origin",
  "unknown-host",
];
