import assert from "node:assert/strict";
import { test } from "node:test";
import { checkGame, Table } from "parea/testing";
import game, { DEEP_SLEEP, LIGHT_SLEEP } from "./rules.ts";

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

test("a thief steals at least once before passing", () => {
  const table = new Table(game, {}, 2);
  assert.equal(table.act({ type: "pass", turn: 0 }, 0), "early");
  assert.equal(table.act({ type: "steal", turn: 0 }, 0), null);
  assert.equal(table.act({ type: "pass", turn: 0 }, 0), null);
  assert.equal(table.act({ type: "steal", turn: 1 }, 0), "not-your-turn");
});
