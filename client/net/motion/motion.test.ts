// A client and a server's ticker, joined by a link that is slow and uneven, on a clock that the test winds.
import { expect, test } from "vitest";
import { Match } from "../../../shared/core/match.ts";
import { Random } from "../../../shared/core/random.ts";
import { Ticker } from "../../../shared/core/realtime/ticker.ts";
import { seedFromText } from "../../../shared/core/seed.ts";
import { tag } from "../../../shared/core/testing/tag.ts";
import { TestClock } from "../../../server/testing/test-clock.ts";
import { LiveTicks } from "../live-ticks.ts";

const FRAME_MS = 1000 / 60;

async function playing({ tripMs, jitterMs }) {
  const clock = new TestClock();
  const random = new Random(seedFromText("link"), "");
  const match = new Match(tag, tag.config.parse({}), seedFromText("match"));
  match.play({ type: "@start", seats: [0, 1] }, null, 0);
  const ticker = new Ticker(match, random);
  const world = { clock, random, ticker, isCut: false, sent: 0 };

  /** It keeps the order, as TCP does. */
  function oneWay() {
    let last = 0;
    return (deliver) => {
      last = Math.max(last, clock.now() + tripMs / 2 + jitterMs * (2 * random.fraction() - 1));
      if (!world.isCut) clock.after(last - clock.now(), deliver);
    };
  }
  const [up, down] = [oneWay(), oneWay()];
  const ticks = (world.ticks = new LiveTicks(tag.realtime, {
    timers: clock,
    send(type, body) {
      world.sent++;
      up(() =>
        type === "input" ? ticker.receive(0, body.slice(1)) : down(() => ticks.motion.noteEcho(body)),
      );
    },
  }));
  function tick() {
    ticker.receive(1, [ticker.running.tick + 1, 0, 1, 0]);
    ticker.tick([{ seat: 0 }, { seat: 1 }]);
    const [number, view] = [ticker.running.tick, match.view(0)];
    down(() => ticks.take(number, view));
    clock.after(1000 / 30, tick);
  }
  ticks.restart(0, 0);
  ticks.pause(3000);
  clock.after(3000, tick);
  await clock.advance(4000);
  world.frame = async () => (await clock.advance(FRAME_MS), ticks.motion.picture().runners.map(({ x }) => x));
  return world;
}

const FAR = { tripMs: 150, jitterMs: 30 };

test("the own figure answers in the frame of the key, wherever in a tick that falls", async () => {
  const { ticks, clock, frame } = await playing(FAR);
  for (let phase = 0; phase < 34; phase += 3) {
    await clock.advance(1000 + phase);
    const [before] = await frame();
    await clock.advance(FRAME_MS - 1);
    ticks.steer({ x: 1 });
    await clock.advance(1);
    expect(ticks.motion.picture().runners[0].x).toBeGreaterThan(before + 0.2);
    await clock.advance(100);
    ticks.steer({ x: 0 });
  }
});

test("over 150 ms with 30 of jitter the server takes every input at the tick that it was predicted for", async () => {
  const { ticks, random, frame, ticker } = await playing(FAR);
  let [last] = await frame();
  const steps = [];
  for (let i = 0; i < 1800; i++) {
    if (random.chance(0.08)) ticks.steer({ x: random.between(-1, 1) });
    const [x] = await frame();
    steps.push(Math.abs(x - last));
    last = x;
  }
  ticks.steer({ x: 0 });
  for (let i = 0; i < 3; i++) await frame();
  const predicted = ticks.motion.figure.x;
  for (let i = 0; i < 60; i++) await frame();
  expect(ticker.running.game.runners[0].x).toBe(predicted);
  expect(Math.max(...steps)).toBeLessThan(1.3);
});

test("another figure glides evenly, about 100 ms behind the newest frame", async () => {
  const { frame, ticker } = await playing(FAR);
  let [, last] = await frame();
  for (let i = 0; i < 300; i++) {
    const [, x] = await frame();
    expect(x - last).toBeCloseTo(1, 0);
    last = x;
  }
  const behindMs = ((ticker.running.game.runners[1].x - last) / 2) * (1000 / 30);
  expect(behindMs).toBeGreaterThan(100);
  expect(behindMs).toBeLessThan(200);
});

test("a correction is eased in, and a lost link stops the figure within a second", async () => {
  const world = await playing(FAR);
  const { ticks, frame, ticker } = world;
  ticker.running.game.runners[0].x = 40;
  const xs = [];
  for (let i = 0; i < 60; i++) xs.push((await frame())[0]);
  expect(Math.max(...xs.map((x, i) => x - (xs[i - 1] ?? 0)))).toBeLessThan(10);
  expect(xs.at(-1)).toBeCloseTo(40, 1);

  world.isCut = true;
  ticks.steer({ x: 1 });
  await world.clock.advance(5000);
  expect((await frame())[0]).toBeLessThan(40 + 2 * 31);
});

test("a held input is sent ten times a second, and none while the controls rest", async () => {
  const world = await playing({ tripMs: 2, jitterMs: 0 });
  async function messagesInASecond(x) {
    world.ticks.steer({ x });
    await world.clock.advance(1000);
    world.sent = 0;
    await world.clock.advance(10_000);
    return Math.round(world.sent / 10);
  }
  // Two more are readings of the clock. At rest, some only confirm frames.
  expect([await messagesInASecond(1), await messagesInASecond(0)]).toEqual([12, 4]);
});
