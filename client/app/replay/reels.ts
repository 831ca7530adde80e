// The two ways of going through a stored match: a turn-based one by its entries, and a real-time one by its ticks.
import type { Game, GameTime, Viewer } from "../../../shared/core/game.ts";
import { copyJson } from "../../../shared/core/json.ts";
import { Match } from "../../../shared/core/match.ts";
import { lastTickOf, TickPlayback } from "../../../shared/core/realtime/playback.ts";
import { isTicks, type Realtime } from "../../../shared/core/realtime/realtime.ts";
import type { Replay } from "../../../shared/core/replay.ts";

/** Positions count from 1. */
export interface Reel {
  readonly length: number;
  readonly position: number;
  readonly state: object;
  readonly view: unknown;
  timeAt(position: number): GameTime;
  /** The position just after an entry. */
  positionOf(seq: number): number;
  /** The last entry up to a position that play can go on from. 0 if the match ended as it began. */
  seqToGoOnFrom(position: number): number;
  /** With a viewer of `null`, a real-time match shows all. */
  seek(position: number, viewer: Viewer): void;
  /** Goes on by one. Each event is told once the view has it. */
  step(tell: (event: unknown) => void): void;
}

/** It runs no rules, so old matches play too. */
export class EntryReel implements Reel {
  position = 0;
  state!: object;
  view: unknown;
  readonly #game: Game;
  readonly #replay: Replay;
  #audience: Viewer = null;

  constructor(game: Game, replay: Replay) {
    this.#game = game;
    this.#replay = replay;
  }

  get length(): number {
    return this.#replay.entries.length;
  }

  timeAt(position: number): GameTime {
    return this.#replay.entries[position - 1]?.time ?? 0;
  }

  positionOf(seq: number): number {
    return seq;
  }

  seqToGoOnFrom(position: number): number {
    return Math.min(position, this.length - 1);
  }

  seek(position: number, viewer: Viewer): void {
    const match = new Match(this.#game, this.#replay.config, new Uint8Array());
    for (const entry of this.#replay.entries.slice(0, position)) match.restore(entry);
    this.position = match.seq;
    this.state = match.state;
    this.view = match.view(viewer);
    this.#audience = match.audienceOf(viewer);
  }

  step(tell: (event: unknown) => void): void {
    const game = this.#game;
    for (const event of this.#replay.entries[this.position++]?.events ?? []) {
      game.evolve(this.state, copyJson(event));
      const shown = copyJson(game.reveal(event, this.state, this.#audience));
      if (shown === null) continue;
      game.evolveView(this.view, shown);
      tell(shown);
    }
  }
}

export class TickReel implements Reel {
  readonly length: number;
  view: unknown;
  readonly #realtime: Realtime<unknown>;
  readonly #replay: Replay;
  readonly #playback: TickPlayback;
  #viewer: Viewer = null;

  constructor(game: Game, realtime: Realtime<unknown>, replay: Replay) {
    this.#realtime = realtime;
    this.#replay = replay;
    this.#playback = new TickPlayback(game, replay.config, replay.entries);
    this.length = lastTickOf(replay.entries) + 1;
  }

  get position(): number {
    return this.#playback.running.tick + 1;
  }

  get state(): object {
    return this.#playback.running;
  }

  timeAt(position: number): GameTime {
    return this.#realtime.timeOf(position - 1);
  }

  positionOf(seq: number): number {
    return lastTickOf(this.#replay.entries.slice(0, seq)) + 1;
  }

  seqToGoOnFrom(position: number): number {
    const { entries } = this.#replay;
    const ahead = entries.findIndex(({ input }) => isTicks(input) && input.to >= position);
    return ahead < 0 ? entries.length - 1 : ahead;
  }

  seek(position: number, viewer: Viewer): void {
    this.#viewer = viewer;
    this.#playback.seek(position - 1);
    this.#look();
  }

  step(tell: (event: unknown) => void): void {
    const events = this.#playback.step() ?? [];
    this.#look();
    const { running } = this.#playback;
    for (const event of this.#viewer === null ? events : this.#realtime.reveal(running, events, this.#viewer))
      tell(event);
  }

  #look(): void {
    const { running, match } = this.#playback;
    this.view =
      this.#viewer === null ? copyJson(this.#realtime.wholeView(running)) : match.view(this.#viewer);
  }
}
