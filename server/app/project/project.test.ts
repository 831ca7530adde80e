import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { carryOutJob } from "../../rooms/slow-work.ts";
import { test, TestHost } from "../../testing/fixtures.ts";
import { PAREA } from "../../testing/host-process.ts";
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
  ["parea.keep.0", { parea: { ...SETTING, keep: ["minesweeper"] } }],
  ["Give an origin", { parea: { ...SETTING, allow: { connect: ["https://a.example; script-src *"] } } }],
  ["there is no such file", { parea: { ...SETTING, logo: "src/logo.png" } }],
  ['a game "own" already', { parea: { games: [...SETTING.games, ...SETTING.games] } }],
])("a project's mistake is named: %s", async ([words, files], { scratch }) => {
  await expect(findProject(projectOf(scratch, files))).rejects.toThrow(words);
});

test("a project's own game keeps an id that a shipped game has taken since", async ({ scratch }) => {
  const project = await findProject(projectOf(scratch, { rules: rulesWith('id: "lanterns"') }));
  expect(project.shipped).toEqual(["mines", "quest"]);
});

/** Does a job of the project's game as its server would. */
async function serverOf(scratch, project) {
  let services;
  const features = [(context) => ((services = context.services), {})];
  const { modules, games } = project;
  await new TestHost(scratch, { games: modules, project, features }).start();
  return () =>
    carryOutJob(
      services,
      { game: games[0], match: "A", what: "a job" },
      { job: 7, seed: new Uint8Array(32), seq: 1 },
    );
}

const WHOLE = `version: 1, config: z.object({}), action: z.object({})`;
const wholeRulesWith = (more) =>
  `import { z } from "${import.meta.resolve("zod")}"; ${rulesWith(`${WHOLE}, ${more}`)}`;

test("a project's slow work is done on a thread", async ({ scratch }) => {
  const prepare = 'prepare: (job) => [job, process.getBuiltinModule("worker_threads").isMainThread]';
  const doJob = await serverOf(
    scratch,
    await findProject(projectOf(scratch, { rules: wholeRulesWith(prepare) })),
  );
  expect(await doJob()).toEqual([7, false]);
});

test.for([wholeRulesWith("prepare: () => 77"), "a typo("])(
  "rules that are saved while the server runs do not count yet: %#",
  async (edit, { scratch }) => {
    const project = await findProject(projectOf(scratch, { rules: wholeRulesWith("prepare: () => 30") }));
    const doJob = await serverOf(scratch, project);
    writeFileSync(join(project.root, "src/rules.js"), edit);
    expect(await doJob()).toBe(30);
  },
);

test("a project's server module reads files, and adds commands and inspectors, as a shipped game's does", async ({
  scratch,
}) => {
  const parea = { games: [{ ...SETTING.games[0], server: "src/server.js" }] };
  const root = projectOf(scratch, { parea, rules: wholeRulesWith("") });
  writeFileSync(join(root, "cards.deck"), "ace");
  writeFileSync(
    join(root, "src/server.js"),
    `import { readFileSync } from "node:fs";
    import rules from "./rules.js";
    export default {
      load: () => readFileSync(${JSON.stringify(join(root, "cards.deck"))}, "utf8"),
      rules: (deck) => ({ ...rules, prepare: () => deck }),
      addCommands: (program) => program.command("deal").action(() => console.log("dealt")),
      inspectors: async () => [{
        claims: ({ path }) => path.endsWith(".deck"),
        inspect: async () => ({ kind: "deck", counts: { cards: 1 }, warnings: [], errors: [] }),
      }],
    };`,
  );
  const doJob = await serverOf(scratch, await findProject(root));
  writeFileSync(join(root, "cards.deck"), "edited since");
  expect(await doJob()).toBe("ace");
  const run = (...args) => spawnSync(PAREA[0], [PAREA[1], ...args], { cwd: root, encoding: "utf8" }).stdout;
  expect([run("deal"), run("inspect", "cards.deck")]).toEqual(["dealt\n", "kind: deck\ncards: 1\n"]);
});

test("code outside src/ is refused, since a change there would not reach the page", ({ scratch }) => {
  const root = projectOf(scratch, { rules: `import "../cards.js"; ${rulesWith("")}` });
  writeFileSync(join(root, "cards.js"), "");
  writeFileSync(join(root, "src/play.js"), "export const Play = () => null;");
  const { status, stderr } = spawnSync(PAREA[0], [PAREA[1], "build"], { cwd: root, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringContaining("cards.js. Move that into src/.")]);
});
