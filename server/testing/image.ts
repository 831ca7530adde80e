// Follows a Dockerfile with folders for images, since the tests have no container engine.
import { execFile } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { promisify } from "node:util";
import { UNPRIVILEGED } from "./programs.ts";

const run = promisify(execFile);
const linesOf = (folder, name) =>
  readFileSync(join(folder, name), "utf8")
    .replaceAll("\\\n", "")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"));

/** Gives the last stage: its folder, its environment, and its instructions by name. */
export async function buildImage(scratch, folder, env = process.env) {
  const context = scratch.folder();
  const ignored = linesOf(folder, ".dockerignore");
  const admitted = ignored.includes("*")
    ? ignored.filter((line) => line.startsWith("!")).map((line) => line.slice(1))
    : readdirSync(folder).filter((name) => !ignored.includes(name));
  for (const name of admitted) cpSync(join(folder, name), join(context, name), { recursive: true });

  const stages = [];
  for (const line of linesOf(folder, "Dockerfile")) {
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
      stage.env.PATH = inside("/usr/local/bin") + delimiter + env.PATH;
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
      await run("sh", ["-c", inside(rest)], { cwd: stage.cwd, env: { ...env, ...stage.env } });
    } else if (instruction === "ENV") {
      for (const [name, value] of rest.split(" ").map((pair) => inside(pair).split("=")))
        stage.env[name] = value;
    } else {
      stage[instruction] = rest.endsWith("]") ? JSON.parse(rest.slice(rest.indexOf("["))) : rest;
    }
  }
  return stages.at(-1);
}
