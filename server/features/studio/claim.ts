import { lstatSync, mkdirSync, type Stats } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { refusal } from "../../../shared/core/refusal.ts";

const SQLITE_BUSY = 5;

/** One host's sole use of a workspace's `.studio` folder. The lock is SQLite's, since that ends with the process. */
export class Claim {
  readonly #folder: string;
  #held: { lock: DatabaseSync; inode: number | undefined } | null = null;

  constructor(root: string) {
    this.#folder = join(root, ".studio");
  }

  get isFolderMade(): boolean {
    return this.#stats("") !== undefined;
  }

  /** Call before each use, since the folder can be deleted under a running host. */
  require(): void {
    if (["", "lock", "saving", "drafts"].some((name) => this.#stats(name)?.isSymbolicLink()))
      throw refusal(
        "locked",
        "The Studio is off, since .studio in its workspace is or holds a link. Delete that link.",
      );
    if (this.#held && this.#held.inode === this.#stats("lock")?.ino) return;
    this.release();
    mkdirSync(this.#folder, { recursive: true });
    const lock = new DatabaseSync(join(this.#folder, "lock"));
    try {
      lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    } catch (error) {
      lock.close();
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
      throw refusal("locked", "The Studio is off here, since another host is editing the same workspace.");
    }
    this.#held = { lock, inode: this.#stats("lock")?.ino };
  }

  release(): void {
    this.#held?.lock.close();
    this.#held = null;
  }

  #stats(name: string): Stats | undefined {
    return lstatSync(join(this.#folder, name), { throwIfNoEntry: false });
  }
}
