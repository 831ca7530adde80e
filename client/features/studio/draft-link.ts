import * as Y from "yjs";
import type { Reservation } from "../../../shared/core/protocol.ts";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import {
  type Admission,
  MOST_SOCKET_UPDATE_BYTES,
  type Presence,
  type StudioMessages,
} from "../../../shared/features/studio/protocol.ts";
import type { Thing } from "../../../shared/features/studio/things.ts";
import { problemOf } from "../../net/api.ts";
import { Link, type MessageOf } from "../../net/link.ts";
import { routeOf, type StudioApi } from "./studio-api.ts";

/** A stroke's updates are gathered for this long. */
const PAUSE_MS = 25;

/** The origin of changes that are not this editor's own. */
export const FROM_ELSEWHERE = Symbol("from elsewhere");

export type Incoming = MessageOf<StudioMessages>;

export interface DraftLinkListener {
  /** Says whether the document can be merged with the host's draft. */
  accepts(lineage: string): boolean;
  /** The document has all that the host has. */
  caughtUp(): void;
  /** The host has kept all that the document has. */
  drained(): void;
  message(message: Incoming): void;
  /** Called once, and nothing is called after it. */
  lost(why: RefusalJson): void;
}

/** One attempt to keep a document in step with the host's draft, for as long as its socket lives. */
export class DraftLink {
  readonly #api: StudioApi;
  readonly #route: string;
  readonly #doc: Y.Doc;
  readonly #link: Link<StudioMessages, { show: Presence; update: Uint8Array }>;
  #listener: DraftLinkListener | null;
  #query = "";
  #unsent: Uint8Array[] = [];
  /** One update is on its way at a time, and none before the greeting. */
  #isBusy = true;
  #pulls: Promise<void> = Promise.resolve();

  constructor(api: StudioApi, thing: Thing, name: string, doc: Y.Doc, listener: DraftLinkListener) {
    this.#api = api;
    this.#route = routeOf(thing);
    this.#doc = doc;
    this.#listener = listener;
    this.#link = new Link(api.base, this.#reserve(name), {
      message: (message) => this.#receive(message),
      lost: (why) => this.#lose(why),
    });
  }

  send(update: Uint8Array): void {
    this.#unsent.push(update);
    if (!this.#isBusy) this.#sendSoon();
  }

  show(presence: Presence): void {
    this.#link.send("show", presence);
  }

  close(): void {
    this.#listener = null;
    this.#link.close();
  }

  async #reserve(name: string): Promise<Reservation> {
    const { reservation, lineage, vector } = await this.#api.json<Admission<Reservation>>(
      "POST",
      `${this.#route}/connections`,
      { name },
    );
    if (!this.#listener?.accepts(lineage)) this.close();
    this.#query = `?lineage=${lineage}&peer=${reservation.sessionId}`;
    this.#unsent = [Y.encodeStateAsUpdate(this.#doc, Uint8Array.from(vector))];
    return reservation;
  }

  #receive(message: Incoming): void {
    if (message.type === "hello") {
      this.#sendNext();
      this.#pull(() => this.#listener?.caughtUp());
    } else if (message.type === "update")
      Y.applyUpdate(this.#doc, Uint8Array.from(message.body), FROM_ELSEWHERE);
    else if (message.type === "behind") this.#pull();
    else if (message.type === "kept") this.#kept();
    else this.#listener?.message(message);
  }

  #pull(then?: () => void): void {
    const pull = async (): Promise<void> => {
      const update = await this.#api.bytes(
        "POST",
        `${this.#route}/pull${this.#query}`,
        Y.encodeStateVector(this.#doc),
      );
      if (this.#listener) Y.applyUpdate(this.#doc, update, FROM_ELSEWHERE);
    };
    this.#pulls = this.#pulls.then(pull).then(then).catch(this.#fail);
  }

  #sendSoon(): void {
    this.#isBusy = true;
    setTimeout(() => this.#sendNext(), PAUSE_MS);
  }

  #sendNext(): void {
    if (!this.#link.isOpen) return;
    const update = Y.mergeUpdates(this.#unsent.splice(0));
    if (update.length <= MOST_SOCKET_UPDATE_BYTES) this.#link.send("update", update);
    else
      this.#api
        .bytes("POST", `${this.#route}/push${this.#query}`, update)
        .then(() => this.#kept(), this.#fail);
  }

  #kept(): void {
    this.#isBusy = false;
    if (this.#unsent.length > 0) this.#sendSoon();
    else this.#listener?.drained();
  }

  readonly #fail = (error: unknown): void => this.#lose(problemOf(error));

  #lose(why: RefusalJson): void {
    const listener = this.#listener;
    this.close();
    listener?.lost(why);
  }
}
