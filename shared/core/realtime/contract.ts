// What the author of a real-time game writes. docs/reference/realtime.md explains it.
import type { ZodType } from "zod";
import type { Feat, Game, GameTime, Outcome, Seat, Strength, Viewer } from "../game.ts";
import type { Random, Streams } from "../random.ts";

/** One player's controls at one moment: small whole numbers, by name. */
export type Input = Record<string, number>;

/** How every player holds the controls in one tick. */
export interface Inputs<In> {
  /** All zeros for a seat that sends nothing. */
  of(seat: Seat): Readonly<In>;
}

/** What `step` is given with the inputs: the time, chance, and `emit`. */
export interface Tick<Event = never, Past = never> {
  /** It counts from 1. */
  readonly number: number;
  readonly time: GameTime;
  readonly random: Streams;
  /** For a sound or a spark, and for whatever must never be taken back: a tick that emits is stored before it is shown. */
  readonly emit: (event: Event) => void;
  /** What `past` gave at the moment that this seat's player has on their screen, up to 200 ms ago. */
  readonly asSeenBy: (seat: Seat) => Readonly<Past>;
}

/** Somebody who sits down to a match. */
export interface Player<Choice = unknown, Save = unknown> {
  seat: Seat;
  choice: Choice;
  save?: Save;
}

/** The part of `step` that moves a player's own figure, which their device runs ahead of the server. */
export interface Prediction<View, In, Figure> {
  figure(view: View, seat: Seat): Figure | null | undefined;
  /** One tick. It changes the figure in place, and nothing else. */
  move(figure: Figure, input: Readonly<In>, view: View): void;
}

type Needed = "id" | "title" | "config" | "seats";
type Optional =
  | "version"
  | "blurb"
  | "choice"
  | "cannotStart"
  | "publicConfig"
  | "summary"
  | "warnings"
  | "quickConfig"
  | "isContest"
  | "screen"
  | "arenaMark";

/** What both kinds of game say alike. */
type Common<
  Config,
  Choice,
  G extends Game = Game<Config, object, never, unknown, unknown, unknown, Choice>,
> = Pick<G, Needed> & Partial<Pick<G, Optional>>;

interface Motion<Config, State, In, View, Event, Past, Figure, Memory, Choice, Save> {
  /** Ticks a second: 30 by default, and at most 60. */
  tickRate?: number;
  /** An object of whole numbers, each with a `min` and a `max`. */
  input: ZodType<In>;
  /** The state is plain JSON. */
  initial(config: Config, players: Player<Choice, Save>[], random: Streams): State;
  /** One tick. It changes the state in place. */
  step(state: State, inputs: Inputs<In>, tick: Tick<Event, Past>): void;
  /** All that this viewer is sent. It may share parts with the state. */
  view(state: State, viewer: Viewer): View;
  outcome(state: State): Outcome | null;
  predict?: Prediction<View, In, Figure>;
  /** Asked ten times a second. `memory` is the bot's own, and is empty at first and after a restart. */
  bot?(this: void, view: View, seat: Seat, strength: Strength, random: Random, memory: Partial<Memory>): In;
  /** The little that hits are judged by, such as where everybody stands. */
  past?(state: State): Past;
  /** What a viewer is told of an event, or `null`. Without this, everybody is told all of it. */
  reveal?(event: Event, state: State, viewer: Viewer): Event | null;
  /** Everything, for the replay. */
  wholeView?(state: State): View;
  /** With this, spectators are shown the whole view, this many milliseconds late. */
  watchDelayMs?: number;
  /** The names of the view's numbers that glide from tick to tick: `x` and `y` by default. */
  smooth?: string[];
  /** Needed if `seats` has `joinLate`. */
  join?(state: State, player: Player<Choice, Save>, random: Streams): void;
  leave?(state: State, seat: Seat): void;
  hears?(this: void, state: State, speaker: Viewer, listener: Viewer): boolean;
  save?(this: void, state: State, seat: Seat, latest: Save | undefined): Save | undefined;
  feats?(this: void, state: State): Feat[];
  describe?(view: View): string;
}

export type RealtimeRules<
  Config = unknown,
  State = object,
  In = Input,
  View = unknown,
  Event = unknown,
  Past = unknown,
  Figure = object,
  Memory = object,
  Choice = unknown,
  Save = unknown,
> = Common<Config, Choice> & Motion<Config, State, In, View, Event, Past, Figure, Memory, Choice, Save>;
