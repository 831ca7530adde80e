// Costly things that honest players do. Each sets itself up, and gives the try that is then repeated.
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import type { Abuse, Abuser } from "./abuses.ts";
import { times } from "./waiting.ts";
import { frameOf } from "./wire.ts";

const LEADERBOARD = "Drill";
const PEOPLE_LOOKING = 500;

async function makeRoom(abuser: Abuser, config: object, seats: number): Promise<[string, string[]]> {
  const { code = "" } = await abuser.ask("matches", { game: "mines", config });
  const tokens: string[] = [];
  for (let seat = 0; seat < seats; seat++)
    tokens.push((await abuser.ask(`matches/${code}/seats`, { name: `Eve ${seat}` })).token ?? "");
  await abuser.ask(`matches/${code}/start`, {}, { token: tokens[0] });
  return [code, tokens];
}

/** Twelve entrants with 100,000 scores, which is the slowest kind of leaderboard to read. */
export function fillLeaderboard(data: string): void {
  using db = new DatabaseSync(join(data, "parea.sqlite"), { timeout: 5000 });
  db.exec(`
    with recursive each (n) as (select 1 union all select n + 1 from each where n < 100000)
    insert into scores select 'M' || n, 0, 'mines', '${LEADERBOARD}', 'time', 9000 + n, n, '[0]', n % 12 from each`);
}

export const NEIGHBOURS: Record<string, (abuser: Abuser) => Promise<Abuse>> = {
  async "largest opens"(abuser) {
    const [code, [token]] = await makeRoom(abuser, { width: 256, height: 256, mines: 200 }, 1);
    await abuser.socket(code, token);
    const post = (path: string, body: object): Promise<unknown> =>
      abuser.ask(`matches/${code}/${path}`, body, { token });
    let last: Promise<unknown> = Promise.resolve();
    const round = async (): Promise<void> => {
      await post("actions", { id: "a", action: { type: "open", x: 99, y: 99 } });
      await post("rematch", { abandon: true });
      await post("start", {});
    };
    return () => (last = last.then(round));
  },

  async "cursors in a crowd"(abuser) {
    const [code, tokens] = await makeRoom(abuser, { level: "expert" }, 32);
    const players = await Promise.all(tokens.map((token) => abuser.socket(code, token)));
    // They are sent all, and read none of it, since to read it would take this machine's other core.
    for (const socket of [...players, ...(await Promise.all(times(200, () => abuser.socket(code))))])
      socket.pause();
    return async (_abuser, count) => {
      for (const socket of players.filter((_, i) => i % 4 === count % 4))
        socket.send(frameOf("signal", { kind: "cursor", x: count % 24, y: 1 }));
      await sleep(100);
    };
  },

  "a long leaderboard": () => Promise.resolve((abuser) => abuser.call(`leaderboards/mines/${LEADERBOARD}`)),

  "a classroom's files": () => Promise.resolve((abuser) => abuser.call("../content/Scenes/Shore/map.png")),

  /** They come within a second, each from an address of their own, and ask once a second until they have a room. */
  async "quick matches"(abuser) {
    const look = async (person: number): Promise<void> => {
      const from = `127.1.${person >> 8}.${person & 255}`;
      await sleep((person * 1000) / PEOPLE_LOOKING);
      const { token } = await abuser.ask("queue", { game: "mines", name: `Eve ${person}` }, { from });
      do await sleep(1000);
      while ((await abuser.ask("queue", undefined, { token, from })).code === null);
    };
    let all: Promise<unknown> | undefined;
    return async () => {
      await (all ??= Promise.all(times(PEOPLE_LOOKING, (person) => look(person + 1))));
      await sleep(1000);
    };
  },
};
