// What the Studio's page and its host say to each other. docs/reference/studio.md lists the routes.
import type { RefusalJson } from "../../core/refusal.ts";
import type { Thing } from "./things.ts";

/** A larger update travels over HTTP, since a socket takes small messages and drops a reader who falls behind. */
export const MOST_SOCKET_UPDATE_BYTES = 12 * 1024;
export const MOST_PRESENCE_CHARACTERS = 4000;

export interface ListedThing extends Thing {
  isShipped: boolean;
  isInWorkspace: boolean;
  isAnimated: boolean;
  /** The names of those who have it open. */
  editors: string[];
  /** The names of those who have edits in it that are not saved, as far as they are known. `null` with no such edits. */
  unsaved: string[] | null;
}

export interface Deletion {
  id: number;
  thing: Thing;
}

/** What deleting a thing would touch. */
export interface Uses extends Pick<ListedThing, "unsaved"> {
  /** Those that name it. */
  scenes: string[];
  /** The pictures that were imported with a scene, and that no other scene uses. */
  sheets: string[];
}

export interface Listing {
  things: ListedThing[];
  sounds: string[];
  /** What can be brought back, the latest first. */
  deleted: Deletion[];
  changedAt: number;
}

export interface DraftStatus {
  /** Whether there are edits that the files lack. */
  isEdited: boolean;
  /** What has happened to the files that the draft could not follow. */
  conflict: string | null;
}

export interface Presence {
  cursor?: { x: number; y: number } | null;
  [more: string]: unknown;
}

export interface Peer {
  id: string;
  name: string;
  /** As CSS. */
  colour: string;
  presence: Presence;
}

export interface Admission<Reservation> {
  reservation: Reservation;
  /** Names the draft's history. Documents of two histories cannot be merged. */
  lineage: string;
  /** The host's state vector. */
  vector: number[];
}

/** The room takes `update`, which it answers with `kept` once that is on the disk, and `show`, a presence. */
export interface StudioMessages {
  /** Every update from now on will follow. */
  hello: null;
  status: DraftStatus;
  update: Uint8Array;
  /** Stands for an update that is too large for the socket. */
  behind: null;
  kept: null;
  peer: Peer;
  gone: string;
  refused: RefusalJson;
  bye: RefusalJson;
}

export interface Imported {
  files: number;
  /** What the archive had that is no part of a content tree. */
  skipped: string[];
}
