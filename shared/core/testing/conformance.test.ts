import { expect, test } from "vitest";
import { withoutSecrets } from "../define-game.ts";
import { checkMatch } from "./conformance.ts";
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
