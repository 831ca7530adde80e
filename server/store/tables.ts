import type { Kysely } from "kysely";
import type { Phase, Standing } from "../../shared/core/protocol.ts";
import type { AccountTables } from "./account-tables.ts";

export type Db = Kysely<Tables>;

/**
 * The newest format's tables, but for the journal's. A database has them all, whichever features are on.
 * Columns that hold JSON are text in every back end.
 */
export interface Tables extends AccountTables {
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
  chat: { code: string; n: number; seat: number; name: string; text: string };
  /** Who sat where in a match, from its start. */
  played: { match_id: string; seat: number; name: string; token_hash: string | null };
  /** A pending result can be taken for verification from `due_at` on. */
  results: { match_id: string; standing: Standing; finished_at: number; due_at: number; tries: number };
  /** Rooms on their way from another host. */
  arrivals: {
    code: string;
    sender: string;
    key: string;
    claim: string;
    attempt: string;
    stage: "copying" | "copied" | "done";
  };
  places: { walker: string; scene: string; x: number; y: number; at: number };
}
