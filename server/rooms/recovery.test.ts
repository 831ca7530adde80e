import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { describe, expect } from "vitest";
import { dice } from "../../shared/core/testing/dice.ts";
import { BOARD, flag, open, refused, test, TestHost } from "../testing/fixtures.ts";

const roll = (turn) => ({ type: "roll", turn });
const loadedRooms = async () => (await matchMaker.query()).length;

describe("the output gate", () => {
  test("no ack, rejection, event, snapshot or fact leaves before the commit", async ({ host }) => {
    const room = await host.room({ config: { board: BOARD, lives: 1 }, names: ["Ada", "Ben"] });
    const [ada, ben] = [await host.connect(room, 0), await host.connect(room, 1)];
    await ada.settle();
    const [begun, disk] = [Promise.withResolvers(), Promise.withResolvers()];
    host.onCommit = async (commit) => {
      begun.resolve();
      await disk.promise;
      return commit();
    };
    const before = [ada.frames.length, ben.frames.length];

    ada.send("act", { id: "a", action: open(1, 1) });
    await begun.promise;
    ben.send("act", { id: "b", action: open(0, 0) });
    ben.send("sync");
    const report = room.report();
    // Cursors do not wait for the gate, so once this one is through, anything sent before it would be too.
    ben.send("signal", { kind: "cursor", x: 0, y: 0 });
    await ada.next("signal");
    expect(await Promise.race([report, sleep(50, "held")])).toBe("held");
    expect([ada.frames.length - 1, ben.frames.length]).toEqual(before);

    disk.resolve();
    expect(await ada.next("ack")).toEqual(["a", 2]);
    expect((await ben.next("refused")).code).toBe("wrong-phase");
    expect([(await report).phase, ben.facts.phase]).toEqual(["finished", "finished"]);
  });

  test("moves that arrive during a commit share the next, and a result is written with its last move", async ({
    host,
  }) => {
    const rooms = [];
    for (let i = 0; i < 10; i++) rooms.push(await host.room({ config: { board: BOARD } }));
    const sockets = await Promise.all(rooms.map((room) => host.connect(room, 0)));
    const groups = [];
    host.onCommit = async (commit, writes) => {
      groups.push(writes);
      await sleep(100);
      return commit();
    };
    await Promise.all(sockets.map((socket) => socket.act("a", open(1, 1))));
    expect(groups.length).toBeLessThan(5);
    expect(groups.flat().map(({ entries, matches }) => [entries.length, matches[0].outcome.result])).toEqual(
      rooms.map(() => [1, "lost"]),
    );
  });

  test.for([
    ["before", () => Promise.reject(new Error("disk I/O error")), "."],
    ["after", (commit) => commit().then(() => Promise.reject(new Error("disk I/O error"))), "1"],
  ])(
    "a commit that fails %s it is stored is not acknowledged, and the resend counts once",
    async ([, fail, stored], { host }) => {
      const room = await host.room({ config: { board: BOARD } });
      const [ada, watcher] = [await host.connect(room, 0), await host.connect(room, null)];
      host.onCommit = fail;
      ada.send("act", { id: "a", action: open(0, 0) });
      for (const socket of [ada, watcher]) {
        expect(await socket.next("bye")).toMatchObject({
          code: "storage-failed",
          message: expect.stringContaining("disk I/O error"),
        });
        expect([...socket.all("ack"), ...socket.all("events")]).toEqual([]);
      }

      host.onCommit = (commit) => commit();
      const back = await host.connect(room, 0);
      expect(back.snapshot.view.rows[0][0]).toBe(stored);
      expect(await back.act("a", open(0, 0))).toEqual(["a", 2]);
    },
  );

  test("a room that another process has claimed cannot write", async ({ host }) => {
    const [room, other] = [await host.room(), await host.room()];
    const { match } = await host.store.claimRoom(room.code);
    const [fenced, free] = await Promise.all([room.act(0, flag(0, 0)), other.act(0, flag(0, 0))]);
    expect([fenced, free]).toMatchObject([refused(503, "unavailable"), { status: 200 }]);
    expect(await host.store.readEntries(match.id, 1, 10)).toEqual([]);
  });
});

describe("rules that throw", () => {
  const throwing = (shouldThrow) => ({
    ...dice,
    decide(state, input, turn) {
      const rejection = dice.decide(state, input, turn);
      if (shouldThrow(input)) throw new Error("a bug, after an emit");
      return rejection;
    },
  });

  test("that one action is refused, the state is rebuilt, and the next ones wait for it", async ({
    scratch,
  }) => {
    let bugs = 1;
    const host = await new TestHost(scratch, {
      games: [throwing((input) => input.turn === 1 && bugs-- > 0)],
    }).start();
    const room = await host.room({ game: "dice", names: ["Ada", "Ben"] });
    const ben = await host.connect(room, 1);
    await room.act(0, roll(0));
    ben.send("act", { id: "a", action: roll(1) });
    ben.send("act", { id: "b", action: roll(1) });
    expect(await ben.next("refused")).toMatchObject({ id: "a", code: "rules-failed" });
    expect(await ben.next("ack")).toEqual(["b", 3]);
    expect((await room.report()).view.turn).toBe(2);
    expect(ben.all("events").map(([n]) => n)).toEqual([1, 2]);
    expect(host.logs).toEqual(["rules failed"]);
  });

  test("a start that throws leaves the room in its lobby", async ({ scratch }) => {
    const host = await new TestHost(scratch, {
      games: [throwing((input) => input.type === "@start")],
    }).start();
    const room = await host.room({ game: "dice", names: ["Ada", "Ben"], start: false });
    expect(await room.post(0, "start")).toMatchObject(refused(500, "rules-failed"));
    expect(await room.report()).toMatchObject({ phase: "lobby", seq: 0, view: { seats: [] } });
  });
});

describe("time", () => {
  test("a seat played over HTTP is present for a minute after each request", async ({ host }) => {
    const room = await host.room();
    const watcher = await host.connect(room, null);
    await host.clock.advance(59_000);
    await room.get(0);
    await host.clock.advance(59_000);
    await watcher.settle();
    expect(watcher.facts.seats[0].present).toBe(true);
    await host.clock.advance(1000);
    await expect.poll(() => watcher.facts.seats[0].present).toBe(false);
  });

  test("everyone leaves and comes back tomorrow: the match was unloaded, and its clock stood still", async ({
    host,
  }) => {
    const room = await host.room({ config: { board: BOARD } });
    await room.act(0, open(0, 0));
    await host.clock.advance(24 * 3600_000);
    await expect.poll(loadedRooms).toBe(0);
    const { snapshot } = await host.connect(room, 0);
    // A minute of presence, and ten seconds of grace before the rules were told.
    expect(snapshot).toMatchObject({ seat: 0, time: 70_000, view: { rows: ["1.....", "......", "......"] } });
  });

  test("a deadline is journaled when it passes, also after a restart, and waits while nobody is here", async ({
    host,
  }) => {
    const room = await host.room({ game: "dice", names: ["Ada", "Ben"], config: { turns: 3, turnMs: 5000 } });
    await host.clock.advance(4999);
    expect((await room.report()).view.turn).toBe(0);
    await host.clock.advance(1);
    expect((await room.report()).view.turn).toBe(1);

    await host.restart();
    const watcher = await host.connect(room, null);
    await host.clock.advance(20_000);
    expect((await room.report()).view.turn).toBe(1);
    await host.connect(room, 0);
    await host.clock.advance(5000);
    await expect.poll(() => watcher.facts.phase).toBe("finished");
    const { entries } = (await room.get(null, "/replay")).body;
    expect(entries.map(({ input }) => input.type)).toEqual([
      "@start",
      "@deadline",
      "@away",
      "@away",
      "@back",
      "@deadline",
      "@deadline",
    ]);
  });
});
