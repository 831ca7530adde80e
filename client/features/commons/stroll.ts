import { Client, type SeatReservation } from "@colyseus/sdk";
import { signal } from "@preact/signals";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import {
  type WalkerMessages,
  type CommonsMessages,
  CommonsState,
} from "../../../shared/features/commons/protocol.ts";
import { type FetchedScene, fetchScene } from "../../engine/scenes/content.ts";
import { type Api, asOffline, OFFLINE, problemOf } from "../../net/api.ts";
import { type CommonsLink, Visit } from "./visit.ts";

const RETRY_MS = [0, 300, 1000, 2000, 4000];
const BEAT_MS = 2000;
/** A scene sends ten patches a second. Counted in beats, since a hidden tab's timers run late. */
const SILENT_BEATS = 3;
/** Trying again would not help. */
const FINAL = new Set(["replaced", "bad-request", "not-found", "foreign-origin", "unknown-host"]);

export type Heard = {
  [Type in keyof CommonsMessages]: { type: Type; body: CommonsMessages[Type] };
}[keyof CommonsMessages];

export interface Stroller {
  name: string;
  look: number;
}

/** Somebody's time in the Commons, through entrances, lost links and restarts. It has no DOM, so Node can use it. */
export class Stroll {
  /** `null` between scenes. */
  readonly visit = signal<Visit | null>(null);
  /** The scene's files, which change when somebody saves one. */
  readonly content = signal<FetchedScene | null>(null);
  /** Why there is no visit. With `isFinal`, it has stopped trying. */
  readonly trouble = signal<(RefusalJson & { isFinal: boolean }) | null>(null);
  onHeard: (message: Heard) => void = () => {};
  readonly #api: Api;
  readonly #who: () => Stroller;
  #wanted: { scene?: string; atStart?: boolean } = {};
  #failures = 0;
  /** Ends the current attempt, and all that waits on it. */
  #attempt = new AbortController();

  constructor(api: Api, who: () => Stroller) {
    this.#api = api;
    this.#who = who;
  }

  /** To where the walker last stood, unless that was in another scene than this, or they want its start. */
  go(scene?: string, atStart = false): void {
    this.#wanted = { scene, atStart };
    this.#failures = 0;
    this.trouble.value = null;
    this.#connect(0);
  }

  send<Type extends keyof WalkerMessages>(type: Type, body: WalkerMessages[Type]): void {
    const room = this.visit.peek()?.room;
    if (room?.connection.isOpen) room.send(type as string, body);
  }

  stop(): void {
    this.#attempt.abort();
    this.visit.peek()?.end();
    this.visit.value = null;
  }

  #connect(afterMs: number): void {
    this.stop();
    const { signal: ended } = (this.#attempt = new AbortController());
    const lose = (why: RefusalJson): void => {
      if (!ended.aborted) this.#lost(why);
    };
    const timer = setTimeout(
      () => void this.#open(ended, lose).catch((error: unknown) => lose(problemOf(error))),
      afterMs,
    );
    ended.addEventListener("abort", () => clearTimeout(timer));
  }

  #lost(why: RefusalJson): void {
    const isFinal = FINAL.has(why.code);
    this.trouble.value = { code: why.code, message: why.message, isFinal };
    if (isFinal) return this.stop();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)] ?? 0;
    this.#connect(
      Math.max(wait * (0.75 + Math.random() / 2), this.#failures > 1 ? (why.retryAfter ?? 0) * 1000 : 0),
    );
  }

  async #open(ended: AbortSignal, lose: (why: RefusalJson) => void): Promise<void> {
    let silentBeats = -2;
    const beat = setInterval(() => ++silentBeats > SILENT_BEATS && lose(OFFLINE), BEAT_MS);
    ended.addEventListener("abort", () => clearInterval(beat));

    const reservation = await this.#api.post<SeatReservation>("world/connections", {
      ...this.#who(),
      ...this.#wanted,
    });
    if (ended.aborted) return;
    const room: CommonsLink = await new Client(`${this.#api.base}ws`)
      .consumeSeatReservation(reservation, CommonsState)
      .catch(asOffline);
    room.reconnection.enabled = false;
    if (ended.aborted) return room.connection.close();
    ended.addEventListener("abort", () => room.connection.close());
    room.onLeave(() => lose(OFFLINE));
    room.onMessage("*", (type, body: unknown) => {
      const message = { type, body } as Heard;
      if (ended.aborted) return;
      if (message.type === "onward") this.go();
      else if (message.type === "bye") lose(message.body);
      else this.onHeard(message);
    });

    let revision: string | undefined;
    room.onStateChange((state) => {
      silentBeats = 0;
      if (ended.aborted || state.revision === revision) return;
      const loading = (revision = state.revision);
      fetchScene(this.#api, state.scene).then(
        (content) => ended.aborted || loading !== revision || this.#show(room, content),
        (error: unknown) => lose({ ...OFFLINE, message: problemOf(error).message }),
      );
    });
  }

  #show(room: CommonsLink, content: FetchedScene): void {
    const me = room.state.walkers.get(room.sessionId);
    if (!me) return;
    const visit = this.visit.peek() ?? new Visit(room, me, content);
    visit.change(content);
    [this.#wanted, this.#failures] = [{}, 0];
    this.trouble.value = null;
    this.content.value = content;
    this.visit.value = visit;
  }
}
