import { signal } from "@preact/signals";
import type { Reservation } from "../../../shared/core/protocol.ts";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import {
  type WalkerMessages,
  type CommonsMessages,
  CommonsState,
} from "../../../shared/features/commons/protocol.ts";
import { type FetchedScene, fetchScene } from "../../engine/scenes/content.ts";
import { type Api, OFFLINE, problemOf } from "../../net/api.ts";
import { Link, type MessageOf } from "../../net/link.ts";
import { type SceneLink, Visit } from "./visit.ts";

const RETRY_MS = [0, 300, 1000, 2000, 4000];
/** Trying again would not help. */
const FINAL = new Set(["replaced", "bad-request", "not-found", "foreign-origin", "unknown-host"]);

export type Heard = MessageOf<CommonsMessages>;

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
  #link: SceneLink["link"] | undefined;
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
    this.#link?.send(type, body);
  }

  stop(): void {
    this.#attempt.abort();
    this.#link?.close();
    this.visit.peek()?.end();
    this.visit.value = null;
  }

  #connect(afterMs: number): void {
    this.stop();
    const { signal: ended } = (this.#attempt = new AbortController());
    const timer = setTimeout(() => this.#open(ended), afterMs);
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

  #open(ended: AbortSignal): void {
    const state = new CommonsState();
    const reservation = this.#api.post<Reservation>("world/connections", { ...this.#who(), ...this.#wanted });
    let revision: string | undefined;
    const load = async (): Promise<void> => {
      const loading = (revision = state.revision);
      const [{ sessionId: id }, content] = await Promise.all([
        reservation,
        fetchScene(this.#api, state.scene),
      ]);
      if (!ended.aborted && loading === revision) this.#show({ link, state, id }, content);
    };
    const changed = (): void => {
      this.visit.peek()?.takeState();
      if (state.revision === revision) return;
      load().catch(
        (error: unknown) => ended.aborted || this.#lost({ ...OFFLINE, message: problemOf(error).message }),
      );
    };
    const listener = {
      changed,
      message: (message: Heard) => this.#hear(message),
      lost: (why: RefusalJson) => this.#lost(why),
    };
    const link: SceneLink["link"] = (this.#link = new Link(this.#api.base, reservation, listener, state));
  }

  #hear(message: Heard): void {
    if (message.type === "onward") this.go();
    else if (message.type === "clock") this.visit.peek()?.motion.noteEcho(message.body[0]);
    else this.onHeard(message);
  }

  #show(scene: SceneLink, content: FetchedScene): void {
    const me = scene.state.walkers.get(scene.id);
    if (!me) return;
    const visit = this.visit.peek() ?? new Visit(scene, me, content);
    visit.change(content);
    [this.#wanted, this.#failures] = [{}, 0];
    this.trouble.value = null;
    this.content.value = content;
    this.visit.value = visit;
  }
}
