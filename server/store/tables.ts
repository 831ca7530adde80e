import type { Phase } from "../../shared/core/protocol.ts";
import type { PeopleTables } from "./account-tables.ts";
import type { Arrival } from "../features/transfer/queries.ts";

/** The newest format's tables. Columns that hold JSON are text in every back end. */
export interface Tables extends PeopleTables {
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
  };
  journal: {
    match_id: string;
    seq: number;
    version: number;
    time: number;
    seat: number | null;
    action_id: string | null;
    input: string;
    events: string;
  };
  /** Only SQLite uses it; see `JournalTail`. */
  journal_tail: { at: number; entries: string };
  chat: { code: string; n: number; seat: number; name: string; text: string };
  arrivals: Arrival;
  places: { walker: string; scene: string; x: number; y: number; at: number };
}
