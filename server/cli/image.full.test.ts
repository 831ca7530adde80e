// Follows the Dockerfile with folders for images, since the tests have no container engine.
import { execFile } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { ADMIN_TOKEN } from "../testing/cluster.ts";
import { test } from "../testing/fixtures.ts";
import { HostProcess, ROOT } from "../testing/host-process.ts";
import { call } from "../testing/http.ts";
import { Movers } from "../testing/movers.ts";
import { freePort, UNPRIVILEGED } from "../testing/programs.ts";

const run = promisify(execFile);
const linesOf = (name) =>
  readFileSync(join(ROOT, name), "utf8")
    .replaceAll("\\\n", "")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"));

async function build(scratch) {
  const context = scratch.folder();
  const admitted = linesOf(".dockerignore").filter((line) => line.startsWith("!"));
  for (const line of admitted)
    cpSync(join(ROOT, line.slice(1)), join(context, line.slice(1)), { recursive: true });

  const stages = [];
  for (const line of linesOf("Dockerfile")) {
    const [, instruction, rest] = /^(\w+) (.*)$/.exec(line);
    if (instruction === "FROM") stages.push({ root: scratch.folder(), env: {} });
    const stage = stages.at(-1);
    const inside = (text, { root } = stage) =>
      text
        .replaceAll(/(?<=^|[ =])\/(?:app|data|usr\/local\/bin)/g, (path) => root + path)
        .replaceAll(/(?<=-[og] )node/g, (_, at) =>
          String(
            text[at - 2] === "o"
              ? (UNPRIVILEGED.uid ?? process.getuid())
              : (UNPRIVILEGED.gid ?? process.getgid()),
          ),
        );
    if (instruction === "FROM") {
      chmodSync(stage.root, 0o755);
      mkdirSync(inside("/usr/local/bin"), { recursive: true });
      cpSync(process.execPath, inside("/usr/local/bin/node"));
      stage.env.PATH = inside("/usr/local/bin") + delimiter + process.env.PATH;
    } else if (instruction === "WORKDIR") {
      mkdirSync((stage.cwd = inside(rest)));
    } else if (instruction === "COPY") {
      const sources = rest.split(" ").filter((word) => !word.startsWith("--"));
      const target = join(stage.cwd, sources.pop());
      for (const name of sources) {
        const source = rest.startsWith("--from") ? inside(name, stages[0]) : join(context, name);
        const to = statSync(source).isDirectory() ? target : join(target, basename(source));
        cpSync(source, to, { recursive: true, verbatimSymlinks: true });
      }
    } else if (instruction === "RUN") {
      await run("sh", ["-c", inside(rest)], { cwd: stage.cwd, env: { ...process.env, ...stage.env } });
    } else if (instruction === "ENV") {
      for (const [name, value] of rest.split(" ").map((pair) => inside(pair).split("=")))
        stage.env[name] = value;
    } else {
      stage[instruction] = rest.endsWith("]") ? JSON.parse(rest.slice(rest.indexOf("["))) : rest;
    }
  }
  return stages.at(-1);
}

test(
  "the Dockerfile's steps give a server that plays without root, and passes its health check",
  { timeout: 900_000 },
  async ({ scratch }) => {
    const image = await build(scratch);
    expect(image.USER).toBe("node");
    const port = await freePort();
    const env = { ...image.env, PAREA_PORT: String(port), PAREA_ADMIN_TOKEN: ADMIN_TOKEN };
    const as = { cwd: image.cwd, env, ...UNPRIVILEGED };
    const checkHealth = () => run(image.HEALTHCHECK[0], image.HEALTHCHECK.slice(1), as);
    await expect(checkHealth()).rejects.toMatchObject({ code: 1 });

    const host = new HostProcess(scratch, {
      command: [...image.ENTRYPOINT, ...image.CMD],
      data: env.PAREA_DATA,
      ...as,
    });
    host.port = port;
    await host.start();
    await checkHealth();
    await (await Movers.start(scratch, host.url)).finishAndCheck();
    expect((await call(host.url, "GET", "")).text).toContain("<base href=");
    expect((await call(host.url, "GET", "admin/monitor/api", { token: ADMIN_TOKEN })).status).toBe(200);
    await run("parea", ["backup", join(env.PAREA_DATA, "backup.sqlite")], as);
    expect(await host.stop("SIGTERM")).toBe(0);
  },
);
