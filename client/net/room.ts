import { computed, type ReadonlySignal } from "@preact/signals-core";
import type { Game, GameTime, Seat, Strength, TypesOf, Viewer } from "../../shared/core/game.ts";
import { copyJson } from "../../shared/core/json.ts";
import type { ChatLine, Role, RoomFacts, Signal } from "../../shared/core/protocol.ts";
import type { RefusalJson } from "../../shared/core/refusal.ts";
import type { Replay } from "../../shared/core/replay.ts";
import type { Settings } from "../../shared/core/requests.ts";
import { type Verdict, verifyReplay } from "../../shared/core/verify.ts";
import { type Api, ApiError, isPassing } from "./api.ts";
import type { LiveSession, SessionListener } from "./session.ts";
import { startWhenReady } from "./start.ts";

const RETRY_MS = 250;

type Own<G, Name extends keyof TypesOf<G>> = TypesOf<G>[Name];

/** A room at one moment. It never changes: each change makes another, which keeps the parts that stayed. */
export interface RoomSnapshot<G extends Game> {
  /** While it is `offline` it goes on trying. Once it has `stopped`, it does not. */
  status: "online" | "offline" | "stopped";
  /** Why it is not online. */
  problem: RefusalJson | null;
  /** `null` for a spectator or a screen. */
  seat: Viewer;
  /** Set for a shared screen, and for a spectator who is in line for a seat. */
  role: Role | undefined;
  facts: RoomFacts;
  view: Own<G, "view">;
  chat: readonly ChatLine[];
  /** Seconds until a real-time match goes on, 0 while it does, or `Infinity` while it waits for a player. */
  countdown: number;
}

/**
 * One person's place in a room. Each command waits out a lost link, and resolves once the room shows its
 * result. A refusal rejects with an `ApiError`.
 */
export class Room<G extends Game> implements RoomSnapshot<G> {
  readonly code: string;
  /** With `code`, it opens this seat again. */
  readonly token: string;
  readonly #game: G;
  readonly #api: Api;
  readonly #session: LiveSession;
  readonly #now: ReadonlySignal<RoomSnapshot<G>>;

  /** The session must be online. */
  constructor(game: G, api: Api, session: LiveSession, token: string) {
    this.code = session.code;
    this.token = token;
    this.#game = game;
    this.#api = api;
    this.#session = session;

    // The session changes a turn-based game's view in place.
    const copied = computed(
      () => (game.realtime ? session.watch() : copyJson(session.watch())) as Own<G, "view">,
    );
    let shown = { facts: session.facts.peek() as RoomFacts, view: copied.peek() };
    this.#now = computed(() => {
      const [status, facts, view] = [session.status.value, session.facts.value as RoomFacts, copied.value];
      // A new match's view and its facts come one after the other, and are shown together.
      if (facts.match === session.match) shown = { facts, view };
      const problem = "why" in status ? status.why : null;
      const is = status.is === "connecting" ? "offline" : status.is;
      return {
        ...shown,
        status: is,
        problem,
        seat: session.seat,
        role: session.role,
        chat: session.chat.value,
        countdown: session.countdown,
      };
    });
  }

  readonly snapshot = (): RoomSnapshot<G> => this.#now.peek();

  /** Calls `listener` now, and after every change. Gives the function that stops it. */
  readonly subscribe = (listener: (snapshot: RoomSnapshot<G>) => void): (() => void) =>
    this.#now.subscribe((snapshot) => {
      try {
        listener(snapshot);
      } catch (error) {
        // It is reported as any uncaught error is, and the session goes on.
        queueMicrotask(() => {
          throw error;
        });
      }
    });

  get status(): RoomSnapshot<G>["status"] {
    return this.snapshot().status;
  }

  get problem(): RefusalJson | null {
    return this.snapshot().problem;
  }

  get seat(): Viewer {
    return this.snapshot().seat;
  }

  get role(): Role | undefined {
    return this.snapshot().role;
  }

  get facts(): RoomFacts {
    return this.snapshot().facts;
  }

  get view(): Own<G, "view"> {
    return this.snapshot().view;
  }

  get chat(): readonly ChatLine[] {
    return this.snapshot().chat;
  }

  get countdown(): number {
    return this.snapshot().countdown;
  }

  /** What to draw in this frame. In a real-time match the own figure is ahead of `view`, and the rest glides behind it. */
  picture(): Own<G, "view"> {
    return this.#session.picture() as Own<G, "view">;
  }

  /** Sets some of a real-time game's controls. They stay so until they are set again. */
  steer(input: Partial<Own<G, "input">>): void {
    this.#session.steer(input);
  }

  /** Resolves with the first snapshot that passes the test. It rejects if the room stops before that. */
  until(test: (snapshot: RoomSnapshot<G>) => unknown): Promise<RoomSnapshot<G>> {
    let stop: () => void;
    return new Promise<RoomSnapshot<G>>((resolve, reject) => {
      stop = this.#now.subscribe((snapshot) => {
        try {
          if (test(snapshot)) resolve(snapshot);
          else if (snapshot.status === "stopped") reject(new ApiError(snapshot.problem as RefusalJson));
        } catch (error) {
          reject(error);
        }
      });
    }).finally(() => stop());
  }

  /** Tells of each of the game's events, and of others' cursors and pings. Gives the function that stops it. */
  listen(listener: SessionListener<Own<G, "event">>): () => void {
    return this.#session.listen(listener as SessionListener<unknown>);
  }

  /** The server's game time, for countdowns. */
  now(): GameTime {
    return this.#session.now();
  }

  /** Gives the action's place in the journal, once it is stored. It is played once, however often it must be sent. */
  async act(action: Own<G, "action">): Promise<number> {
    const answer = await this.#session.act(action);
    if (typeof answer !== "number") throw new ApiError(answer);
    return answer;
  }

  /** A cursor, a ping or typing, which may be dropped. */
  signal(signal: Signal): void {
    this.#session.signal(signal);
  }

  /** The leader can choose for another seat. */
  choose(choice: Partial<Own<G, "choice">>, seat?: Seat): Promise<void> {
    return this.#repeat(() => this.#session.command("choice", { choice, seat }));
  }

  async say(text: string): Promise<void> {
    await this.#once(() => this.#session.command("chat", { text }));
  }

  start(): Promise<void> {
    return this.#repeat(() => startWhenReady(this.#session), "wrong-phase");
  }

  /**
   * Sets up the next match, which waits for `start`. `abandon` gives up one that is being played. With another
   * `game`, everybody's room stops with the code `other-game`: `connect` to that game with `code` and `token`.
   */
  rematch(wish: { abandon?: boolean; game?: string; config?: object } = {}): Promise<void> {
    return this.#repeat(() => this.#session.command("rematch", wish), "wrong-phase");
  }

  changeSettings(settings: Omit<Settings, "config"> & { config?: Partial<Own<G, "config">> }): Promise<void> {
    return this.#repeat(() => this.#session.command("settings", settings));
  }

  async addBot(strength: Strength = "strong"): Promise<Seat> {
    return (await this.#once(() => this.#session.command<{ seat: Seat }>("bots", { strength }))).seat;
  }

  /** Gives a token with which `connect` opens a shared screen. */
  async addScreen(): Promise<string> {
    return (await this.#once(() => this.#session.command<{ token: string }>("screens"))).token;
  }

  mute(seat: Seat, muted = true): Promise<void> {
    return this.#repeat(() => this.#session.command(`seats/${seat}/mute`, { muted }));
  }

  async kick(seat: Seat, wish: { ban?: boolean } = {}): Promise<void> {
    await this.#once(() => this.#session.command(`seats/${seat}/kick`, wish));
  }

  /** Runs a finished match's rules again, and holds them against all that this room was shown. */
  async verify(): Promise<Verdict> {
    const replay = await this.#once(() => this.#api.get<Replay>(`matches/${this.facts.match}/replay`));
    return verifyReplay(this.#game, replay, this.#session.witness() ?? undefined);
  }

  /** Gives the seat, or the place as a spectator or a screen, up for good. */
  async leave(): Promise<void> {
    await this.#repeat(() => this.#session.command("leave"), "seat-gone");
    this.close();
  }

  /** Ends the connection. The seat stays, for `code` and `token` to open again. */
  close(): void {
    this.#session.stop();
  }

  async #once<T>(send: () => Promise<T>): Promise<T> {
    await this.until(({ status }) => status === "online");
    const reply = await send();
    await this.#session.caughtUp();
    return reply;
  }

  /** For a command that does no harm twice. `ifDone` is the refusal that a second try gets when the first went through. */
  async #repeat(send: () => Promise<unknown>, ifDone?: string): Promise<void> {
    for (let isRetry = false; ; isRetry = true) {
      try {
        await this.#once(send);
        return;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (isRetry && error.code === ifDone) return this.#session.caughtUp();
        if (!isPassing(error)) throw error;
        await new Promise((resolve) =>
          setTimeout(resolve, Math.max(RETRY_MS, (error.retryAfter ?? 0) * 1000)),
        );
      }
    }
  }
}
