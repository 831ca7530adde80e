// What has been deleted lately, with its unsaved edits, so that deleting can be undone.
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { pack, unpack } from "msgpackr";
import { z } from "zod";
import { refusal } from "../../../shared/core/refusal.ts";
import type { Deletion } from "../../../shared/features/studio/protocol.ts";
import { THING_KINDS } from "../../../shared/features/studio/things.ts";
import { replaceFile } from "../../base/durable.ts";

const MOST_KEPT = 20;

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);
const THING = z.object({ kind: z.enum(THING_KINDS), name: z.string() });
const CONTENTS = z.array(
  z.object({ thing: THING, files: z.array(z.tuple([z.string(), bytes])), draft: bytes.nullable() }),
);
/** A thing with its files in the workspace and its draft's file, and then the same of what went with it. */
export type Contents = z.infer<typeof CONTENTS>;

/** Each deletion is a numbered folder, with the `contents` and a small `label` that is written last. */
export class Bin {
  readonly #folder: string;

  constructor(root: string) {
    this.#folder = join(root, ".studio", "deleted");
  }

  /** The latest first. */
  async list(): Promise<Deletion[]> {
    const deletions: Deletion[] = [];
    for (const id of await this.#ids()) {
      const thing = await this.#read(id, "label", THING).catch(() => null);
      if (thing) deletions.push({ id, thing });
    }
    return deletions;
  }

  async put(contents: Contents): Promise<number> {
    const ids = await this.#ids();
    const id = (ids[0] ?? 0) + 1;
    await mkdir(join(this.#folder, String(id)), { recursive: true });
    await replaceFile(join(this.#folder, String(id), "contents"), pack(contents));
    await replaceFile(join(this.#folder, String(id), "label"), pack(contents[0]?.thing));
    for (const old of ids.slice(MOST_KEPT - 1)) await this.drop(old);
    return id;
  }

  get(id: number): Promise<Contents> {
    return this.#read(id, "contents", CONTENTS).catch(() => {
      throw refusal("not-found", "That has been brought back already, or is no longer kept.");
    });
  }

  drop(id: number): Promise<void> {
    return rm(join(this.#folder, String(id)), { recursive: true, force: true });
  }

  async #ids(): Promise<number[]> {
    const names = await readdir(this.#folder).catch(() => []);
    return names
      .map(Number)
      .filter(Number.isInteger)
      .sort((a, b) => b - a);
  }

  async #read<T>(id: number, file: string, shape: z.ZodType<T>): Promise<T> {
    return shape.parse(unpack(await readFile(join(this.#folder, String(id), file))));
  }
}
