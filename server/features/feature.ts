import type { Router } from "express";
import type { Lookup } from "../http/lookup.ts";
import type { Rooms } from "../cluster/rooms.ts";
import type { Services } from "../rooms/services.ts";

/** Something that a server does beside hosting matches, such as the world. */
export interface Part {
  /** Mounted at the root, behind the door. Bodies under `/api` have been read as JSON. */
  routes?: Router;
  /** Like `routes`, but in front of the client's page. */
  beforePage?: Router;
  /** Called once the server takes requests. */
  listening?(port: number): void;
  /** Work that the server was started for, once it listens. A failure stops it; what this returns is printed. */
  ready?(): Promise<string | undefined>;
  /** Called before the rooms and the store close. */
  close(): Promise<void>;
}

export interface FeatureContext {
  services: Services;
  rooms: Rooms;
  /** Routes under `/api/matches/:code` run in the process that has the room; `services.cluster` does that for others. */
  lookup: Lookup;
  /** Where other devices reach the server, best first. Ask once it is listening. */
  addresses(): string[];
}

export type OpenFeature = (context: FeatureContext) => Part | Promise<Part>;
