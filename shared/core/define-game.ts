import { type Game, type Move, type Seat, SPECTATOR, type Strength } from "./game.ts";
import type { Random } from "./random.ts";

const BOT_PACE_MS = 800;

type Defaulted =
  | "blurb"
  | "version"
  | "publicConfig"
  | "summary"
  | "audience"
  | "seesCursor"
  | "deadline"
  | "feats"
  | "isContest"
  | "quickConfig"
  | "bot"
  | "job"
  | "hasBots"
  | "botPace"
  | "standIns"
  | "warnings"
  | "describe";

type Frozen<T> = { readonly [Key in keyof T]: Frozen<T[Key]> };

type Definition<G extends Game> = Omit<G, Defaulted> & Partial<Pick<G, Exclude<Defaulted, "bot">>>;

/** A literal that it returns is read as with `as const`, so its lists are read-only. */
interface Bot<Action, View> {
  bot?(view: View, seat: Seat, strength: Strength, random: Random): NoInfer<Frozen<Action>> | null;
}

/** Completes a game with defaults, so that a small one writes only what it needs. */
export function defineGame<
  Config,
  State extends object,
  const Action extends Move,
  Event,
  View,
  const ViewEvent,
  Choice = unknown,
  Save = unknown,
>(
  definition: Definition<Game<Config, State, Action, Event, View, ViewEvent, Choice, Save>> &
    Bot<Action, View>,
): Game<Config, State, Action, Event, View, ViewEvent, Choice, Save> {
  return {
    blurb: "",
    version: 1,
    publicConfig: (config) => {
      const { seed: _secret, ...rest } = config as Record<string, unknown>;
      return rest as Partial<Config>;
    },
    summary: () => "",
    audience: (_config, viewer) => viewer,
    seesCursor: () => true,
    deadline: () => null,
    feats: () => [],
    isContest: () => false,
    quickConfig: {},
    job: () => null,
    bot: () => null,
    hasBots: definition.bot !== undefined,
    botPace: () => BOT_PACE_MS,
    standIns: () => [],
    warnings: () => [],
    describe: (view) => JSON.stringify(view),
    ...definition,
  } as Game<Config, State, Action, Event, View, ViewEvent, Choice, Save>;
}

type Showing = "audience" | "evolve" | "view" | "reveal" | "evolveView";

/** For a game without secrets: everybody sees the state itself, and every event. */
export function withoutSecrets<State, Event>(
  evolve: (state: State, event: Event) => void,
): Pick<Game<unknown, State, Move, Event, State, Event>, Showing> {
  return {
    audience: () => SPECTATOR,
    evolve,
    view: (state) => state,
    reveal: (event) => event,
    evolveView: evolve,
  };
}
