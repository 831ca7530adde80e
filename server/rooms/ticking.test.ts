import { expect } from "vitest";
import { defineRealtime } from "../../shared/core/realtime/define-realtime.ts";
import { readReplay } from "../../shared/core/replay.ts";
import { tag } from "../../shared/core/testing/tag.ts";
import { verifyReplay } from "../../shared/core/verify.ts";
import { refused, test, TestHost } from "../testing/fixtures.ts";
import { ADMIN_TOKEN, call } from "../testing/http.ts";
import { startTicking, TICK_MS, Viewer } from "../testing/ticks.ts";

const { rules } = tag.realtime;
const tagWith = (changes) => defineRealtime({ ...rules, ...changes });
const hostOf = (scratch, game = tag, more = {}) => new TestHost(scratch, { games: [game], ...more }).start();
const TWO = { names: ["Ada", "Bo"] };

/** Holds the store's commits until the function that it gives is called. */
function stallDisk(host) {
  const { promise, resolve } = Promise.withResolvers();
  host.onCommit = (commit) => promise.then(commit);
  host.scratch.defer(resolve);
  return resolve;
}

/** A reading of the clock skips the gate, so it comes after all that has been let out. */
async function shownTick(viewer) {
  viewer.socket.send("clock", 0);
  await viewer.socket.next("clock");
  viewer.read();
  return viewer.tick;
}

test("a match begins after a countdown, takes a late joiner and a leaver, and ends in a verified replay", async ({
  scratch,
}) => {
  const host = await hostOf(scratch);
  const { room, viewers, run } = await startTicking(host, { ...TWO, config: { ticks: 40 } });
  const [ada, bo] = viewers;
  expect([ada.tick, ada.pause]).toEqual([0, 3000]);
  await ada.steer(1, 0);
  await run(3);
  expect([bo.tick, bo.view.runners[0].x]).toEqual([3, 6]);
  await room.sit("Cy");
  await room.post(0, "bots");
  await run(20);
  await room.post(2, "leave");
  await run(30);

  expect(bo.view).toMatchObject({ ticksLeft: 0, runners: [{ x: 16 }, { seat: 1 }, { seat: 3 }] });
  expect(await room.report(1)).toMatchObject({
    phase: "finished",
    view: bo.view,
    outcome: { ranked: false },
  });
  expect(verifyReplay(tag, readReplay((await room.get(null, "/replay")).body))).toEqual({
    status: "verified",
  });
  expect(host.logs).toEqual([]);
});

test("a flood moves nobody faster, junk is clamped or dropped, and an action is refused with the reason", async ({
  scratch,
}) => {
  const host = await hostOf(scratch);
  const {
    room,
    viewers: [ada],
    run,
  } = await startTicking(host);
  for (const junk of [null, {}, "x", [], [{}], [0, [], 0], [0, 1, "far", { x: 1 }]])
    ada.socket.send("input", junk);
  for (let i = 0; i < 300; i++) ada.socket.send("input", [0, 1 + (i % 3), 0, 1e6, -5]);
  await ada.catchUp();
  await run(3);
  expect(ada.view.runners).toEqual([{ seat: 0, x: 6, points: 0 }]);
  expect((await room.act(0, { type: "@ticks", to: 9, changes: [] })).body.error.message).toContain(
    "takes no actions",
  );
});

test("plain motion does not wait for the disk, but is never shown more than 250 ms ahead of it", async ({
  scratch,
}) => {
  const host = await hostOf(scratch);
  const {
    viewers: [ada],
    run,
  } = await startTicking(host);
  await run(10);
  const resume = stallDisk(host);
  await host.clock.advance(30 * TICK_MS);
  expect(await shownTick(ada)).toBe(17);

  resume();
  await ada.catchUp();
  await run(2);
  expect(ada.tick).toBeOneOf([20, 21]);
});

test("an event is stored before anybody is shown its tick", async ({ scratch }) => {
  const host = await hostOf(scratch);
  const {
    viewers: [ada, bo],
    run,
  } = await startTicking(host, TWO);
  await run(2);
  await ada.steer(0, 1);
  const resume = stallDisk(host);
  await host.clock.advance(3 * TICK_MS);
  expect([await shownTick(ada), await shownTick(bo)]).toEqual([2, 2]);
  resume();
  expect((await bo.catchUp()).events[0]).toEqual({ by: 0 });
});

test("after a restart it goes on from its last checkpoint, and counts down once its players are back", async ({
  scratch,
}) => {
  let steps = 0;
  const host = await hostOf(scratch, tagWith({ step: (...args) => (steps++, rules.step(...args)) }));
  const {
    room,
    viewers: [ada],
    run,
  } = await startTicking(host, TWO);
  await run(170);
  await ada.steer(1, 0);
  await run(8);
  await host.restart();
  steps = 0;
  const back = await new Viewer(await host.connect(room, 0)).catchUp();
  expect([back.view.ticksLeft, back.view.runners[0].x, steps, back.pause]).toEqual([
    100_000 - 175,
    10,
    25,
    5500,
  ]);
  await host.connect(room, 1);
  expect((await back.catchUp()).pause).toBe(3000);
  await host.clock.advance(3000);
  expect((await back.catchUp()).tick).toBe(176);
});

test("it waits while no player is there", async ({ scratch }) => {
  const host = await hostOf(scratch);
  const {
    room,
    viewers: [ada],
    run,
  } = await startTicking(host);
  const watcher = new Viewer(await host.connect(room, null));
  await run(4);
  await ada.socket.close();
  await expect.poll(async () => (await watcher.catchUp()).pause).toBeNull();
  await host.clock.advance(20_000);
  expect((await watcher.catchUp()).tick).toBe(4);
});

test("a client that falls behind is sent no queue, and then the newest view", async ({ scratch }) => {
  const host = await hostOf(scratch);
  const {
    viewers: [ada, bo],
    run,
  } = await startTicking(host, TWO);
  bo.confirms = false;
  await run(100);
  expect([ada.tick, bo.tick]).toEqual([100, 45]);
  bo.confirms = true;
  await bo.catchUp();
  await bo.catchUp();
  await run(1);
  expect([bo.tick, bo.view]).toEqual([101, ada.view]);
});

test("spectators get the whole view, but late", async ({ scratch }) => {
  const host = await hostOf(scratch, tagWith({ wholeView: (field) => field, watchDelayMs: 1000 }));
  const { room, viewers, run } = await startTicking(host, { config: { ticks: 60 } });
  const watcher = new Viewer(await host.connect(room, null));
  viewers.push(watcher);
  await run(30);
  expect(watcher.view).not.toHaveProperty("luck");
  await run(15);
  expect(watcher.view).toMatchObject({ ticksLeft: 45, luck: expect.any(Number) });
  await run(15);
  expect(watcher.view).toEqual((await room.report()).view);
});

test("rules that throw cost a moment of the match, and if they keep on it halts with the reason", async ({
  scratch,
}) => {
  const step = (field, inputs, tick) => {
    rules.step(field, inputs, tick);
    if (tick.number === 8) throw new Error("a bug");
  };
  const host = await hostOf(scratch, tagWith({ step }));
  const { room } = await startTicking(host);
  await expect
    .poll(async () => (await host.clock.advance(500), (await room.report()).halted))
    .toContain("rules keep failing");
  expect(host.logs).toEqual(Array(3).fill("rules failed"));
  expect((await room.report()).view.ticksLeft).toBe(100_000 - 5);
  expect((await room.post(0, "rematch", { abandon: true })).status).toBe(200);
});

test("a saved match that changed rules cannot run says so, and is no internal error", async ({ scratch }) => {
  const host = await hostOf(scratch);
  const { room, run } = await startTicking(host);
  await run(6);
  host.options.games = [tagWith({ version: 2, step: (field) => field.newThing.size++ })];
  await host.restart();
  expect((await room.get(0)).body.error).toMatchObject({
    code: "rules-failed",
    message: expect.stringContaining("entry 2"),
  });
});

test("a short hitch is made up for, with half a tick between the ticks", async ({ scratch }) => {
  const times = [];
  function step(field, inputs, tick) {
    times.push(host.clock.now());
    if (tick.number === 2) host.clock.work(3 * TICK_MS);
    rules.step(field, inputs, tick);
  }
  const host = await hostOf(scratch, tagWith({ step }), { limits: { roomSharePercent: 100 } });
  await (await startTicking(host)).run(8);
  const inTicks = times.slice(0, 8).map((time) => Math.round((2 * (time - times[0])) / TICK_MS) / 2);
  expect(inTicks).toEqual([0, 1, 4, 4.5, 5, 5.5, 6, 7]);
});

test("a server that is nearly full refuses a new match, and one that is over slows down with no burst", async ({
  scratch,
}) => {
  let costMs = 26;
  const step = (...args) => (host.clock.work(costMs), rules.step(...args));
  const host = await hostOf(scratch, tagWith({ step }), {
    adminToken: ADMIN_TOKEN,
    limits: { roomSharePercent: 100 },
  });
  const {
    viewers: [ada],
    run,
  } = await startTicking(host);
  await run(130, TICK_MS - costMs);
  const next = await host.room({ game: "tag", start: false });
  expect(await next.post(0, "start")).toMatchObject(refused(503, "unavailable"));

  costMs = 2000;
  await run(2, TICK_MS / 2);
  costMs = 0;
  await run(1, 0);
  const { tick } = ada;
  await run(10);
  expect(ada.tick - tick).toBeOneOf([10, 11]);
  const metrics = await call(host.url, "GET", "admin/metrics", { token: ADMIN_TOKEN });
  expect(metrics.text).toMatch(/parea_realtime_matches 1\n[^]*parea_late_ticks_total [1-9]/);

  await run(130);
  expect((await next.post(0, "start")).status).toBe(200);
});
