import pLimit from "p-limit";
import * as Y from "yjs";
import { type Refusal, refusal } from "../../../shared/core/refusal.ts";
import { excerpt } from "../../../shared/core/text.ts";
import type { Files } from "../../../shared/features/studio/codec.ts";
import { CODECS } from "../../../shared/features/studio/codecs.ts";
import type { Admission, ListedThing } from "../../../shared/features/studio/protocol.ts";
import {
  faultInNewName,
  keyOfThing,
  KIND_WORDS,
  type Thing,
} from "../../../shared/features/studio/things.ts";
import type { Services } from "../../rooms/services.ts";
import { defineRoomType, type OpenRoom, type Reservation } from "../../transport/matchmaker.ts";
import { Bin, type Contents } from "./bin.ts";
import type { Change } from "./commit.ts";
import { Draft, draftFileOf } from "./draft.ts";
import { listTree } from "./listing.ts";
import { type Editor, StudioRoom, type StudioRoomOptions } from "./studio-room.ts";
import { cannotWrite, type Workspace } from "./workspace.ts";

const ROOM_TYPE = "studio";
const MOST_OPEN = 500;

interface Open extends OpenRoom<StudioRoom, Editor> {
  draft: Draft;
}

/** Keeps a draft and a room for each thing that somebody has open. */
export class Studio {
  readonly bin: Bin;
  readonly #services: Services;
  readonly #workspace: Workspace;
  readonly #openStudioRoom = defineRoomType<StudioRoom, StudioRoomOptions, Editor>(ROOM_TYPE, StudioRoom);
  readonly #open = new Map<string, Open>();
  /** Who has unsaved edits in each thing that is not open, once that has been looked up. */
  readonly #authors = new Map<string, string[] | null>();
  /** Opening, closing, making and deleting, so that a thing never has two drafts. */
  readonly #inTurn = pLimit(1);
  #closing: Refusal | null = null;

  constructor(services: Services, workspace: Workspace) {
    this.#services = services;
    this.#workspace = workspace;
    this.bin = new Bin(workspace.root);
    workspace.tree.onChange(() => {
      for (const { draft, room } of this.#open.values())
        if (!room.isEmpty)
          draft
            .look()
            .catch((error: unknown) => services.log.warn({ err: error }, "could not follow a changed file"));
    });
  }

  async things(): Promise<ListedThing[]> {
    const { things } = await listTree(this.#workspace.tree);
    return this.#inTurn(async () => {
      const listed: ListedThing[] = [];
      for (const thing of things) {
        const editors = this.#open.get(keyOfThing(thing))?.room.peers.map(({ name }) => name) ?? [];
        listed.push({ ...thing, editors, unsaved: await this.#authorsOf(thing) });
      }
      return listed;
    });
  }

  /** What saving every draft would change. */
  async unsavedChanges(): Promise<Change[]> {
    const changes: Change[] = [];
    for (const thing of (await this.things()).filter(({ unsaved }) => unsaved))
      changes.push(...(await this.#workspace.changesFor(thing, await (await this.draftOf(thing)).files())));
    return changes;
  }

  async draftOf(thing: Thing): Promise<Draft> {
    return (await this.#opened(thing)).draft;
  }

  async admit(thing: Thing, name: string): Promise<Admission<Reservation>> {
    const open = await this.#opened(thing);
    open.room.requireSpace();
    const reservation = await open.reserve({ name });
    return { reservation, lineage: open.draft.lineage, vector: [...open.draft.vector] };
  }

  create(thing: Thing, files: Files): Promise<void> {
    return this.#inTurn(async () => {
      const word = KIND_WORDS[thing.kind];
      const fault = faultInNewName(thing.name);
      if (fault) throw refusal("bad-request", `The name ${fault}.`);
      if (files.size === 0) throw refusal("bad-request", `A ${word} needs at least one file.`);
      CODECS[thing.kind].read(new Y.Doc(), files);
      await this.#workspace.write(thing, files, async () => {
        if ((await this.#workspace.read(thing)).size > 0)
          throw refusal("name-taken", `There is already a ${word} "${excerpt(thing.name, 100)}".`);
      });
    });
  }

  /** Into the bin, with their drafts, as one deletion. A shipped thing goes back to how it was shipped. */
  remove(things: Thing[]): Promise<void> {
    return this.#inTurn(async () => {
      const workspace = this.#workspace;
      const contents: Contents = [];
      for (const thing of things) {
        const draft = (await this.#authorsOf(thing)) && (await draftFileOf(workspace, thing).bytes());
        contents.push({ thing, files: [...(await workspace.readOwn(thing))], draft });
      }
      if (contents.some(({ files, draft }) => files.length > 0 || draft))
        await this.#writing(() => this.bin.put(contents));
      await this.#writeAll(things.map((thing) => ({ thing, files: [] })));
      for (const { thing, draft } of contents) {
        const isShipped = (await workspace.read(thing)).size > 0;
        const open = this.#open.get(keyOfThing(thing));
        const why = refusal("not-found", `This ${KIND_WORDS[thing.kind]} has been deleted.`);
        await (open && isShipped && !draft ? open.draft.revert() : this.#replaceDraft(thing, null, why));
      }
    });
  }

  /** Undoes a deletion, unless there is newer work under one of its names. */
  restore(id: number): Promise<void> {
    return this.#inTurn(async () => {
      const contents = await this.bin.get(id);
      for (const { thing } of contents) {
        if ((await this.#workspace.readOwn(thing)).size === 0 && !(await this.#authorsOf(thing))) continue;
        const other = `${KIND_WORDS[thing.kind]} "${excerpt(thing.name, 100)}"`;
        throw refusal(
          "name-taken",
          `There is newer work in the ${other}. Save it as a copy, and delete it first.`,
        );
      }
      await this.#writeAll(contents);
      for (const { thing, draft } of contents)
        await this.#replaceDraft(thing, draft, refusal("unavailable", "It has been brought back.", 1));
      await this.bin.drop(id);
    });
  }

  close(): Promise<void> {
    const why = (this.#closing = refusal("unavailable", "The host is stopping.", 2));
    return this.#inTurn(async () => {
      await Promise.all([...this.#open.keys()].map((key) => this.#shut(key, why)));
    });
  }

  async #authorsOf(thing: Thing): Promise<string[] | null> {
    const key = keyOfThing(thing);
    const open = this.#open.get(key);
    if (open) return open.draft.authors;
    if (!this.#authors.has(key)) this.#authors.set(key, await Draft.authorsOf(this.#workspace, thing));
    return this.#authors.get(key) ?? null;
  }

  async #writing(work: () => Promise<unknown>): Promise<void> {
    try {
      this.#workspace.claim.require();
      await work();
    } catch (error) {
      throw cannotWrite(error);
    }
  }

  async #writeAll(things: Omit<Contents[number], "draft">[]): Promise<void> {
    const changes = things.map(({ thing, files }) => this.#workspace.changesFor(thing, new Map(files)));
    await this.#workspace.change((await Promise.all(changes)).flat());
  }

  /** Its editors are told `why` they are sent off. */
  async #replaceDraft(thing: Thing, bytes: Uint8Array | null, why: Refusal): Promise<void> {
    const file = draftFileOf(this.#workspace, thing);
    await this.#shut(keyOfThing(thing), why);
    await this.#writing(() => (bytes ? file.replace(bytes) : file.remove()));
  }

  #opened(thing: Thing): Promise<Open> {
    return this.#inTurn(async () => {
      if (this.#closing) throw this.#closing;
      const key = keyOfThing(thing);
      const open = this.#open.get(key) ?? (await this.#openRoom(key, thing));
      open.room.linger();
      return open;
    });
  }

  async #openRoom(key: string, thing: Thing): Promise<Open> {
    if (this.#open.size >= MOST_OPEN)
      throw refusal("unavailable", `At most ${MOST_OPEN} things can be open at once.`, 30);
    const draft = await Draft.open(this.#workspace, thing);
    const open = { ...(await this.#openStudioRoom({ services: this.#services, draft })), draft };
    const shutIfEmpty = async (): Promise<void> => {
      if (open.room.isEmpty && this.#open.get(key) === open)
        await this.#shut(key, refusal("unavailable", "It was closing. Try again.", 1));
    };
    open.room.onIdle = () => void this.#inTurn(shutIfEmpty);
    this.#open.set(key, open);
    return open;
  }

  async #shut(key: string, why: Refusal): Promise<void> {
    const open = this.#open.get(key);
    this.#open.delete(key);
    this.#authors.delete(key);
    await open?.draft.close();
    open?.room.close(why);
  }
}
