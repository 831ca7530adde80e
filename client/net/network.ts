import type { ClientMessages, RoomFacts, ServerMessages } from "../../shared/core/protocol.ts";
import { readFacts, RoomState } from "../../shared/core/room-state.ts";
import type { Api } from "./api.ts";
import { Link, type LinkListener, type MessageOf } from "./link.ts";
import { reserve } from "./reservations.ts";
import { SYSTEM_TIMERS, type Timers } from "./timers.ts";

export type Incoming = MessageOf<ServerMessages>;

export interface RoomListener extends Omit<LinkListener<ServerMessages>, "changed"> {
  facts(facts: RoomFacts): void;
}

export type RoomLink = Pick<Link<ServerMessages, ClientMessages>, "send" | "close">;

/** All that a session needs of the world outside. A simulation brings its own. */
export interface Network extends Timers {
  open(api: Api, code: string, token: string | undefined, listener: RoomListener): RoomLink;
}

export const NETWORK: Network = {
  ...SYSTEM_TIMERS,
  open(api, code, token, listener) {
    const state = new RoomState();
    const changed = (): void => listener.facts(readFacts(state));
    return new Link(api.base, reserve(api, code, token), { ...listener, changed }, state);
  },
};
