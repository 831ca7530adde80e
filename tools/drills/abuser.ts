// The abuser's process. Its work must not delay the clock of those who are measured.
import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { setPriority } from "node:os";
import { posix } from "node:path";
import { json } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { WebSocket } from "ws";
import { type Abuser, ABUSES, type Caller } from "./abuses.ts";
import { NEIGHBOURS } from "./neighbours.ts";
import { times } from "./waiting.ts";
import { joinWire } from "./wire.ts";

const CONNECTIONS = 4;
const MOST_TRIES = 50_000;
/** Runs on from round to round, so that islands and accounts are new each time. */
let count = 0;

export interface Order extends Pick<Abuser, "largeRoom" | "longMatch"> {
  name: string;
  port: number;
  /** On loopback. A new one has all its allowances. */
  address: string;
  ms: number;
}

export interface Done {
  tries: number;
  refused: number;
  /** How long it took to set itself up, before its time began. */
  setUpMs: number;
}

async function abuse({ name, port, address, ms, ...targets }: Order): Promise<Done> {
  const agent = new Agent({ keepAlive: true });
  const done: Done = { tries: 0, refused: 0, setUpMs: 0 };
  const sockets: WebSocket[] = [];
  let isOver = false;
  const ask = async (path: string, body?: string, { token, from }: Caller = {}): Promise<IncomingMessage> => {
    if (isOver) throw new Error("The time is up.");
    const method = body === undefined ? "GET" : "POST";
    const sent = request({
      host: "127.0.0.1",
      port,
      path: posix.join("/api", path),
      method,
      agent,
      localAddress: from ?? address,
      headers: {
        "Parea-Guest": `the abuser's own secret key ${from ?? ""}`,
        ...(token && { Authorization: `Bearer ${token}` }),
      },
    });
    const [response] = (await once(sent.on("error", () => {}).end(body), "response")) as [IncomingMessage];
    if (response.statusCode === 429) done.refused++;
    return response;
  };
  const abuser: Abuser = {
    ...targets,
    async call(path, body) {
      const response = await ask(path, body);
      await finished(response.resume());
    },
    ask: async (path, body, as) =>
      (await json(await ask(path, JSON.stringify(body), as))) as Record<string, string>,
    async socket(code, token) {
      const reply = await abuser.ask(`matches/${code}/connections`, {}, { token });
      const socket = await joinWire(`http://127.0.0.1:${port}/`, reply as Record<string, string>, agent);
      sockets.push(socket);
      return socket;
    },
  };
  const began = performance.now();
  const tryOnce = ABUSES[name] ?? (await NEIGHBOURS[name]?.(abuser));
  done.setUpMs = performance.now() - began;
  void Promise.all(
    times(CONNECTIONS, async () => {
      while (!isOver && done.tries < MOST_TRIES) {
        done.tries++;
        await tryOnce?.(abuser, count++).catch(() => {});
      }
    }),
  );
  await sleep(ms);
  isOver = true;
  agent.destroy();
  for (const socket of sockets) socket.terminate();
  return done;
}

// A real one would have a machine of its own.
setPriority(19);
process.on("message", (order: Order) => void abuse(order).then((done) => process.send?.(done)));
process.on("disconnect", () => process.exit());
