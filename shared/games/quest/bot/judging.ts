// How well a side stands after a round, in points of its own health.
import { breedOf, figuresOf, type Hero, isStanding, type Monster, type Party, sideOf } from "../party.ts";
import { blowOf, type Fighter, powerOf } from "../tactics/field.ts";

/** A hero's fainting costs this share of their health on top, for the blows that they will not deal. */
const FAINTING = 0.8;
/** The damage that a point of mana buys, as a share of the hero's usual blow. */
const MANA_WORTH = 0.015;

function usualBlow(party: Party, hero: Hero): number {
  return Math.max(blowOf(party, hero), powerOf(hero));
}

/** The harm that a monster does in a round, on average. */
function threatOf(party: Party, monster: Monster): number {
  const moves = breedOf(party, monster)?.moves ?? [];
  const harm = moves.reduce((sum, { aim, effects }) => {
    const {
      strike = 0,
      blast = 0,
      poison = 0,
      heal = 0,
      shield = 0,
      thorns = 0,
      rage = 0,
      sap = 0,
    } = effects;
    const each = strike + blast + 2 * poison + (heal + shield + thorns) / 2 + 2 * rage + sap;
    return sum + each * (aim === "foes" || aim === "friends" ? party.heroes.length : 1);
  }, 0);
  return (monster.damage * Math.max(50, harm / moves.length)) / 100;
}

export function judgeFor(party: Party, hero: number): (field: Fighter[]) => number {
  const side = sideOf(party, hero);
  const threats = figuresOf(party).map((each) =>
    "class" in each ? usualBlow(party, each) : threatOf(party, each),
  );
  const dealt = party.heroes.reduce(
    (sum, each, i) => sum + (sideOf(party, i) === side && isStanding(each) ? (threats[i] as number) : 0),
    0,
  );
  const pace = Math.max(1, dealt);

  return (field) => {
    let worth = 0;
    const foes: { threat: number; rounds: number }[] = [];
    field.forEach(({ side: own, health, marks, weakened, defence, dodge }, i) => {
      if (own === side) return;
      if (marks.vanish) worth -= 2 * (marks.steal ?? 0);
      if (health <= 0) return;
      const threat =
        (threats[i] as number) * (1 + (marks.rage ?? 0) / 100) * (1 - (weakened.ice?.reduction ?? 0) / 2);
      const isPrimed = (marks.ice ?? marks.fire ?? marks.lightning ?? 0) > 1;
      const left = Math.max(1, health - 2 * (marks.poison ?? 0) - (isPrimed ? pace * 0.6 : 0));
      foes.push({ threat, rounds: 0.3 + (left * (1 + (defence + dodge) / 2)) / pace });
    });
    // Each foe goes on harming the side until its turn to fall has come.
    let [rounds, harm] = [0, 0];
    for (const foe of foes.sort((a, b) => b.threat / b.rounds - a.threat / a.rounds)) {
      rounds += foe.rounds;
      harm += foe.threat;
      worth -= foe.threat * rounds;
    }
    field.forEach(({ side: own, health, maxHealth, mana, marks }, i) => {
      if (own !== side) return;
      const left = Math.max(0, health - (marks.poison ?? 0) * Math.min(3, rounds));
      const lost = 1 - left / maxHealth;
      worth += left - (maxHealth * lost * lost) / 2;
      if (health <= 0) worth -= FAINTING * maxHealth * Math.min(2, rounds);
      else worth += (mana * MANA_WORTH * (threats[i] as number) * harm * Math.min(1, rounds / 4)) / pace;
    });
    return worth;
  };
}
