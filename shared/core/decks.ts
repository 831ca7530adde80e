// Lists that only the server has, such as a quiz's answers. A match's journal keeps what it drew from them.
import type { Game, Turn } from "./game.ts";
import { copyJson } from "./json.ts";
import { Random } from "./random.ts";

/** What one input drew, in order. */
export type Drawn = [deck: string, cards: unknown[]][];

export type Dealt = [deck: string, count: number][];

/** The next cards of one of the game's `decks`. Within a match, none comes again until too few are left. */
export function draw<Card = string>(turn: Pick<Turn<never>, "deal">, deck: string, count: number): Card[] {
  if (!turn.deal) throw new Error("draw needs the turn that decide was given.");
  return turn.deal(deck, count) as Card[];
}

/** Knows how far a match has gone through each deck. Each pass through one is a shuffle from the match's seed. */
export class Dealer {
  readonly #decks: NonNullable<Game["decks"]>;
  readonly #seed: Uint8Array;
  readonly #dealt: Map<string, number>;

  constructor(decks: Game["decks"], seed: Uint8Array, dealt: Dealt = []) {
    this.#dealt = new Map(dealt);
    this.#decks = decks ?? {};
    this.#seed = seed;
  }

  get dealt(): Dealt {
    return [...this.#dealt];
  }

  /** `earlier` is what the same input has drawn so far. Nothing counts as dealt until `note` has it. */
  deal(name: string, count: number, earlier: Drawn): unknown[] {
    const deck = Object.hasOwn(this.#decks, name) && this.#decks[name];
    if (!deck) throw new Error(`The game has no deck "${name}" here. Use the game of its server module.`);
    if (!Number.isInteger(count) || count < 1 || count > deck.length)
      throw new Error(`Cannot draw ${count} from the deck "${name}", which has ${deck.length}.`);
    const from = startOfDraw(this.#dealtAfter(name, earlier), count, deck.length);
    const random = new Random(this.#seed, `deck:${Math.floor(from / deck.length)}:${name}`);
    return copyJson(random.sample(deck, (from % deck.length) + count).slice(-count));
  }

  note(drawn: Drawn): void {
    for (const name of new Set(drawn.map(([deck]) => deck)))
      this.#dealt.set(name, this.#dealtAfter(name, drawn));
  }

  #dealtAfter(name: string, drawn: Drawn): number {
    const size = this.#decks[name]?.length ?? Infinity;
    let dealt = this.#dealt.get(name) ?? 0;
    for (const [deck, { length }] of drawn)
      if (deck === name) dealt = startOfDraw(dealt, length, size) + length;
    return dealt;
  }
}

/** A draw that what is left cannot fill begins the next pass, so that it holds no card twice. */
function startOfDraw(dealt: number, count: number, size: number): number {
  return (dealt % size) + count > size ? Math.ceil(dealt / size) * size : dealt;
}

/** For an entry that is decided again, where the deck may be absent or have changed. */
export function dealAgain(recorded: Drawn, name: string, count: number, earlier: Drawn): unknown[] {
  const [deck, cards] = recorded[earlier.length] ?? [];
  if (deck !== name || cards?.length !== count)
    throw new Error(`The entry holds no draw of ${count} from "${name}".`);
  return copyJson(cards);
}
