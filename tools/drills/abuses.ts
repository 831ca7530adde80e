// What one abusive client does. Each function is one try, which the abuser repeats as fast as it is answered.
import { once } from "node:events";
import type { WebSocket } from "ws";
import { LIMITS } from "../../shared/core/limits.ts";
import { times } from "./waiting.ts";
import { frameOf } from "./wire.ts";

/** One client, at an address of its own. */
export interface Abuser {
  /** Reads the answer to its end. A body makes it a POST. */
  call(path: string, body?: string): Promise<void>;
  /** The same for a reply that is needed, with a token or from another address. */
  ask(path: string, body?: object, as?: Caller): Promise<Record<string, string | undefined>>;
  socket(code: string, token?: string): Promise<WebSocket>;
  /** A match in play on the largest board, and the id of a finished one with a long journal. */
  largeRoom: string;
  longMatch: string;
}

export interface Caller {
  token?: string;
  from?: string;
}

export type Abuse = (abuser: Abuser, count: number) => Promise<unknown>;

const NEARLY_A_BODY = LIMITS.jsonBodyBytes - 1000;
const newMatch = (game: string, config: object): string => JSON.stringify({ game, config });
const filled = (line: string): string => line.repeat(NEARLY_A_BODY / JSON.stringify(line).length);

const JUNK_PACK = newMatch("quest", {
  pack: { files: { "weapons.txt": `Name/cost/level/damage/required hands\n${filled("\n")}` } },
});
const JUNK_BOARD = newMatch("mines", { board: filled("*.*.*.*.*.*.*.*.\n") });
const LARGEST_BOARD = newMatch("mines", { board: times(256, () => "*...".repeat(64)).join("\n") });
const NESTED = `{"game":${"[".repeat(NEARLY_A_BODY / 2)}${"]".repeat(NEARLY_A_BODY / 2)}}`;
const WIDE = `{"game":[${"0,".repeat(NEARLY_A_BODY / 2)}0]}`;
const KEYS = JSON.stringify(Object.fromEntries(times(25_000, (n) => [`k${n.toString(36)}`, 0])));
const JUNK_JSON = [NESTED, WIDE, KEYS];
const NAMES = times(2000, (n) => `no such file ${n}`);
const ASSETS = JSON.stringify({ sprites: NAMES, sounds: NAMES, roles: NAMES, particles: NAMES });
const SMALL = frameOf("act", { id: "a", action: {} });
const HUGE = frameOf("chat", { text: times(5000, () => ({})) });
const SYNC = frameOf("sync");

/** Connects, sends, and waits until all has been read or the socket is closed. */
function onSocket(send: (socket: WebSocket) => void): Abuse {
  return async (abuser) => {
    const socket = await abuser.socket(abuser.largeRoom);
    send(socket);
    socket.close();
    await once(socket, "close");
  };
}

export const ABUSES: Record<string, Abuse> = {
  "message flood": onSocket((socket) => times(5000, () => socket.send(SMALL))),
  "huge messages": onSocket((socket) => times(200, () => socket.send(HUGE))),
  snapshots: onSocket((socket) => times(10, () => socket.send(SYNC))),
  "request flood": (abuser) => abuser.call("games"),
  "largest views": (abuser) => abuser.call(`matches/${abuser.largeRoom}`),
  "junk JSON": (abuser, count) => abuser.call("matches", JUNK_JSON[count % JUNK_JSON.length]),
  "junk packs": (abuser) => abuser.call("matches", JUNK_PACK),
  boards: (abuser, count) => abuser.call("matches", count % 2 === 0 ? JUNK_BOARD : LARGEST_BOARD),
  assets: (abuser) => abuser.call("assets", ASSETS),
  "new islands": (abuser, count) =>
    count % 2 === 0
      ? abuser.call(`scenes/island-${count}`)
      : abuser.call("world/connections", JSON.stringify({ name: "Eve", scene: `island-${count}` })),
  "sign-ins": (abuser, count) =>
    abuser.call(
      `account/${count % 2 === 0 ? "sign-up" : "sign-in"}`,
      JSON.stringify({ name: `Eve ${Math.floor(count / 8)}`, password: `password ${count}` }),
    ),
  replays: (abuser, count) => abuser.call(`matches/${abuser.longMatch}${count % 2 === 0 ? "/replay" : ""}`),
};
