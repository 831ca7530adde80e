// The short way to hide fields of the state. Players are sent how their own view changed, and not the events.
import type { Game, Move, Outcome, Viewer } from "./game.ts";
import { copyJson } from "./json.ts";

/**
 * Who sees a field until the match ends. An `owner` field is a record by seat, of which each seat sees its own
 * entry. A function shows the whole field to some viewers, such as those with a role.
 */
type Secrecy<State> = "owner" | "nobody" | ((state: Readonly<State>, viewer: Viewer) => boolean);
type Secrets<State> = { [Field in keyof State]?: Secrecy<State> };

type Absent<State, Given> = {
  [Field in keyof Given]: Given[Field] extends "owner" ? never : Field;
}[keyof Given] &
  keyof State;
type Masked<State, Given> = Omit<State, Absent<State, Given>> & Partial<Pick<State, Absent<State, Given>>>;

/** A path into the view, and its new value. Without a value it is deleted. */
type Change = [path: string[], value?: unknown];

/** What a viewer is sent of an event. */
export interface Changes<Event> {
  changes: Change[];
  /** The event itself, if it is one of the `publicEvents`. */
  event?: Event;
}

interface Wish<State, Event, Given, Derived> {
  evolve: (state: State, event: Event) => void;
  outcome: (state: Readonly<State>) => Outcome | null;
  secrets: Given & Secrets<State> & Record<Exclude<keyof Given, keyof State>, never>;
  /** More fields of everybody's view, such as how many cards each hand has. */
  derived?: (state: Readonly<State>) => Derived;
  /** The types of the events that hold no secret, and that a page wants for its sounds and animations. */
  publicEvents?: (Event extends Move ? Event["type"] : never)[];
}

type Given = "evolve" | "outcome" | "view" | "reveal" | "evolveView" | "hiddenFrom";

/** For a game whose secrets are fields of its state: its views, and the disguise that `checkGame` tests them with. */
export function withSecrets<
  State extends object,
  Event,
  const Hidden extends object,
  Derived extends object = object,
>(
  wish: Wish<State, Event, Hidden, Derived>,
): Pick<Game<unknown, State, Move, Event, Masked<State, Hidden> & Derived, Changes<Event>>, Given> {
  const { evolve, outcome, derived } = wish;
  const secrets = Object.entries(wish.secrets) as [string, Secrecy<State>][];
  const publicEvents: unknown[] = wish.publicEvents ?? [];
  /** Each state as it was before its last event. */
  const earlier = new WeakMap<object, State>();
  let isSpeltRight = false;

  for (const [field, secrecy] of secrets) {
    if (typeof secrecy === "function" || ["owner", "nobody"].includes(secrecy)) continue;
    throw new Error(
      `secrets.${field} is ${JSON.stringify(secrecy)}, and must be "owner", "nobody" or a function.`,
    );
  }

  /** A misspelt field would hide nothing. Only a first state is asked, since the rules may delete a field later. */
  function checkFields(state: State): void {
    if (isSpeltRight) return;
    const [stranger] = secrets.find(([field]) => !(field in state)) ?? [];
    if (stranger !== undefined)
      throw new Error(
        `secrets names "${stranger}", but the initial state has only ${Object.keys(state).join(", ")}.`,
      );
    isSpeltRight = true;
  }

  function hiddenFrom(state: State, viewer: Viewer): string[][] {
    if (outcome(state)) return [];
    return secrets.flatMap(([field, secrecy]) => {
      if (secrecy === "nobody") return [[field]];
      if (secrecy !== "owner") return secrecy(state, viewer) ? [] : [[field]];
      const owners = Object.keys((state as Data)[field] ?? {});
      return owners.filter((owner) => owner !== String(viewer)).map((owner) => [field, owner]);
    });
  }

  function view(state: State, viewer: Viewer): Masked<State, Hidden> & Derived {
    checkFields(state);
    const seen = { ...state, ...derived?.(state) } as Data;
    for (const [field, secrecy] of secrets)
      if (secrecy === "owner") seen[field] = { ...(seen[field] as object) };
    for (const path of hiddenFrom(state, viewer)) apply(seen, [path]);
    return seen as Masked<State, Hidden> & Derived;
  }

  return {
    outcome,
    hiddenFrom,
    view,
    evolve(state, event) {
      checkFields(state);
      earlier.set(state, copyJson(state));
      evolve(state, event);
    },
    reveal(event, state, viewer) {
      const changes = changesBetween(view(earlier.get(state) as State, viewer), view(state, viewer), []);
      if (publicEvents.includes((event as Move | null)?.type)) return { changes, event };
      return changes.length > 0 ? { changes } : null;
    },
    evolveView(seen, { changes }) {
      for (const change of changes) apply(seen as Data, copyJson(change));
    },
  };
}

type Data = Record<string, unknown>;

function isData(value: unknown): value is Data {
  return typeof value === "object" && value !== null;
}

function changesBetween(before: unknown, after: unknown, path: string[]): Change[] {
  if (before === after) return [];
  if (after === undefined) return [[path]];
  if (!isData(before) || !isData(after) || Array.isArray(before) !== Array.isArray(after))
    return [[path, after]];
  if (Array.isArray(before) && Array.isArray(after) && after.length < before.length) return [[path, after]];
  const own = (data: Data, key: string): unknown => (Object.hasOwn(data, key) ? data[key] : undefined);
  const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...keys].flatMap((key) => changesBetween(own(before, key), own(after, key), [...path, key]));
}

function apply(view: Data, [path, ...value]: Change): void {
  const parent = path.slice(0, -1).reduce((data, key) => data[key] as Data, view);
  const key = path.at(-1) as string;
  if (value.length === 0) delete parent[key];
  // A key can be a player's word, such as __proto__.
  else
    Object.defineProperty(parent, key, {
      value: value[0],
      writable: true,
      enumerable: true,
      configurable: true,
    });
}
