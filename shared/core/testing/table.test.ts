import { expect, test } from "vitest";
import { dice } from "./dice.ts";
import { spies } from "./spies.ts";
import { Table } from "./table.ts";

const TEAMS = [{}, { choice: { team: "blue" } }];

test("a table does not start what a room would not", () => {
  expect(() => new Table(spies, {}, 1)).toThrow("spies needs at least 2 players, and this table has 1.");
  expect(() => new Table(spies, {}, 5)).toThrow("at most 4 players");
  expect(() => new Table(spies, {}, 2)).toThrow("Somebody must be blue.");
});

test("a game without choices can be tried with any number of players", () => {
  const seats = () => ({ min: 4, max: 4, joinLate: false });
  expect(new Table({ ...dice, seats }, {}, 2).entries).toHaveLength(1);
});

test("a bad config, choice or action is refused in a server's words", () => {
  expect(() => new Table(dice, { turns: 0 })).toThrow(/^config.turns: must be at least 1$/);
  expect(() => new Table(spies, {}, [{}, { choice: { team: "green" } }])).toThrow(/^choice.team: /);
  expect(() => new Table(spies, {}, TEAMS).act({ type: "name" })).toThrow(/^action.word: /);
});

test("waiting tells the rules of each deadline on the way, at its time", () => {
  const table = new Table({ ...dice, deadline: (state) => 1000 * (state.rolls.length + 1) }, { turns: 9 }, 2);
  const deadlines = () =>
    table.entries.filter(({ input }) => input.type === "@deadline").map(({ time }) => time);
  table.wait(999);
  expect(deadlines()).toEqual([]);
  table.wait();
  expect([table.time, deadlines()]).toEqual([1000, [1000]]);
  table.wait(2500);
  expect([table.time, deadlines()]).toEqual([3500, [1000, 2000, 3000]]);
});

test("waiting ends at a deadline that the rules ignore, and needs a time where there is none", () => {
  const table = new Table({ ...spies, deadline: () => 10 }, {}, TEAMS);
  table.wait(100);
  expect(table.entries).toHaveLength(2);
  expect(() => new Table(spies, {}, TEAMS).wait()).toThrow("no deadline");
});
