import type { ZodType } from "zod";
import type { Random, Streams } from "./random.ts";
import type { Realtime } from "./realtime/realtime.ts";

/** A player's place in a room, counted from 0. Within a match, a number is never given to a second person. */
export type Seat = number;

/** A seat, or `SPECTATOR`. In a game that has `screen`, also `SCREEN`. */
export type Viewer = Seat | null;
/** The viewer who has no seat. */
export const SPECTATOR = null;
/** The room's shared screen. Only the leader can add one, so it may see what a stranger with the code must not. */
export const SCREEN = -1;

/** A game's viewers who have no seat. */
export function onlookersOf(game: Pick<Game, "screen">): Viewer[] {
  return game.screen ? [SPECTATOR, SCREEN] : [SPECTATOR];
}

/** Milliseconds since the match started. It stands still while the match is not loaded. */
export type GameTime = number;

export const STRENGTHS = ["weak", "fair", "strong"] as const;
/** How well a bot plays: `weak`, `fair` or `strong`. */
export type Strength = (typeof STRENGTHS)[number];

/** What a player asks for. Types that start with `@` belong to the room. */
export interface Move {
  type: string;
}

/** What the room tells the rules. All but `@start` and `@deadline` concern `turn.seat`. */
export type SystemInput<Choice = unknown, Save = unknown> =
  | {
      type: "@start";
      seats: Seat[];
      bots?: Seat[];
      leader?: Seat;
      /** What each seat chose in the waiting room, in a game that has a `choice`. */
      choices?: Record<Seat, Choice>;
      /** The saves of those who have one, in a game that has a `save`. */
      saves?: Record<Seat, Save>;
    }
  | { type: "@join"; bot?: boolean; choice?: Choice; save?: Save }
  | { type: "@leave"; kicked?: boolean }
  | { type: "@away" }
  | { type: "@back" }
  | { type: "@deadline" };

export function isSystemInput(input: Move): input is SystemInput {
  return input.type.startsWith("@");
}

/** What `decide` is given with an input: who acts, the time, chance, and `emit`. */
export interface Turn<Event> {
  /** Who acts; `null` for `@start`, `@deadline` and a spectator. */
  readonly seat: Seat | null;
  /** For one of the `spectatorActions`: a text that is the same for each action of that person's in this match. */
  readonly spectator?: string;
  readonly time: GameTime;
  readonly random: Streams;
  /** What `prepare` made of this input's job, if it had one. */
  readonly prepared: unknown;
  /** Records an event and applies it to the state at once. */
  readonly emit: (event: Event) => void;
  /** What `draw` calls. */
  readonly deal?: (deck: string, count: number) => unknown[];
}

/** The rules' reason for turning an input down. */
export interface Rejection {
  code: string;
  message: string;
}

/** Turns an action down: `code` is for programs, `message` for the player. Reject before any `emit`. */
export function reject(code: string, message: string): Rejection {
  return { code, message };
}

/** How a match ended, and each seat's score. */
export interface Outcome {
  /** The game's own word for how it ended, such as `won` or `lost`. A contest that is `abandoned` has no places. */
  result: string;
  /** In a contest, seats that name the same `team` win and lose together, by the best score among them. */
  scores: { seat: Seat; score: number; team?: string }[];
  ranked: boolean;
}

/** What a leaderboard orders by: the shortest time, the most points in one match, or the most wins in all. */
export type Measure = "time" | "points" | "wins";

/** What one player, or one team, achieved in a match. */
export interface Feat {
  /** The leaderboard's name, which is also its key. Only feats that can be compared may share one. */
  board: string;
  measure: Measure;
  seats: Seat[];
  /** Milliseconds of game time, points, or 1 for a win. */
  value: number;
}

export interface SeatRange {
  min: number;
  max: number;
  joinLate: boolean;
  /** With this, whoever leaves and joins again has their old seat, and the rules get `@join` for it again. */
  rejoin?: boolean;
}

/**
 * What may happen. `decide` chooses events, events are the only way state changes, and events are what is
 * stored. Config, actions, events and views are plain JSON. Nothing here does I/O or reads a clock.
 */
interface Rules<Config, State, Action, Event, Choice, Save> {
  id: string;
  /** A whole number, raised when the same seed and actions would give other events. */
  version: number;
  /**
   * Says that the state is plain JSON, so that a long match can be loaded from a checkpoint. Raise it whenever
   * the same events would give another state.
   */
  stateVersion?: number;
  /** Also drives the settings form. It must accept its own output. A `seed` in it replaces the drawn seed. */
  config: ZodType<Config>;
  action: ZodType<Action>;
  /** The types of the actions that named spectators may send too, such as an audience's vote. */
  spectatorActions?: readonly string[];
  seats(config: Config): SeatRange;
  /** What each seat chooses in the waiting room, such as a team. Everyone sees it. It must accept `{}`. */
  choice?: ZodType<Choice>;
  /** Why a match of these players, in seat order, cannot start yet. Otherwise `null`. */
  cannotStart?(choices: Choice[], config: Config): string | null;
  /** Lists that only the server has, for `draw`. Add them in a module that no page imports. */
  decks?: Record<string, readonly unknown[]>;
  /** A scene that has a mark of this name can be its arena. The server reads `config.arena` into `config.plan`. */
  arenaMark?: string;
  /** Set by `defineRealtime`. */
  realtime?: Realtime<unknown>;
  initial(config: Config): State;
  /** Slow work that an input needs first, as a little plain JSON. Otherwise `null`. */
  job(state: Readonly<State>, input: Action | SystemInput<Choice, Save>, seat: Seat | null): unknown;
  /**
   * Does a job, bounded by steps and not by time. A server runs it, and this game's bots, on a worker
   * thread: the match waits, and others do not.
   */
  prepare?(job: unknown, random: Streams): unknown;
  decide(
    state: Readonly<State>,
    input: Action | SystemInput<Choice, Save>,
    turn: Turn<Event>,
  ): Rejection | void;
  /** Must keep reading every event shape that was ever released: stored matches are folded with it. */
  evolve(state: State, event: Event): void;
  /** When to be told `@deadline`. `awaySince` is for rules that will not wait for those who are away. */
  deadline(state: Readonly<State>, awaySince?: ReadonlyMap<Seat, GameTime>): GameTime | null;
  outcome(state: Readonly<State>): Outcome | null;
  /**
   * A person's save once the match has ended, or `undefined` to leave it. Build on `latest`: another match of
   * theirs may have changed it since this one began.
   */
  save?(state: Readonly<State>, seat: Seat, latest: Save | undefined): Save | undefined;
}

/** Who may see what. */
interface Views<Config, State, Event, View, ViewEvent> {
  /** What the lobby and the players may know of the config before the end. */
  publicConfig(config: Config): Partial<Config>;
  /** Whether a shared screen is the viewer `SCREEN`. Otherwise it sees what spectators do. */
  screen?: boolean;
  /** Saves work where viewers see the same: `view` and `reveal` are called once for all who get one answer here. */
  audience(config: Config, viewer: Viewer): Viewer;
  view(state: Readonly<State>, viewer: Viewer): View;
  /** Runs as each event is emitted, against the state just after it. `null` hides the event. */
  reveal(event: Event, state: Readonly<State>, viewer: Viewer): ViewEvent | null;
  evolveView(view: View, event: ViewEvent): void;
  seesCursor(state: Readonly<State>, owner: Seat, viewer: Viewer): boolean;
  /** Who gets a line of chat while the match is being played. Without this, everybody does. */
  hears?(state: Readonly<State>, speaker: Viewer, listener: Viewer): boolean;
  /** The paths to what this viewer must not know, for `checkGame` to disguise. `withSecrets` gives it. */
  hiddenFrom?(state: Readonly<State>, viewer: Viewer): string[][];
  /** The terminal's and the screen reader's picture. */
  describe(view: View): string;
}

/** Who plays when no person does. */
interface Bots<State, Action, View> {
  /** The seat's next move, or `null` when it has nothing to do. It must not change the view. */
  bot(view: View, seat: Seat, strength: Strength, random: Random): NoInfer<Action> | null;
  /** Whether the leader can seat bots. */
  hasBots: boolean;
  /** How long a bot takes over each move, in milliseconds. */
  botPace(view: View, strength: Strength): number;
  /** Players' seats that a bot should play for now: they are away, late or gone. */
  standIns(state: Readonly<State>): Seat[];
}

/** How the game stands in the lobby and on the leaderboards. */
interface Listing<Config, State> {
  title: string;
  /** A sentence for the lobby. */
  blurb: string;
  /** The settings in a few public words. */
  summary(config: Config): string;
  /** What is doubtful about a config that was accepted all the same. Everyone in the room sees it. */
  warnings(config: Config): string[];
  /** The settings of a quick match, as a player would give them. */
  quickConfig: object;
  /** Whether the players play against each other, so that they are rated and a profile shows their place. */
  isContest(config: Config): boolean;
  /** What goes on the leaderboards. Asked only of a match that has ended, may be ranked and has been verified. */
  feats(state: Readonly<State>): Feat[];
}

/** A whole game, as `defineGame` gives it: rules, views, bots and listing. */
export interface Game<
  Config = unknown,
  State = object,
  Action extends Move = Move,
  Event = unknown,
  View = unknown,
  ViewEvent = unknown,
  Choice = unknown,
  Save = unknown,
>
  extends
    Rules<Config, State, Action, Event, Choice, Save>,
    Views<Config, State, Event, View, ViewEvent>,
    Bots<State, Action, View>,
    Listing<Config, State> {}

/** A game's own types, from `typeof game`. */
export type TypesOf<G> =
  G extends Game<
    infer Config,
    infer State,
    infer Action,
    infer _Event,
    infer View,
    infer ViewEvent,
    infer Choice,
    infer _Save
  >
    ? {
        config: Config;
        state: State;
        action: Action;
        input: G extends { realtime: Realtime<infer Input> } ? Input : never;
        view: View;
        event: ViewEvent;
        choice: Choice;
      }
    : never;
