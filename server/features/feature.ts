import type { RequestHandler } from "express";
import type { Cluster } from "../cluster/cluster.ts";
import type { Rooms } from "../cluster/rooms.ts";
import type { Lookup } from "../http/lookup.ts";
import type { Caller, Route } from "../http/route.ts";
import type { Services } from "../rooms/services.ts";

/** Where the server listens. */
export interface Listener {
  bind: string;
  port: number;
}

export type Stop = () => Promise<unknown>;

/** Something that a server does beside hosting matches, such as the Commons. */
export interface Feature {
  routes?: Route[];
  /** The paths at which the client's page is served for it, such as `commons`. */
  pages?: string[];
  /** For what is no route, such as another package's pages. It sees each request first. */
  middleware?: RequestHandler;
  /** Called once the server takes requests. What it returns stops what it starts, and is called before `close`. */
  listening?(listener: Listener): Stop | void;
  /** Work that the server was started for, once it listens. A failure stops it; what this returns is printed. */
  ready?(): Promise<string | undefined>;
  /** Called before the rooms and the store close. */
  close?(): Promise<void> | void;
}

export interface FeatureContext {
  services: Services;
  /** Routes under `/api/matches/:code` run in the process that has the room; `cluster.at` does that for others. */
  cluster: Cluster;
  rooms: Rooms;
  lookup: Lookup;
  /** Whoever has the server's admin token. */
  operator: Caller<void>;
  /** Where other devices reach the server, best first. Ask once it is listening. */
  addresses(): string[];
  /** Where this machine reaches the server. */
  localUrl(): string;
}

export type OpenFeature = (context: FeatureContext) => Feature | Promise<Feature>;
