import { signal } from "@preact/signals";
import { copyJson } from "../../shared/core/json.ts";
import type { Session } from "../net/session.ts";

/** Past this many waiting events it plays faster, so that it never falls far behind. */
const CALM_BACKLOG = 16;

/** What animates the events of a `Playback`. */
export interface Performer<View, Event> {
  /** Starts what leads up to an event, and says how many milliseconds that takes. */
  before(view: View, event: Event, seq: number): number;
  /** Shows what the event has done, and says how long to dwell on it. */
  after(view: View, event: Event, seq: number): number;
  /** The view has changed with no show. */
  jumped(view: View): void;
}

/**
 * A copy of the session's view that takes events one at a time, at the pace of their animations. The
 * session's own view is always current, and moves are made against that.
 */
export class Playback<View, Event> {
  readonly isPlaying = signal(false);
  readonly #shown;
  readonly #session: Session<View, Event>;
  readonly #evolve: (view: View, event: Event) => void;
  readonly #performer: Performer<View, Event>;
  #queue: [Event, number][] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    session: Session<View, Event>,
    evolve: (view: View, event: Event) => void,
    performer: Performer<View, Event>,
  ) {
    this.#session = session;
    this.#evolve = evolve;
    this.#performer = performer;
    this.#shown = signal({ view: copyJson(session.view) });
  }

  get view(): View {
    return this.#shown.peek().view;
  }

  watch(): View {
    return this.#shown.value.view;
  }

  /** Returns the function that stops it. */
  start(): () => void {
    this.skip();
    const stop = this.#session.listen({
      snapshot: () => this.skip(),
      event: (event, seq) => {
        if (document.hidden) return this.skip();
        this.#queue.push([copyJson(event), seq]);
        if (!this.isPlaying.peek()) this.#next();
      },
    });
    return () => {
      stop();
      clearTimeout(this.#timer);
    };
  }

  skip(): void {
    clearTimeout(this.#timer);
    this.#queue = [];
    this.#shown.value = { view: copyJson(this.#session.view) };
    this.isPlaying.value = false;
    this.#performer.jumped(this.view);
  }

  #next(): void {
    const next = this.#queue.shift();
    this.isPlaying.value = next !== undefined;
    if (!next) return;
    const { view } = this;
    this.#wait(this.#performer.before(view, ...next), () => {
      this.#evolve(view, next[0]);
      // Components tell that something has changed by its identity.
      this.#shown.value = { view: { ...view } };
      this.#wait(this.#performer.after(this.view, ...next), () => this.#next());
    });
  }

  #wait(ms: number, then: () => void): void {
    if (ms === 0) then();
    else this.#timer = setTimeout(then, ms / Math.max(1, this.#queue.length / CALM_BACKLOG) ** 2);
  }
}
