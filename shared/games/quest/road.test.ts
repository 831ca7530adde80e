import { describe, expect, test } from "vitest";
import { Random } from "../../core/random.ts";
import { Table } from "../../core/testing/table.ts";
import { quest } from "./game.ts";
import { pollOf } from "./poll.ts";
import { SMALL_PACK } from "./testing/small-pack.ts";
import { PACK_WITH_TABLES } from "./testing/small-tables.ts";

const [BASH, FEINT, CLEAVE] = PACK_WITH_TABLES.tables.skills.keys();
const MIGHTY = { fists: 1000, hero_health: 1000 };

function setOut(players, { numbers, bots, pack = PACK_WITH_TABLES, ...config } = {}) {
  const given = { pack: { ...pack, numbers: { ...pack.numbers, ...numbers } }, ...config };
  const table = new Table(quest, given, players, 0, bots);
  for (let seat = 0; seat < players; seat++)
    table.act({ type: "recruit", name: `Hero ${seat}`, class: "warrior" }, seat);
  table.act({ type: "begin" });
  const { party } = table.state;
  return Object.assign(table, {
    party,
    vote: (option, seat = 0) => table.act({ type: "vote", poll: party.road.poll, option }, seat),
    /** Plays the only seat as a bot would. */
    playUntil(isThere) {
      const random = new Random(new Uint8Array(32), "player");
      while (!isThere()) {
        const view = { ...table.match.view(0), seats: [{ seat: 0, bot: true }] };
        expect(table.act(quest.bot(view, 0, "strong", random))).toBeNull();
      }
    },
  });
}

function atThePedlar() {
  const table = setOut(1);
  table.party.road.legs[1] = [{ kind: "event", event: 1 }];
  table.vote(0);
  return table;
}

describe("a vote", () => {
  test("waits for everybody, can be changed, and goes to the most", () => {
    const table = setOut(3);
    table.vote(0, 0);
    table.vote(0, 1);
    table.vote(1, 1);
    expect(table.party.road.path).toEqual([0]);
    table.vote(1, 2);
    expect([table.party.road.path, table.party.stage]).toEqual([[0, 1], "battle"]);
  });

  test("is the guide's in a tie, and people's against any number of bots", () => {
    const [tied, withBots] = [setOut(2), setOut(3, { bots: [1, 2] })];
    for (const [seat, option] of [1, 0].entries()) tied.vote(option, seat);
    for (const [seat, option] of [1, 0, 0].entries()) withBots.vote(option, seat);
    expect([tied, withBots].map(({ party }) => party.road.path[1])).toEqual([1, 1]);
  });

  test("does not wait for somebody who goes away, and only the guide can close it early", () => {
    const [left, settled] = [setOut(2), setOut(2)];
    left.vote(1);
    left.tell({ type: "@away" }, 1);
    const settle = (seat) => settled.act({ type: "settle", poll: settled.party.road.poll }, seat);
    expect([settle(0), settled.vote(1, 1), settle(1), settle(0)]).toEqual([
      "no-votes",
      null,
      "not-guide",
      null,
    ]);
    expect([left, settled].map(({ party }) => party.road.path[1])).toEqual([1, 1]);
  });

  test("that comes twice does not land in the next", () => {
    const table = atThePedlar();
    expect(table.act({ type: "vote", poll: table.party.road.poll - 1, option: 0 })).toBe("stale-poll");
  });
});

describe("an event", () => {
  test("refuses what a hero cannot pay for, and else takes the price and gives its gift", () => {
    const table = atThePedlar();
    const [hero] = table.party.heroes;
    expect([table.vote(0), table.vote(3)]).toEqual(["too-few-rubles", "no-such-option"]);
    hero.rubles = 125;
    table.vote(0);
    expect(hero).toMatchObject({ rubles: 5, strength: 0.34 });
    expect(pollOf(table.party).title).toBe("Which way?");
  });

  test("can start a battle, but never fells a hero", () => {
    const [fought, climbed] = [atThePedlar(), atThePedlar()];
    fought.vote(1);
    climbed.vote(2);
    expect([fought.party.stage, climbed.party.heroes[0].health]).toEqual(["battle", 1]);
  });

  test("is answered with its last option by a party that walks on", () => {
    const table = atThePedlar();
    table.act({ type: "move", direction: "right" });
    expect(table.party.log).toContain("Climb round. Each hero: −100% health.");
    expect(table.party.road.path).toHaveLength(3);
  });
});

test("a hero picks one of two skills at each level that they have reached", () => {
  const table = setOut(1);
  const learn = (skill) => table.act({ type: "learn", hero: 0, skill });
  expect([CLEAVE, FEINT, BASH, CLEAVE].map(learn)).toEqual([
    "not-on-offer",
    null,
    "not-on-offer",
    "not-on-offer",
  ]);
  table.party.heroes[0].level = 2;
  expect([learn(CLEAVE), table.party.heroes[0].skills]).toEqual([null, [FEINT, CLEAVE]]);
});

test("each region ends with its guardian, and the last one's fall wins", () => {
  const table = setOut(1, { numbers: MIGHTY });
  table.playUntil(() => table.party.end);
  const guardians = table.entries
    .flatMap(({ events }) => events)
    .filter(({ band }) => band?.kind === "guardian")
    .map(({ band }) => PACK_WITH_TABLES.tables.breeds[band.breeds[0]].name);
  expect([guardians, table.party.end.result]).toEqual([["Warden 1", "Warden 2", "Warden 3"], "won"]);
});

test("a guardian cannot be fled, stays in the way after a defeat, and the third defeat loses", () => {
  const table = setOut(1, { numbers: { ...MIGHTY, boss_health: 100_000, boss_damage: 5000 } });
  const { party } = table;
  table.playUntil(() => party.battle?.band.kind === "guardian");
  expect(table.act({ type: "choose", hero: 0, round: party.round, choice: { do: "flee" } })).toBe(
    "no-escape",
  );
  table.playUntil(() => party.tally.defeats === 1);
  expect(pollOf(party).options.map(({ name }) => name)).toEqual(["Warden 1"]);
  table.playUntil(() => party.end);
  expect([party.end.result, party.tally.defeats, party.land.region]).toEqual(["lost", 3, 0]);
});

test.each([{ mode: "classic" }, { map: "mcccc" }])("tables change nothing in a quest with %j", (config) => {
  const [without, withTables] = [SMALL_PACK, PACK_WITH_TABLES].map((pack) => {
    const table = setOut(1, { pack, seed: "same", ...config });
    table.playUntil(() => table.party.round > 20 || table.party.end);
    return table;
  });
  expect(withTables.entries).toEqual(without.entries);
  expect(withTables.match.view(0)).toEqual(without.match.view(0));
});
