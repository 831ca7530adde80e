import type * as parea from "parea";
import type { Feat, Game, Outcome, Random, Rejection, Replay, Streams, Strength } from "parea";
import type { SystemInput, Turn, Viewer } from "parea";
import type { z } from "zod";
import { given, made, type Own } from "./pins.ts";

export type Move = { type: string };
export type Entry = {
  seq: number;
  version: number;
  time: number;
  seat: Viewer;
  input: Move;
  events: unknown[];
};

made<parea.Seat, number>();
made<parea.GameTime, number>();
made<Viewer, number | null>();
made<Strength, "weak" | "fair" | "strong">();
made<Streams, (label?: string) => Random>();
made<Rejection, { code: string; message: string }>();
made<Outcome, { result: string; scores: { seat: number; score: number }[]; ranked: boolean }>();
made<Feat, { board: string; measure: "time" | "points" | "wins"; seats: number[]; value: number }>();

type ReleasedSystemInput =
  | { type: "@start"; seats: number[]; bots?: number[]; leader?: number }
  | { type: "@join"; bot?: boolean }
  | { type: "@leave" }
  | { type: "@away" }
  | { type: "@back" }
  | { type: "@deadline" };
made<SystemInput, ReleasedSystemInput>();

interface ReleasedTurn<Event> {
  seat: number | null;
  time: number;
  random: Streams;
  prepared: unknown;
  emit: (event: Event) => void;
}
made<Turn<Own<"event">>, ReleasedTurn<Own<"event">>>();

/** The parts that `defineGame` needs. */
interface Needed<Config, State, Action, Event, View, ViewEvent> {
  id: string;
  title: string;
  config: z.ZodType<Config>;
  action: z.ZodType<Action>;
  seats: (config: Config) => { min: number; max: number; joinLate: boolean };
  initial: (config: Config) => State;
  prepare?: (job: unknown, random: Streams) => unknown;
  decide: (state: Readonly<State>, input: Action | SystemInput, turn: Turn<Event>) => Rejection | void;
  evolve: (state: State, event: Event) => void;
  view: (state: Readonly<State>, viewer: Viewer) => View;
  reveal: (event: Event, state: Readonly<State>, viewer: Viewer) => ViewEvent | null;
  evolveView: (view: View, event: ViewEvent) => void;
  outcome: (state: Readonly<State>) => Outcome | null;
}

/** The parts that it has defaults for. */
interface Defaulted<Config, State, Action, View> {
  blurb: string;
  version: number;
  publicConfig: (config: Config) => Partial<Config>;
  summary: (config: Config) => string;
  warnings: (config: Config) => string[];
  job: (state: Readonly<State>, input: Action | SystemInput, seat: number | null) => unknown;
  audience: (config: Config, viewer: Viewer) => Viewer;
  seesCursor: (state: Readonly<State>, owner: number, viewer: Viewer) => boolean;
  deadline: (state: Readonly<State>) => number | null;
  feats: (state: Readonly<State>) => Feat[];
  isContest: (config: Config) => boolean;
  quickConfig: object;
  bot: (view: View, seat: number, strength: Strength, random: Random) => Action | null;
  hasBots: boolean;
  botPace: (view: View, strength: Strength) => number;
  standIns: (state: Readonly<State>) => number[];
  describe: (view: View) => string;
}

type C = Own<"config">;
type S = Own<"state">;
type A = Own<"action"> & Move;
type E = Own<"event">;
type V = Own<"view">;
type VE = Own<"view event">;
made<Game<C, S, A, E, V, VE>, Needed<C, S, A, E, V, VE> & Defaulted<C, S, A, V>>();
made<Game, Game<unknown, object, Move, unknown, unknown, unknown>>();
given<
  typeof parea.defineGame<C, S, A, E, V, VE>,
  (definition: Needed<C, S, A, E, V, VE> & Partial<Defaulted<C, S, A, V>>) => Game<C, S, A, E, V, VE>
>();

interface ReleasedReplay {
  format: number;
  game: string;
  config: unknown;
  commitment: string;
  secret: string;
  nonces: string[];
  seats: { seat: number; name: string; bot?: string }[];
  entries: Entry[];
}
made<Replay, ReleasedReplay>();

interface ReleasedRandom {
  word: () => number;
  below: (bound: number) => number;
  between: (min: number, max: number) => number;
  fraction: () => number;
  chance: (probability: number) => boolean;
  pick: <T>(items: readonly T[]) => T;
  sample: <T>(items: readonly T[], count: number) => T[];
}
given<Random, ReleasedRandom>();

interface Playout {
  config: unknown;
  seed: string;
  players: number;
  strength: Strength;
  mostEntries: number;
  player?: (view: unknown, seat: number, random: Random) => Move | null;
  onEntry?: (entry: Entry) => void;
}

type Limit =
  | "seats"
  | "seatNumbers"
  | "spectators"
  | "nameCharacters"
  | "chatCharacters"
  | "chatLinesKept"
  | "socketMessageBytes"
  | "jsonBodyBytes"
  | "uploadBytes"
  | "unpackedBytes"
  | "actionsPerSecond"
  | "actionBurst"
  | "newMatchesPerMinute"
  | "wrongCodesPerMinute"
  | "joinsPerMinute"
  | "passwordsPerMinute"
  | "playerRequestsPerMinute"
  | "addressSharePercent"
  | "journalEntries"
  | "storedBytes"
  | "unsentBytes";

interface Values {
  withoutSecrets: <State, Event>(
    evolve: (state: State, event: Event) => void,
  ) => Pick<
    Game<unknown, State, Move, Event, State, Event>,
    "audience" | "evolve" | "view" | "reveal" | "evolveView"
  >;
  reject: (code: string, message: string) => Rejection;
  SPECTATOR: null;
  seedSetting: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodInt]>>;
  playOut: (game: Game, playout: Playout) => Outcome | null;
  Random: new (seed: Uint8Array, label: string) => Random;
  publicRandom: (commitment: string, seq: number, label: string) => Random;
  cleanText: (text: string) => string;
  excerpt: (text: string, length?: number) => string;
  fits: (text: string, most: number) => boolean;
  counted: (count: number, one: string, many?: string) => string;
  clockText: (ms: number) => string;
  decodeText: (bytes: Uint8Array) => string;
  LIMITS: Record<Limit, number>;
  MOST_FILE_BYTES: number;
  MOST_FILE_MB: number;
}
given<typeof parea, Values>();
given<typeof parea.z, typeof z>();
