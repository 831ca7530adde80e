// Whether a move, or a start, costs more when there is more of something.
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { type Scratch, startHost, withScratch } from "../borrowed.ts";
import { printTable, quantile, spread } from "../table.ts";
import { CONTENDERS } from "./contenders.ts";
import { folderOnDisk, keepOffServersCore } from "../server-process.ts";

const RUNS = 3;
const ROOMS = 100;
const STORED_MATCHES = 100_000;

/** CPU a move at one rate in one process, for a base and for ten times as much. */
function moveCosts(): Promise<Record<string, number[]>> {
  return withScratch(async (scratch) => {
    keepOffServersCore(scratch);
    const load = await CONTENDERS.parea.start(scratch);
    const cost = async (rooms: Awaited<ReturnType<typeof load.fill>>): Promise<number> => {
      await load.settle(rooms, 2000);
      return (await load.play(rooms, 2000, 3)).cpu;
    };
    await load.play(await load.fill(ROOMS), 4000, 4);
    const [base, largeBoards] = [await cost(await load.fill(ROOMS)), await cost(await load.fill(ROOMS, 76))];
    // Both periods come after the board has run out of opens, so that they hold the same kind of moves.
    const long = await load.fill(20);
    await load.play(long, 2000, 3);
    const early = await cost(long);
    await load.play(long, 4000, 22);
    const late = await cost(long);
    return {
      [`CPU a move (µs): ${ROOMS} rooms, and ${ROOMS * 10}`]: [base, await cost(await load.fill(ROOMS * 10))],
      "CPU a move (µs): 24×24, and 76×76": [base, largeBoards],
      "CPU a move (µs): around move 550, and 5,450": [early, late],
    };
  });
}

/** A store with one real finished match, copied many times over. */
async function storeWith(scratch: Scratch, matches: number): Promise<string> {
  const data = folderOnDisk(scratch);
  await withScratch(async (inner) => {
    const { url } = await startHost(inner, { data });
    const post = async (path: string, body: object, token = ""): Promise<Record<string, string>> =>
      (
        await fetch(`${url}api/matches${path}`, {
          method: "POST",
          body: JSON.stringify(body),
          headers: token ? { Authorization: `Bearer ${token}` } : {},
        })
      ).json() as Promise<Record<string, string>>;
    if (matches === 0) return;
    const { code } = await post("", { game: "mines", config: { board: "......\n.*..*.\n......" } });
    const { token } = await post(`/${code}/seats`, { name: "Bench" });
    await post(`/${code}/start`, {}, token);
    for (let i = 0; i < 18; i++)
      if (i !== 7 && i !== 10)
        await post(
          `/${code}/actions`,
          { id: `${i}`, action: { type: "open", x: i % 6, y: Math.floor(i / 6) } },
          token,
        );
  });
  const db = new DatabaseSync(join(data, "parea.sqlite"));
  for (const table of matches === 0 ? [] : ["rooms", "matches", "journal"]) {
    const columns = db
      .prepare(`select name from pragma_table_info('${table}')`)
      .all()
      .map(({ name }) => String(name));
    const values = columns.map((name) =>
      ["id", "code", "match_id"].includes(name) ? `printf('%06d', n) || ${name}` : name,
    );
    db.exec(`with recursive copies(n) as (select 1 union all select n + 1 from copies where n < ${matches - 1})
      insert into ${table} select ${values.join()} from copies, ${table}`);
  }
  db.close();
  return data;
}

function startMs(data: string): Promise<number> {
  return withScratch(async (scratch) => {
    const began = performance.now();
    await fetch(`${(await startHost(scratch, { data })).url}healthz`);
    return performance.now() - began;
  });
}

export async function benchScaling(): Promise<void> {
  const runs: Record<string, number[]>[] = [];
  await withScratch(async (scratch) => {
    const [empty, full] = [await storeWith(scratch, 0), await storeWith(scratch, STORED_MATCHES)];
    for (let run = 0; run < RUNS; run++) {
      runs.push({
        ...(await moveCosts()),
        "Start-up (ms): an empty store, and 100,000 matches": [await startMs(empty), await startMs(full)],
      });
    }
  });
  printTable([
    ["", "Base", "More", "Ratio"],
    ...Object.keys(runs[0] ?? {}).map((title) => {
      const [base = [], more = []] = [0, 1].map((side) =>
        runs.map((run) => run[title]?.[side] ?? Number.NaN),
      );
      return [
        title,
        spread(base),
        spread(more),
        `${(quantile(more, 0.5) / quantile(base, 0.5)).toFixed(2)}×`,
      ];
    }),
  ]);
}
