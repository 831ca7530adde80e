import { signal } from "@preact/signals";
import * as Y from "yjs";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import { CODECS } from "../../../shared/features/studio/codecs.ts";
import { History } from "../../../shared/features/studio/history.ts";
import type { DraftStatus, Peer, Presence } from "../../../shared/features/studio/protocol.ts";
import type { Thing } from "../../../shared/features/studio/things.ts";
import { ApiError, OFFLINE } from "../../net/api.ts";
import { DraftLink, FROM_ELSEWHERE, type Incoming } from "./draft-link.ts";
import { routeOf, type StudioApi } from "./studio-api.ts";

const RETRY_MS = [200, 500, 1000, 2000];
const SHOW_MS = 50;
/** After this long with no word from the host, editing begins on this browser's copy. */
const PATIENCE_MS = 2000;
/** Trying again would not help. */
const FINAL = new Set(["bad-link", "not-found", "bad-request", "too-large", "locked"]);

export interface Copy {
  lineage: string;
  updates: Uint8Array[];
  hasUnsent: boolean;
}

/** This browser's own copy of a draft, which carries its edits over a reload. */
export interface Shelf {
  load(): Promise<Copy | null>;
  add(lineage: string, update: Uint8Array, isOwn: boolean): void;
  /** The host has all of this session's edits, and of those that it loaded. */
  sent(): void;
  clear(): Promise<void>;
}

/** One person's editing of one thing, through lost links and restarts. It has no DOM, so Node can use it. */
export class Session {
  readonly thing: Thing;
  /** Change it with no origin, and that is sent, kept and can be undone. With another origin it cannot be undone. */
  readonly doc = new Y.Doc();
  /** Whether the document has its content. */
  readonly isReady = signal(false);
  readonly isOnline = signal(false);
  readonly hasUnsent = signal(false);
  readonly status = signal<DraftStatus>({ isEdited: false, conflict: null });
  /** Why it is offline. */
  readonly problem = signal<RefusalJson | null>(null);
  /** Why it has stopped trying. */
  readonly ended = signal<RefusalJson | null>(null);
  /** The others who have it open. */
  readonly peers = signal<Peer[]>([]);
  readonly canUndo = signal(false);
  readonly canRedo = signal(false);
  readonly #history: History;
  readonly #api: StudioApi;
  readonly #name: () => string;
  readonly #shelf: Shelf;
  #lineage: string | null = null;
  #link: DraftLink | null = null;
  #failures = 0;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #presence: Presence = {};
  #isShowing = false;
  #waiting: { resolve(): void; reject(why: Error): void }[] = [];
  #stepsWhenSaved = 0;
  #isClosed = false;

  constructor(api: StudioApi, thing: Thing, name: () => string, shelf: Shelf) {
    this.thing = thing;
    this.#api = api;
    this.#name = name;
    this.#shelf = shelf;
    this.#history = new History(this.doc, CODECS[thing.kind], () => this.#noteHistory());
    void shelf.load().then((copy) => this.#begin(copy));
  }

  /** Whether it has edits that the files lack. */
  get isUnsaved(): boolean {
    return this.hasUnsent.value || this.status.value.isEdited;
  }

  /** Several changes as one. */
  edit<T>(change: () => T): T {
    return this.doc.transact(change);
  }

  /** What changes next is another step to undo. */
  endStep(): void {
    this.#history.endStep();
  }

  /** `false` if the step stays, because somebody else has built on it. */
  undo(): boolean {
    return this.#travel("undo");
  }

  redo(): boolean {
    return this.#travel("redo");
  }

  show(presence: Presence): void {
    this.#presence = { ...this.#presence, ...presence };
    if (this.#isShowing) return;
    this.#isShowing = true;
    setTimeout(() => {
      this.#isShowing = false;
      this.#link?.show(this.#presence);
    }, SHOW_MS);
  }

  /** Resolves once the host has kept every edit so far. */
  sent(): Promise<void> {
    if (!this.#link) return Promise.reject(new ApiError(this.problem.value ?? OFFLINE));
    if (!this.hasUnsent.value) return Promise.resolve();
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  async save(overwrite = false): Promise<void> {
    await this.#ask("save", { overwrite });
  }

  /** Drops everybody's unsaved edits. */
  async revert(): Promise<void> {
    await this.#ask("revert", {});
    this.#history.clear();
  }

  async saveAs(name: string): Promise<void> {
    await this.#ask("copies", { name });
  }

  /** Drops this browser's copy. */
  forget(): Promise<void> {
    return this.#shelf.clear();
  }

  /** Connects afresh, now. */
  reconnect(): void {
    clearTimeout(this.#retry);
    this.#link?.close();
    if (this.#isClosed || this.ended.value) return;
    this.peers.value = [];
    this.#link = new DraftLink(this.#api, this.thing, this.#name(), this.doc, {
      accepts: (lineage) => this.#accepts(lineage),
      caughtUp: () => {
        this.#failures = 0;
        this.problem.value = null;
        this.isReady.value = this.isOnline.value = true;
        this.show({});
      },
      drained: () => {
        this.hasUnsent.value = false;
        this.#shelf.sent();
        for (const wait of this.#waiting.splice(0)) wait.resolve();
      },
      message: (message) => this.#receive(message),
      lost: (why) => this.#lost(why),
    });
  }

  /** Edits that are on their way get there first. */
  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#retry);
    const stop = (): void => this.#link?.close();
    this.sent().then(stop, stop);
  }

  async #ask(what: string, body: object): Promise<void> {
    await this.sent();
    await this.#api.json("POST", `${routeOf(this.thing)}/${what}`, body);
  }

  #begin(copy: Copy | null): void {
    if (copy) {
      this.#lineage = copy.lineage;
      this.hasUnsent.value = copy.hasUnsent;
      setTimeout(() => (this.isReady.value = true), PATIENCE_MS);
      this.doc.transact(
        () => copy.updates.forEach((update) => Y.applyUpdate(this.doc, update)),
        FROM_ELSEWHERE,
      );
    }
    this.doc.on("update", (update: Uint8Array, origin: unknown) => {
      const isOwn = origin !== FROM_ELSEWHERE;
      if (this.#lineage !== null) this.#shelf.add(this.#lineage, update, isOwn);
      if (!isOwn) return;
      this.hasUnsent.value = true;
      this.#link?.send(update);
    });
    this.reconnect();
  }

  #accepts(lineage: string): boolean {
    if (this.#lineage === lineage || this.doc.store.clients.size === 0) {
      this.#lineage = lineage;
      return true;
    }
    this.#lost(
      {
        code: "other-draft",
        message: "The host has begun another draft of this, so the two cannot be merged.",
      },
      true,
    );
    return false;
  }

  #receive({ type, body }: Incoming): void {
    const peers = this.peers.value;
    if (type === "status") {
      this.status.value = body;
      if (body.isEdited) return;
      this.endStep();
      this.#stepsWhenSaved = this.#history.undoSteps;
    } else if (type === "gone") this.peers.value = peers.filter(({ id }) => id !== body);
    else if (type === "peer") {
      const index = peers.findIndex(({ id }) => id === body.id);
      this.peers.value = index < 0 ? [...peers, body] : peers.with(index, body);
    }
  }

  #lost(why: RefusalJson, isFinal = FINAL.has(why.code)): void {
    this.#link = null;
    this.isOnline.value = false;
    this.peers.value = [];
    this.problem.value = why;
    for (const wait of this.#waiting.splice(0)) wait.reject(new ApiError(why));
    if (isFinal) return void (this.ended.value = why);
    // With no host, this browser's copy will do.
    if (this.doc.store.clients.size > 0) this.isReady.value = true;
    if (!this.#isClosed)
      this.#retry = setTimeout(() => this.reconnect(), RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1));
  }

  #travel(way: "undo" | "redo"): boolean {
    const isDone = this.#history.travel(way);
    this.#noteHistory();
    if (this.#history.undoSteps === this.#stepsWhenSaved) this.#ask("compare", {}).catch(() => {});
    return isDone;
  }

  #noteHistory(): void {
    this.canUndo.value = this.#history.undoSteps > 0;
    this.canRedo.value = this.#history.redoSteps > 0;
  }
}
