import { hexToBytes } from "@noble/hashes/utils.js";
import type { ZodType } from "zod";
import type { Game, Move, Rejection, Seat } from "../game.ts";
import { type Entrant, startInput } from "../lineup.ts";
import { type Entry, Match } from "../match.ts";
import { parse } from "../parse.ts";
import { matchSeed } from "../seed.ts";
import { spectatorInput } from "../spectator-input.ts";
import { counted } from "../text.ts";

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
    const config = parsed(game.config, given, "config");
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
      choice: game.choice && parsed(game.choice, wish.choice ?? {}, "choice"),
      bot: bots.includes(seat) ? "strong" : undefined,
    }));
    // Released tests try games with fewer seats than a room needs. None of those games has choices.
    if (game.choice || game.cannotStart) requireStartable(this.match, entrants);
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
    return this.tell(parsed(this.match.game.action, action, "action"), seat)?.code ?? null;
  }

  /** The same for a spectator, whom the rules know by this text. */
  actAsSpectator(action: unknown, spectator = "spectator"): string | null {
    const input = spectatorInput(spectator, parsed(this.match.game.action, action, "action"));
    return this.tell(input, null)?.code ?? null;
  }

  /** Lets so many milliseconds pass, or else the time up to the next deadline. The rules are told of each that comes. */
  wait(ms?: number): void {
    const due = (): number =>
      this.match.outcome() ? Infinity : Math.ceil(this.match.deadline() ?? Infinity);
    const until = ms === undefined ? Math.max(this.time, due()) : this.time + ms;
    if (until === Infinity) throw new Error("The match has no deadline to wait for.");
    for (let at = due(); at <= until; at = due()) {
      this.time = Math.max(this.time, at);
      this.tell({ type: "@deadline" }, null);
      // Rules that leave the deadline where it is would be told of it for ever.
      if (due() <= at) break;
    }
    this.time = until;
  }

  tell(input: Move, seat: Seat | null): Rejection | null {
    const step = this.match.play(input, seat, this.time);
    if (!("entry" in step)) return step;
    this.entries.push(step.entry);
    return null;
  }
}

function requireStartable<State>(match: Match<State>, entrants: Entrant[]): void {
  const { id } = match.game;
  const { min, max } = match.game.seats(match.config);
  const { length } = entrants;
  if (length < min || length > max) {
    const bound = length < min ? `at least ${counted(min, "player")}` : `at most ${counted(max, "player")}`;
    throw new Error(`${id} needs ${bound}, and this table has ${length}.`);
  }
  const why = match.cannotStart(entrants.map(({ choice }) => choice));
  if (why)
    throw new Error(`${id} cannot start: ${why} Give the table a list of players, each with a choice.`);
}

/** In a server's words, but with the stack that a refusal lacks, which leads to the test's line. */
function parsed<T>(schema: ZodType<T>, value: unknown, what: string): T {
  try {
    return parse(schema, value, what);
  } catch (cause) {
    throw new Error((cause as Error).message, { cause });
  }
}
