// What stands on each figure while the round is being chosen.
import {
  type Battle,
  type Figure,
  figuresOf,
  isStanding,
  type Marks,
  type Omen,
  type Party,
} from "../../../../shared/games/quest/party.ts";
import type { Combo } from "../../../../shared/games/quest/tactics/field.ts";
import { type Forecast, forecast } from "../../../../shared/games/quest/tactics/forecast.ts";
import {
  figureOf,
  heroOrders,
  isAimed,
  isHelp,
  monsterOrders,
  type Order,
} from "../../../../shared/games/quest/tactics/orders.ts";
import { figureName, moveText } from "../../../../shared/games/quest/tactics/words.ts";
import { intentOf, omenText } from "../../../../shared/games/quest/words.ts";
import { cardsOf, keyOf } from "./cards.ts";

/** A monster's intent, or a hero's choice. */
export interface Deed {
  name: string;
  effects: Marks;
  /** `null` for its maker alone. */
  on: Figure | "all" | null;
  isHelp: boolean;
  /** The whole of it in words. */
  text: string;
  /** Why it will come to nothing. */
  fate?: "broken" | "falls first";
}

export interface Outlook {
  deed: Deed | null;
  /** As the round would leave them. */
  health: number;
  marks: Marks;
  combos: Combo[];
}

function deedOf(party: Party, order: Order, { beats, broken, after }: Forecast): Deed {
  const { by, name, aim } = order;
  const done = beats.flatMap((beat) => (beat.type === "affected" && beat.by === by ? beat : []));
  const effects = { ...order.effects };
  // Guards, armour and rage change what a blow comes to, and cover whom it reaches.
  for (const kind of ["strike", "blast"] as const) {
    const amounts = done.flatMap(({ effect, amount }) => (effect === kind ? (amount ?? 0) : []));
    if (effects[kind] && amounts.length > 0) effects[kind] = Math.max(...amounts);
  }
  const on = isAimed(aim) ? (done[0]?.on ?? order.on) : aim === "self" ? null : "all";
  const acts = beats.some((beat) => beat.type === "acted" && beat.by === by);
  const fate = broken.includes(by) ? "broken" : !acts && after[by]?.health === 0 ? "falls first" : undefined;
  const whom = typeof on === "number" ? ` on ${figureName(party, on)}` : "";
  const text = `${name}${whom}. ${moveText({ aim, effects })}${fate ? `. But: ${fate}` : ""}`;
  return { name, effects, on, isHelp: isHelp(aim), text, fate };
}

function omenDeed(party: Party, omen: Omen): Deed {
  const text = omenText(party, omen);
  if (omen.move === "gather") return { name: "Gather", effects: { heal: 0 }, on: null, isHelp: true, text };
  const [name, on] = omen.move === "crush" ? ["Fist", omen.hero] : ["Sweep", "all" as const];
  return { name, effects: { strike: 0 }, on, isHelp: false, text };
}

/** Of a choice that has no order: any without tables, and drinking, equipping and retreat. */
function plainDeed(party: Party, figure: Figure): Deed | null {
  const { choices, omen } = party.battle as Battle;
  if (figure >= party.heroes.length) return omen && omenDeed(party, omen);
  const choice = choices[figure];
  if (!choice) return null;
  const text = intentOf(party, choice);
  const { name = text, effects = {} } = cardsOf(party, figure).find(({ key }) => key === keyOf(choice)) ?? {};
  return { name, effects, on: figureOf(party, choice), isHelp: false, text };
}

/** By figure. While a round plays out, it is only what holds now. */
export function outlooksOf(party: Party, isChoosing: boolean): Outlook[] {
  const coming = isChoosing && party.tables && forecast(party);
  const orders = coming
    ? [...heroOrders(party, (party.battle as Battle).choices), ...monsterOrders(party)]
    : [];
  return figuresOf(party).map((fighter, figure) => {
    const now = { deed: null, health: fighter.health, marks: fighter.marks ?? {}, combos: [] };
    if (!isChoosing || !isStanding(fighter)) return now;
    if (!coming) return { ...now, deed: plainDeed(party, figure) };
    const order = orders.find(({ by }) => by === figure);
    const after = coming.after[figure] ?? now;
    return {
      deed: order ? deedOf(party, order, coming) : plainDeed(party, figure),
      health: after.marks.vanish ? fighter.health : after.health,
      marks: { ...after.marks, ...now.marks },
      combos: [...new Set(coming.combos.flatMap(({ combo, on }) => (on === figure ? combo : [])))],
    };
  });
}
