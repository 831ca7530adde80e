// The leaks that `withSecrets` leaves room for: through `derived`, through `publicEvents`, and by a copy in `evolve`.
import { type Game, type Move, onlookersOf, type Viewer } from "../game.ts";
import { copyJson, firstDifference } from "../json.ts";
import type { Entry, Match } from "../match.ts";
import type { Changes } from "../with-secrets.ts";
import { type Leaf, leavesOf, leavesUnder, setAt, valueAt } from "./leaves.ts";

/** Each value that is traced costs a few copies of the state. */
const MOST_TRACED = 120;

/** One event as one viewer meets it. */
interface Passage {
  event: unknown;
  before: object;
  after: object;
  viewer: Viewer;
}

/** Where one value of an event ends up. */
interface Trace {
  leaf: Leaf;
  hidden: Leaf[];
  shown: Leaf[];
}

/** Each of its searches gives advice on the first leak that it finds, or `undefined`. */
export class SecretFields {
  readonly #game: Game;
  readonly #tells: readonly string[];

  constructor(game: Game, tells: readonly string[] = []) {
    this.#game = game;
    this.#tells = tells;
  }

  hidden(state: object, viewer: Viewer): string[][] {
    return this.#game.hiddenFrom?.(state, viewer) ?? [];
  }

  /** The two differ only in what is hidden, so only `derived` can make their views differ. */
  leakInView(real: Match, twin: Match, viewer: Viewer): string | undefined {
    const [hidden, view] = [this.hidden(real.state, viewer), real.view(viewer)];
    // A disguise may end the match or change the viewer's role, and then more is rightly shown.
    const other = unlessThrown(
      () => firstDifference(this.hidden(twin.state, viewer), hidden) === null && twin.view(viewer),
    );
    if (!other) return undefined;
    const field = Object.keys({ ...(view as object), ...other }).find(
      (key) =>
        !this.#tells.includes(key) && firstDifference(valueAt(view, [key]), valueAt(other, [key])) !== null,
    );
    return (
      field && advice("The view", `"${field}" changes with what is hidden. Take it out of derived`, field)
    );
  }

  /** Plays the entry on the twin. Where it changes the view in the same way, its public events must be the same. */
  leakFromState(
    twin: Match,
    entry: Entry,
    seen: unknown[],
    { before, after, viewer }: Omit<Passage, "event">,
  ): string | undefined {
    const step = unlessThrown(() => twin.playAgain(entry, [viewer]));
    if (!step || !("entry" in step)) return undefined;
    const [ours, theirs] = [seen, step.seen[0]] as [Changes<Move>[], Changes<Move>[]];
    const outline = (all: Changes<Move>[]): unknown =>
      all.map(({ changes, event }) => [changes, event?.type]);
    if (firstDifference(outline(ours), outline(theirs)) !== null) return undefined;

    const timesHidden = (state: object, value: unknown): number =>
      leavesUnder(state, this.hidden(state, viewer)).filter((leaf) => leaf.value === value).length;
    for (const [i, { event }] of ours.entries()) {
      for (const { path, value } of leavesOf(event)) {
        if (valueAt(theirs[i]?.event, path) === value) continue;
        // What has left the hidden fields, as a played card has, is a secret no more.
        if (timesHidden(after, value) < timesHidden(before, value)) continue;
        const leak = this.#inPublicEvent(event, path, "changes with what is hidden");
        if (leak) return leak;
      }
    }
    return undefined;
  }

  /** For secrets that an entry's events bring with them, which no disguise of the state before it could reach. */
  leakFromEvents(start: object, events: unknown[], viewer: Viewer): string | undefined {
    let before = start;
    for (const event of events) {
      const after = copyJson(before);
      this.#game.evolve(after, copyJson(event));
      const passage = { event, before, after, viewer };
      const traces = this.#trace(passage);
      // A seat's own secret may rightly equal another's, as teammates' passwords do. An onlooker has none.
      const copy = onlookersOf(this.#game).includes(viewer) ? this.#copyInView(passage, traces) : undefined;
      const leak = copy ?? this.#sentAlong(passage, traces);
      if (leak) return leak;
      before = after;
    }
    return undefined;
  }

  /** Marks each value of the event in turn, and looks for the mark in what `evolve` makes of it. */
  #trace({ event, before, after, viewer }: Passage): Trace[] {
    const newlyHidden = leavesUnder(after, this.hidden(after, viewer))
      .filter(({ path, value }) => valueAt(before, path) !== value)
      .map(({ value }) => value);
    const suspects = leavesOf(event).filter(
      ({ path, value }) => path.length > 0 && newlyHidden.includes(value),
    );
    return suspects.slice(0, MOST_TRACED).flatMap((leaf) => {
      const [marked, state, mark] = [copyJson(event), copyJson(before), markOn(leaf.value)];
      const isMark = ({ value }: Leaf): boolean => value === mark;
      setAt(marked, leaf.path, mark);
      const trace = unlessThrown(() => {
        this.#game.evolve(state, marked);
        const hidden = leavesUnder(state, this.hidden(state, viewer)).filter(isMark);
        return { leaf, hidden, shown: leavesOf(this.#game.view(state, viewer)).filter(isMark) };
      });
      return trace?.hidden.length ? [trace] : [];
    });
  }

  /** Only a whole secret counts: a part of one, such as a card that is dealt face up, is often meant to show. */
  #copyInView({ after, viewer }: Passage, traces: Trace[]): string | undefined {
    const fieldOf = ({ shown }: Trace): string | undefined =>
      shown.map(({ path }) => path[0] as string).find((field) => !this.#tells.includes(field));
    for (const path of this.hidden(after, viewer)) {
      const secret = valueAt(after, path);
      if (Array.isArray(secret) && secret.length < 2) continue;
      const fields = leavesOf(secret, path).map((leaf) => {
        const trace = traces.find(({ hidden }) => hidden.some((at) => at.path.join() === leaf.path.join()));
        return trace && fieldOf(trace);
      });
      const [field] = fields;
      if (!field || fields.includes(undefined)) continue;
      const mend =
        field in after ? "Keep it out in evolve, or name that field in secrets" : "Take it out of derived";
      return advice("The view", `"${field}" gets a copy of "${path.join(".")}". ${mend}`, field);
    }
    return undefined;
  }

  #sentAlong({ event, before, after, viewer }: Passage, traces: Trace[]): string | undefined {
    if (traces.length === 0 || !(this.#game.reveal(event, after, viewer) as Changes<Move> | null)?.event)
      return undefined;
    const view = this.#game.view(after, viewer);
    // What has just left the view, as a card that is taken from the table has, was known already.
    const known = leavesOf(this.#game.view(before, viewer))
      .filter(({ path, value }) => valueAt(view, path) !== value)
      .map(({ value }) => value);
    return traces
      .filter(({ leaf, shown }) => shown.length === 0 && !known.includes(leaf.value))
      .map(({ leaf, hidden }) =>
        this.#inPublicEvent(event, leaf.path, `goes into the hidden "${hidden[0]?.path[0]}"`),
      )
      .find(Boolean);
  }

  #inPublicEvent(event: unknown, [field]: string[], how: string): string | undefined {
    const { type } = event as Move;
    const name = `${type}.${field}`;
    if (this.#tells.includes(name)) return undefined;
    return advice(
      "An event",
      `"${name}" ${how}. Take "${type}" out of publicEvents, or that field out of the event`,
      name,
    );
  }
}

function advice(what: string, mend: string, name: string): string {
  return `${what} gives a secret away: ${mend}. If players are meant to learn it, add tells: ["${name}"] to the trial`;
}

/** A value like this one, which sorts beside it and is found nowhere else. */
function markOn(value: unknown): unknown {
  return typeof value === "number" ? value + 1 / 1024 : `${String(value)}\u0001`;
}

/** Rules need not cope with a state or an event that could never arise. */
export function unlessThrown<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch {
    return undefined;
  }
}
