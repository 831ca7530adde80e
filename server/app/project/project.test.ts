import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { WorkerPool } from "../../base/worker-pool.ts";
import { test } from "../../testing/fixtures.ts";
import { PAREA, ROOT } from "../../testing/host-process.ts";
import { findProject } from "./project.ts";

const SETTING = { games: [{ rules: "src/rules.js", page: "src/play.js" }] };
const rulesWith = (more) => `export default { id: "own", decide() {}, job() {}, ${more} };`;

function projectOf(scratch, { parea = SETTING, rules = rulesWith(""), manifest } = {}) {
  const root = scratch.folder();
  mkdirSync(join(root, "src"));
  writeFileSync(
    join(root, "package.json"),
    manifest ?? `\uFEFF${JSON.stringify({ type: "module", parea })}\r\n`,
  );
  writeFileSync(join(root, "src/rules.js"), rules);
  writeFileSync(join(root, "src/play.js"), "");
  return root;
}

test("a project is found from a folder inside it", async ({ scratch }) => {
  const project = await findProject(join(projectOf(scratch), "src"));
  expect(project.games.map(({ id }) => id)).toEqual(["own"]);
});

test.for(['{"dependencies": {"parea": "1"}}', "", "null"])(
  "%j is no project",
  async (manifest, { scratch }) => {
    expect(await findProject(projectOf(scratch, { manifest }))).toBeNull();
  },
);

test.for([
  ["is not valid JSON", { manifest: '{"parea": ' }],
  ["must be like", { parea: { games: [] } }],
  ["there is no such file", { parea: { games: [{ rules: "src/none.js", page: "src/play.js" }] } }],
  ["belongs in src/", { parea: { games: [{ rules: "../rules.js", page: "src/play.js" }] } }],
  ["export default defineGame", { rules: "export const game = {};" }],
  ["does not load: broken", { rules: 'throw new Error("broken");' }],
  ["small Latin letters", { rules: rulesWith('id: "My game"') }],
  ['a game "mines" already', { rules: rulesWith('id: "mines"') }],
  ['a game "own" already', { parea: { games: [...SETTING.games, ...SETTING.games] } }],
])("a project's mistake is named: %s", async ([words, files], { scratch }) => {
  await expect(findProject(projectOf(scratch, files))).rejects.toThrow(words);
});

test("a project's slow work is done on a thread", async ({ scratch }) => {
  const prepare = 'prepare: (job) => [job, process.getBuiltinModule("worker_threads").isMainThread]';
  const { root, revision, games } = await findProject(projectOf(scratch, { rules: rulesWith(prepare) }));
  const workers = new WorkerPool(pathToFileURL(join(ROOT, "server/app/worker.ts")), { root, revision });
  scratch.defer(() => workers.close());
  expect(await workers.carryOut(games[0], { job: 7, seed: new Uint8Array(32), seq: 1 })).toEqual([7, false]);
});

test.for([rulesWith("prepare: () => 77"), "a typo("])(
  "rules that are saved while the server runs do not count yet: %s",
  async (edit, { scratch }) => {
    const { root, revision, games } = await findProject(
      projectOf(scratch, { rules: rulesWith("prepare: () => 30") }),
    );
    const workers = new WorkerPool(pathToFileURL(join(ROOT, "server/app/worker.ts")), { root, revision });
    scratch.defer(() => workers.close());
    writeFileSync(join(root, "src/rules.js"), edit);
    expect(await workers.carryOut(games[0], { job: 7, seed: new Uint8Array(32), seq: 1 })).toBe(30);
  },
);

test("code outside src/ is refused, since a change there would not reach the page", ({ scratch }) => {
  const root = projectOf(scratch, { rules: `import "../cards.js"; ${rulesWith("")}` });
  writeFileSync(join(root, "cards.js"), "");
  writeFileSync(join(root, "src/play.js"), "export const Play = () => null;");
  const { status, stderr } = spawnSync(PAREA[0], [PAREA[1], "build"], { cwd: root, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringContaining("cards.js. Move that into src/.")]);
});
