// A real `parea host` in a project whose rules do not end.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { open, refused, test as base } from "../testing/fixtures.ts";
import { HostProcess, ROOT } from "../testing/host-process.ts";
import { HttpRoom } from "../testing/http.ts";
import { allMoveAgain, Movers } from "../testing/movers.ts";

const RULES = `
import { defineGame, withoutSecrets, z } from "parea";
const spin = () => { for (;;); };
export default defineGame({
  id: "endless",
  title: "Endless",
  config: z.object({}),
  action: z.object({ type: z.enum(["step", "loop", "match", "emit", "job", "arm", "grow", "fill"]) }),
  seats: () => ({ min: 1, max: 1, joinLate: false }),
  initial: () => ({ told: [] }),
  ...withoutSecrets((state, event) => void state.told.push(event.type)),
  job: (_state, { type }) => (type === "job" ? {} : null),
  prepare: spin,
  decide(_state, { type }, { emit }) {
    if (type === "loop" || type === "@deadline") spin();
    if (type === "match") /^(a+)+$/.test("a".repeat(64) + "b");
    for (const all = []; type === "grow"; ) all.push({ n: all.length });
    while (type === "fill") Array(1000).fill(0);
    do emit({ type }); while (type === "emit");
  },
  deadline: ({ told }) => (told.includes("arm") ? 0 : null),
  outcome: () => null,
});`;

const test = base.extend({
  async host({ scratch }, use) {
    const cwd = scratch.folder();
    for (const folder of ["src", "node_modules"]) mkdirSync(join(cwd, folder));
    symlinkSync(ROOT, join(cwd, "node_modules/parea"));
    const games = [{ rules: "src/rules.ts", page: "src/play.tsx" }];
    writeFileSync(join(cwd, "package.json"), JSON.stringify({ type: "module", parea: { games } }));
    writeFileSync(join(cwd, "src/rules.ts"), RULES);
    writeFileSync(join(cwd, "src/play.tsx"), "export const Play = () => null;");
    await use(
      await new HostProcess(scratch, {
        cwd,
        env: { ...process.env, NODE_OPTIONS: "--max-old-space-size=256" },
        flags: ["--limit", "jobMs=10000"],
      }).start(),
    );
  },
});

const endless = ({ stderr }) =>
  stderr
    .split("\n")
    .filter((line) => line.includes("rules ran without end"))
    .map((line) => JSON.parse(line));

test("rules that never return restart the host once, and the other rooms lose nothing", async ({
  scratch,
  host,
  annotate,
}) => {
  const others = [await Movers.start(scratch, host.url)];
  for (const [type, input] of [
    ["loop", "loop"],
    ["match", "match"],
    ["arm", "@deadline"],
  ]) {
    const room = await HttpRoom.make(host.url, { game: "endless" });
    const { match } = await room.report();
    const began = performance.now();
    await room.act(0, { type }, "first").catch(() => {});
    await expect.poll(() => endless(host).at(-1)).toMatchObject({ game: "endless", match, input });
    const since = performance.now();
    await annotate(
      `${input}: play went on after ${Math.round((await allMoveAgain(others, since)) + since - began)} ms.`,
    );

    expect((await room.act(0, { type }, "first")).status).toBe(type === "arm" ? 200 : 500);
    await host.stop();
    await host.start();
    for (let n = 0; n < 2; n++) expect((await room.act(0, { type: "step" })).status).toBe(200);
  }
  expect(endless(host)).toHaveLength(3);
  expect(readFileSync(join(host.data, "endless-rules.jsonl"), "utf8")).toContain('"what":{"type":"loop"}');
  await others[0].finishAndCheck();
});

test("rules that fill the heap are caught too, and after three times no match can try it", async ({
  host,
}) => {
  for (let n = 1; n <= 3; n++) {
    const room = await HttpRoom.make(host.url, { game: "endless" });
    await room.act(0, { type: "grow" }).catch(() => {});
    await expect.poll(() => endless(host)).toHaveLength(n);
    await expect.poll(() => room.report().catch(() => null)).toMatchObject({ phase: "playing" });
  }
  const room = await HttpRoom.make(host.url, { game: "endless" });
  expect((await room.act(0, { type: "grow" })).status).toBe(500);
  expect((await room.act(0, { type: "step" })).status).toBe(200);
  expect(endless(host)).toHaveLength(3);
});

test("a loop that V8 may be unable to interrupt still does not hold the process", async ({ host }) => {
  const room = await HttpRoom.make(host.url, { game: "endless" });
  await expect(room.act(0, { type: "fill" })).rejects.toThrow("socket hang up");
  await expect.poll(() => endless(host)).toHaveLength(1);
});

test("endless events and endless jobs are refused, and other games' jobs go on meanwhile", async ({
  host,
  annotate,
}) => {
  const rooms = [
    await HttpRoom.make(host.url, { game: "endless" }),
    await HttpRoom.make(host.url, { game: "endless" }),
  ];
  expect(await rooms[0].act(0, { type: "emit" })).toMatchObject(refused(500, "rules-failed"));

  const mines = await HttpRoom.make(host.url, { config: { noGuess: true } });
  const jobs = rooms.map((room) => room.act(0, { type: "job" }));
  const began = performance.now();
  expect((await mines.act(0, open(5, 5))).status).toBe(200);
  expect(endless(host)).toEqual([]);
  await annotate(`A no-guess board came after ${Math.round(performance.now() - began)} ms.`);
  expect(await Promise.all(jobs)).toMatchObject([refused(500, "rules-failed"), refused(500, "rules-failed")]);
  expect(await rooms[1].act(0, { type: "job" })).toMatchObject(refused(500, "rules-failed"));
  expect(endless(host)).toMatchObject([{ input: "job" }, { input: "job" }]);
});
