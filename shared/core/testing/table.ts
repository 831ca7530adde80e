import type { Game, Move, Rejection, Seat } from "../game.ts";
import { type Entry, Match } from "../match.ts";
import { matchSeed } from "../seed.ts";

/** A started match for a game's own tests, with no room around it. */
export class Table<State extends object> {
  readonly match: Match<State>;
  readonly entries: Entry[] = [];
  time = 0;

  constructor(game: Game<unknown, State>, given: unknown, players = 1, secret = 0, bots: Seat[] = []) {
    const config = game.config.parse(given);
    this.match = new Match(game, config, matchSeed(config, secret.toString(16).padStart(64, "0"), []));
    const seats = Array.from({ length: players }, (_, seat) => seat);
    this.tell({ type: "@start", seats, bots } as Move, null);
  }

  get state(): State {
    return this.match.state;
  }

  /** Returns the rejection's code, or `null` when the action is taken. */
  act(action: unknown, seat: Seat = 0): string | null {
    return this.tell(this.match.game.action.parse(action), seat)?.code ?? null;
  }

  tell(input: Move, seat: Seat | null): Rejection | null {
    const step = this.match.play(input, seat, this.time);
    if (!("entry" in step)) return step;
    this.entries.push(step.entry);
    return null;
  }
}
