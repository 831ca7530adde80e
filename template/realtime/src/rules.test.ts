import assert from "node:assert/strict";
import { test } from "node:test";
import { checkGame, TickTable } from "parea/testing";
import game, { COURT, PADDLE } from "./rules.ts";

test("the game is predicted rightly, survives restarts and can be replayed", () => {
  checkGame(game, { configs: [{ goal: 2 }] });
});

test("a paddle stops at the edge", () => {
  const table = new TickTable(game, {}, 2);
  table.run(25, { 0: { y: 1 } });
  assert.equal(table.state.paddles[0]?.y, COURT.height - PADDLE.reach);
});

test("a ball that meets a paddle comes back, and one that misses it scores", () => {
  const table = new TickTable(game, {}, 2);
  table.state.ball = { x: 20, y: 50, dx: -4, dy: 0, waits: 0 };
  table.run(60, { 1: { y: -1 } });
  assert.deepEqual(table.events, [
    { type: "returned", seat: 0 },
    { type: "scored", seat: 0 },
  ]);
});

test("no serve is level", () => {
  for (let secret = 0; secret < 100; secret++)
    assert.notEqual(new TickTable(game, {}, 2, secret).state.ball.dy, 0);
});
