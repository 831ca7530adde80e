import { describe, expect, test } from "vitest";
import { Random } from "../../core/random.ts";
import { Table } from "../../core/testing/table.ts";
import { attackDamage, dodgeChance, hitChance, newMonster, statUnder } from "./formulas.ts";
import { quest } from "./game.ts";
import { newRegion } from "./regions.ts";
import { SMALL_PACK } from "./testing/small-pack.ts";

const [KNIFE, SICKLE, MAUL, NOON_BLADE, VEST, AEGIS, BROTH, HAIL, KINDLE, SNAP] = SMALL_PACK.goods.keys();

/** A party that has set out, with each hero on a seat of their own. */
function setOut(classes = ["warrior"], { numbers, secret = 0, bots, ...config } = {}) {
  const pack = { ...SMALL_PACK, numbers: { ...SMALL_PACK.numbers, ...numbers } };
  const table = new Table(quest, { mode: "classic", pack, ...config }, classes.length, secret, bots);
  classes.forEach((each, seat) => table.act({ type: "recruit", name: `Hero ${seat}`, class: each }, seat));
  table.act({ type: "begin" });
  const { party } = table.state;
  return Object.assign(table, {
    party,
    hero: party.heroes[0],
    with: (type, item, more) => table.act({ type, hero: 0, item, ...more }),
    choose: (choice, hero = 0) =>
      table.act({ type: "choose", hero, round: party.round, choice }, party.heroes[hero].seat),
    last: (type) => table.entries.at(-1).events.filter((event) => event.type === type),
    all: (type) => table.entries.flatMap((entry) => entry.events).filter((event) => event.type === type),
    /** Stages a battle against these monsters, changed as given. */
    meet(kinds, changes = {}) {
      const monsters = kinds.map((kind) => ({ ...newMonster(party, kind), ...changes }));
      quest.evolve(table.state, { type: "ambushed", monsters });
      quest.evolve(table.state, {
        type: "round",
        due: null,
        omen: kinds[0] === "boss" ? { move: "sweep" } : null,
      });
      return party.battle.monsters;
    },
  });
}

const attack = (target = 0) => ({ do: "attack", target });
const cast = (item, target = 0) => ({ do: "cast", item, target });
const move = (direction) => ({ type: "move", direction });
const THREE = ["warrior", "sorcerer", "paladin"];
const STURDY = { hero_health: 10_000, hero_mana: 10_000 };
const SITTING = { dodge: 0, health: 9000, maxHealth: 9000 };
const range = (values) => [Math.min(...values), Math.max(...values)];

describe("heroes", () => {
  test("each class starts with its two stats ×1.20 and ×1.15", () => {
    const { heroes } = setOut(THREE).party;
    expect(heroes.map(({ strength, dexterity, agility }) => [strength, dexterity, agility])).toEqual([
      [0.24, 0.2, 0.23],
      [0.2, 0.24, 0.23],
      [0.24, 0.23, 0.2],
    ]);
    expect(heroes[0]).toMatchObject({ level: 1, health: 70, mana: 70, rubles: 100, experience: 100 });
  });

  test("one player can hold several, up to three, but not another's place; none is made later", () => {
    const table = new Table(quest, { pack: SMALL_PACK }, 2);
    const recruit = (name, seat) => table.act({ type: "recruit", name, class: "paladin" }, seat);
    expect([recruit("A", 0), recruit("a", 0), recruit(" ", 0), recruit("B", 0), recruit("C", 0)]).toEqual([
      null,
      "bad-name",
      "bad-name",
      null,
      "party-full",
    ]);
    expect([
      table.act({ type: "begin" }),
      recruit("C", 1),
      recruit("D", 1),
      table.act({ type: "begin" }),
    ]).toEqual(["heroes-missing", null, "party-full", null]);
    expect(setOut().act({ type: "recruit", name: "Late", class: "warrior" })).toBe("wrong-stage");
  });

  test("enough experience for two levels gives both, at the class's rates; more at level 5 gives none", () => {
    const table = setOut(THREE);
    const win = (experience) => {
      for (const hero of table.party.heroes) hero.experience = experience;
      table.meet(["dragon"], { health: 1, dodge: 0 });
      for (const hero of [0, 1, 2]) table.choose(attack(), hero);
    };
    win(275);
    const [warrior, sorcerer, paladin] = table.party.heroes;
    expect(warrior).toMatchObject({ level: 3, strength: 0.4374, dexterity: 0.3125, agility: 0.3887 });
    expect(sorcerer).toMatchObject({ strength: 0.3125, dexterity: 0.4374, agility: 0.3887 });
    expect(paladin).toMatchObject({ strength: 0.4374, dexterity: 0.3887, agility: 0.3125 });
    win(5000);
    win(9000);
    expect(warrior.level).toBe(5);
    expect(dodgeChance(table.party, warrior)).toBe(0.6);
  });
});

describe("the map", () => {
  test("the party starts at row 1, column 1, or on the first open square, and only its guide moves it", () => {
    const table = setOut(THREE);
    expect(table.party.at).toEqual({ x: 0, y: 0 });
    expect([table.act(move("down")), table.act(move("up")), table.act(move("right"), 1)]).toEqual([
      "blocked",
      "blocked",
      "not-guide",
    ]);
    expect(setOut(THREE, { map: "nnc\nmcc" }).party.at).toEqual({ x: 2, y: 0 });
    table.act({ type: "lead", seat: 1 });
    expect(table.act(move("right"), 1)).toBeNull();
  });

  test("45% of steps onto common squares start a battle of 1 to 3 different kinds; a market never does", () => {
    const battles = Array.from({ length: 3000 }, (_, secret) => {
      const table = setOut(THREE, { secret, map: "cmc" });
      table.act(move("right"));
      expect(table.party.battle).toBeNull();
      table.act(move("right"));
      return table.party.battle?.monsters.map(({ kind }) => kind);
    }).filter(Boolean);
    expect(Math.abs(battles.length / 3000 - 0.45)).toBeLessThan(0.025);
    for (const count of [1, 2, 3]) {
      expect(
        Math.abs(battles.filter((kinds) => kinds.length === count).length / battles.length - 1 / 3),
      ).toBeLessThan(0.04);
    }
    expect(battles.every((kinds) => new Set(kinds).size === kinds.length)).toBe(true);
  });

  test("1,000 generated maps each have a market, and every open square can be reached", () => {
    for (let i = 0; i < 1000; i++) {
      const { rows, sites } = newRegion(i % 3, new Random(new Uint8Array(32), `map ${i}`));
      const left = rows.map((row) => Array.from(row));
      const flood = (x, y) => {
        if (!left[y]?.[x] || left[y][x] === "n") return;
        left[y][x] = "n";
        for (const [dx, dy] of [
          [1, 0],
          [-1, 0],
          [0, 1],
          [0, -1],
        ])
          flood(x + dx, y + dy);
      };
      flood(0, 0);
      expect([rows.join("").includes("m"), left.flat().every((ground) => ground === "n")]).toEqual([
        true,
        true,
      ]);
      expect(sites.every(({ x, y }) => rows[y][x] === "c")).toBe(true);
    }
  });
});

describe("goods", () => {
  test("buying needs a market, the money and the level, and a double click buys once", () => {
    const table = setOut();
    expect([AEGIS, NOON_BLADE, BROTH, BROTH, 99].map((item) => table.with("buy", item))).toEqual([
      "too-few-rubles",
      "level-too-low",
      null,
      "already-owned",
      "no-such-item",
    ]);
    expect(table.hero.rubles).toBe(90);
    expect(setOut(["warrior"], { map: "cm" }).with("buy", BROTH)).toBe("no-market");
    expect(setOut(THREE).act({ type: "buy", hero: 1, item: BROTH })).toBe("not-your-hero");
  });

  test("fists do 11 to a level 1 Dragon; two one-handed weapons add up, and a two-handed one counts once", () => {
    const table = setOut();
    const damage = () => attackDamage(table.party, table.hero, newMonster(table.party, "dragon"));
    expect(damage()).toBe(11);
    for (const item of [KNIFE, SICKLE, MAUL]) table.with("buy", item);
    table.with("equip", KNIFE);
    table.with("equip", SICKLE);
    expect(damage()).toBe(29); // 1.24 × 26 × 0.9
    expect(table.with("equip", MAUL)).toBe("hands-full");
    table.with("equip", MAUL, { swap: true });
    expect([table.hero.equipped, damage()]).toEqual([[MAUL], 33]); // 1.24 × 30 × 0.9
  });

  test("selling pays half and unequips; so does giving, in a campaign", () => {
    const table = setOut(THREE, { mode: "campaign" });
    for (const item of [MAUL, VEST]) for (const type of ["buy", "equip"]) table.with(type, item);
    table.with("sell", MAUL);
    table.with("give", VEST, { to: 2 });
    table.act({ type: "pay", hero: 0, to: 1, rubles: 5 });
    expect(table.party.heroes).toMatchObject([
      { rubles: 45, owned: [], equipped: [] },
      { rubles: 105 },
      { owned: [VEST], equipped: [] },
    ]);
    expect(setOut(THREE).act({ type: "pay", hero: 0, to: 1, rubles: 5 })).toBe("campaign-only");
  });

  test("a potion raises its stat for good, and is used up", () => {
    const table = setOut();
    for (const type of ["buy", "drink"]) table.with(type, BROTH);
    expect([table.hero.strength, table.with("drink", BROTH)]).toEqual([0.34, "not-owned"]);
  });
});

describe("battle", () => {
  test("monsters are at the party's highest level, and each kind has its own stat ×1.20", () => {
    const { party } = setOut(THREE);
    party.heroes[1].level = 3;
    expect(["dragon", "exoskeleton", "spirit"].map((kind) => newMonster(party, kind))).toMatchObject([
      { level: 3, health: 98, damage: 13.2, defence: 0.14, dodge: 0.28 },
      { damage: 11, defence: 0.168, dodge: 0.28 },
      { damage: 11, defence: 0.14, dodge: 0.336 },
    ]);
    expect(newMonster({ ...party, mode: "campaign" }, "spirit").damage).toBe(15.4);
    expect(hitChance(party, { ...newMonster(party, "spirit"), dodge: 0.9 })).toBe(0.4);
  });

  test("a monster hits a random standing hero for its damage plus 0 to 15, less armor, unless they dodge", () => {
    const table = setOut(THREE, { numbers: STURDY });
    for (const type of ["buy", "equip"]) table.with(type, VEST);
    table.party.heroes[2].health = 0;
    table.meet(["spirit"], { health: 1e6, maxHealth: 1e6 });
    for (let round = 0; round < 900; round++) for (const hero of [0, 1]) table.choose(attack(), hero);
    const hits = (hero) =>
      table
        .all("hit")
        .filter((hit) => hit.hero === hero && hit.damage !== null)
        .map((hit) => hit.damage);
    expect([range(hits(0)), range(hits(1)), hits(2)]).toEqual([[8, 19], [11, 26], []]);
    expect(1 - (hits(0).length + hits(1).length) / 900).toBeCloseTo(0.23, 1);
    expect(table.all("struck").filter(({ damage }) => damage === null).length / 1800).toBeCloseTo(0.24, 1);
  });

  test("a spell costs mana and does (damage + 0..15) × (1 + dexterity)", () => {
    const table = setOut(["sorcerer"], { numbers: { ...STURDY, mana_regain: 0 } });
    table.with("buy", KINDLE);
    table.meet(["exoskeleton"], SITTING);
    for (let round = 0; round < 150; round++) table.choose(cast(KINDLE));
    expect(range(table.all("struck").map(({ damage }) => damage))).toEqual([24, 43]);
    expect(table.hero.mana).toBe(10_000 - 150 * 30);
  });

  test.each([
    [HAIL, "ice", 10, 7],
    [KINDLE, "fire", 0.5, 0.4],
    [SNAP, "lightning", 0.0001, 0.00009],
  ])(
    "spell %i, %s, cast three rounds running weakens once, and is gone 3 rounds after the last",
    (item, element, whole, weakened) => {
      const table = setOut(["sorcerer"], { numbers: STURDY });
      table.with("buy", item);
      const [monster] = table.meet(["dragon"], { ...SITTING, damage: 10, defence: 0.5, dodge: 0.0001 });
      const seen = [cast(item), cast(item), cast(item), attack(), attack()].map((choice) => {
        table.choose(choice);
        return statUnder(monster, element);
      });
      expect(seen).toEqual(
        [weakened, weakened, weakened, weakened, whole].map((value) => expect.closeTo(value, 8)),
      );
    },
  );

  test("a choice that cannot be made is refused with the reason, and the turn is not spent", () => {
    const table = setOut();
    for (const item of [KNIFE, MAUL, HAIL]) table.with("buy", item);
    table.with("equip", MAUL);
    table.hero.mana = 19;
    table.meet(["dragon"]);
    const choices = [cast(HAIL), cast(SNAP), { do: "equip", item: KNIFE }, attack(1), { do: "flee" }];
    expect(choices.map((choice) => table.choose(choice))).toEqual([
      "too-little-mana",
      "not-owned",
      "hands-full",
      "no-such-target",
      "campaign-only",
    ]);
    expect([table.with("sell", MAUL), table.act(move("right")), table.party.battle.rounds]).toEqual([
      "wrong-stage",
      "wrong-stage",
      1,
    ]);
    table.choose({ do: "equip", item: KNIFE, swap: true });
    expect([table.hero.equipped, table.party.battle.rounds]).toEqual([[KNIFE], 2]);
  });

  test("choices can change until the last is in; a blow at the fallen goes to the next; a stale choice is refused", () => {
    const table = setOut(THREE);
    const monsters = table.meet(["dragon", "exoskeleton", "spirit"], { dodge: 0 });
    monsters[1].health = 1;
    table.choose(attack(0), 0);
    table.choose(attack(1), 1);
    table.choose(attack(1), 0);
    table.choose(attack(1), 2);
    expect(table.last("struck").map(({ monster }) => monster)).toEqual([1, 2, 2]);
    expect(table.last("hit").map(({ monster }) => monster)).toEqual([0, 2]);
    expect(table.act({ type: "choose", hero: 0, round: table.party.round - 1, choice: attack() })).toBe(
      "stale-round",
    );
  });

  test("all who stand regain health and mana, and every blow is in the log", () => {
    const table = setOut(THREE);
    Object.assign(table.party.heroes[0], { health: 60, mana: 0 });
    table.party.heroes[1].health = table.party.heroes[2].health = 0;
    table.meet(["dragon"], { dodge: 0 });
    table.choose(attack());
    expect(table.last("regained")).toEqual([
      {
        type: "regained",
        heroes: [
          [3, 7],
          [0, 0],
          [0, 0],
        ],
        monsters: [1],
      },
    ]);
    expect(table.party.log.slice(-2)).toEqual([
      "Hero 0 attacks the Dragon for 11.",
      expect.stringMatching(/Dragon hits Hero 0|Hero 0 dodges/),
    ]);
  });

  test("a level 2 hero who beats three monsters gains 75 experience and 35 rubles, and the fainted get up at half", () => {
    const table = setOut(THREE);
    Object.assign(table.hero, { level: 2, experience: 200 });
    table.party.heroes[2].health = 0;
    table.meet(["dragon", "exoskeleton", "spirit"], { health: 1, dodge: 0 })[2].health = 0;
    for (const hero of [0, 1]) table.choose(attack(), hero);
    expect(table.party.heroes).toMatchObject([
      { experience: 275, rubles: 135 },
      { experience: 175, rubles: 125 },
      { health: 35, rubles: 125 },
    ]);
  });

  test.each([
    ["classic", null],
    ["campaign", "lost"],
  ])("defeat halves the money, and after the third a %s's result is %s", (mode, result) => {
    const table = setOut(["warrior"], { mode });
    for (const rubles of [50, 25, 12]) {
      table.meet(["dragon"], { ...SITTING, damage: 999 });
      while (table.party.battle) table.choose(attack());
      expect(table.hero).toMatchObject({ rubles, health: 35 });
    }
    expect(table.match.outcome()?.result ?? null).toBe(result);
  });

  test.each([{}, { hero_regain: 1, monster_regain: 1, monster_defence: 1 }])(
    "fists against an Exoskeleton end, with %j",
    (numbers) => {
      for (let secret = 0; secret < 50; secret++) {
        const table = setOut(["sorcerer"], { secret, numbers });
        table.meet(["exoskeleton"]);
        for (let round = 0; round < 40 && table.party.battle; round++) table.choose(attack());
        expect(table.party.battle).toBeNull();
      }
    },
  );

  test("the guide can quit at any time", () => {
    const table = setOut(THREE);
    table.meet(["dragon"]);
    expect([
      table.act({ type: "quit" }, 1),
      table.act({ type: "quit" }),
      table.match.outcome().result,
    ]).toEqual(["not-guide", null, "quit"]);
  });
});

describe("the campaign", () => {
  const campaign = (config) => setOut(THREE, { mode: "campaign", ...config });

  test("fog lifts two steps around the party, and the way out shows through it", () => {
    const table = campaign({ map: "mmmcc\nccccc" });
    expect(table.party.land.rows).toEqual(["mmm??", "cc???"]);
    expect(table.party.land.sites).toContainEqual({ x: 4, y: 1, kind: "lair", visited: false });
    table.hero.health = 1;
    table.act(move("right"));
    expect([table.party.land.rows, table.hero.health]).toEqual([["mmmc?", "ccc??"], 70]);
  });

  test("fleeing gives the step back and no reward; there is none from the boss", () => {
    const table = campaign({ map: "mmc", numbers: { flee_chance: 1 } });
    table.act(move("right"));
    table.meet(["dragon"]);
    for (const hero of [0, 1, 2]) table.choose({ do: "flee" }, hero);
    expect(table.party).toMatchObject({
      at: { x: 0, y: 0 },
      battle: null,
      heroes: [{ experience: 100 }, {}, {}],
    });
    table.meet(["boss"]);
    expect(table.choose({ do: "flee" })).toBe("no-escape");
  });

  test("the boss does what it announces, a guard softens it, a spell breaks its gathering, and its fall wins", () => {
    const table = campaign({ map: "mm", numbers: { ...STURDY, boss_health: 1000, boss_dodge: 0 } });
    table.with("buy", KINDLE);
    table.act(move("right"));
    table.act({ type: "visit" });
    const round = (choice) => {
      const { omen } = table.party.battle;
      for (const hero of [0, 1, 2])
        table.choose(hero === 0 || choice.do === "guard" ? choice : attack(), hero);
      return omen;
    };
    expect([round(attack()), table.last("hit").map(({ hero }) => hero)]).toEqual([
      { move: "sweep" },
      [0, 1, 2],
    ]);
    const crush = round({ do: "guard" });
    expect(table.last("hit")).toMatchObject([{ hero: crush.hero }]);
    expect(table.last("hit")[0].damage).toBeLessThanOrEqual(26); // (20 + 15) × 2.5 × 0.3
    expect([round(cast(KINDLE)), table.last("gathered")]).toMatchObject([
      { move: "gather" },
      [{ health: null }],
    ]);
    table.party.battle.monsters[0].health = 1;
    round(attack());
    expect(table.match.outcome().result).toBe("won");
  });
});

describe("playing together", () => {
  const random = new Random(new Uint8Array(32), "bots");
  const cover = (table) => {
    for (const seat of quest.standIns(table.state)) {
      const action = quest.bot(table.party, seat, "strong", random);
      if (action) expect(table.act(action, seat)).toBeNull();
    }
  };

  test("a player drops while choosing, at the moment of victory: the round resolves, and the reward is paid once", () => {
    const table = setOut(["warrior", "paladin"]);
    table.meet(["dragon"], { health: 1, dodge: 0 });
    table.choose(attack(), 1);
    table.tell({ type: "@away" }, 0);
    cover(table);
    cover(table);
    table.tell({ type: "@back" }, 0);
    expect(table.party).toMatchObject({ battle: null, guide: 1, heroes: [{ rubles: 115 }, { rubles: 115 }] });
    expect(quest.standIns(table.state)).toEqual([]);
  });

  test("cover never touches a player's goods or money", () => {
    const table = setOut(["warrior", "paladin"]);
    for (const item of [KNIFE, BROTH]) table.with("buy", item);
    table.tell({ type: "@away" }, 0);
    expect(quest.bot(table.party, 0, "strong", random)).toBeNull();
  });

  test("when the timer runs out, bots choose for that round only", () => {
    const table = setOut(["warrior", "paladin"], { roundSeconds: 20, numbers: STURDY });
    table.meet(["dragon"], SITTING);
    table.time = 5000;
    for (const hero of [0, 1]) table.choose(attack(), hero);
    expect(quest.deadline(table.state)).toBe(25_000);
    table.tell({ type: "@deadline" }, null);
    cover(table);
    expect([table.party.battle.rounds, quest.standIns(table.state)]).toEqual([3, []]);
  });

  test("a bot is not made guide while a person has a seat", () => {
    const table = setOut(THREE, { bots: [1] });
    table.tell({ type: "@away" }, 2);
    table.tell({ type: "@leave" }, 0);
    expect(table.party.guide).toBe(2);
  });

  test("starting a hero over twice takes only that hero", () => {
    const table = new Table(quest, { pack: SMALL_PACK });
    for (const name of ["A", "B"]) table.act({ type: "recruit", name, class: "paladin" });
    expect([1, 2].map(() => table.act({ type: "dismiss", name: "A" }))).toEqual([null, "no-such-hero"]);
  });

  test("a bot plays on for a player who has left, and a newcomer takes the hero over", () => {
    const table = setOut(["warrior", "paladin"]);
    table.tell({ type: "@leave" }, 0);
    expect([table.party.guide, quest.standIns(table.state)]).toEqual([1, [0]]);
    table.tell({ type: "@join" }, 2);
    expect([table.hero.seat, quest.standIns(table.state)]).toEqual([2, []]);
    expect(table.act({ type: "hand", hero: 1, seat: 2 }, 2)).toBe("not-your-hero");
  });
});
