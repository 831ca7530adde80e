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

/** npm leaves such files out of a tarball, so they are not in the templates' folders. */
const DOT_FILES = {
  ".gitignore": "node_modules/\n.parea/\ndist/\nparea-data/\n.env\n",
  ".dockerignore": "node_modules\n.parea\ndist\nparea-data\n.env\n.git\n",
  ".npmrc": "omit-lockfile-registry-resolved=true\n",
};

/** Those in which a template calls itself my-game or My Game. */
const NAMED_FILES = ["src/rules.ts", "README.md", "manifest.json", "index.html"];

export interface NewFlags {
  template: string;
  install: boolean;
}

export async function newProject(name: string, flags: NewFlags): Promise<void> {
  const folder = resolve(name);
  const names = namesAfter(name === "" ? name : folder);
  const undo = claim(folder, name);
  try {
    copyTemplate(flags.template, folder, names);
    writePackageJson(folder, names, packOwnTarball(join(folder, "vendor")));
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

function copyTemplate(template: string, folder: string, { id, title }: GameNames): void {
  cpSync(join(TEMPLATE_FOLDER, template), folder, { recursive: true });
  for (const [file, text] of Object.entries(DOT_FILES)) writeFileSync(join(folder, file), text);
  for (const path of NAMED_FILES.map((file) => join(folder, file)).filter((each) => existsSync(each))) {
    const text = readFileSync(path, "utf8");
    writeFileSync(
      path,
      text.replace(/my-game|My Game/g, (found) => (found === "my-game" ? id : title)),
    );
  }
  const cover = (game: string): string => join(folder, "content", "Sprites", `${game}-cover.png`);
  if (existsSync(cover("my-game"))) renameSync(cover("my-game"), cover(id));
}

/** A template's manifest.json names its packages. Their versions are those that Parea is tested with. */
function writePackageJson(folder: string, { id }: GameNames, tarball: string): void {
  const path = join(folder, "manifest.json");
  const wish = JSON.parse(readFileSync(path, "utf8")) as Record<"dependencies" | "devDependencies", string[]>;
  const { dependencies, devDependencies, peerDependencies } = packageManifest();
  const versions: Record<string, string> = {
    ...dependencies,
    ...devDependencies,
    parea: `file:vendor/${tarball}`,
  };
  const listed = (names: string[]): object =>
    Object.fromEntries(names.sort().map((name) => [name, versions[name]]));
  const manifest = {
    name: id,
    private: true,
    type: "module",
    ...wish,
    dependencies: listed([...wish.dependencies, "parea"]),
    // A server that has its page built needs none of these.
    devDependencies: listed([
      ...wish.devDependencies,
      ...Object.keys(peerDependencies),
      "@types/node",
      "typescript",
    ]),
  };
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  rmSync(path);
}
