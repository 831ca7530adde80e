// The abuser's process. Its work must not delay the clock of those who are measured.
import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { setPriority } from "node:os";
import { json } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { type Abuser, ABUSES } from "./abuses.ts";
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
}

async function abuse({ name, port, address, ms, ...targets }: Order): Promise<Done> {
  const agent = new Agent({ keepAlive: true, localAddress: address });
  const done: Done = { tries: 0, refused: 0 };
  let isOver = false;
  const ask = async (path: string, body?: string): Promise<IncomingMessage> => {
    if (isOver) throw new Error("The time is up.");
    const method = body === undefined ? "GET" : "POST";
    const sent = request({
      host: "127.0.0.1",
      port,
      path: `/api/${path}`,
      method,
      agent,
      headers: { "Parea-Guest": "the abuser's own secret key" },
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
    async socket(code) {
      const reply = await json(await ask(`matches/${code}/connections`, "{}"));
      return joinWire(`http://127.0.0.1:${port}/`, reply as Record<string, string>, agent);
    },
  };
  void Promise.all(
    times(CONNECTIONS, async () => {
      while (!isOver && done.tries < MOST_TRIES) {
        done.tries++;
        await ABUSES[name]?.(abuser, count++).catch(() => {});
      }
    }),
  );
  await sleep(ms);
  isOver = true;
  agent.destroy();
  return done;
}

// A real one would have a machine of its own.
setPriority(19);
process.on("message", (order: Order) => void abuse(order).then((done) => process.send?.(done)));
process.on("disconnect", () => process.exit());
