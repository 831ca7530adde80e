import type { Game } from "../game.ts";
import { type Entry, Match } from "../match.ts";
import { isTicks, type Realtime, type Running } from "./realtime.ts";

/** A real-time match's entries have no events but checkpoints. */
export function isCheckpoint({ events }: Entry): boolean {
  return events.length > 0;
}

/** The last tick of a journal. */
export function lastTickOf(entries: readonly Entry[]): number {
  return entries.map(({ input }) => input).findLast(isTicks)?.to ?? 0;
}

/** Goes through a real-time match's journal tick by tick, from any place in it. */
export class TickPlayback {
  readonly match: Match;
  readonly #realtime: Realtime;
  readonly #entries: readonly Entry[];
  readonly #checkpoints: Entry[];

  constructor(game: Game, config: unknown, entries: readonly Entry[]) {
    this.match = new Match(game, config, new Uint8Array());
    this.#realtime = game.realtime as Realtime;
    this.#entries = entries;
    this.#checkpoints = entries.filter(isCheckpoint);
    this.seek(0);
  }

  get running(): Running {
    return this.match.state as Running;
  }

  /** It runs no more than the few seconds since the checkpoint before. */
  seek(tick: number): void {
    const checkpoint = this.#checkpoints.findLast(({ events }) => (events[0] as Running).tick <= tick);
    if (!checkpoint) return;
    this.match.skipTo(checkpoint);
    this.#finishEntries();
    while (this.running.tick < tick && this.step());
  }

  /** Runs one tick, and gives its events. `null` at the end. */
  step(): unknown[] | null {
    const input = this.#entries[this.match.seq]?.input;
    if (!input || !isTicks(input)) return null;
    const events = this.#realtime.stepIn(this.running, input);
    this.#finishEntries();
    return events;
  }

  /** Each checkpoint puts the state right again, should the rules have changed since. */
  #finishEntries(): void {
    for (let entry; (entry = this.#entries[this.match.seq]); this.match.restore(entry))
      if (isTicks(entry.input) && entry.input.to > this.running.tick) return;
  }
}
