// Between the workbench's page and `parea dev`.
import type { Seat, Viewer } from "../../core/game.ts";
import type { Attempt } from "../../core/rules-fault.ts";
import type { Phase } from "../../core/protocol.ts";
import type { Replay } from "../../core/replay.ts";

/** Something that the project's code threw, or why it does not load. */
export interface Fault {
  message: string;
  /** Its places in the project's own files, such as `steal (src/rules.ts:12:3)`. */
  stack: string[];
  match?: string;
  attempt?: Attempt;
}

export interface BenchStatus {
  /** Counts the edits. */
  edition: number;
  /** Changes whenever the room does. */
  stamp: string;
  /** Why the last edit is not running. */
  broken: Fault | null;
  /** The last throw since the last edit. */
  thrown: Fault | null;
}

/** A room's match, with nothing hidden. */
export interface Inspected {
  id: string;
  phase: Phase;
  leader: Seat | null;
  seats: { seat: Seat; name: string; bot?: string }[];
  replay: Replay;
  /** The entry that the rest is of. */
  at: number;
  state: unknown;
  /** By seat, under `null` for a spectator, and under `SCREEN` for a screen. */
  views: Record<string, unknown>;
  /** The first entry that today's rules cannot load, or would not make. */
  stale: { seq: number; why: string } | null;
  /** The source of a test that plays up to there. */
  test: string;
}

export interface LinkState {
  isDropped: boolean;
  /** For a round trip. */
  delayMs: number;
}

/** What the workbench tells a viewer's page to show in place of the live match. */
export type Past = { id: string; replay: Replay; at: number; viewer: Viewer } | null;
