import { hash, randomUUID } from "node:crypto";
import { join } from "node:path";
import pLimit from "p-limit";
import * as Y from "yjs";
import type { Limits } from "../../../shared/core/limits.ts";
import { Refusal, refusal } from "../../../shared/core/refusal.ts";
import { excerpt } from "../../../shared/core/text.ts";
import { type Codec, type Files, sameFiles } from "../../../shared/features/studio/codec.ts";
import { CODECS } from "../../../shared/features/studio/codecs.ts";
import type { DraftStatus } from "../../../shared/features/studio/protocol.ts";
import { keyOfThing, KIND_WORDS, type Thing } from "../../../shared/features/studio/things.ts";
import { DraftFile } from "./draft-file.ts";
import { valuesIn, WholeDoc } from "./whole-doc.ts";
import { cannotWrite, type Workspace } from "./workspace.ts";

export interface DraftListener {
  update(update: Uint8Array, from: unknown): void;
  status(status: DraftStatus): void;
  nameOf(from: unknown): string | undefined;
}

export function draftFileOf(workspace: Workspace, thing: Thing): DraftFile {
  return new DraftFile(
    join(workspace.drafts, `${thing.kind}-${hash("sha256", keyOfThing(thing)).slice(0, 24)}`),
  );
}

/** The document that a thing's editors share. Each edit is on the disk before it is confirmed; the files change on a save. */
export class Draft {
  readonly thing: Thing;
  lineage: string = randomUUID();
  status: DraftStatus = { isEdited: false, conflict: null };
  listener: DraftListener | null = null;
  readonly #doc = new WholeDoc();
  readonly #takeTurn = pLimit(1);
  readonly #workspace: Workspace;
  readonly #codec: Codec;
  readonly #file: DraftFile;
  #base: Files = new Map();
  /** What editors have sent since it was opened, saved or reverted. */
  #unsaved = { bytes: 0, values: 0 };
  readonly #authors = new Set<string>();
  #isClosed = false;

  private constructor(workspace: Workspace, thing: Thing) {
    this.thing = thing;
    this.#workspace = workspace;
    this.#codec = CODECS[thing.kind];
    this.#file = draftFileOf(workspace, thing);
  }

  static async open(workspace: Workspace, thing: Thing): Promise<Draft> {
    try {
      workspace.claim.require();
    } catch (error) {
      throw cannotWrite(error);
    }
    const draft = new Draft(workspace, thing);
    await draft.#load();
    return draft;
  }

  /** Of a thing that is not open. A draft that cannot be opened has no edits to offer. */
  static async authorsOf(workspace: Workspace, thing: Thing): Promise<string[] | null> {
    try {
      return (await draftFileOf(workspace, thing).bytes()) && (await Draft.open(workspace, thing)).authors;
    } catch {
      return null;
    }
  }

  get vector(): Uint8Array {
    return Y.encodeStateVector(this.#doc.current);
  }

  /** Who has made the edits that the files lack. `null` if there are none. */
  get authors(): string[] | null {
    return this.status.isEdited ? [...this.#authors] : null;
  }

  /** What somebody with this state vector lacks. */
  since(vector: Uint8Array): Promise<Uint8Array> {
    return this.#inTurn(() => this.#doc.since(vector));
  }

  apply(update: Uint8Array, from: unknown, { draftBytes, draftValues }: Limits): Promise<void> {
    const author = this.listener?.nameOf(from);
    return this.#inTurn(async () => {
      const bytes = this.#unsaved.bytes + update.length;
      const values = this.#unsaved.values + valuesIn(update);
      if (bytes > draftBytes || values > draftValues) {
        throw refusal(
          "too-large",
          `A draft takes at most ${draftBytes} bytes and ${draftValues} values between two saves.`,
        );
      }
      const news = this.#doc.merge(update);
      const isNewAuthor = news !== null && author !== undefined && !this.#authors.has(author);
      if (isNewAuthor) this.#authors.add(author);
      if (news) {
        this.#unsaved = { bytes, values };
        this.#setStatus({ isEdited: true });
      }
      try {
        await (isNewAuthor || this.#file.needsRewriting ? this.#rewrite() : this.#file.append(update));
      } catch (error) {
        throw cannotWrite(error);
      } finally {
        if (news) this.listener?.update(news, from);
      }
    });
  }

  /** Refuses if the files have changed under it, unless told to overwrite them. */
  save(overwrites: boolean, mostBytes: number): Promise<void> {
    return this.#inTurn(async () => {
      await this.#follow();
      const files = this.#codec.write(this.#doc.current, this.#base);
      for (const [name, { length }] of files) {
        if (length > mostBytes)
          throw refusal("too-large", `${name} would be over the limit of ${mostBytes} bytes for a file.`);
      }
      await this.#workspace.write(this.thing, files, async () => {
        if (overwrites || sameFiles(await this.#workspace.read(this.thing), this.#base)) return;
        throw refusal("changed-on-disk", this.status.conflict ?? "Its files have just changed on the disk.");
      });
      // A shipped file may show through where one of ours has gone.
      this.#base = new Map([...(await this.#workspace.read(this.thing)), ...files]);
      this.#setStatus({ isEdited: false, conflict: null });
      await this.#rewrite();
    });
  }

  /** Its files as they would be saved now. */
  files(): Promise<Files> {
    return this.#inTurn(async () => {
      await this.#follow();
      return this.#codec.write(this.#doc.current, this.#base);
    });
  }

  /** Sees whether the edits have come to nothing. It is done when asked, since writing a picture is slow. */
  compare(): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.status.isEdited || this.#differsFrom(this.#base)) return;
      this.#setStatus({ isEdited: false });
      await this.#rewrite();
      await this.#follow();
    });
  }

  /** Drops the edits, and takes what is on the disk. */
  revert(): Promise<void> {
    return this.#inTurn(async () => this.#take(await this.#read()));
  }

  /** Some file in the tree has changed. */
  look(): Promise<void> {
    return this.#takeTurn(() => (this.#isClosed ? undefined : this.#follow()));
  }

  /** Waits for the work in hand. */
  close(): Promise<void> {
    return this.#takeTurn(() => void (this.#isClosed = true));
  }

  #inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    return this.#takeTurn(() => {
      if (this.#isClosed) throw refusal("unavailable", "It was closing. Try again.", 1);
      return work();
    });
  }

  async #load(): Promise<void> {
    const kept = await this.#file.read();
    if (!kept) return this.#take(await this.#read());
    const { lineage, base, state, isEdited, authors } = kept.head;
    for (const author of authors) this.#authors.add(author);
    this.lineage = lineage;
    this.#base = new Map(base);
    this.#doc.restore([state]);
    const news = this.#doc.restore(kept.updates);
    this.#setStatus({ isEdited: isEdited || news !== null });
    if (!this.status.isEdited) await this.#read();
    await this.#follow();
  }

  async #read(): Promise<Files> {
    const files = await this.#workspace.read(this.thing);
    if (files.size > 0) return files;
    throw refusal(
      "not-found",
      `There is no ${KIND_WORDS[this.thing.kind]} "${excerpt(this.thing.name, 100)}".`,
    );
  }

  async #follow(): Promise<void> {
    try {
      const disk = await this.#read();
      if (sameFiles(disk, this.#base)) return this.#setStatus({ conflict: null });
      // The disk can have the edits already, if the process died just after a save.
      if (this.status.isEdited && this.#differsFrom(this.#base) && this.#differsFrom(disk))
        return this.#setStatus({
          conflict: "Its files have changed on the disk, and there are edits here too.",
        });
      await this.#take(disk);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "storage-failed") throw error;
      const isGone = error.code === "not-found";
      this.#setStatus({
        conflict: isGone
          ? "Its files have gone from the disk."
          : `Its files have changed on the disk, and cannot be read. ${error.message}`,
      });
    }
  }

  #differsFrom(files: Files): boolean {
    return !sameFiles(this.#codec.write(this.#doc.current, files), files);
  }

  async #take(files: Files): Promise<void> {
    const news = this.#doc.change((doc) => doc.transact(() => this.#codec.read(doc, files)));
    this.#base = files;
    this.#setStatus({ isEdited: false, conflict: null });
    await this.#rewrite().finally(() => news && this.listener?.update(news, null));
  }

  #rewrite(): Promise<void> {
    const { lineage, status } = this;
    const state = this.#doc.fold();
    return this.#file
      .rewrite({
        lineage,
        isEdited: status.isEdited,
        authors: [...this.#authors],
        base: [...this.#base],
        state,
      })
      .catch((error: unknown) => Promise.reject(cannotWrite(error)));
  }

  #setStatus(changes: Partial<DraftStatus>): void {
    const status = { ...this.status, ...changes };
    if (!status.isEdited) {
      this.#unsaved = { bytes: 0, values: 0 };
      this.#authors.clear();
    }
    if (status.isEdited === this.status.isEdited && status.conflict === this.status.conflict) return;
    this.status = status;
    this.listener?.status(status);
  }
}
