import { expect } from "vitest";
import { readReplay } from "../../shared/core/replay.ts";
import { verifyReplay } from "../../shared/core/verify.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { SHIPPED_GAMES } from "../app/games.ts";
import { flag, open, refused, test as base, TestHost } from "../testing/fixtures.ts";

const test = base.extend({
  host: async ({ scratch }, use) => use(await new TestHost(scratch, { games: SHIPPED_GAMES }).start()),
});

test("a job holds up its own match, in order, and no other", async ({ host }) => {
  const slow = await host.room({ config: { width: 256, height: 256, mines: 30_000, noGuess: true } });
  const [first, second] = [await host.connect(slow, 0), await host.connect(await host.room(), 0)];
  first.send("act", { id: "a", action: open(99, 99) });
  first.send("act", { id: "b", action: flag(0, 0) });
  expect(await second.act("c", flag(0, 0))).toEqual(["c", 2]);
  expect(first.messages).toEqual([]);
  expect(await first.next("refused", "ack")).toMatchObject({ id: "a", code: "no-such-board" });
  expect(await first.next("refused", "ack")).toEqual(["b", 2]);
});

test("a start that the rules refuse leaves the room in its lobby", async ({ host }) => {
  const room = await host.room({
    config: { width: 30, height: 16, mines: 300, noGuess: true, seed: 1 },
    start: false,
  });
  expect(await room.post(0, "start")).toMatchObject(refused(409, "no-such-board"));
  expect((await room.report()).phase).toBe("lobby");
});

test("a no-guess race against a bot, with a hint, gives a replay that verifies", async ({ host }) => {
  const room = await host.room({
    config: { mode: "race", level: "beginner", noGuess: true, seed: "thread" },
    start: false,
  });
  await room.post(0, "bots");
  await room.post(0, "start");
  await host.connect(room, 0);
  const finishes = async () => {
    await host.clock.advance(500);
    return (await room.report()).view.race.runners[1].result;
  };
  await expect.poll(finishes).toBe("won");
  await room.act(0, { type: "hint" });
  expect([(await room.report(0)).view.hint.risk, (await room.report()).view.hint]).toEqual([0, null]);
  await room.post(0, "leave");
  expect(verifyReplay(mines, readReplay((await room.get(null, "/replay")).body))).toEqual({
    status: "verified",
  });
});

test("a reading of the clock comes back with the game time", async ({ host }) => {
  const socket = await host.connect(await host.room(), 0);
  await host.clock.advance(1234);
  socket.send("clock", 7.5);
  expect(await socket.next("clock")).toEqual([7.5, 1234]);
});
