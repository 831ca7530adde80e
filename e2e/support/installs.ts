// Parea as users get it, from what is committed. Each install is made once, for all the tests that need it.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once as nextEvent } from "node:events";
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, delimiter, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { HostProcess, ROOT } from "../../server/testing/host-process.ts";
import { Scratch } from "../../server/testing/scratch.ts";
import { blocksOf } from "./guide.ts";
import { expect, test as base } from "./test.ts";

/** A user's shell: the machine's own Node and npm, and nothing that `npm run` has added. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith("npm_") && name !== "NODE_OPTIONS"),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
};

export const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

/** Runs lines as a shell would, up to the first that fails. */
export function shell(cwd, lines) {
  const { status, stdout, stderr } = spawnSync("sh", ["-ec", lines], { cwd, env, encoding: "utf8" });
  return { status, output: stdout + stderr };
}

/**
 * Runs a page's commands in one shell, as a reader would, with `swaps` in place of its ports and passwords.
 * Gives what they print. Nothing that they start may be left running.
 */
export async function runSession(scratch, cwd, blocks, swaps, more = {}) {
  let script = blocks.map(({ language, code }) => (language === "sh" ? code : "")).join("");
  for (const [written, real] of Object.entries(swaps)) script = script.replaceAll(written, real);
  const bash = spawn("bash", ["-eo", "pipefail", "-c", script], {
    cwd,
    env: { ...env, ...more },
    detached: true,
  });
  let output = "";
  for (const stream of [bash.stdout, bash.stderr]) stream.on("data", (text) => (output += text));
  const closed = nextEvent(bash, "close");
  scratch.defer(() => bash.stdout.readable && process.kill(-Number(bash.pid), "SIGKILL"));
  const [status] = await nextEvent(bash, "exit");
  expect(status, output).toBe(0);
  await closed;
  // Playwright sets FORCE_COLOR, which the session's programs obey.
  return stripVTControlCharacters(output);
}

export function edit(folder, file, before, after) {
  const text = readFileSync(join(folder, file), "utf8");
  expect(text).toContain(before);
  writeFileSync(join(folder, file), text.replace(before, after));
}

export function passes(folder, line) {
  const { status, output } = shell(folder, line);
  expect(status, output).toBe(0);
  return output;
}

export function textsUnder(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(?:js|css|html)$/.test(name));
  return files.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
}

export function serving(scratch, cwd, line) {
  const command = [...line.split(" "), ...(line.startsWith("npm ") ? ["--"] : [])];
  return new HostProcess(scratch, { cwd, env, command }).start();
}

export function installed(scratch, what) {
  const folder = join(scratch.folder(), "my games");
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, "npm", "install", "--no-audit", what);
  return folder;
}

const once = (make) => [make, { scope: "worker", timeout: 900_000 }];

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  lasting: once(async ({}, use) => {
    const scratch = new Scratch();
    await use(scratch);
    await scratch.clear();
  }),

  clone: once(async ({ lasting }, use) => {
    const clone = join(lasting.folder(), "Παρέα clone");
    run(ROOT, "git", "clone", "--quiet", ROOT, clone);
    await use(clone);
  }),

  /** A folder that was empty, with Parea from a tarball that has been deleted since. */
  fromTarball: once(async ({ lasting, clone }, use) => {
    run(clone, "node", "tools/scripts/ready.js");
    const tarball = join(clone, run(clone, "npm", "pack", "--silent").trim().split("\n").at(-1));
    const folder = installed(lasting, tarball);
    rmSync(tarball);
    await use(folder);
  }),

  /** What the guide's first commands make and print. */
  made: once(async ({ fromTarball }, use) => {
    const [first] = blocksOf("docs/your-own-game.md");
    await use({ folder: join(fromTarball, "../dragon-dice"), ...shell(fromTarball, first.code) });
  }),

  /** A copy of that project to edit, away from the Parea that made it. */
  async project({ made, scratch }, use) {
    const folder = join(scratch.folder(), "Ζάρια game");
    cpSync(made.folder, folder, { recursive: true, filter: (path) => basename(path) !== "node_modules" });
    symlinkSync(join(made.folder, "node_modules"), join(folder, "node_modules"));
    await use(folder);
  },

  /** Runs `parea new NAME` with more flags, and gives the folder. It borrows that project's packages. */
  async newProject({ fromTarball, made, scratch }, use) {
    await use((name, ...flags) => {
      const folder = join(scratch.folder(), name);
      run(fromTarball, "npx", "parea", "new", folder, ...flags, "--no-install");
      symlinkSync(join(made.folder, "node_modules"), join(folder, "node_modules"));
      return folder;
    });
  },

  /** What `parea new old-dice` wrote in release 59f448d, moved to today's Parea as the guide says. */
  async releasedProject({ made, scratch }, use) {
    const folder = join(scratch.folder(), "old-dice");
    cpSync(join(ROOT, "e2e/fixtures/released-project"), folder, { recursive: true });
    // Under its own name, this repository's test runners would collect it.
    renameSync(join(folder, "src/rules.test.ts.txt"), join(folder, "src/rules.test.ts"));

    // With these to start from, npm fetches nothing, and removes what the old package.json does not ask for.
    run(made.folder, "cp", "-al", "node_modules", folder);
    run(made.folder, "cp", "-r", "vendor", "package-lock.json", folder);
    const [tarball] = readdirSync(join(folder, "vendor"));
    run(folder, "npm", "install", "--no-audit", `./vendor/${tarball}`);
    await use(folder);
  },
});
