import type { Game, Outcome, Random, Rejection, Replay, SystemInput, Viewer } from "parea";
import type { checkGame, Table, Trial } from "parea/testing";
import { given, made, type Own } from "./pins.ts";
import type { Entry, Move } from "./rules.ts";

type State = Own<"state">;
type Event = Own<"event">;

interface ReleasedTrial {
  configs: unknown[];
  disguise?: (state: State, viewer: Viewer, random: Random) => void;
  disguiseEvent?: (event: Event, viewer: Viewer, random: Random) => void;
  allows?: (action: Move, seq: number) => boolean;
  matches?: number;
  mostInputs?: number;
}
made<Trial<State, Event>, ReleasedTrial>();
made<Trial, Trial<object, unknown>>();

given<
  typeof checkGame<State, Event>,
  (game: Game<unknown, State, Move, Event>, trial: Trial<State, Event>) => Replay[]
>();

interface ReleasedTable {
  entries: Entry[];
  time: number;
  state: State;
  act: (action: unknown, seat?: number) => string | null;
  tell: (input: Move, seat: number | null) => Rejection | null;
}
given<Table<State>, ReleasedTable>();
given<
  typeof Table<State>,
  new (
    game: Game<unknown, State>,
    given: unknown,
    players?: number,
    secret?: number,
    bots?: number[],
  ) => Table<State>
>();

interface ReleasedMatch {
  game: Game<unknown, State>;
  config: unknown;
  state: State;
  seq: number;
  time: number;
  restore: (entry: Entry) => void;
  play: (
    input: Move | SystemInput,
    seat: number | null,
    now: number,
    audiences?: readonly Viewer[],
    perform?: (order: { job: unknown; seed: Uint8Array; seq: number }) => unknown,
  ) => { entry: Entry; seen: unknown[][] } | Rejection;
  audienceOf: (viewer: Viewer) => Viewer;
  view: (viewer: Viewer) => unknown;
  outcome: () => Outcome | null;
  isAway: (seat: number) => boolean;
}
given<Table<State>["match"], ReleasedMatch>();
