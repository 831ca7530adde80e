import {
  armorShare,
  attackDamage,
  newMonster,
  spellDamage,
  weaponDamage,
} from "../../../shared/games/quest/formulas.ts";
import { goodAt, type Hero, type Party } from "../../../shared/games/quest/party.ts";
import { equippedWith } from "../../../shared/games/quest/rules/goods.ts";
import { COMBOS_OF } from "../../../shared/games/quest/tactics/clash.ts";
import { COMBOS } from "../../../shared/games/quest/tactics/words.ts";
import { percent } from "../../../shared/games/quest/words.ts";

export interface Comparison {
  text: string;
  /** Above zero it is better than what the hero has, and below zero worse. */
  gain: number;
}

/** What a good would change for this hero, against what they have on now. */
export function compare(party: Party, hero: Hero, item: number): Comparison {
  const good = goodAt(party, item);
  const change = (
    what: string,
    now: number,
    then: number,
    show: (value: number) => string = String,
  ): Comparison => ({
    text: `${what} ${show(now)} → ${show(then)}${then > now ? " ▲" : then < now ? " ▼" : ""}`,
    gain: then - now,
  });
  const worn = (): number[] => equippedWith(party, hero.equipped, item);
  switch (good.kind) {
    case "weapon":
      return change("Weapon damage", weaponDamage(party, hero.equipped), weaponDamage(party, worn()));
    case "armor":
      return change("Armor", armorShare(party, hero.equipped), armorShare(party, worn()), percent);
    case "potion":
      return change(`Your ${good.stat}`, hero[good.stat], hero[good.stat] + good.boost, percent);
    case "spell": {
      if (party.tables) {
        const damage = spellDamage(hero, good, party.numbers.spell_spread / 2);
        return { text: `Deals ${damage}, and primes ${COMBOS[COMBOS_OF[good.element]].name}`, gain: 1 };
      }
      const [least, most] = [spellDamage(hero, good, 0), spellDamage(hero, good, party.numbers.spell_spread)];
      const attack = attackDamage(party, hero, newMonster(party, "dragon"));
      return { text: `Deals ${least}–${most}; your attack ${attack}`, gain: (least + most) / 2 - attack };
    }
  }
}
