import assert from "node:assert/strict";
import { test } from "node:test";
import { local } from "parea/net";
import { checkGame } from "parea/testing";
import game, { activeSeat } from "./rules.ts";

test("the game survives restarts and can be replayed", () => {
  checkGame(game, { configs: [{}] });
});

// `local` gives the rooms that `connect` would, with no server.
test("four in a column win, and the next match knows it", async () => {
  const rooms = local(game, { players: ["Ada", "Bo"] });
  const [leader] = rooms;
  await leader.start();
  const first = activeSeat(leader.view) ?? 0;

  for (const column of [0, 1, 0, 1, 0, 1, 0]) {
    const room = rooms.find(({ seat }) => seat === activeSeat(leader.view));
    await room?.act({ type: "drop", column, turn: leader.view.turn });
  }
  assert.equal(leader.view.winner, first);

  await leader.rematch();
  await leader.start();
  assert.deepEqual(leader.view.tallies[first], { played: 1, won: 1 });
});
