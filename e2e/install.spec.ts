// The three ways to get Parea, each from what is committed. Slow, and in need of the npm registry.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { HostProcess, ROOT } from "../server/testing/host-process.ts";
import { open, startWithBoard } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

/** A user's shell: the machine's own Node and npm, and nothing that `npm run` has added. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith("npm_") && name !== "NODE_OPTIONS"),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
};

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

async function playsOn(scratch, player, cwd, command) {
  const host = await new HostProcess(scratch, { cwd, env, command }).start();
  await expect.poll(() => host.stdout).toContain("█");
  const ada = await player("Ada");
  await ada.makeRoom(host.url);
  await startWithBoard(ada, ["*..", "...", "..."]);
  await open(ada, 2, 2);
  await expect(ada.page.getByText("Board cleared!")).toBeVisible();
  await ada.page.close();
  await host.stop("SIGINT");
  expect(host.stdout).toContain("Stopped. Every move is saved.");
}

function installed(scratch, what) {
  const folder = join(scratch.folder(), "my games");
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, "npm", "install", what);
  return folder;
}

test("`npm start` alone serves a fresh clone, and `npx parea host` serves its tarball", async ({
  scratch,
  player,
}) => {
  const clone = join(scratch.folder(), "Παρέα clone");
  run(ROOT, "git", "clone", "--quiet", ROOT, clone);
  await playsOn(scratch, player, clone, ["npm", "start", "--"]);
  expect(run(clone, "git", "status", "--porcelain")).toBe("");

  const tarball = run(clone, "npm", "pack", "--silent").trim().split("\n").at(-1);
  await playsOn(scratch, player, installed(scratch, join(clone, tarball)), ["npx", "parea", "host"]);
});

test("`npx parea host` serves an install from a git URL", async ({ scratch, player }) => {
  await playsOn(scratch, player, installed(scratch, `git+${pathToFileURL(ROOT).href}`), [
    "npx",
    "parea",
    "host",
  ]);
});
