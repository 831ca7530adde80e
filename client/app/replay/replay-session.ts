import { batch, signal } from "@preact/signals";
import { type Game, type GameTime, SCREEN, type Viewer } from "../../../shared/core/game.ts";
import type { ChatLine, Role, RoomFacts } from "../../../shared/core/protocol.ts";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import type { Replay } from "../../../shared/core/replay.ts";
import { between } from "../../net/motion/between.ts";
import { plainFacts } from "../../net/plain-facts.ts";
import type { Session, SessionListener, Status } from "../../net/session.ts";
import { EntryReel, type Reel, TickReel } from "./reels.ts";

/** Nobody wants to watch a dinner break. */
const LONGEST_PAUSE_MS = 4000;
const MOST_LATE_MS = 100;
const NOT_LIVE: RefusalJson = { code: "closed", message: "This is a replay." };

/** Plays a stored match to a game's own page, as a live room would. */
export class ReplaySession implements Session {
  readonly code = "";
  readonly match: string;
  seat: Viewer = null;
  readonly isOnline = true;
  readonly countdown = 0;
  readonly status = signal<Status>({ is: "online" });
  readonly chat = signal<readonly ChatLine[]>([]);
  readonly facts = signal<RoomFacts | null>(null);
  /** From 1: an entry, or in a real-time match a tick. */
  readonly position = signal(0);
  readonly isPlaying = signal(false);
  readonly speed = signal(1);
  /** Whose eyes it is seen through. */
  readonly viewer = signal<Viewer>(null);
  /** What is doubtful about the picture, or why it has stopped. */
  readonly caveat = signal("");
  readonly reel: Reel;

  readonly #game: Game;
  readonly #replay: Replay;
  readonly #listeners = new Set<SessionListener<unknown>>();
  readonly #drawn = signal({ view: undefined as unknown });
  /** The view before the last step, which a real-time picture glides from. */
  #before: unknown;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #playedAt = 0;

  constructor(id: string, game: Game, replay: Replay) {
    this.match = id;
    this.#game = game;
    this.#replay = replay;
    this.reel = game.realtime ? new TickReel(game, game.realtime, replay) : new EntryReel(game, replay);
    this.viewer.value = this.hasWholeView ? null : (replay.seats[0]?.seat ?? null);
    if (game.realtime && replay.entries.some(({ version }) => version !== game.version))
      this.caveat.value =
        "It was played under other rules, so it is exact only at each checkpoint, every five seconds.";
    this.seek(1);
  }

  get length(): number {
    return this.reel.length;
  }

  get view(): unknown {
    return this.reel.view;
  }

  get isRealtime(): boolean {
    return this.#game.realtime !== undefined;
  }

  get hasWholeView(): boolean {
    return this.#game.realtime?.rules.wholeView !== undefined;
  }

  get hasScreenView(): boolean {
    return this.#game.screen === true;
  }

  get role(): Role | undefined {
    return this.viewer.value === SCREEN ? "screen" : undefined;
  }

  /** Whether seats see different things, so that it matters whose view is shown. */
  get hasPrivateViews(): boolean {
    return this.#replay.seats.some(({ seat }) => this.#game.audience(this.#replay.config, seat) !== null);
  }

  watch(): unknown {
    return this.#drawn.value.view;
  }

  now(): GameTime {
    const [last, next] = this.#times();
    const passed = this.isPlaying.peek() ? (performance.now() - this.#playedAt) * this.speed.peek() : 0;
    return Math.min(next, last + passed);
  }

  picture(): unknown {
    const { realtime } = this.#game;
    if (!realtime || !this.isPlaying.peek()) return this.view;
    const share = (this.now() - this.#times()[0]) / realtime.form.tickMs;
    return between(this.#before, this.view, Math.min(1, share), realtime.rules.smooth);
  }

  listen(listener: SessionListener<unknown>): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  play(): void {
    if (this.position.peek() === this.length) this.seek(1);
    this.isPlaying.value = true;
    this.#schedule();
  }

  pause(): void {
    this.isPlaying.value = false;
    this.#schedule();
  }

  setSpeed(speed: number): void {
    this.speed.value = speed;
    this.#schedule();
  }

  seek(position: number, viewer = this.viewer.peek()): void {
    this.#tolerating(() => this.reel.seek(position, viewer));
    this.#before = this.view;
    batch(() => {
      this.viewer.value = viewer;
      this.#arrive();
      for (const listener of this.#listeners) listener.snapshot?.();
    });
  }

  act(): Promise<RefusalJson> {
    return Promise.resolve(NOT_LIVE);
  }

  command(): Promise<never> {
    return Promise.reject(new Error(NOT_LIVE.message));
  }

  steer(): void {}

  say(): void {}

  signal(): void {}

  witness(): null {
    return null;
  }

  /** Of this position and the next. */
  #times(): [GameTime, GameTime] {
    const at = this.position.peek();
    return [this.reel.timeAt(at), this.reel.timeAt(Math.min(at + 1, this.length))];
  }

  /** `playedAt` is when this position was due, so that a timer's lateness does not add up over thousands of ticks. */
  #schedule(playedAt = performance.now()): void {
    clearTimeout(this.#timer);
    this.#playedAt = playedAt;
    if (this.position.peek() >= this.length) this.isPlaying.value = false;
    if (!this.isPlaying.peek()) return;
    const [last, next] = this.#times();
    const dueAt = playedAt + Math.min(next - last, LONGEST_PAUSE_MS) / this.speed.peek();
    this.#timer = setTimeout(() => batch(() => this.#step(dueAt)), dueAt - performance.now());
  }

  #step(dueAt: number): void {
    const seq = this.position.peek() + 1;
    this.#before = this.view;
    this.#tolerating(() =>
      this.reel.step((event) => this.#listeners.forEach((listener) => listener.event?.(event, seq))),
    );
    this.#arrive(Math.max(dueAt, performance.now() - MOST_LATE_MS));
  }

  /** Rules that have changed since may fail on what is stored. With no picture at all, that is the page's error. */
  #tolerating(move: () => void): void {
    try {
      move();
    } catch (error) {
      const why = `Today's rules cannot show this part of the match: ${(error as Error).message}`;
      if (this.view === undefined) throw new Error(why, { cause: error });
      this.caveat.value = why;
      this.isPlaying.value = false;
    }
  }

  #arrive(playedAt?: number): void {
    const { position, state } = this.reel;
    this.position.value = position;
    this.#drawn.value = { view: this.view };
    const { config, commitment, secret, seats } = this.#replay;
    const outcome = this.#game.outcome(state);
    const phase = outcome || (secret !== "" && position === this.length) ? "finished" : "playing";
    if (this.facts.peek()?.phase !== phase)
      this.facts.value = plainFacts(this.#game, {
        match: this.match,
        phase,
        config,
        commitment,
        secret,
        seats,
        outcome,
      });
    this.#schedule(playedAt);
  }
}
