import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { MOST_FILE_BYTES, MOST_FILE_MB } from "../../shared/core/limits.ts";
import { foldCase } from "../../shared/scenes/names.ts";
import { Failure, messageOf } from "./failure.ts";

export interface Found {
  /** The tree that has it. */
  root: string;
  /** Its names from there, spelt as on the disk. */
  names: string[];
  path: string;
  isFolder: boolean;
}

/** Content trees laid over each other; the first that has a file wins. It remembers what it has seen until `changed`. */
export class ContentTree {
  readonly roots: readonly string[];
  #remembered = new Map<string, Promise<unknown>>();
  readonly #listeners = new Set<() => void>();

  constructor(roots: readonly string[]) {
    this.roots = roots;
  }

  /** Follows the names through the folders' own listings, in any letter case, so nothing outside a tree can be named. */
  async find(names: readonly string[]): Promise<Found | null> {
    for (const root of this.roots) {
      const found = await this.findIn(root, names);
      if (found) return found;
    }
    return null;
  }

  async findIn(root: string, wanted: readonly string[]): Promise<Found | null> {
    const names: string[] = [];
    for (const name of wanted) {
      const listed = await this.#listing(join(root, ...names));
      const match = listed.get(name) ?? listed.get(foldCase(name));
      if (match === undefined) return null;
      names.push(match);
    }
    const path = join(root, ...names);
    return this.remember(`found:${path}`, async () => {
      try {
        // A link can lead out of the tree as well as a name can.
        if (!`${await realpath(path)}${sep}`.startsWith(`${await realpath(root)}${sep}`)) return null;
        const stats = await stat(path);
        return stats.isFile() || stats.isDirectory()
          ? { root, names, path, isFolder: stats.isDirectory() }
          : null;
      } catch {
        return null;
      }
    });
  }

  /** What a folder holds in all the trees, each name once. */
  async list(folder: readonly string[], roots = this.roots): Promise<string[]> {
    const names = new Map<string, string>();
    for (const root of roots.toReversed()) {
      const found = await this.findIn(root, folder);
      for (const name of found ? (await this.#listing(found.path)).values() : [])
        names.set(foldCase(name), name);
    }
    return [...names.values()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  }

  /** Throws a `Failure` that names the file by its place in the tree. */
  async read({ path, names }: Found): Promise<Buffer> {
    try {
      if ((await stat(path)).size <= MOST_FILE_BYTES) return await readFile(path);
    } catch (error) {
      throw new Failure(
        `${names.join("/")} cannot be read (${(error as NodeJS.ErrnoException).code ?? messageOf(error)}).`,
      );
    }
    throw new Failure(`${names.join("/")} is over the limit of ${MOST_FILE_MB} MB.`);
  }

  /** Does work once until something changes. Keys must come from what is on the disk, or they would pile up. */
  remember<T>(key: string, work: () => Promise<T>): Promise<T> {
    const known = (this.#remembered.get(key) as Promise<T> | undefined) ?? work();
    this.#remembered.set(key, known);
    return known;
  }

  /** Some file has been written, made or removed. */
  changed(): void {
    this.#remembered = new Map();
    for (const listener of this.#listeners) listener();
  }

  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Each name, and its folded form, to the name. */
  #listing(folder: string): Promise<Map<string, string>> {
    return this.remember(`listing:${folder}`, async () => {
      const names = (await readdir(folder).catch((): string[] => [])).filter((name) => !name.startsWith("."));
      return new Map([
        ...names.map((name) => [foldCase(name), name] as const),
        ...names.map((name) => [name, name] as const),
      ]);
    });
  }
}
