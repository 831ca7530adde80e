// Rules that refuse, throw or misbehave, at each place where a command meets them.
import { describe, expect, vi } from "vitest";
import { reject } from "../../shared/core/game.ts";
import { readReplay } from "../../shared/core/replay.ts";
import { verifyReplay } from "../../shared/core/verify.ts";
import { MOST_DEADLINES_RUNNING } from "../../shared/core/scheduler.ts";
import { tally } from "../../shared/core/testing/tally.ts";
import { BOARD, flag, refused, test, TestHost } from "../testing/fixtures.ts";

const add = { type: "add" };
const odd = { type: "odd" };
const bug = () => {
  throw new Error("a bug");
};
const no = () => reject("not-now", "Not in the middle of a round.");

async function play(scratch, game, options = {}) {
  const host = await new TestHost(scratch, { games: [game] }).start();
  const room = await host.room({ game: "tally", names: ["Ada", "Ben"], ...options });
  const told = async () => (await room.report()).view.told;
  /** The seats that the roster has, and those that the rules have. */
  const seats = async () => {
    const report = await room.report();
    return [report.seats.filter(({ gone }) => !gone).map(({ seat }) => seat), report.view.seats];
  };
  return { host, room, told, seats };
}

describe("a start", () => {
  test.for(["decide", "evolve", "reveal", "view", "outcome", "job"])(
    "whose %s throws leaves the room in its lobby, and can be tried again",
    async (part, { scratch }) => {
      const sound = tally();
      const faulty = vi.fn(sound[part]);
      const { host, room, told } = await play(scratch, { ...sound, [part]: faulty }, { start: false });
      const ada = await host.connect(room, 0);
      faulty.mockImplementationOnce(bug);
      expect(await room.post(0, "start")).toMatchObject(refused(500, "rules-failed"));
      await ada.settle();
      expect([ada.facts.phase, ada.messages]).toEqual(["lobby", []]);
      await host.restart();
      expect(await room.report()).toMatchObject({ phase: "lobby", seq: 0 });
      expect((await room.post(0, "start")).body).toMatchObject({ phase: "playing", seq: 1 });
      expect(await told()).toEqual(["@start"]);
    },
  );

  test("does its slow work once, and off the game's clock", async ({ scratch }) => {
    const prepare = vi.fn(() => 1);
    const game = tally({ job: (_state, input) => (input.type === "@start" ? "deal" : null), prepare });
    const { room } = await play(scratch, game);
    expect([prepare.mock.calls.length, (await room.report()).time]).toEqual([1, 0]);
  });
});

test("settings that the rules fail on are not taken", async ({ scratch }) => {
  const summary = vi.fn(() => "as it was");
  const { room } = await play(scratch, tally({ summary }), { start: false });
  summary.mockImplementationOnce(bug);
  expect((await room.post(0, "settings", { config: {}, locked: true })).status).toBe(500);
  expect(await room.report()).toMatchObject({ locked: false, summary: "as it was" });
});

describe("leaving", () => {
  test.for([
    ["throw", (turn) => (turn.emit({ input: { type: "@leave" }, seat: turn.seat }), bug())],
    ["reject", no],
  ])("rules that %s on @leave keep an empty seat, and not the player", async ([, quirk], { scratch }) => {
    const { host, room, told, seats } = await play(scratch, tally({}, { "@leave": quirk }));
    const ada = await host.connect(room, 0);
    expect((await room.post(0, "leave")).status).toBe(200);
    expect(await ada.next("bye")).toMatchObject({ code: "seat-gone" });
    expect(await room.act(0, add)).toMatchObject(refused(403, "seat-gone"));

    for (const _time of ["at once", "after a restart"]) {
      expect(await seats()).toEqual([
        [0, 1],
        [0, 1],
      ]);
      expect(await told()).toEqual(["@start", "@away"]);
      expect(await room.report()).toMatchObject({ leader: 1, seats: [{ present: false }, {}] });
      await host.restart();
    }
    await room.post(1, "rematch", { abandon: true });
    expect((await room.report()).seats.map(({ name }) => name)).toEqual(["Ben"]);
  });

  test("a match that everybody has left is given up, so that its empty seats keep nobody out", async ({
    scratch,
  }) => {
    const { room } = await play(scratch, tally({}, { "@leave": no }), { names: ["Ada", "Ben", "Cy"] });
    for (const seat of [0, 1, 2]) await room.post(seat, "leave");
    expect((await room.sit("Di")).status).toBe(201);
    expect(await room.report()).toMatchObject({ phase: "lobby", leader: 0, seats: [{ name: "Di" }] });
  });

  test("a ban holds although the rules throw on @leave", async ({ scratch }) => {
    const { room } = await play(scratch, tally({}, { "@leave": bug }));
    expect((await room.post(0, "seats/1/kick", { ban: true })).status).toBe(200);
    expect(await room.get(1)).toMatchObject(refused(403, "banned"));
    expect((await room.report(0)).bans).toBe(1);
  });

  test("a kick whose @leave has a job is one kick and one @leave, in a replay that verifies", async ({
    scratch,
  }) => {
    const game = tally({
      job: (_state, input) => (input.type === "@leave" ? "deal" : null),
      prepare: () => 1,
    });
    const { room, told, seats } = await play(scratch, game);
    expect((await room.post(0, "seats/1/kick")).body).toMatchObject({ seq: 2 });
    expect([await told(), await seats()]).toEqual([
      ["@start", "@leave"],
      [[0], [0]],
    ]);
    while ((await room.act(0, add)).status === 200);
    expect(verifyReplay(game, readReplay((await room.get(null, "/replay")).body)).status).toBe("verified");
  });
});

describe("joining", () => {
  test("rules that reject @join turn the newcomer away in their own words, and a bot too", async ({
    scratch,
  }) => {
    const { room, seats } = await play(scratch, tally({}, { "@join": no }));
    const error = { code: "not-now", message: "Not in the middle of a round." };
    expect(await room.sit("Cy")).toMatchObject({ status: 409, body: { error } });
    expect(await room.post(0, "bots")).toMatchObject({ status: 409, body: { error } });
    expect(await seats()).toEqual([
      [0, 1],
      [0, 1],
    ]);
  });

  test("a bot keeps its seat when the newcomer who would take it is turned away", async ({ scratch }) => {
    const { room, told, seats } = await play(scratch, tally({}, { "@join": no }), { start: false });
    await room.post(0, "bots");
    await room.post(0, "start");
    expect((await room.sit("Cy")).status).toBe(409);
    expect([await told(), await seats()]).toEqual([
      ["@start"],
      [
        [0, 1, 2],
        [0, 1, 2],
      ],
    ]);
    expect((await room.act(0, add)).body).toEqual({ seq: 2 });
  });
});

describe("time", () => {
  const deadlinesIn = (told) => told.filter((type) => type === "@deadline").length;

  test("a deadline that is given twice running fires twice", async ({ scratch }) => {
    const game = tally({ deadline: ({ told }) => (deadlinesIn(told) < 2 ? 1000 : null) });
    const { host, told } = await play(scratch, game);
    await host.clock.advance(1000);
    expect([await told(), host.logs]).toEqual([["@start", "@deadline", "@deadline"], []]);
  });

  test("one that never moves on is stopped and logged, and the match can still be played", async ({
    scratch,
  }) => {
    const { host, room, told } = await play(scratch, tally({ deadline: () => 1000 }));
    await host.clock.advance(5000);
    expect(deadlinesIn(await told())).toBe(MOST_DEADLINES_RUNNING);
    expect(host.logs).toEqual([expect.stringContaining("The deadline at 1000 ms does not move on")]);
    expect((await room.act(0, add)).status).toBe(200);
  });

  test.for(["botPace", "standIns"])("a deadline fires although %s throws", async (part, { scratch }) => {
    const game = tally({ deadline: ({ told }) => (deadlinesIn(told) < 1 ? 1000 : null), [part]: bug });
    const { host, room, told } = await play(scratch, game, { start: false });
    await room.post(0, "bots");
    await room.post(0, "start");
    await host.clock.advance(1000);
    expect([await told(), host.logs[0]]).toEqual([["@start", "@deadline"], "rules failed"]);
  });

  test("game time goes on after the rules throw, and the deadline fires when it should", async ({
    scratch,
  }) => {
    const game = tally({ deadline: ({ told }) => (deadlinesIn(told) < 1 ? 3000 : null) }, { odd: bug });
    const { host, room, told } = await play(scratch, game);
    await host.clock.advance(2916);
    expect(await room.act(0, odd)).toMatchObject(refused(500, "rules-failed"));
    expect((await room.report()).time).toBe(2916);
    await host.clock.advance(84);
    expect(await told()).toEqual(["@start", "@deadline"]);
  });
});

test.for([
  ["is rejected", (once) => tally({}, { add: () => (once() ? no() : undefined) })],
  ["makes the rules throw", (once) => tally({}, { add: () => (once() ? bug() : undefined) })],
  ["is no action", (once) => tally({ bot: () => (once() ? { type: "subtract" } : add) })],
  ["throws", (once) => tally({ bot: () => (once() ? bug() : add) })],
])("a bot whose move %s tries again, and the log says so", async ([, gameWith], { scratch }) => {
  const once = vi.fn(() => false).mockReturnValueOnce(true);
  const { host, room, told } = await play(scratch, gameWith(once), { start: false });
  await room.post(0, "bots");
  await room.post(0, "start");
  await host.clock.advance(800);
  expect(await told()).toEqual(["@start"]);
  expect(host.logs).toContainEqual(
    expect.stringContaining("The bot in seat 2 made no move, and will try again"),
  );
  await host.clock.advance(800);
  expect(await told()).toEqual(["@start", "add"]);
});

const cycle = {};
cycle.self = cycle;
const emitting = (value) => tally({}, { odd: (turn) => turn.emit({ input: odd, value }) });
const afterOdd = (value) => (state) => (state.told.includes("odd") ? value : null);

test.for([
  ["an event with a BigInt", emitting(7n)],
  ["an event that holds itself", emitting(cycle)],
  [
    "an outcome with a BigInt",
    tally({ outcome: afterOdd({ result: "won", scores: [{ seat: 0, score: 7n }] }) }),
  ],
  ["an outcome without scores", tally({ outcome: afterOdd({ result: "won" }) })],
  [
    "a BigInt whose error the rules catch",
    tally({}, { odd: (turn) => void Promise.try(turn.emit, 7n).catch(() => {}) }),
  ],
  ["a rejection with a BigInt", tally({}, { odd: () => reject("no", 7n) })],
  [
    "a BigInt for one viewer",
    tally({ reveal: (event) => (event.input.type === "odd" ? { value: 7n } : event) }),
  ],
])("%s is refused, and other rooms in the same commit play on", async ([, game], { scratch }) => {
  const { host, room, told } = await play(scratch, game);
  const [ada, other] = [
    await host.connect(room, 0),
    await host.connect(await host.room({ game: "tally" }), 0),
  ];
  const [refusal, ack] = await Promise.all([ada.act("a", odd), other.act("b", add)]);
  expect([refusal.code, ack]).toEqual(["rules-failed", ["b", 2]]);
  expect([await ada.act("c", add), await told()]).toEqual([
    ["c", 2],
    ["@start", "add"],
  ]);
  expect(host.logs).toEqual(["rules failed"]);
});

test("an action that names its match is not played in the next one", async ({ host }) => {
  const room = await host.room({ config: { board: BOARD } });
  const sent = { id: "a", action: flag(0, 0), match: (await room.report()).match };
  for (const _try of [1, 2]) expect((await room.post(0, "actions", sent)).body).toEqual({ seq: 2 });
  await room.post(0, "rematch", { abandon: true });
  await room.post(0, "start");
  expect(await room.post(0, "actions", sent)).toMatchObject(refused(409, "wrong-phase"));
  const ada = await host.connect(room, 0);
  ada.send("act", sent);
  expect(await ada.next("ack", "refused")).toMatchObject({ id: "a", code: "wrong-phase" });
  expect(await room.report()).toMatchObject({ seq: 1, view: { rows: ["......", "......", "......"] } });
});
