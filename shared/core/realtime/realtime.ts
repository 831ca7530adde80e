// Runs a real-time game's ticks, and says what the journal needs to run them again.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { type GameTime, type Move, reject, type Rejection, type Seat, type Viewer } from "../game.ts";
import { copyJson } from "../json.ts";
import { type Random, type Streams, streams } from "../random.ts";
import type { Input, Player, RealtimeRules } from "./contract.ts";
import { fieldsOf, InputForm, isSame, MOST_LAG_MS, type Packed } from "./inputs.ts";

const MOST_TICK_RATE = 60;
const CHECKPOINT_MS = 5000;
const MOST_TICKS_AN_ENTRY = 60;
const MOST_EVENTS_A_TICK = 1000;

/** A seat has another input, from this many ticks after the last entry. */
type Change = [after: number, seat: Seat, ...input: Packed];

/** The journal's entry for a run of ticks. */
export interface Ticks extends Move {
  type: "@ticks";
  /** The last of them. */
  to: number;
  changes: Change[];
}

/** The game's state, with all else that decides what happens next. A checkpoint is a copy of this. */
export interface Running<State = object> {
  game: State;
  tick: number;
  /** The seed of the ticks' chances, in hex. */
  key: string;
  /** That of the streams without a label, once the match has gone on from a replay. */
  laterKey?: string;
  inputs: Record<Seat, Packed>;
  /** What `past` gave after each of the last ticks, newest first. */
  past: unknown[];
  /** A hash of every input so far, so that one which is changed shows even if it had no lasting effect. */
  hash: number;
  hadBots: boolean;
  journaledTo: number;
  checkpointedAt: number;
  unjournaled: Change[];
}

export class Realtime<In = Input> {
  readonly rules: RealtimeRules;
  readonly form: InputForm;
  /** Only for its type. */
  declare readonly input?: In;

  constructor(rules: RealtimeRules) {
    const { id, tickRate = 30 } = rules;
    if (!(tickRate >= 4 && tickRate <= MOST_TICK_RATE))
      throw new Error(`The tickRate of "${id}" must be from 4 to ${MOST_TICK_RATE}.`);
    this.rules = rules;
    this.form = new InputForm(fieldsOf(rules.input), tickRate);
  }

  timeOf(tick: number): GameTime {
    return Math.round(tick * this.form.tickMs);
  }

  begin(config: unknown, players: Player[], random: Pick<Random, "word">, hadBots: boolean): Running {
    const key = Uint8Array.from({ length: 32 }, () => random.word());
    const game = this.rules.initial(copyJson(config), players, streams(key, 0));
    return {
      game,
      tick: 0,
      key: bytesToHex(key),
      inputs: {},
      past: this.rules.past ? [copyJson(this.rules.past(game))] : [],
      hash: 0,
      hadBots,
      journaledTo: 0,
      checkpointedAt: 0,
      unjournaled: [],
    };
  }

  /** Runs the next tick, in which the seats that are not named keep their inputs. Gives its events. */
  step(running: Running, inputs: Iterable<readonly [Seat, Packed]>): unknown[] {
    const { rules, form } = this;
    const number = ++running.tick;
    for (const [seat, input] of inputs) this.#hold(running, seat, input);
    if (rules.outcome(running.game)) return [];

    const { past } = running;
    const held = (seat: Seat): Packed => running.inputs[seat] ?? form.neutral;
    const events: unknown[] = [];
    let chances: Streams | undefined;
    rules.step(
      running.game,
      { of: (seat) => form.unpack(held(seat)) },
      {
        number,
        time: this.timeOf(number),
        random: (label) => (chances ??= chancesOf(running))(label),
        emit(event) {
          if (events.push(copyJson(event)) > MOST_EVENTS_A_TICK)
            throw new Error(`One tick can emit at most ${MOST_EVENTS_A_TICK} events.`);
        },
        asSeenBy(seat) {
          if (!rules.past) throw new Error("asSeenBy needs the game's past.");
          return (past[Math.max(0, (held(seat)[0] ?? 0) - 1)] ?? past.at(-1)) as object;
        },
      },
    );
    if (rules.past && past.unshift(copyJson(rules.past(running.game))) > form.ticksIn(MOST_LAG_MS))
      past.pop();
    return events;
  }

  /** What a viewer is told of the events of the tick that has just run. */
  reveal({ game }: Running, events: unknown[], viewer: Viewer): unknown[] {
    const { rules } = this;
    if (!rules.reveal) return events;
    return events
      .map((event) => copyJson(rules.reveal?.(event, game, viewer)))
      .filter((event) => event !== null);
  }

  wholeView({ game }: Running): unknown {
    return this.rules.wholeView?.(game) ?? this.rules.view(game, null);
  }

  /** The ticks that have run since the last entry, if any have. */
  unjournaled({ tick, journaledTo, unjournaled }: Running): Ticks | null {
    return tick === journaledTo ? null : { type: "@ticks", to: tick, changes: unjournaled };
  }

  /** Runs the next tick of an entry. */
  stepIn(running: Running, { changes }: Ticks): unknown[] {
    const next = running.tick + 1 - running.journaledTo;
    const due = changes.filter(([after]) => after === next);
    return this.step(
      running,
      due.map(([, seat, ...input]) => [seat, this.form.clamped(input)]),
    );
  }

  /** Runs those of an entry's ticks that have not run yet. In a live match they all have. */
  take(running: Running, ticks: Ticks): Rejection | void {
    if (!this.#fits(running, ticks))
      return reject("bad-ticks", "It is no run of ticks that follows the last.");
    while (running.tick < ticks.to) this.stepIn(running, ticks);
    running.journaledTo = ticks.to;
    running.unjournaled = [];
  }

  /** For a stored entry that has no checkpoint. */
  redo(running: object, input: Move): void {
    const rejection = isTicks(input) && this.take(running as Running, input);
    if (rejection) throw new Error(rejection.message);
  }

  needsCheckpoint({ game, tick, checkpointedAt }: Running): boolean {
    return tick - checkpointedAt >= this.form.ticksIn(CHECKPOINT_MS) || this.rules.outcome(game) !== null;
  }

  /** An entry may come from a file, or from another host. */
  #fits({ journaledTo }: Running, { to, changes }: Ticks): boolean {
    const length = to - journaledTo;
    const isChange = (change: Change): boolean =>
      Array.isArray(change) &&
      change.every(Number.isInteger) &&
      change[0] >= 1 &&
      change[0] <= length &&
      change[1] >= 0;
    const isRun = Number.isInteger(to) && length >= 1 && length <= MOST_TICKS_AN_ENTRY;
    return isRun && Array.isArray(changes) && changes.every(isChange);
  }

  #hold(running: Running, seat: Seat, input: Packed): void {
    if (isSame(input, running.inputs[seat] ?? this.form.neutral)) return;
    running.inputs[seat] = input;
    running.unjournaled.push([running.tick - running.journaledTo, seat, ...input]);
    // FNV-1a, a number at a time.
    for (const number of [running.tick, seat, ...input])
      running.hash = Math.imul(running.hash ^ number, 16_777_619);
  }
}

function chancesOf({ key, laterKey = key, tick }: Running): Streams {
  return streams(hexToBytes(key), tick, hexToBytes(laterKey));
}

export function isTicks(input: Move): input is Ticks {
  return input.type === "@ticks";
}
