import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../../testing/fixtures.ts";
import { projectPage } from "./page.ts";
import { findProject } from "./project.ts";

test("a game's lobby module comes with the first download, and its drawing does not", async ({ scratch }) => {
  const root = scratch.folder();
  const games = [{ rules: "src/rules.js", page: "src/play.js", lobby: "src/lobby.js" }];
  const files = {
    "package.json": JSON.stringify({ type: "module", parea: { games } }),
    "src/rules.js": 'export default { id: "own", decide() {}, job() {} };',
    "src/play.js": 'export const Play = () => "The whole drawing";',
    "src/lobby.js": 'export default { presets: [{ label: "A quick sprint", config: () => ({}) }] };',
  };
  mkdirSync(join(root, "src"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);

  const page = await projectPage(await findProject(root));
  const read = (name) => readFileSync(join(page, name), "utf8");
  const scripts = readdirSync(join(page, "assets")).filter((name) => name.endsWith(".js"));
  const isLoadedAtOnce = (words) =>
    scripts
      .filter((name) => read(`assets/${name}`).includes(words))
      .map((name) => read("index.html").includes(name));
  expect(isLoadedAtOnce("A quick sprint")).toEqual([true]);
  expect(isLoadedAtOnce("The whole drawing")).toEqual([false]);
});
