// The shapes that travel between server and client. docs/reference/protocol.md describes them.
import type { z } from "zod";
import type { GameTime, Seat, Viewer } from "./game.ts";
import type { Patch } from "./realtime/patch.ts";
import type { RefusalJson } from "./refusal.ts";
import type { replies } from "./replies.ts";
import type { requests } from "./requests.ts";

type Reply<Name extends keyof typeof replies> = z.output<(typeof replies)[Name]>;
type Sent<Name extends keyof typeof requests> = z.input<(typeof requests)[Name]>;

export type Phase = Reply<"Phase">;
export type SeatFacts = Reply<"SeatFacts">;
/** The reply to `GET /api/matches/:code`. */
export type MatchReport = Reply<"MatchReport">;
/** What everyone in a room may know. */
export type RoomFacts = Omit<MatchReport, "seq" | "time" | "seat" | "screen" | "ownSeat" | "view">;
export type Tally = Reply<"RoomTally">;
export type Vote = Reply<"Vote">;
/** The reply to a command that has nothing else to say. */
export type Progress = Reply<"Progress">;
/** What opens one socket. */
export type Reservation = Reply<"Reservation">;
export type Listing = Reply<"Listing">;
/** A named spectator who is connected. */
export type Spectator = Reply<"Spectator">;
export type OtherHost = Reply<"OtherHost">;
/** A host in a server's directory. */
export type ListedHost = Reply<"ListedHost">;
export type GameInfo = Reply<"GameInfo">;
export type HostInfo = Reply<"HostInfo">;

/** Whether a finished match counts for the leaderboards, and if not, why. */
export type Standing =
  | "pending"
  | "ranked"
  | "no-feat"
  | "seeded"
  | "bots"
  | "moved"
  | "from-replay"
  | "ineligible"
  | "unverified"
  | "removed";

/** The `seat` of a spectator's chat line. */
export const SPECTATORS_SEAT = 1_000_000;

/** One line of a room's chat. */
export interface ChatLine {
  /** Counts from 1 the room's lines that this viewer may hear. */
  n: number;
  seat: Seat;
  name: string;
  text: string;
  /** Set when the game did not let everybody hear it. */
  limited?: true;
}

/** The droppable lane. What `x` and `y` measure is up to the game's scene. */
export type Signal = Sent<"signal">;

export interface ClientMessages {
  act: Sent<"act">;
  chat: Sent<"chat">;
  nonce: Sent<"nonce">;
  signal: Signal;
  /** Any number, which comes back at once with the game time. */
  clock: number;
  /** In a real-time match: the tick of the last frame that has come, and perhaps an input for a tick. */
  input: [seen: number, tick?: number, lag?: number, ...values: number[]];
  /** Asks for a new snapshot. */
  sync: undefined;
}

/** A shared screen, or somebody who waits for a seat. */
export type Role = "screen" | "waiting";

export interface Snapshot {
  game: string;
  match: string;
  seat: Viewer;
  /** For a viewer without a seat who is more than a spectator. */
  role?: Role;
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
  /** A real-time match's next view. After a snapshot, the first has the whole of it. */
  frame: [tick: number, patch: Patch, events?: unknown[]];
  /** No frame comes for this many milliseconds, or with `null` until further notice. */
  pause: number | null;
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
