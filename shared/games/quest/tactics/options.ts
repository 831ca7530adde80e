// What a hero can choose: in a round, and on reaching a level.
import type { Choice } from "../actions.ts";
import type { Aim } from "../pack/tables.ts";
import {
  type Figure,
  figuresOf,
  type Hero,
  heroAt,
  itemsOf,
  type Party,
  sideOf,
  skillAt,
  standing,
} from "../party.ts";
import { heroOrder, isAimed, type Order } from "./orders.ts";

export interface Option extends Pick<Order, "name" | "aim" | "effects" | "mana"> {
  isAffordable: boolean;
  /** One for each figure that it can be aimed at, or one with no figure. */
  choices: { choice: Choice; on: Figure | null }[];
}

/** The standing figures that this hero can aim such a move at. Nobody covers themselves. */
export function targetsFor(party: Party, hero: number, aim: Aim, isCover = false): Figure[] {
  const side = standing(figuresOf(party)).filter(
    (figure) => (sideOf(party, figure) === sideOf(party, hero)) === (aim === "friend"),
  );
  return isCover && side.length > 1 ? side.filter((figure) => figure !== hero) : side;
}

/** The attack, the skills, the spells and the guard. */
export function optionsOf(party: Party, hero: number): Option[] {
  const { owned, skills = [], mana: held } = heroAt(party, hero);
  const kinds: Choice[] = [
    { do: "attack", target: 0 },
    ...skills.map((skill): Choice => ({ do: "skill", skill, target: 0 })),
    ...itemsOf(party, owned, "spell").map((item): Choice => ({ do: "cast", item, target: 0 })),
    { do: "guard" },
  ];
  return kinds.map((choice) => {
    const { name, aim, effects, mana } = heroOrder(party, hero, choice) as Order;
    const choices =
      "target" in choice && isAimed(aim)
        ? targetsFor(party, hero, aim, effects.cover !== undefined).map((on) => ({
            choice: { ...choice, target: on < party.heroes.length ? on : on - party.heroes.length },
            on,
          }))
        : [{ choice, on: null }];
    return { name, aim, effects, mana, isAffordable: mana <= held, choices };
  });
}

/** The skills of the lowest level at which the hero has yet to pick one. */
export function skillsOnOffer(party: Party, hero: Hero): number[] {
  const picked = (hero.skills ?? []).map((skill) => skillAt(party, skill).level);
  const open = [...(party.tables?.skills ?? []).entries()].filter(
    ([, { level, class: heroClass }]) =>
      heroClass === hero.class && level <= hero.level && !picked.includes(level),
  );
  const lowest = Math.min(...open.map(([, { level }]) => level));
  return open.filter(([, { level }]) => level === lowest).map(([skill]) => skill);
}
