// `parea new`: the template, under a name of the user's, with the Parea that made it.
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { Failure, messageOf } from "../../base/failure.ts";
import { packageManifest, TEMPLATE_FOLDER } from "../../base/package-files.ts";
import { printLines } from "../../base/terminal/output.ts";
import { type GameNames, namesAfter } from "./names.ts";
import { npm } from "./npm.ts";
import { packOwnTarball } from "./own-tarball.ts";

/** npm leaves these two out of a tarball, so they are not in the template's folder. */
const DOT_FILES = {
  ".gitignore": "node_modules/\n.parea/\nparea-data/\n",
  ".npmrc": "omit-lockfile-registry-resolved=true\n",
};

export async function newProject(name: string, flags: { install: boolean }): Promise<void> {
  const folder = resolve(name);
  const names = namesAfter(name === "" ? name : folder);
  const undo = claim(folder, name);
  try {
    copyTemplate(folder, names);
    const manifest = manifestOf(names, packOwnTarball(join(folder, "vendor")));
    writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  } catch (error) {
    undo();
    throw error instanceof Failure ? error : new Failure(`${name} cannot be written: ${messageOf(error)}`);
  }

  if (flags.install) {
    console.error("Installing what it needs…");
    if (!npm(folder, "install --include=dev --include=optional --no-audit --no-fund --loglevel=error"))
      throw new Failure(
        `${name} is made, but "npm install" failed; see above. Run that again in its folder.`,
      );
  }
  await printLines([
    `${names.title} is ready. Its rules are in ${join(name, "src", "rules.ts")}.`,
    "",
    `cd ${/^[\w./\\:-]+$/.test(name) ? name : `"${name}"`}`,
    ...(flags.install ? [] : ["npm install"]),
    "npm start",
  ]);
}

/** Takes a folder that is new or empty. Returns the function that puts things back as they were. */
function claim(folder: string, name: string): () => void {
  let made: string | undefined;
  try {
    if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0))
      throw new Failure(`${name} is there already, and is not an empty folder. Choose another name.`);
    made = mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(`${name} cannot be made: ${messageOf(error)}`);
  }
  return () => {
    for (const path of made ? [made] : readdirSync(folder).map((file) => join(folder, file)))
      rmSync(path, { recursive: true, force: true });
  };
}

function copyTemplate(folder: string, { id, title }: GameNames): void {
  cpSync(TEMPLATE_FOLDER, folder, { recursive: true });
  for (const [file, text] of Object.entries(DOT_FILES)) writeFileSync(join(folder, file), text);
  for (const path of [join(folder, "src", "rules.ts"), join(folder, "README.md")]) {
    const text = readFileSync(path, "utf8");
    writeFileSync(
      path,
      text.replace(/my-game|My Game/g, (found) => (found === "my-game" ? id : title)),
    );
  }
  const cover = (game: string): string => join(folder, "content", "Sprites", `${game}-cover.png`);
  renameSync(cover("my-game"), cover(id));
}

function manifestOf({ id }: GameNames, tarball: string): object {
  const { peerDependencies, devDependencies: tools } = packageManifest();
  const dependencies = Object.entries({ ...peerDependencies, parea: `file:vendor/${tarball}` });
  return {
    name: id,
    private: true,
    type: "module",
    scripts: { start: "parea host", dev: "parea dev", test: "node --test && tsc" },
    parea: { games: [{ rules: "src/rules.ts", page: "src/play.tsx" }] },
    dependencies: Object.fromEntries(dependencies.sort(([a], [b]) => (a < b ? -1 : 1))),
    devDependencies: { "@types/node": tools["@types/node"], typescript: tools.typescript },
  };
}
