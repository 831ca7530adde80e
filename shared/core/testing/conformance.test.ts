import { expect, test } from "vitest";
import { z } from "zod";
import { withoutSecrets } from "../define-game.ts";
import { reject } from "../game.ts";
import { checkGame, checkMatch } from "./conformance.ts";
import { dice, diceTrial } from "./dice.ts";
import { spies } from "./spies.ts";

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
  expect(() => check({ decide })).toThrow(/A restart changes the state. Only evolve may/);
});

test("a rejection that changes the state fails", () => {
  const decide = (state, input, turn) => {
    const rejection = dice.decide(state, input, turn);
    if (rejection) state.turnMs++;
    return rejection;
  };
  expect(() => check({ decide })).toThrow(/A rejection must change nothing. Only evolve may/);
});

test("a game with secret fields, choices, a deck and saves passes with no disguise of its own", () => {
  const replays = checkGame(spies, { configs: [{}] });
  expect(replays.at(-1).entries[0].input.saves[0].played).toBe(11);
});

test("a refusal that depends on a secret fails", () => {
  const decide = (state, input, turn) =>
    turn.seat === 1 && input.word === state.words[0]
      ? reject("too-warm", "Not that one.")
      : spies.decide(state, input, turn);
  expect(() => checkGame({ ...spies, decide }, { configs: [{}] })).toThrow(
    /refusal gives a secret away.*too-warm/,
  );
});

test.for([
  [new Set([1]), 'a Set at "more"'],
  [NaN, 'NaN at "more"'],
  [[undefined], 'undefined at "more.0"'],
])("an event that does not survive JSON fails: %o", ([more, words]) => {
  const decide = (state, input, turn) =>
    dice.decide(state, input, { ...turn, emit: (event) => turn.emit({ ...event, more }) });
  expect(() => check({ decide })).toThrow(words);
});

test("a bot that is often refused fails", () => {
  const bot = (view) => ({ type: "roll", turn: view.turn });
  expect(() => checkGame({ ...dice, bot }, diceTrial)).toThrow(
    /refused \d+ of the bot's \d+ moves.*not your turn/,
  );
});

test("Math.sin fails in the rules, and not in a bot", () => {
  expect(() => check({ deadline: (state) => state.due + Math.sin(0) })).toThrow(
    /Math.sin was called.*from parea/,
  );
  expect(check({ bot: (...args) => (Math.sin(1), dice.bot(...args)) }).entries).not.toHaveLength(0);
});

test("disguiseEvent is given the state, so a secret can belong to a role", () => {
  const isReferee = (state, viewer) => viewer === state.seats[1];
  const refereed = {
    view: (state, viewer) => ({
      ...dice.view(state, null),
      rolls: state.rolls.map((roll) => (isReferee(state, viewer) ? roll : null)),
    }),
    reveal: (event, state, viewer) => (isReferee(state, viewer) ? event : dice.reveal(event, state, null)),
  };
  const disguiseEvent = (event, viewer, _random, state) => {
    if (event.type === "rolled" && !isReferee(state, viewer)) event.roll = 7;
  };
  expect(check(refereed, { configs: [], disguiseEvent }).entries).not.toHaveLength(0);
  expect(() => check({}, { configs: [], disguiseEvent })).toThrow("gives a secret away");
});

test("a long match is told about mostInputs", () => {
  expect(() => check({}, { ...diceTrial, mostInputs: 10 })).toThrow("If it is merely long, raise mostInputs");
});

test("a choice without a default fails", () => {
  const choice = z.object({ team: z.enum(["red", "blue"]) });
  expect(() => checkGame({ ...spies, choice }, { configs: [{}] })).toThrow("choice.team needs a default");
});

test.for(["save", "bot"])("a throw in %s names the match and the entry", (rule) => {
  const broken = { ...spies, [rule]: () => JSON.parse("{") };
  expect(() => checkGame(broken, { configs: [{}] })).toThrow(
    new RegExp(`match "0/0", after entry \\d+: .*${rule} threw: .*JSON`),
  );
});
