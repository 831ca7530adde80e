// What a hero can do this round, and what each choice would come to, with tables or without.
import type { Choice } from "../../../../shared/games/quest/actions.ts";
import { attackDamage, hitChance, spellDamage } from "../../../../shared/games/quest/formulas.ts";
import type { GoodOf } from "../../../../shared/games/quest/pack/pack.ts";
import {
  type Battle,
  type Figure,
  goodAt,
  heroAt,
  itemsOf,
  type Marks,
  monsterAt,
  type Party,
  sideOf,
  standing,
} from "../../../../shared/games/quest/party.ts";
import { whyNotChoose } from "../../../../shared/games/quest/rules/choices.ts";
import { type Forecast, forecast } from "../../../../shared/games/quest/tactics/forecast.ts";
import { optionsOf, targetsFor } from "../../../../shared/games/quest/tactics/options.ts";
import { COMBOS, moveText } from "../../../../shared/games/quest/tactics/words.ts";
import { effectOf, percent } from "../../../../shared/games/quest/words.ts";

export interface Card {
  /** The same from round to round. */
  key: string;
  name: string;
  effects: Marks;
  text: string;
  mana: number;
  isAffordable: boolean;
  /** The figures that it can be played on. A move at a whole side is played on any of them. */
  plays: { choice: Choice; on: Figure }[];
}

/** What playing a card on a figure would come to. */
export interface Odds {
  /** Such as "−12" or "+30". */
  figure: string;
  /** The same for a screen reader. */
  words: string;
  remarks: string[];
  combos: string[];
}

export function keyOf(choice: Choice): string {
  return `${choice.do} ${"item" in choice ? choice.item : "skill" in choice ? choice.skill : ""}`;
}

function cardsWithTables(party: Party, hero: number): Card[] {
  return optionsOf(party, hero).map((option) => {
    const { choice, on } = option.choices[0] ?? { choice: { do: "attack", target: 0 }, on: 0 };
    const reached =
      option.aim === "self" ? [hero] : targetsFor(party, hero, option.aim === "friends" ? "friend" : "foe");
    const plays = on === null ? reached.map((each) => ({ choice, on: each })) : option.choices;
    return { ...option, key: keyOf(choice), text: moveText(option), plays: plays as Card["plays"] };
  });
}

function plainCards(party: Party, index: number): Card[] {
  const hero = heroAt(party, index);
  const atEach = (choiceAt: (target: number) => Choice): Pick<Card, "key" | "plays"> => ({
    key: keyOf(choiceAt(0)),
    plays: standing((party.battle as Battle).monsters).map((target) => ({
      choice: choiceAt(target),
      on: party.heroes.length + target,
    })),
  });
  const free = { mana: 0, isAffordable: true };
  const attack = atEach((target) => ({ do: "attack", target }));
  const spells = itemsOf(party, hero.owned, "spell").map((item): Card => {
    const spell = goodAt(party, item) as GoodOf<"spell">;
    return {
      ...atEach((target) => ({ do: "cast", item, target })),
      name: spell.name,
      effects: { [spell.element]: 0 },
      text: effectOf(spell),
      mana: spell.mana,
      isAffordable: spell.mana <= hero.mana,
    };
  });
  const guard: Choice = { do: "guard" };
  const guarding = {
    ...free,
    key: keyOf(guard),
    name: "Guard",
    effects: { guard: 0 },
    text: `Stops ${percent(party.numbers.guard)} of damage`,
    plays: [{ choice: guard, on: index }],
  };
  return [
    { ...attack, ...free, name: "Attack", effects: { strike: 0 }, text: "A blow with what is in hand" },
    ...spells,
    ...(whyNotChoose(party, hero, guard) ? [] : [guarding]),
  ];
}

export function cardsOf(party: Party, hero: number): Card[] {
  return party.tables ? cardsWithTables(party, hero) : plainCards(party, hero);
}

const toHit = (chance: number): string[] => (chance < 1 ? [`${percent(chance)} hit`] : []);

function plainOdds(party: Party, index: number, choice: Choice): Odds {
  if (!("target" in choice)) return { figure: "", words: "", remarks: [], combos: [] };
  const [hero, monster] = [heroAt(party, index), monsterAt(party, choice.target)];
  const spell = choice.do === "cast" && (goodAt(party, choice.item) as GoodOf<"spell">);
  const figure = spell
    ? `${spellDamage(hero, spell, 0)}–${spellDamage(hero, spell, party.numbers.spell_spread)}`
    : String(attackDamage(party, hero, monster));
  return { figure, words: `${figure} damage`, remarks: toHit(hitChance(party, monster)), combos: [] };
}

/** The round with this choice, against the round in which the hero does nothing. */
export function oddsOf(party: Party, hero: number, { choice, on }: Card["plays"][number]): Odds {
  if (!party.tables) return plainOdds(party, hero, choice);
  const [idle, tried] = [forecast(party, { hero, choice: null }), forecast(party, { hero, choice })];
  const healthIn = ({ after }: Forecast): number => after[on]?.health ?? 0;
  const falls = ({ after }: Forecast): boolean => after[on]?.health === 0 && !after[on].marks.vanish;
  const own = tried.beats.flatMap((beat) => (beat.type === "affected" && beat.by === hero ? beat : []));
  const combos = tried.combos
    .filter((each) => (each.combo === "cover" ? each.on === hero : each.by === hero || each.with === hero))
    .map(({ combo }) => COMBOS[combo].name);

  if (sideOf(party, on) === sideOf(party, hero)) {
    const gain = healthIn(tried) - healthIn(idle);
    const words = gain > 0 ? `${gain} more health` : "";
    const remarks = falls(idle) && !falls(tried) ? ["saves"] : [];
    return { figure: gain > 0 ? `+${gain}` : "", words, remarks, combos: [...new Set(combos)] };
  }
  const blows = own.filter((beat) => beat.on === on && ["strike", "blast"].includes(beat.effect));
  const damage = blows.reduce((sum, { amount }) => sum + (amount ?? 0), 0);
  const thorns = tried.beats.some(
    (beat) => beat.type === "affected" && beat.effect === "hurt" && beat.on === hero,
  );
  const isShielded = blows.length > 0 && damage === 0;
  const isStopped = tried.broken.includes(on) && !idle.broken.includes(on);
  const outcome = falls(idle)
    ? ["falls anyway"]
    : falls(tried)
      ? ["fells it"]
      : isStopped
        ? ["breaks it"]
        : [];
  return {
    figure: blows.length > 0 ? String(damage) : "",
    words: blows.length > 0 ? `${damage} damage` : "",
    remarks: [
      ...toHit(blows[0]?.chance ?? 1),
      ...outcome,
      ...(isShielded ? ["shielded"] : []),
      ...(thorns ? ["thorns"] : []),
    ],
    combos: [...new Set(combos)],
  };
}
