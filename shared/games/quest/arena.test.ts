import { expect, test } from "vitest";
import { Random } from "../../core/random.ts";
import { checkGame } from "../../testing.ts";
import { Table } from "../../core/testing/table.ts";
import { quest } from "./game.ts";
import { PACK_WITH_TABLES } from "./testing/small-tables.ts";
import { questTrial } from "./trial.ts";

const [MAUL, BROTH, HAIL] = [2, 6, 7];
const ARENA = { mode: "arena", pack: PACK_WITH_TABLES };

/** Each player has made one warrior. Even seats are the Sun's, and odd ones the Moon's. */
function atTheMarket(players = 2) {
  const table = new Table(quest, { ...ARENA, heroes: players / 2 }, players);
  for (let seat = 0; seat < players; seat++)
    table.act({ type: "recruit", name: `Hero ${seat}`, class: "warrior" }, seat);
  const { party } = table.state;
  return Object.assign(table, {
    party,
    fight: () => party.seats.forEach(({ seat }) => table.act({ type: "ready", on: true }, seat)),
    choose: (choice, hero) => table.act({ type: "choose", hero, round: party.round, choice }, hero),
  });
}

test("the sides have equal purses, and a rival or a spectator sees nothing of what is bought or learnt", () => {
  const table = atTheMarket();
  expect(table.party.heroes.map(({ rubles, level }) => [rubles, level])).toEqual([
    [300, 3],
    [300, 3],
  ]);
  const before = [1, null].map((viewer) => table.match.view(viewer));
  const errands = [
    ...[MAUL, BROTH, HAIL].map((item) => ({ type: "buy", item })),
    { type: "equip", item: MAUL },
    { type: "drink", item: BROTH },
    { type: "learn", skill: 0 },
  ];
  for (const errand of errands)
    expect(table.match.play({ ...errand, hero: 0 }, 0, 0, [1, null]).seen).toEqual([[], []]);
  expect([1, null].map((viewer) => table.match.view(viewer))).toEqual(before);

  table.fight();
  expect(table.match.view(1).heroes[0]).toMatchObject({ owned: [MAUL], skills: [] });
  table.choose({ do: "cast", item: HAIL, target: 1 }, 0);
  table.choose({ do: "guard" }, 1);
  expect(table.match.view(1).heroes[0]).toMatchObject({ owned: [MAUL, HAIL], skills: [] });
});

test("a side sees its own choices and suggestions, and of the other's only who has chosen", () => {
  const table = atTheMarket(4);
  table.fight();
  const choice = { do: "attack", target: 3 };
  table.choose(choice, 0);
  table.act({ type: "suggest", round: 1, on: 3 }, 0);
  expect(table.match.view(2).battle).toMatchObject({
    choices: [choice, null, null, null],
    suggestions: [{ on: 3 }],
  });
  for (const viewer of [1, null])
    expect(table.match.view(viewer).battle).toMatchObject({
      choices: [null, null, null, null],
      suggestions: [],
      decided: [0],
    });
});

test.each([
  ["purchases", (view, { heroes }) => ({ ...view, heroes })],
  ["choices", (view, { battle }) => ({ ...view, battle })],
])("the conformance suite would find a leak of %s", (_, leak) => {
  const leaky = {
    ...quest,
    view: (state, viewer) => leak(quest.view(state, viewer), state.party),
    reveal: (event, state, viewer) => (event.type === "chose" ? event : quest.reveal(event, state, viewer)),
  };
  expect(() => checkGame(leaky, { ...questTrial, configs: [ARENA] })).toThrow(/gives a secret away/);
});

test("nothing crosses to the other side, and nobody strikes their own or runs", () => {
  const table = atTheMarket(4);
  expect([
    table.act({ type: "pay", hero: 0, rubles: 5, to: 1 }),
    table.act({ type: "hand", hero: 0, seat: 1 }),
    table.act({ type: "pay", hero: 0, rubles: 5, to: 2 }),
  ]).toEqual(["no-such-hero", "other-side", null]);
  table.fight();
  expect([table.choose({ do: "attack", target: 2 }, 0), table.choose({ do: "flee" }, 0)]).toEqual([
    "no-such-target",
    "not-in-arena",
  ]);
});

test("when nobody does anything, the timers hand each step to bots, and the match ends", () => {
  const table = new Table(quest, ARENA, 2);
  const random = new Random(new Uint8Array(32), "bots");
  const waits = [];
  while (!table.match.outcome()) {
    const moves = quest
      .standIns(table.state)
      .map((seat) => [quest.bot(table.match.view(seat), seat, "fair", random), seat]);
    const move = moves.find(([action]) => action);
    if (move) expect(table.act(...move)).toBeNull();
    else {
      waits.push((table.match.deadline() - table.time) / 1000);
      table.wait();
    }
  }
  expect(waits.slice(0, 4)).toEqual([45, 160, 30, 30]);
});

test("a side loses when its last player leaves or one concedes, and the result is rated by sides", () => {
  const [deserted, conceded] = [atTheMarket(4), atTheMarket(4)];
  deserted.tell({ type: "@leave" }, 0);
  expect([deserted.party.heroes[0].seat, deserted.match.outcome()]).toEqual([2, null]);
  deserted.tell({ type: "@leave" }, 2);
  conceded.act({ type: "quit" }, 2);
  for (const { match } of [deserted, conceded])
    expect(match.outcome()).toEqual({
      result: "won",
      ranked: true,
      scores: [0, 1, 2, 3].map((seat) => ({ seat, score: seat % 2, team: seat % 2 ? "Moon" : "Sun" })),
    });
});

test("after 15 rounds the side with more health wins, and equal health is a draw", () => {
  const endAfter = (wound) => {
    const table = atTheMarket();
    table.fight();
    table.party.heroes[0].health -= wound;
    for (let round = 0; round < 15; round++) for (const hero of [0, 1]) table.choose({ do: "guard" }, hero);
    return table.party.end;
  };
  expect([endAfter(1), endAfter(0)]).toMatchObject([{ result: "won", winner: 1 }, { result: "drawn" }]);
});

test("it does not start with everybody on one side", () => {
  const sun = { choice: { side: "sun" } };
  expect(() => new Table(quest, ARENA, [sun, sun])).toThrow("Everybody is on one side");
});
