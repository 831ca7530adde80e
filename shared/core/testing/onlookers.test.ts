// The test kit, on games that have a screen or let spectators act.
import { expect, test } from "vitest";
import { reject, SCREEN } from "../game.ts";
import { defineRealtime } from "../realtime/define-realtime.ts";
import { checkGame, checkMatch } from "./conformance.ts";
import { dice, diceTrial } from "./dice.ts";
import { spies } from "./spies.ts";
import { Table } from "./table.ts";
import { tag } from "./tag.ts";
import { tally } from "./tally.ts";

const check = (changes) => checkMatch({ ...dice, ...changes }, diceTrial, { turns: 20 }, "one");

test("a secret in the screen's view fails, in a game that has a screen", () => {
  const view = (state, viewer) => ({
    ...dice.view(state, viewer),
    ...(viewer === SCREEN && { rolls: state.rolls }),
  });
  const reveal = (event, state, viewer) => (viewer === SCREEN ? event : dice.reveal(event, state, viewer));
  expect(check({ view, reveal }).entries).not.toHaveLength(0);
  expect(() => check({ view, reveal, screen: true })).toThrow("The view gives a secret away");
});

test("events that do not add up to the screen's view fail", () => {
  const reveal = (event, state, viewer) => (viewer === SCREEN ? null : dice.reveal(event, state, viewer));
  expect(() => check({ reveal, screen: true })).toThrow("do not rebuild the view");
});

test("the rules are never asked for an action of the screen's", () => {
  const actors = new Set();
  const decide = (state, input, turn) => (actors.add(turn.seat), dice.decide(state, input, turn));
  check({ decide, screen: true });
  expect(actors).toEqual(new Set([null, 0, 1]));
});

test("a secret in a real-time screen's view fails", () => {
  const { rules } = tag.realtime;
  const view = (field, viewer) => (viewer === SCREEN ? field : rules.view(field, viewer));
  const checkTag = (screen) =>
    checkGame(defineRealtime({ ...rules, view, screen }), {
      configs: [{ ticks: 100 }],
      matches: 1,
      disguise: (field) => (field.luck += 1),
    });
  expect(checkTag(false)).toHaveLength(1);
  expect(() => checkTag(true)).toThrow(/view gives a secret away.*"luck"/);
});

test("spectators send the actions that they may, and no others", () => {
  const { entries } = checkMatch(tally({ spectatorActions: ["odd"] }), { configs: [] }, {}, "one");
  const sent = entries.filter(({ input }) => input.type === "@spectator");
  expect(new Set(sent.map(({ input }) => input.action.type))).toEqual(new Set(["odd"]));
  expect(new Set(sent.map(({ input }) => input.spectator)).size).toBeGreaterThan(1);
});

test("a refusal that tells a spectator a secret fails", () => {
  const checkWith = (answer) => {
    const decide = (state, input, turn) =>
      turn.spectator ? answer(state, input) : spies.decide(state, input, turn);
    return checkGame({ ...spies, decide, spectatorActions: ["name"] }, { configs: [{}] });
  };
  const cold = reject("cold", "Not that one.");
  expect(checkWith(() => cold)).not.toHaveLength(0);
  expect(() => checkWith((state, input) => (input.word === state.words[0] ? undefined : cold))).toThrow(
    /refusal gives a secret away: a spectator's/,
  );
});

test("a table takes a spectator's action, and plays it again from a recording", () => {
  const senders = [];
  const game = tally(
    { spectatorActions: ["odd"] },
    { odd: (turn) => void senders.push([turn.seat, turn.spectator]) },
  );
  const table = new Table(game, {});
  expect(table.actAsSpectator({ type: "add" })).toBe("needs-seat");
  expect(table.actAsSpectator({ type: "odd" }, "fan")).toBe(null);

  const inputs = table.entries.map(({ time, seat, input }) => [time, seat, input]);
  expect(Table.after(game, { config: {}, seed: "00", inputs }).state.told).toEqual(["@start", "odd"]);
  expect(senders).toEqual([
    [null, "fan"],
    [null, "fan"],
  ]);
});
