// What a program can do with the server that `createParea` gives it.
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { Seat } from "../../shared/core/game.ts";
import type { MatchReport } from "../../shared/core/protocol.ts";

/** A running server, as `createParea` gives it. */
export interface Parea {
  /** Middleware for Express or Connect, or a whole server's listener. It passes on what is not Parea's. */
  handler(
    this: void,
    request: IncomingMessage,
    response: ServerResponse,
    next?: (error?: unknown) => void,
  ): void;
  /** Takes Parea's sockets from this server, and leaves its other upgrades alone. It resolves once the server listens. */
  attach(server: Server): Promise<void>;
  /** In place of those two, runs an HTTP server of its own. Gives its address. Port 0 takes a free one. */
  listen(port?: number, bind?: string): Promise<string>;
  /** Stores what is under way, and stops. It leaves a server that it was attached to running. */
  close(): Promise<void>;

  /** Gives the room's code. */
  makeRoom(wish: { game: string; config?: object; public?: boolean }): Promise<string>;
  /** `id` is the one that `identify` gives this person. If they have a seat there, it gets a new token. */
  seat(
    code: string,
    who: { name: string; id?: string; choice?: object },
  ): Promise<{ seat: Seat; token: string }>;
  /** Starts the match, as its leader could. */
  start(code: string): Promise<void>;
  /** A room's current match by its code, or any by its id, as a spectator sees it. */
  readMatch(codeOrId: string): Promise<MatchReport>;
  /** The save of the person with that id, if they have one. */
  readSave(game: string, id: string): Promise<unknown>;
  /** Sends its players off and deletes it. Its finished matches stay. */
  closeRoom(code: string): Promise<void>;
}
