import { z } from "zod";
import { defineGame } from "../define-game.ts";
import type { Game, Move, Rejection, SystemInput, Turn } from "../game.ts";
import { choiceOf } from "../lineup.ts";
import { isFromInput } from "../origin.ts";
import { Random } from "../random.ts";
import type { Input, RealtimeRules } from "./contract.ts";
import { isTicks, Realtime, type Running } from "./realtime.ts";

/** A whole real-time game, as `defineRealtime` gives it. */
export interface RealtimeGame<
  Config = unknown,
  State = object,
  In = Input,
  View = unknown,
  Event = unknown,
  Choice = unknown,
  Save = unknown,
> extends Game<Config, Running<State>, never, Running<State>, View, Event, Choice, Save> {
  realtime: Realtime<In>;
}

/**
 * Makes a game of rules that run in ticks. To a room it is a game like any other, whose inputs are runs of ticks
 * and whose only events are checkpoints.
 */
export function defineRealtime<
  Config,
  State extends object,
  In extends Input,
  View,
  Event = never,
  Past = never,
  Figure extends object = object,
  Memory extends object = object,
  Choice = unknown,
  Save = unknown,
>(
  typed: RealtimeRules<Config, State, In, View, Event, Past, Figure, Memory, Choice, Save>,
): RealtimeGame<Config, State, In, View, Event, Choice, Save> {
  const rules = typed as unknown as RealtimeRules;
  const realtime = new Realtime(rules);
  const { hears, save, feats, bot, ...common } = rules;
  const game = defineGame({
    ...common,
    realtime,
    action: z.never("This game is played with inputs over a socket, and takes no actions."),
    hasBots: bot !== undefined,
    initial: (config) => beforeStart(realtime, config),
    decide: (running, input, turn) => decide(realtime, running, input, turn),
    evolve(running: Running, checkpoint: Running) {
      // A replay can be wound back to before it had one.
      if (running.laterKey !== undefined) delete running.laterKey;
      Object.assign(running, checkpoint);
    },
    view: (running, viewer) => rules.view(running.game, viewer),
    reveal: () => null,
    evolveView() {},
    seesCursor: () => false,
    outcome({ game: state, hadBots }) {
      const outcome = rules.outcome(state);
      return outcome && hadBots ? { ...outcome, ranked: false } : outcome;
    },
    feats: (running) => feats?.(running.game) ?? [],
    hears: hears && ((running, speaker, listener) => hears(running.game, speaker, listener)),
    save: save && ((running, seat, latest) => save(running.game, seat, latest)),
  });
  return game as unknown as RealtimeGame<Config, State, In, View, Event, Choice, Save>;
}

/** The config is kept for `@start`, whose checkpoint leaves it out. */
type Waiting = Running & { config?: unknown };

/** A waiting room has a view too. It is of the least players, and of chances that are no secret. */
function beforeStart(realtime: Realtime, config: unknown): Waiting {
  const { rules } = realtime;
  const length = Math.max(1, rules.seats(config).min);
  const players = Array.from({ length }, (_, seat) => ({ seat, choice: choiceOf(rules, {}) }));
  const running = realtime.begin(config, players, new Random(new Uint8Array(), "waiting"), false);
  return Object.defineProperty(running, "config", { value: config });
}

function decide(realtime: Realtime, running: Waiting, given: Move, turn: Turn<Running>): Rejection | void {
  const { rules } = realtime;
  const { seat, random } = turn;
  const checkpoint = (more?: Partial<Running>): void =>
    turn.emit({ ...running, checkpointedAt: running.tick, ...more });
  if (isTicks(given)) {
    const rejection = realtime.take(running, given);
    return !rejection && realtime.needsCheckpoint(running) ? checkpoint() : rejection;
  }
  if (isFromInput(given)) return checkpoint({ laterKey: given.seed });

  const input = given as SystemInput;
  if (input.type === "@start") {
    const { choices, saves, bots = [] } = input;
    const players = input.seats.map((each) => ({ seat: each, choice: choices?.[each], save: saves?.[each] }));
    checkpoint(realtime.begin(running.config, players, random(), bots.length > 0));
  } else if (input.type === "@join" && seat !== null) {
    if (!rules.join) throw new Error("A game whose seats have joinLate needs join.");
    rules.join(running.game, { seat, choice: input.choice, save: input.save }, random);
    checkpoint({ hadBots: running.hadBots || input.bot === true });
  } else if (input.type === "@leave" && seat !== null) {
    rules.leave?.(running.game, seat);
    delete running.inputs[seat];
    checkpoint();
  }
}
