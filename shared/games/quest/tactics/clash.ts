// Plays out a round's orders. The rules, the page's forecast and the bots all use it, each with its own luck.
import { WEAKENING_ROUNDS } from "../formulas.ts";
import type { Element } from "../pack/pack.ts";
import { type Figure, isStanding } from "../party.ts";
import { type Beat, type Combo, conditionOf, type Fighter } from "./field.ts";
import { isHelp, type Mark, type Order } from "./orders.ts";

/** A weapon's blow on a foe that a spell has primed does this much more. */
export const COMBO_BONUS = 0.5;
/** Of an arc, this share leaps to each other foe. */
export const ARC_SHARE = 0.25;
export const COMBOS_OF: Record<Element, Combo> = { ice: "shatter", fire: "melt", lightning: "arc" };

const ELEMENTS = ["ice", "fire", "lightning"] as const;

type Affected = Extract<Beat, { type: "affected" }>;
type Combos = Affected["combos"];

export interface Stakes {
  /** All damage is multiplied by it. */
  fury: number;
  /** How much lands of a blow with this chance: 0 or 1 by the dice, or the chance itself for an average. */
  luck: (chance: number) => number;
  tell?: (beat: Beat) => void;
}

/** Changes the fighters. Orders of one phase go in the order given. */
export function clash(field: Fighter[], orders: readonly Order[], stakes: Stakes): void {
  const round = new Round(field, stakes);
  for (const order of orders.toSorted((a, b) => a.phase - b.phase)) round.carryOut(order);
  round.fester();
}

/** A stat after what a spell of this kind has taken off it. */
function under(fighter: Fighter, element: Element, stat: number): number {
  return stat * (1 - (fighter.weakened[element]?.reduction ?? 0));
}

function share(percent: number | undefined): number {
  return (percent ?? 0) / 100;
}

class Round {
  readonly #field: Fighter[];
  readonly #stakes: Stakes;
  /** Who put each mark on each figure. */
  readonly #makers: { on: Figure; mark: Mark; by: Figure }[] = [];

  constructor(field: Fighter[], stakes: Stakes) {
    this.#field = field;
    this.#stakes = stakes;
  }

  carryOut(order: Order): void {
    const { by, name, source, effects } = order;
    const maker = this.#at(by);
    if (!isStanding(maker) || !this.#hasFoes(maker)) return;
    const mana = Math.min(maker.mana, order.mana);
    maker.mana -= mana;
    if (effects.slow && maker.marks.stun)
      return this.#stakes.tell?.({ type: "broken", by, name, mana, ...source });

    const targets = this.#targetsOf(order);
    const coverer = this.#covererFor(order, targets[0] as Figure);
    this.#stakes.tell?.({ type: "acted", by, name, on: targets, mana, ...source });
    if (coverer === null) for (const on of targets) this.#affect(order, on, null);
    else this.#affect(order, coverer, targets[0] as Figure);

    if (!effects.vanish || !isStanding(maker)) return;
    maker.health = 0;
    maker.marks.vanish = 1;
    this.#tell(by, by, "vanish", 1);
  }

  fester(): void {
    this.#field.forEach((fighter, on) => {
      const { poison } = fighter.marks;
      if (!poison || !isStanding(fighter) || !this.#hasFoes(fighter)) return;
      fighter.health = Math.max(0, fighter.health - poison);
      this.#tell(on, on, "fester", poison);
    });
  }

  #at(figure: Figure): Fighter {
    return this.#field[figure] as Fighter;
  }

  #makerOf(mark: Mark, on: Figure): Figure | undefined {
    return this.#makers.findLast((made) => made.mark === mark && made.on === on)?.by;
  }

  #hasFoes({ side }: Fighter): boolean {
    return this.#field.some((other) => other.side !== side && isStanding(other));
  }

  /** Those who stand on this figure's side, or on the other. */
  #side(figure: Figure, isOwn: boolean): Figure[] {
    const { side } = this.#at(figure);
    const found: Figure[] = [];
    this.#field.forEach((each, i) => {
      if (isStanding(each) && (each.side === side) === isOwn) found.push(i);
    });
    return found;
  }

  /** If the target has fallen, the move goes to the next. */
  #targetsOf({ by, aim, on }: Order): Figure[] {
    if (aim === "self") return [by];
    const side = this.#side(by, isHelp(aim));
    if (aim === "foes" || aim === "friends") return side;
    return [side.find((figure) => figure >= on) ?? (side[0] as Figure)];
  }

  /** Cover draws what is aimed at one figure, and not what falls on a whole side. */
  #covererFor({ aim }: Order, on: Figure): Figure | null {
    const coverer = aim === "foe" || aim === "weakest" ? this.#makerOf("cover", on) : undefined;
    return coverer !== undefined && isStanding(this.#at(coverer)) ? coverer : null;
  }

  #affect(order: Order, on: Figure, covered: Figure | null): void {
    const { by, effects } = order;
    const [maker, target] = [this.#at(by), this.#at(on)];
    const { marks } = maker;
    let force = under(maker, "ice", this.#stakes.fury) * Math.max(0, 1 - share(marks.weaken));
    force *= 1 + share(marks.rally) + share(marks.rage);
    force *= 1 + share(target.marks.expose);
    if (!effects.pierce) force *= 1 - share(target.marks.guard);
    if (covered !== null) force *= Math.max(0, 1 - share(this.#at(covered).marks.cover));

    const combos: Combos = [];
    if (marks.rally) this.#note(combos, "spur", by, "rally");
    if (target.marks.expose) this.#note(combos, "opening", on, "expose");
    if (covered !== null) combos.push({ combo: "cover", with: covered });

    const before = target.health;
    if (effects.strike && !this.#strike(order, on, effects.strike * force, combos)) return;
    if (effects.blast && isStanding(target))
      this.#tell(
        by,
        on,
        "blast",
        this.#wound(target, effects.blast * force),
        1,
        effects.strike ? [] : combos,
      );
    if (effects.drain) this.#heal(by, by, Math.round((before - target.health) * share(effects.drain)));
    if (isStanding(target)) for (const mark of order.marks) this.#mark(by, on, mark, effects[mark] ?? 0);
  }

  #note(combos: Combos, combo: Combo, on: Figure, mark: Mark, otherwise: Figure = on): void {
    combos.push({ combo, with: this.#makerOf(mark, on) ?? otherwise });
  }

  /** A weapon's blow. Says whether it landed. */
  #strike({ by, effects }: Order, on: Figure, force: number, combos: Combos): boolean {
    const [maker, target] = [this.#at(by), this.#at(on)];
    const primed = ELEMENTS.find((element) => target.marks[element]);
    const chance = primed || effects.slow ? 1 : 1 - under(target, "lightning", target.dodge);
    const landed = this.#stakes.luck(chance);
    if (landed === 0) {
      this.#tell(by, on, "strike", null, chance);
      return false;
    }
    if (primed) this.#note(combos, COMBOS_OF[primed], on, primed, by);
    if (primed === "ice") target.marks.stun = 1;
    if (primed === "fire" && target.marks.shield) delete target.marks.shield;
    const defence = primed === "fire" ? 0 : under(target, "fire", target.defence);
    const damage = force * landed * (primed ? 1 + COMBO_BONUS : 1);
    this.#tell(by, on, "strike", this.#wound(target, damage * (1 - defence)), chance, combos);

    for (const other of primed === "lightning" ? this.#side(on, true) : []) {
      if (other !== on) this.#tell(by, other, "blast", this.#wound(this.#at(other), damage * ARC_SHARE));
    }
    if (target.marks.thorns && isStanding(maker))
      this.#tell(on, by, "hurt", this.#wound(maker, target.marks.thorns));
    return true;
  }

  /** Gives what got past the shield. */
  #wound(target: Fighter, force: number): number {
    const damage = Math.max(1, Math.round(force));
    const stopped = Math.min(damage, target.marks.shield ?? 0);
    if (stopped > 0) target.marks.shield = (target.marks.shield ?? 0) - stopped;
    target.health = Math.max(0, target.health - damage + stopped);
    return damage - stopped;
  }

  #heal(by: Figure, on: Figure, amount: number): void {
    const target = this.#at(on);
    if (!isStanding(target)) return;
    const healed = Math.min(amount, target.maxHealth - target.health);
    target.health += healed;
    this.#tell(by, on, "heal", healed);
  }

  #mark(by: Figure, on: Figure, mark: Mark, amount: number): void {
    const [maker, target] = [this.#at(by), this.#at(on)];
    const { marks } = target;
    switch (mark) {
      case "heal":
        if (marks.poison) delete marks.poison;
        return this.#heal(by, on, amount);
      case "sap": {
        const sapped = Math.min(target.mana, amount);
        target.mana -= sapped;
        return this.#tell(by, on, mark, sapped);
      }
      case "steal":
        maker.marks.steal = (maker.marks.steal ?? 0) + amount;
        return this.#tell(by, by, mark, amount);
      case "ice":
      case "fire":
      case "lightning":
        for (const other of ELEMENTS) if (marks[other]) delete marks[other];
        target.weakened[mark] = { reduction: Math.min(1, share(amount)), rounds: WEAKENING_ROUNDS };
        // Whoever stands alone has nobody to follow up, so their priming lasts into the next round.
        marks[mark] = this.#side(by, true).length === 1 ? 2 : 1;
        break;
      case "poison":
      case "shield":
      case "thorns":
      case "rage":
        marks[mark] = (marks[mark] ?? 0) + amount;
        break;
      default:
        marks[mark] = Math.max(marks[mark] ?? 0, amount);
    }
    this.#makers.push({ on, mark, by });
    this.#tell(by, on, mark, amount);
  }

  #tell(
    by: Figure,
    on: Figure,
    effect: Affected["effect"],
    amount: number | null,
    chance = 1,
    combos: Combos = [],
  ): void {
    const { tell } = this.#stakes;
    if (!tell) return;
    const after = conditionOf(this.#at(on));
    tell({ type: "affected", by, on, effect, amount, chance: Math.round(chance * 100) / 100, combos, after });
  }
}
