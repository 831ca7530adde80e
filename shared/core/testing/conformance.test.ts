import { expect, test } from "vitest";
import { withoutSecrets } from "../define-game.ts";
import { checkGame, checkMatch } from "./conformance.ts";
import { dice, diceTrial } from "./dice.ts";

const check = (changes, trial = diceTrial) =>
  checkMatch({ ...dice, ...changes }, trial, { turns: 20 }, "one");

test("a sound game passes", () => {
  expect(check({}).entries.flatMap((entry) => entry.events)).toHaveLength(21);
});

test("a game without secrets gets its views from the helper", () => {
  const replay = check(
    withoutSecrets((state, event) => dice.evolve(state, event)),
    { configs: [] },
  );
  expect(replay.entries.flatMap((entry) => entry.events)).toHaveLength(21);
});

test("a view that shows a secret fails", () => {
  expect(() => check(withoutSecrets((state, event) => dice.evolve(state, event)))).toThrow(
    /view gives a secret away/,
  );
});

test("an event that carries a secret fails, though the view ignores it", () => {
  const reveal = (event, state, viewer) => ({ ...dice.reveal(event, state, viewer), all: state.rolls });
  expect(() => check({ reveal })).toThrow(/event gives a secret away/);
});

test("view events that do not add up to the view fail", () => {
  expect(() => check({ reveal: () => null })).toThrow(/do not rebuild the view/);
});

test("rules that use Math.random fail", () => {
  const decide = (state, input, turn) =>
    dice.decide(state, input, { ...turn, random: () => ({ between: () => Math.random() }) });
  expect(() => check({ decide })).toThrow(/never from Math.random/);
});

test.for([
  [() => Math.random(), /Math.random was called.*turn.random/],
  [() => Date.now(), /Date.now was called.*turn.time/],
  [() => new Date(), /new Date\(\) was called.*turn.time/],
])("%s fails wherever it is called, and works again afterwards", ([forbidden, advice]) => {
  expect(() => check({ initial: (config) => (forbidden(), dice.initial(config)) })).toThrow(advice);
  expect(forbidden).not.toThrow();
});

test("an event that shows the secret which it brings fails", () => {
  const trial = {
    configs: [],
    disguiseEvent(event, viewer) {
      if (event.type === "rolled" && event.seat !== viewer) event.roll = 7;
    },
  };
  expect(check({}, trial).entries).not.toHaveLength(0);
  expect(() => check({ reveal: (event) => event }, trial)).toThrow(/event gives a secret away.*"roll"/);
});

test("a trial that plays no match fails", () => {
  expect(() => checkGame(dice, { configs: [] })).toThrow("plays no match");
});

test("rules that change the state without an event fail", () => {
  const decide = (state, input, turn) => {
    state.touched = true;
    return dice.decide(state, input, turn);
  };
  expect(() => check({ decide })).toThrow(/A restart changes the state/);
});

test("a rejection that changes the state fails", () => {
  const decide = (state, input, turn) => {
    const rejection = dice.decide(state, input, turn);
    if (rejection) state.turnMs++;
    return rejection;
  };
  expect(() => check({ decide })).toThrow(/A rejection must change nothing/);
});
