import type { GameTime } from "../../shared/core/game.ts";
import type { Cancel, Clock } from "../base/clock.ts";
import type { LoadedMatch } from "./loaded-match.ts";

/** What a deadline needs of a room. */
interface DeadlineRoom {
  match: LoadedMatch;
  presence: { isAnyoneHere: boolean };
  tell(input: { type: "@deadline" }, seat: null): void;
}

/** Wakes the rules when they asked for it. Each deadline is told once, and only while somebody is here to see it pass. */
export class Deadline {
  readonly #clock: Clock;
  readonly #run: (command: () => void) => void;
  #armed: { at: GameTime; cancel: Cancel } | null = null;

  constructor(clock: Clock, run: (command: () => void) => void) {
    this.#clock = clock;
    this.#run = run;
  }

  arm(room: DeadlineRoom): void {
    const { game, runner, record } = room.match;
    const due = record.phase === "playing" ? game.deadline(runner.state) : null;
    const at = due !== null && room.presence.isAnyoneHere ? due : null;
    if (at === (this.#armed?.at ?? null)) return;
    this.clear();
    if (at === null) return;
    const pass = (): void => {
      if (this.#armed?.at !== at) return;
      // A timer can fire a moment early.
      if (room.match.now() < at) this.clear();
      else room.tell({ type: "@deadline" }, null);
    };
    this.#armed = { at, cancel: this.#clock.after(at - room.match.now(), () => this.#run(pass)) };
  }

  clear(): void {
    this.#armed?.cancel();
    this.#armed = null;
  }
}
