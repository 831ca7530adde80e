import type { Seat, Strength } from "../game.ts";
import { copyJson } from "../json.ts";
import type { Entrant } from "../lineup.ts";
import type { Match } from "../match.ts";
import { RulesFault } from "../rules-fault.ts";
import type { Random } from "../random.ts";
import type { Input } from "./contract.ts";
import { InputQueue, type Packed } from "./inputs.ts";
import type { Realtime, Running, Ticks } from "./realtime.ts";

/** Plain motion is journaled this often. What is left of the 250 ms that a crash may cost is the disk's. */
const JOURNAL_MS = 170;
/** A bot is asked this often, and its input holds meanwhile. */
const BOT_MS = 100;
const TICKING = { type: "@ticks" };

export type Think = (view: unknown, seat: Seat, strength: Strength, random: Random, memory: object) => Input;

export interface Ticked {
  events: unknown[];
  /** Set when it is time for an entry, which the driver must put to the match before the next tick. */
  entry: Ticks | null;
}

/** Gathers each tick's inputs, from people and from bots. It has no clock: a server, `local` and the test suite all drive it. */
export class Ticker {
  readonly match: Match;
  readonly realtime: Realtime;
  readonly #random: Random;
  readonly #think: Think;
  readonly #queues = new Map<Seat, InputQueue>();
  readonly #memories = new Map<Seat, object>();

  /** `random` is the bots'. */
  constructor(match: Match, random: Random, think?: Think) {
    this.match = match;
    this.realtime = match.game.realtime as Realtime;
    this.#random = random;
    this.#think = think ?? ((...args) => this.realtime.rules.bot?.(...args) ?? {});
  }

  get running(): Running {
    return this.match.state as Running;
  }

  /** Takes `[tick, lag, ...values]` as a seat's client sent it. */
  receive(seat: Seat, message: readonly unknown[]): void {
    const queue = this.#queues.get(seat) ?? new InputQueue(this.realtime.form);
    this.#queues.set(seat, queue);
    queue.receive(message, this.running.tick);
  }

  /** After a `RulesFault` the match must be made again from its journal. */
  tick(seated: readonly Entrant[]): Ticked {
    const { match, realtime, running } = this;
    const tick = running.tick + 1;
    match.time = realtime.timeOf(tick);
    try {
      return match.guard(TICKING, () => {
        const events = realtime.step(running, this.#inputsAt(tick, seated));
        const isDue = tick - running.journaledTo >= Math.max(1, realtime.form.ticksIn(JOURNAL_MS));
        const mustJournal = isDue || events.length > 0 || realtime.rules.outcome(running.game) !== null;
        return { events, entry: mustJournal ? realtime.unjournaled(running) : null };
      });
    } catch (cause) {
      const attempt = {
        seq: match.seq + 1,
        time: match.time,
        seat: null,
        input: realtime.unjournaled(running) ?? TICKING,
      };
      throw new RulesFault(match.game, `in tick ${tick}`, cause, attempt);
    }
  }

  #inputsAt(tick: number, seated: readonly Entrant[]): [Seat, Packed][] {
    const { form } = this.realtime;
    const isBotsTurn = (seat: Seat): boolean => (tick + seat) % Math.max(1, form.ticksIn(BOT_MS)) === 0;
    const inputs: [Seat, Packed][] = [];
    for (const { seat, bot } of seated) {
      if (!bot) inputs.push([seat, this.#queues.get(seat)?.at(tick) ?? form.neutral]);
      else if (isBotsTurn(seat)) inputs.push([seat, form.pack(this.#askBot(seat, bot))]);
    }
    return inputs;
  }

  /** It gets a copy, since whatever it kept of the view itself would go on moving in the dark. */
  #askBot(seat: Seat, strength: Strength): Input {
    const memory = this.#memories.get(seat) ?? {};
    this.#memories.set(seat, memory);
    const view = copyJson(this.realtime.rules.view(this.running.game, seat));
    return this.#think(view, seat, strength, this.#random, memory);
  }
}
