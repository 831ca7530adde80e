import { valuesOf } from "../arbitrary.ts";
import type { Game, Move, Seat } from "../game.ts";
import type { Match } from "../match.ts";
import { type Random, streams } from "../random.ts";

const RANDOM_PROBES = 6;
const RECENT_PROBES = 3;
const TAKEN = Symbol("taken");
/** A spectator who has sent nothing. One who has may rightly be refused for that, though no view shows it. */
const NEWCOMER = "newcomer";

/** Asks two matches that look alike to a seat, or to spectators, for the same actions, without playing any. */
export class RefusalProbe {
  readonly #game: Game;
  readonly #random: Random;
  readonly #anyAction: (random: Random) => Move | undefined;
  /** Actions that somebody has played, which get further into the rules than random ones. */
  readonly #played: Move[] = [];
  /** The last that the rules took from each seat. To try it again reaches the rules about second tries. */
  readonly #taken = new Map<Seat, Move>();

  constructor(game: Game, random: Random) {
    this.#game = game;
    this.#random = random;
    this.#anyAction = valuesOf(game.action);
  }

  remember(action: Move): void {
    this.#played.push(action);
  }

  rememberTaken(action: Move, seat: Seat): void {
    this.#taken.set(seat, action);
  }

  /** Says how the two answer some action differently, if they do. */
  differenceBetween(real: Match, disguised: Match, seat: Seat | null, time: number): string | null {
    const actions = [
      ...Array.from({ length: RANDOM_PROBES }, () => this.#anyAction(this.#random)).filter(
        (action) => action !== undefined,
      ),
      ...this.#played.slice(-1),
      seat === null ? [] : (this.#taken.get(seat) ?? []),
      ...(this.#played.length > 0
        ? Array.from({ length: RECENT_PROBES }, () => this.#random.pick(this.#played))
        : []),
    ].flat();
    const sender = seat === null ? "a spectator" : `seat ${seat}`;
    for (const action of actions) {
      if (seat === null && !this.#game.spectatorActions?.includes(action.type)) continue;
      const [one, other] = [real, disguised].map((match) => this.#answer(match, action, seat, time));
      if (one && other && one !== other)
        return `${sender}'s ${JSON.stringify(action)} is ${one}, but with other secrets it is ${other}`;
    }
    return null;
  }

  /** `null` when it cannot be told cheaply, or the rules fail on it. */
  #answer({ state, seq }: Match, action: Move, seat: Seat | null, time: number): string | null {
    const stop = (): never => {
      throw TAKEN;
    };
    try {
      if (this.#game.job(state, action, seat) !== null) return null;
      const turn = {
        seat,
        spectator: seat === null ? NEWCOMER : undefined,
        time,
        random: streams(new Uint8Array(), seq),
        prepared: null,
        emit: stop,
        deal: stop,
      };
      const rejection = this.#game.decide(state, action, turn);
      return rejection ? `refused with ${JSON.stringify(rejection)}` : "taken";
    } catch (thrown) {
      return thrown === TAKEN ? "taken" : null;
    }
  }
}
