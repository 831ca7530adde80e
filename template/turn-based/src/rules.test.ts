import assert from "node:assert/strict";
import { test } from "node:test";
import { checkGame, Table } from "parea/testing";
import game from "./rules.ts";
import { activeThief, DEEP_SLEEP, LIGHT_SLEEP, thiefAt } from "./state.ts";

const ADA = 0;
const BO = 1;

// `checkGame` plays whole matches, with bots, random actions, and players who come and go.
test("the game keeps its secret, survives restarts and can be replayed", () => {
  checkGame(game, {
    configs: [{}, { goal: 10 }],
    // These two change the secret. If a player could tell, it has leaked.
    disguise(state, _viewer, random) {
      state.wakesAt = random.between(LIGHT_SLEEP, DEEP_SLEEP);
    },
    disguiseEvent(event) {
      if (event.type === "slept") event.wakesAt = 0;
    },
  });
});

// A `Table` is one started match, here with the default settings and two players, for testing one rule.
// `act` gives the code of the rejection, or `null` when the action is played.
test("a thief steals at least once before passing", () => {
  const table = new Table(game, {}, 2);

  assert.equal(table.act({ type: "pass", turn: 0 }, ADA), "early");
  assert.equal(table.act({ type: "steal", turn: 0 }, ADA), null);
  assert.equal(table.act({ type: "pass", turn: 0 }, ADA), null);
});

test("an action out of turn is refused, and so is one for a turn that is over", () => {
  const table = new Table(game, {}, 2);
  table.act({ type: "steal", turn: 0 }, ADA);
  table.act({ type: "pass", turn: 0 }, ADA);

  assert.equal(table.act({ type: "steal", turn: 1 }, ADA), "not-your-turn");
  assert.equal(table.act({ type: "steal", turn: 0 }, BO), "not-your-turn");
  assert.equal(table.act({ type: "steal", turn: 1 }, BO), null);
});

// A test may set the state by hand, to start from the position that it is about.
test("the woken dragon takes half of the thief's gold, and the turn ends", () => {
  const table = new Table(game, {}, 2);
  const ada = thiefAt(table.state, ADA);
  ada.gold = 20;
  table.state.wakesAt = 1;

  table.act({ type: "steal", turn: 0 }, ADA);

  // The die gave her 21 to 26, and she keeps the smaller half.
  assert.ok(ada.gold >= 10 && ada.gold <= 13, `She has ${ada.gold} gold.`);
  assert.equal(table.state.noise, 0);
  assert.equal(activeThief(table.state)?.seat, BO);
});

test("the first thief to reach the goal wins", () => {
  const table = new Table(game, { goal: 10 }, 2);
  thiefAt(table.state, ADA).gold = 9;
  assert.equal(game.outcome(table.state), null);

  table.act({ type: "steal", turn: 0 }, ADA);

  assert.equal(game.outcome(table.state)?.result, "won");
});

// `tell` speaks for the room.
test("a bot stands in for a player who is away or has left", () => {
  const table = new Table(game, {}, 2);

  table.tell({ type: "@away" }, BO);
  assert.deepEqual(game.standIns(table.state), [BO]);
  table.tell({ type: "@back" }, BO);
  assert.deepEqual(game.standIns(table.state), []);
  table.tell({ type: "@leave" }, ADA);
  assert.deepEqual(game.standIns(table.state), [ADA]);
});
