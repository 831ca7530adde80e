import { batch, signal } from "@preact/signals";
import type { Game, GameTime, Viewer } from "../../../shared/core/game.ts";
import { copyJson } from "../../../shared/core/json.ts";
import { Match } from "../../../shared/core/match.ts";
import type { ChatLine, RoomFacts } from "../../../shared/core/protocol.ts";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import type { Replay } from "../../../shared/core/replay.ts";
import { plainFacts } from "../../net/plain-facts.ts";
import type { Session, SessionListener, Status } from "../../net/session.ts";

/** Nobody wants to watch a dinner break. */
const LONGEST_PAUSE_MS = 4000;
const NOT_LIVE: RefusalJson = { code: "closed", message: "This is a replay." };

/** Plays stored events to a game's own page, as a live room would. It runs no rules, so old matches play too. */
export class ReplaySession implements Session {
  readonly code = "";
  readonly match: string;
  seat: Viewer = null;
  readonly isOnline = true;
  readonly status = signal<Status>({ is: "online" });
  readonly chat = signal<readonly ChatLine[]>([]);
  readonly facts = signal<RoomFacts | null>(null);
  /** How many entries have been played. */
  readonly position = signal(0);
  readonly isPlaying = signal(false);
  readonly speed = signal(1);
  /** Whose eyes it is seen through. */
  readonly viewer = signal<Viewer>(null);
  view: unknown;

  readonly #game: Game;
  readonly #replay: Replay;
  readonly #listeners = new Set<SessionListener<unknown>>();
  readonly #drawn = signal({ view: undefined as unknown });
  #state!: object;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #playedAt = 0;

  constructor(id: string, game: Game, replay: Replay) {
    this.match = id;
    this.#game = game;
    this.#replay = replay;
    this.viewer.value = replay.seats[0]?.seat ?? null;
    this.seek(1);
  }

  get length(): number {
    return this.#replay.entries.length;
  }

  /** Whether seats see different things, so that it matters whose view is shown. */
  get hasPrivateViews(): boolean {
    return this.#replay.seats.some(({ seat }) => this.#game.audience(this.#replay.config, seat) !== null);
  }

  watch(): unknown {
    return this.#drawn.value.view;
  }

  now(): GameTime {
    const at = this.position.peek();
    const [last = 0, next = last] = this.#replay.entries.slice(at - 1, at + 1).map(({ time }) => time);
    const passed = this.isPlaying.peek() ? (performance.now() - this.#playedAt) * this.speed.peek() : 0;
    return Math.min(next, last + passed);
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
    const match = new Match(this.#game, this.#replay.config, new Uint8Array());
    for (const entry of this.#replay.entries.slice(0, position)) match.restore(entry);
    this.#state = match.state;
    this.view = match.view(viewer);
    batch(() => {
      this.viewer.value = viewer;
      this.#arrive(match.seq);
      for (const listener of this.#listeners) listener.snapshot?.();
    });
  }

  act(): Promise<RefusalJson> {
    return Promise.resolve(NOT_LIVE);
  }

  command(): Promise<never> {
    return Promise.reject(new Error(NOT_LIVE.message));
  }

  say(): void {}

  signal(): void {}

  witness(): null {
    return null;
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    const at = this.position.peek();
    const [last, next] = this.#replay.entries.slice(at - 1, at + 1);
    this.#playedAt = performance.now();
    if (!last || !next) this.isPlaying.value = false;
    else if (this.isPlaying.peek()) {
      this.#timer = setTimeout(
        () => batch(() => this.#step()),
        Math.min(next.time - last.time, LONGEST_PAUSE_MS) / this.speed.peek(),
      );
    }
  }

  #step(): void {
    const game = this.#game;
    const entry = this.#replay.entries[this.position.peek()];
    if (!entry) return;
    for (const event of entry.events) {
      game.evolve(this.#state, copyJson(event));
      const shown = copyJson(
        game.reveal(event, this.#state, game.audience(this.#replay.config, this.viewer.peek())),
      );
      if (shown === null) continue;
      game.evolveView(this.view, shown);
      for (const listener of this.#listeners) listener.event?.(shown, entry.seq);
    }
    this.#arrive(entry.seq);
  }

  #arrive(position: number): void {
    this.position.value = position;
    this.#drawn.value = { view: this.view };
    const { config, commitment, secret, seats } = this.#replay;
    const outcome = this.#game.outcome(this.#state);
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
    this.#schedule();
  }
}
