import { describe, expect, test } from "vitest";
import { Table } from "../../../core/testing/table.ts";
import { quest } from "../game.ts";
import { PACK_WITH_TABLES } from "../testing/small-tables.ts";
import { forecast } from "./forecast.ts";
import { monsterOf } from "./monsters.ts";

const { breeds, skills } = PACK_WITH_TABLES.tables;
const named = (list, name) => list.findIndex((each) => each.name === name);
const [WARRIOR, SORCERER, PALADIN] = [0, 1, 2];
const GUARD = { do: "guard" };
const attack = (target = 0) => ({ do: "attack", target });
const cast = (name, target = 0) => ({ do: "cast", item: named(PACK_WITH_TABLES.goods, name), target });
const use = (name, target = 0) => ({ do: "skill", skill: named(skills, name), target });

/**
 * A warrior, a sorcerer and a paladin, who know every skill and spell and never dodge. An attack does 20, and so
 * does a monster's `strike 100`. Each monster has 100 health, and aims at the sorcerer or at the first monster.
 */
function battleWith(names, bots = []) {
  const numbers = { ...PACK_WITH_TABLES.numbers, fists: 20, hero_stat: 0, spell_spread: 0, hero_health: 500 };
  const table = new Table(quest, { pack: { ...PACK_WITH_TABLES, numbers } }, 3, 0, bots);
  for (const [seat, each] of ["warrior", "sorcerer", "paladin"].entries())
    table.act({ type: "recruit", name: each, class: each }, seat);
  table.act({ type: "begin" });
  const { party } = table.state;
  for (const hero of party.heroes) Object.assign(hero, { skills: [...skills.keys()], owned: [7, 8, 9] });
  const monsters = names.map((name) => ({
    ...monsterOf(party, named(breeds, name), 1),
    health: 100,
    maxHealth: 100,
    damage: 20,
  }));
  const band = { kind: "battle", breeds: [], level: 1, rubles: 0, experience: 0 };
  const intents = monsters.map(({ breed }) => ({
    move: 0,
    on: breeds[breed].moves[0].aim === "friend" ? 3 : SORCERER,
  }));
  quest.evolve(table.state, { type: "ambushed", monsters, band });
  quest.evolve(table.state, { type: "round", due: null, omen: null, intents });
  const choose = (choice, hero) => table.act({ type: "choose", hero, round: party.round, choice }, hero);
  return Object.assign(table, {
    party,
    monsters: party.battle.monsters,
    choose,
    round: (...choices) => expect(choices.map(choose)).toEqual([null, null, null]),
    harm: () => party.battle.monsters.map(({ health }) => 100 - health),
    wounds: () => party.heroes.map(({ health }) => 500 - health),
  });
}

describe("monsters", () => {
  test("do what they showed, and make their moves in turn", () => {
    const table = battleWith(["Biter", "Thief"]);
    expect(quest.describe(table.match.view(null))).toContain("Intends Bite on sorcerer. 20 weapon damage.");
    table.round(attack(), attack(), attack());
    expect(table.wounds()).toEqual([0, 20, 0]);
    expect(table.party.battle.intents.map(({ move }) => move)).toEqual([0, 1]);
  });

  test("a slow move lands on everybody, unless a stun breaks it", () => {
    const [ignored, answered] = [battleWith(["Breather"]), battleWith(["Breather"])];
    ignored.round(attack(), attack(), GUARD);
    answered.round(use("Bash"), attack(), GUARD);
    expect([ignored.wounds(), answered.wounds()]).toEqual([
      [20, 20, 6],
      [0, 0, 0],
    ]);
  });

  test("a shield is up before the heroes strike, and is gone the round after", () => {
    const table = battleWith(["Biter", "Shielder"]);
    table.round(attack(), GUARD, GUARD);
    expect([table.harm(), table.monsters[0].marks]).toEqual([[0, 0], {}]);
  });

  test("a healer mends its friend, unless it is felled first", () => {
    const [ignored, felled] = [battleWith(["Biter", "Healer"]), battleWith(["Biter", "Healer"])];
    felled.monsters[1].health = 1;
    ignored.round(attack(), GUARD, attack());
    felled.round(attack(), cast("Hail", 1), attack());
    expect([ignored.harm()[0], felled.harm()[0]]).toEqual([20, 40]);
  });

  test("a thief that flies off keeps what it took, and one that is felled does not", () => {
    const rublesAfter = (health) => {
      const table = battleWith(["Thief"]);
      table.round(GUARD, GUARD, GUARD);
      table.monsters[0].health = health;
      table.round(attack(), GUARD, GUARD);
      return table.party.heroes.map(({ rubles }) => rubles);
    };
    expect([rublesAfter(100), rublesAfter(1)]).toEqual([
      [90, 90, 90],
      [100, 100, 100],
    ]);
  });

  test("a battle in which everybody guards for ever still ends", () => {
    const table = battleWith(["Biter"]);
    for (let round = 0; round < 150 && table.party.battle; round++)
      for (const hero of [0, 1, 2]) table.choose(GUARD, hero);
    expect(table.party.tally.defeats).toBe(1);
  });
});

describe("combinations", () => {
  test("ice and then a weapon shatter: half as much again, and a slow move breaks", () => {
    const table = battleWith(["Breather"]);
    table.round(attack(), cast("Hail"), GUARD);
    expect([table.harm(), table.wounds()]).toEqual([[10 + 30], [0, 0, 0]]);
  });

  test("fire and then a weapon melt through defence and a shield", () => {
    const table = battleWith(["Shielder"]);
    table.round(attack(), cast("Kindle"), GUARD);
    // The shield of 40 stops the spell's 20.
    expect(table.harm()).toEqual([30]);
  });

  test("lightning and then a weapon arc: it cannot be dodged, and a quarter leaps to the others", () => {
    const table = battleWith(["Biter", "Biter"]);
    table.monsters[0].dodge = 1;
    table.round(attack(), cast("Snap"), GUARD);
    expect(table.harm()).toEqual([15 + 30, 8]);
  });

  test("a priming is gone by the next round", () => {
    const table = battleWith(["Biter"]);
    table.round(GUARD, cast("Hail"), GUARD);
    table.round(attack(), GUARD, GUARD);
    expect(table.harm()).toEqual([10 + 20]);
  });

  test("a set-up comes before a blow, whoever makes which", () => {
    const [exposed, rallied] = [battleWith(["Biter"]), battleWith(["Biter"])];
    exposed.round(attack(), GUARD, use("Feint"));
    rallied.round(attack(), use("Bless", WARRIOR), GUARD);
    expect([exposed.harm(), rallied.harm()]).toEqual([[10 + 30], [40]]);
  });

  test("cover takes, softened, a blow at a friend, but not one at everybody", () => {
    const table = battleWith(["Biter", "Breather"]);
    table.round(attack(), attack(), use("Cover", SORCERER));
    expect(table.wounds()).toEqual([20, 20, 20 + 10]);
  });

  test("the forecast shows one before the last has chosen, and is what then happens", () => {
    const table = battleWith(["Breather", "Biter"]);
    table.choose(cast("Hail"), SORCERER);
    table.choose(GUARD, PALADIN);
    const { combos, broken, after } = forecast(table.match.view(WARRIOR), {
      hero: WARRIOR,
      choice: attack(),
    });
    expect([combos, broken]).toEqual([[{ combo: "shatter", by: WARRIOR, with: SORCERER, on: 3 }], [3]]);
    table.choose(attack(), WARRIOR);
    expect([...table.party.heroes, ...table.monsters].map(({ health }) => health)).toEqual(
      after.map(({ health }) => health),
    );
  });
});

describe("choices", () => {
  test("a skill spends mana, and is refused without it, unlearned or at the wrong side", () => {
    const table = battleWith(["Biter"]);
    const [warrior, sorcerer] = table.party.heroes;
    Object.assign(sorcerer, { mana: 9, skills: [named(skills, "Venom")] });
    expect([
      table.choose(use("Venom"), SORCERER),
      table.choose(use("Bless"), SORCERER),
      table.choose(use("Cover", PALADIN), PALADIN),
      table.choose(use("Bash", 1), WARRIOR),
    ]).toEqual(["too-little-mana", "not-learned", "no-such-target", "no-such-target"]);
    table.round(use("Bash"), GUARD, GUARD);
    // A tenth of 70 comes back each round, and a quarter on guard.
    expect([warrior.mana, sorcerer.mana]).toEqual([70 - 10 + 7, 9 + 17]);
  });

  test("poison hurts at the end of every round, and thorns repay a weapon's blow", () => {
    const table = battleWith(["Biter"]);
    table.round(GUARD, use("Riposte"), use("Venom"));
    expect(table.harm()).toEqual([18 + 9]);
    table.round(GUARD, GUARD, GUARD);
    expect(table.harm()).toEqual([18 + 9 + 9]);
  });

  test("a blow at a monster that has fallen goes to the next", () => {
    const table = battleWith(["Biter", "Biter"]);
    table.monsters[0].health = 1;
    table.round(attack(), attack(), GUARD);
    expect(table.harm()).toEqual([100, 20]);
  });

  test("a bot changes its choice for the target that a person suggests", () => {
    const table = battleWith(["Biter", "Biter"], [PALADIN]);
    table.party.heroes[PALADIN].mana = 0;
    table.choose(attack(0), PALADIN);
    table.party.battle.intents = [null, null];
    expect(table.act({ type: "suggest", round: table.party.round, on: 4 })).toBeNull();
    expect(quest.bot(table.match.view(PALADIN), PALADIN, "strong").choice).toEqual(attack(1));
  });
});
