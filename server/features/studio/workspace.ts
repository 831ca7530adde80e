import { join } from "node:path";
import pLimit from "p-limit";
import { Refusal, refusal } from "../../../shared/core/refusal.ts";
import { excerpt } from "../../../shared/core/text.ts";
import { foldCase } from "../../../shared/scenes/names.ts";
import { type Files, sameBytes } from "../../../shared/features/studio/codec.ts";
import { isContentPath, pathOf, type Thing } from "../../../shared/features/studio/things.ts";
import { ContentTree, type Found } from "../../base/content-tree.ts";
import { Failure, messageOf } from "../../base/failure.ts";
import { Claim } from "./claim.ts";
import { type Change, commit } from "./commit.ts";

const FIXED_FILES = ["config.txt", "map.png", "still.png", "lines.txt"];

/** The user's content folder, which lies over the shipped one. Everything that the Studio writes goes through here. */
export class Workspace {
  readonly tree: ContentTree;
  readonly root: string;
  readonly claim: Claim;
  readonly #inTurn = pLimit(1);

  /** The tree's first root is the workspace. */
  constructor(tree: ContentTree) {
    this.tree = tree;
    this.root = tree.roots[0] as string;
    this.claim = new Claim(this.root);
  }

  /** As the game would find them now. */
  async read(thing: Thing, roots = this.tree.roots): Promise<Files> {
    const disk = new ContentTree(roots);
    const files: Files = new Map();
    for (const [file, found] of await filesOf(disk, thing)) files.set(file, await bytesOf(disk, found));
    return files;
  }

  /** Without what shows through of a shipped thing. */
  readOwn(thing: Thing): Promise<Files> {
    return this.read(thing, [this.root]);
  }

  /** Makes these the thing's only files in the workspace. */
  async write(thing: Thing, files: Files, lastLook?: () => Promise<void>): Promise<void> {
    await this.change(await this.changesFor(thing, files), lastLook);
  }

  /** What `write` would change. */
  async changesFor(thing: Thing, files: Files): Promise<Change[]> {
    const own = await filesOf(new ContentTree([this.root]), thing);
    const changes: Change[] = [...files].map(([file, bytes]) => {
      const names = own.get(file)?.names ?? pathOf(thing, file);
      if (!names)
        throw refusal("bad-request", `"${excerpt(file)}" is not one of the files of a ${thing.kind}.`);
      return { names, bytes };
    });
    for (const [file, { names }] of own) if (!files.has(file)) changes.push({ names, bytes: null });
    return changes;
  }

  /** All of them or none. A file that has those bytes already is not touched. */
  change(changes: readonly Change[], lastLook?: () => Promise<void>): Promise<void> {
    return this.#inTurn(async () => {
      const disk = new ContentTree([this.root]);
      const spellings = new Map<string, string[]>();
      const needed: Change[] = [];
      try {
        for (const { names, bytes } of changes) {
          const found = await disk.find(names);
          const old = found && !found.isFolder ? await bytesOf(disk, found) : undefined;
          if (!sameBytes(old, bytes ?? undefined))
            needed.push({ names: await placeFor(disk, names, spellings), bytes });
        }
        this.claim.require();
        await commit(this.root, needed, lastLook);
      } catch (error) {
        throw cannotWrite(error);
      } finally {
        if (needed.length > 0) this.tree.changed();
      }
    });
  }

  /** The content that it has, by path. */
  async everything(): Promise<Map<string, Found>> {
    const disk = new ContentTree([this.root]);
    const all = new Map<string, Found>();
    const walk = async (folder: string[]): Promise<void> => {
      for (const name of await disk.list(folder)) {
        const found = await disk.find([...folder, name]);
        const path = found?.names.join("/") ?? "";
        if (found?.isFolder && folder.length < 2) await walk(found.names);
        else if (found && !found.isFolder && isContentPath(path)) all.set(path, found);
      }
    };
    await walk([]);
    return all;
  }

  get drafts(): string {
    return join(this.root, ".studio", "drafts");
  }
}

export function cannotWrite(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
  return refusal("storage-failed", `The host cannot write to its workspace (${cause}).`, 2);
}

export function bytesOf(tree: ContentTree, found: Found): Promise<Uint8Array> {
  return tree.read(found).catch((error: unknown) => {
    throw error instanceof Failure ? refusal("bad-request", error.message) : error;
  });
}

async function filesOf(tree: ContentTree, thing: Thing): Promise<Map<string, Found>> {
  const files = new Map<string, Found>();
  const note = (file: string, found: Found | null): void => {
    if (found && !found.isFolder) files.set(file, found);
  };
  for (const file of FIXED_FILES) {
    const path = pathOf(thing, file);
    if (path) note(file, await tree.find(path));
  }
  // An animated sprite's frames all come from one tree.
  const folder = thing.kind === "sprite" ? await tree.find(["AnimatedSprites", thing.name]) : null;
  if (!folder) return files;
  for (const name of await tree.list(folder.names, [folder.root])) {
    const file = name.toLowerCase().replace(/^0+(?=\d)/, "");
    if (pathOf(thing, file)?.length === 3)
      note(file, await tree.findIn(folder.root, [...folder.names, name]));
  }
  return files;
}

/** The path, spelt as what is there or on its way already. Refuses one that leads through a link to the outside. */
async function placeFor(
  disk: ContentTree,
  wanted: string[],
  spellings: Map<string, string[]>,
): Promise<string[]> {
  let names: string[] = [];
  for (const [i, name] of wanted.entries()) {
    const path = [...names, name];
    const key = foldCase(path.join("/"));
    if (!spellings.has(key)) {
      const found = await disk.find(path);
      const isInTheWay = found
        ? found.isFolder === (i === wanted.length - 1)
        : (await disk.list(names)).some((other) => foldCase(other) === foldCase(name));
      if (isInTheWay)
        throw refusal(
          "bad-request",
          `${excerpt(path.join("/"), 140)} is in the way: it leads out of the workspace, or is not the file or folder that belongs there.`,
        );
      spellings.set(key, found?.names ?? path);
    }
    names = spellings.get(key) as string[];
  }
  return names;
}
