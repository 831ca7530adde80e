import pLimit from "p-limit";
import * as Y from "yjs";
import { type Refusal, refusal } from "../../../shared/core/refusal.ts";
import { excerpt } from "../../../shared/core/text.ts";
import type { Files } from "../../../shared/features/studio/codec.ts";
import { CODECS } from "../../../shared/features/studio/codecs.ts";
import type { Admission } from "../../../shared/features/studio/protocol.ts";
import {
  faultInNewName,
  keyOfThing,
  KIND_WORDS,
  type Thing,
} from "../../../shared/features/studio/things.ts";
import type { Services } from "../../rooms/services.ts";
import { defineRoomType, type OpenRoom, type Reservation } from "../../transport/matchmaker.ts";
import { Draft, draftFileOf } from "./draft.ts";
import { type Editor, StudioRoom, type StudioRoomOptions } from "./studio-room.ts";
import type { Workspace } from "./workspace.ts";

const ROOM_TYPE = "studio";
const MOST_OPEN = 500;

interface Open extends OpenRoom<StudioRoom, Editor> {
  draft: Draft;
}

/** Keeps a draft and a room for each thing that somebody has open. */
export class Studio {
  readonly #services: Services;
  readonly #workspace: Workspace;
  readonly #openStudioRoom = defineRoomType<StudioRoom, StudioRoomOptions, Editor>(ROOM_TYPE, StudioRoom);
  readonly #open = new Map<string, Open>();
  /** Opening, closing, making and deleting, so that a thing never has two drafts. */
  readonly #inTurn = pLimit(1);
  #closing: Refusal | null = null;

  constructor(services: Services, workspace: Workspace) {
    this.#services = services;
    this.#workspace = workspace;
    workspace.tree.onChange(() => {
      for (const { draft, room } of this.#open.values())
        if (!room.isEmpty)
          draft
            .look()
            .catch((error: unknown) => services.log.warn({ err: error }, "could not follow a changed file"));
    });
  }

  editorsOf(thing: Thing): string[] {
    return this.#open.get(keyOfThing(thing))?.room.peers.map(({ name }) => name) ?? [];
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

  /** A shipped thing goes back to how it was shipped. */
  remove(thing: Thing): Promise<void> {
    return this.#inTurn(async () => {
      await this.#workspace.write(thing, new Map());
      const isShipped = (await this.#workspace.read(thing)).size > 0;
      const open = this.#open.get(keyOfThing(thing));
      if (open && isShipped) return open.draft.revert();
      await this.#shut(
        keyOfThing(thing),
        refusal("not-found", `This ${KIND_WORDS[thing.kind]} has been deleted.`),
      );
      await draftFileOf(this.#workspace, thing).remove();
    });
  }

  close(): Promise<void> {
    const why = (this.#closing = refusal("unavailable", "The host is stopping.", 2));
    return this.#inTurn(async () => {
      await Promise.all([...this.#open.keys()].map((key) => this.#shut(key, why)));
    });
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
    await open?.draft.close();
    open?.room.close(why);
  }
}
