import { hexToBytes } from "@noble/hashes/utils.js";
import type { Game, Move, Rejection, Seat } from "../game.ts";
import { type Entrant, startInput } from "../lineup.ts";
import { type Entry, Match } from "../match.ts";
import { matchSeed } from "../seed.ts";

/** A match so far, as the workbench copies it. */
export interface Recording {
  config: unknown;
  /** In hex. */
  seed: string;
  inputs: [time: number, seat: Seat | null, input: Move & Record<string, unknown>][];
}

/** A started match for a game's own tests, with no room around it. */
export class Table<State extends object> {
  readonly match: Match<State>;
  readonly entries: Entry[] = [];
  time = 0;

  /** `players` is their number, or each one's `choice` and `save`. Given a recording's seed, it does not start. */
  constructor(
    game: Game<unknown, State>,
    given: unknown,
    players: number | Pick<Entrant, "choice" | "save">[] = 1,
    secret: number | Uint8Array = 0,
    bots: Seat[] = [],
  ) {
    const config = game.config.parse(given);
    if (typeof secret !== "number") {
      this.match = new Match(game, config, secret);
      return;
    }
    this.match = new Match(game, config, matchSeed(config, secret.toString(16).padStart(64, "0"), []));
    const wishes =
      typeof players === "number" ? Array.from({ length: players }, () => ({ choice: {} })) : players;
    const entrants = wishes.map((wish, seat): Entrant => ({
      ...wish,
      seat,
      choice: game.choice?.parse(wish.choice ?? {}),
      bot: bots.includes(seat) ? "strong" : undefined,
    }));
    this.tell(startInput(game, entrants, undefined), null);
  }

  /** The table after a recording's inputs. It throws if the rules refuse one. */
  static after<State extends object>(
    game: Game<unknown, State>,
    { config, seed, inputs }: Recording,
  ): Table<State> {
    const table = new Table(game, config, [], hexToBytes(seed));
    for (const [time, seat, input] of inputs) {
      table.time = time;
      const rejection = table.tell(input, seat);
      if (rejection) throw new Error(`The rules refuse entry ${table.match.seq + 1}: ${rejection.message}`);
    }
    return table;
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
