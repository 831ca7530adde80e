import { expect } from "vitest";
import { defineRealtime } from "../../shared/core/realtime/define-realtime.ts";
import { readReplay } from "../../shared/core/replay.ts";
import { dice } from "../../shared/core/testing/dice.ts";
import { spies } from "../../shared/core/testing/spies.ts";
import { tag } from "../../shared/core/testing/tag.ts";
import { verifyReplay } from "../../shared/core/verify.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { BOARD, flag, open, refused, test, TestHost } from "../testing/fixtures.ts";
import { askFrom, roomFrom } from "../testing/from-replay.ts";
import { call } from "../testing/http.ts";
import { ReceivingStore } from "../testing/receiving-store.ts";
import { as, spiesHost, spiesRoom, win } from "../testing/spies.ts";
import { startTicking, TICK_MS } from "../testing/ticks.ts";
import { goOnAt } from "../testing/transfer-fixtures.ts";
import { adoptLink } from "../testing/transfers.ts";
import { packAll } from "../testing/writes.ts";

const VERIFIED = { status: "verified" };
const replayOf = async (room) => readReplay((await room.get(null, "/replay")).body);
const inputsOf = ({ entries }, after) => entries.slice(after).map(({ input, seat }) => [input.type, seat]);

/** Entry 2 opens a cell, and entry 3 a mine. */
async function lostBoard(host, names = ["Ada"]) {
  const room = await host.room({ config: { board: BOARD, lives: 1 }, names });
  await room.act(0, open(0, 0), "first");
  await room.act(0, open(1, 1));
  return room;
}

async function roll(room, from, to) {
  for (let turn = from; turn < to; turn++) await room.act(turn % 2, { type: "roll", turn });
}

test("a lost board goes on from before the mine, with a friend, and without whoever is not there", async ({
  host,
}) => {
  const old = await lostBoard(host, ["Ada", "Bo"]);
  const { match, commitment } = await old.report();
  await packAll(host.store);
  const room = await roomFrom(old, 2, [["Bo", 0], ["Cy"], ["Di"]]);
  await room.post(1, "leave");
  const waiting = await room.report(0);
  expect(waiting).toMatchObject({
    phase: "lobby",
    secret: "",
    hidden: ["board"],
    from: { match, seq: 2, seats: [{ name: "Ada" }, { name: "Bo" }] },
    seats: [
      { seat: 0, name: "Bo" },
      { seat: 2, name: "Di" },
    ],
    view: { rows: ["1.....", "......", "......"] },
  });
  expect(waiting.commitment).not.toBe(commitment);
  expect(await room.act(0, open(2, 0))).toMatchObject(refused(409, "wrong-phase"));
  expect(await room.post(0, "settings", { config: {} })).toMatchObject(refused(409, "wrong-phase"));

  await room.post(0, "start");
  expect((await room.act(0, open(2, 0), "first")).body).toEqual({ seq: 6 });
  await room.act(2, open(4, 1));
  const replay = await replayOf(room);
  expect(inputsOf(replay, 2).slice(0, 3)).toEqual([
    ["@join", 2],
    ["@leave", 1],
    ["@from", null],
  ]);
  expect(replay).toMatchObject({ format: 2, from: { match, seq: 2 } });
  expect(replay.seats.map(({ name }) => name)).toEqual(["Bo", "Bo 2", "Di"]);
  expect(verifyReplay(mines, replay)).toEqual(VERIFIED);
  expect((await room.report()).tally.players.map(({ name }) => name)).toEqual(["Bo", "Di"]);

  await room.post(0, "rematch");
  expect(await room.report()).toMatchObject({ from: null, seq: 0 });
  expect(host.logs).toEqual([]);
});

test("it needs a finished match, a moment before its end, the same rules, and no settings", async ({
  scratch,
}) => {
  const host = await new TestHost(scratch, { limits: { copiedEntriesPerMinute: 6 } }).start();
  const room = await host.room({ config: { board: BOARD, lives: 1 } });
  const { match } = await room.report();
  const ask = (...wish) => askFrom(host.url, ...wish);
  for (const on of [true, false, true, false, true]) await room.act(0, flag(0, 0, on));
  expect(await ask(match, 1)).toMatchObject(refused(409, "wrong-phase"));
  await room.post(0, "rematch", { abandon: true });
  expect(await ask(match, 1)).toMatchObject(refused(409, "wrong-phase"));
  expect(await ask(room.code, 1)).toMatchObject(refused(404, "not-found"));

  const { match: over } = await (await lostBoard(host)).report();
  await host.clock.advance(60_000);
  for (const wish of [[0], [3], [1.5], [1, { game: "dice" }], [1, { config: { lives: 3 } }]])
    expect(await ask(over, ...wish)).toMatchObject(refused(400, "bad-request"));
  for (const _copy of [1, 2, 3]) expect((await ask(over, 2, { game: "mines" })).status).toBe(201);
  expect(await ask(over, 2)).toMatchObject(refused(429, "rate-limited"));

  host.options = { games: [{ ...mines, version: mines.version + 1 }] };
  await host.restart();
  expect((await ask(over, 2)).body.error.message).toContain("other rules");
});

test("a labelled stream stays, so the board is the old one even before the first cell", async ({ host }) => {
  const old = await host.room({ config: { width: 16, height: 16, mines: 99, lives: 1 } });
  await old.act(0, open(8, 8));
  const { rows } = (await old.report()).view;
  for (let n = 0; (await old.act(0, open(n % 16, n >> 4))).body.error?.code !== "wrong-phase"; n++);
  const room = await roomFrom(old, 1, [["Ada"]]);
  await room.post(0, "start");
  await room.act(0, open(8, 8));
  expect((await room.report()).view.rows).toEqual(rows);
});

test("the dice are new each time, and a replay with others than its secret gives does not verify", async ({
  host,
}) => {
  const old = await host.room({ game: "dice", config: { turns: 16 }, names: ["Ada", "Bo"] });
  await roll(old, 0, 16);
  async function again(from, seq) {
    const room = await roomFrom(from, seq, [["Ada"], ["Bo"]]);
    await room.post(0, "start");
    await roll(room, (await room.report()).view.turn, 16);
    return room;
  }
  const [one, two] = [await again(old, 3), await again(old, 3)];
  const replays = await Promise.all([old, one, two, await again(one, 6)].map(replayOf));
  const rolls = replays.map(({ entries }) => entries.flatMap(({ events }) => events[0]?.roll ?? []).join(""));
  expect(new Set(rolls.map((each) => each.slice(0, 2))).size).toBe(1);
  expect(new Set(rolls).size).toBe(4);
  for (const replay of replays) expect(verifyReplay(dice, replay)).toEqual(VERIFIED);

  const [, first, second] = replays;
  expect(verifyReplay(dice, { ...first, entries: second.entries })).toMatchObject({ place: "entry 4" });
  expect(verifyReplay(dice, { ...first, entries: replays[0].entries })).toMatchObject({ place: "entry 4" });
});

test("a deadline has the time left that it had then, however long the players gather", async ({ host }) => {
  const old = await host.room({ game: "dice", config: { turns: 2, turnMs: 9000 }, names: ["Ada", "Bo"] });
  await host.clock.advance(5000);
  await roll(old, 0, 2);
  const room = await roomFrom(old, 2, [["Cy", 1], ["Di"]]);
  const socket = await host.connect(room, 0);
  await host.clock.advance(20_000);
  await room.post(1, "start");
  await socket.settle();
  expect(socket.all("snapshot").at(-1)).toMatchObject({ time: 5000 });
  await host.clock.advance(8999);
  expect(await room.report(1)).toMatchObject({ phase: "playing", time: 13_999, view: { rolls: [null] } });
  await host.clock.advance(1);
  await expect.poll(async () => (await room.report(1)).phase).toBe("finished");
});

test("old bots keep their seats until a person wants one, and a duel needs both", async ({ host }) => {
  const old = await host.room({ game: "dice", config: { turns: 1 }, start: false });
  await old.post(0, "bots", { strength: "weak" });
  await old.post(0, "start");
  await roll(old, 0, 1);
  const room = await roomFrom(old, 1, []);
  const sit = (name, seat) => room.sit(name, { body: { name, seat } });
  expect(await room.report()).toMatchObject({ leader: null, seats: [{ seat: 1, bot: "weak" }] });
  expect(await sit("Cy", 2)).toMatchObject(refused(400, "bad-request"));
  await sit("Cy", 1);
  expect(await sit("Di", 1)).toMatchObject(refused(409, "full"));
  expect(await room.post(1, "start")).toMatchObject(refused(409, "too-few-players"));
  expect((await room.post(1, "bots")).body).toEqual({ seat: 0 });
  expect((await sit("Di")).body.seat).toBe(0);
  expect(await sit("Ed")).toMatchObject(refused(409, "full"));
});

test("a start that an empty seat would end is refused, and can be tried again", async ({ scratch }) => {
  const { rules } = tag.realtime;
  const outcome = (field) => rules.outcome(field.runners.length < 2 ? { ...field, ticksLeft: 0 } : field);
  const game = defineRealtime({ ...rules, outcome });
  const host = await new TestHost(scratch, { games: [game] }).start();
  const old = await host.room({ game: "tag", names: ["Ada", "Bo"] });
  await old.post(1, "leave");
  const room = await roomFrom(old, 1, [["Cy"]]);
  expect(await room.post(0, "start")).toMatchObject(refused(409, "too-few-players"));
  await room.post(0, "bots");
  expect((await room.post(0, "start")).body).toMatchObject({ phase: "playing", seq: 2 });
  expect((await room.report(0)).view.runners).toHaveLength(2);
});

test("Quest is told when a bot has the old guide's seat, so a person guides", async ({ host }) => {
  const old = await host.room({ game: "quest", names: ["Ada", "Bo"] });
  await old.act(0, { type: "quit" });
  const room = await roomFrom(old, 1, [["Bo", 1]]);
  await room.post(1, "bots");
  await room.post(1, "start");
  const { view } = await room.report(1);
  expect(view.guide).toBe(1);
  expect(view.seats.find(({ seat }) => seat === 0).bot).toBe(true);
});

test("it keeps the old choices, and gives no save, no rank and no word to the program", async ({
  scratch,
}) => {
  const told = [];
  const onMatchEnd = ({ match }) => told.push(match);
  const host = await spiesHost(scratch, { features: ["accounts"], onMatchEnd });
  const old = await spiesRoom(host.url);
  await win(old);
  const room = await roomFrom(old, 1, []);
  for (const id of ["cy", "ada"]) await room.sit(id, as(id));
  room.headers = ["cy", "ada"].map((id) => as(id).headers);
  expect(await room.post(1, "choice", { choice: { team: "red" } })).toMatchObject(
    refused(409, "wrong-phase"),
  );
  await room.post(0, "start");
  await win(room);

  const { match, outcome, seats } = await room.report(0);
  expect([outcome.ranked, seats[1].choice]).toEqual([false, { team: "blue" }]);
  expect((await call(host.url, "GET", `api/results/${match}`)).body.standing).toBe("from-replay");
  expect(await host.parea.readSave("spies", "cy")).toBeUndefined();
  expect(await host.parea.readSave("spies", "ada")).toEqual({ played: 1, won: 1 });
  expect(verifyReplay(spies, await replayOf(room))).toEqual(VERIFIED);
  const next = await spiesRoom(host.url);
  await win(next);
  await host.clock.advance(1000);
  await expect.poll(() => told).toEqual([(await old.report()).match, (await next.report()).match]);
});

test.for(["waiting", "in play"])(
  "it survives a restart and a transfer while %s",
  async (when, { scratch }) => {
    const host = await new TestHost(scratch, { features: ["transfer"] }).start();
    const old = await host.room({ game: "dice", names: ["Ada", "Bo"] });
    await roll(old, 0, 6);
    const room = await roomFrom(old, 2, [["Cy"], ["Di"]]);
    await room.post(0, "nonce", { match: (await room.report()).match, nonce: "ab".repeat(16) });
    if (when === "in play") await room.post(0, "start");
    await host.restart();
    if (when === "in play") await roll(room, 1, 3);
    const receiver = await ReceivingStore.open(scratch);
    await receiver.adopt(await adoptLink(room));
    const [, there] = await goOnAt(receiver, host, room);
    if (when === "waiting") await there.post(0, "start");
    for (let turn = (await there.report()).view.turn; turn < 6; turn++)
      await there.act(turn % 2, { type: "roll", turn }, `there ${turn}`);
    const replay = await replayOf(there);
    expect(replay).toMatchObject({ from: { seq: 2 }, nonces: ["ab".repeat(16)] });
    expect(verifyReplay(dice, replay)).toEqual(VERIFIED);
  },
);

test("a real-time match goes on from between two checkpoints, after a countdown and over a restart", async ({
  scratch,
}) => {
  const host = await new TestHost(scratch, { games: [tag] }).start();
  const {
    room: old,
    viewers,
    run,
  } = await startTicking(host, { names: ["Ada", "Bo"], config: { ticks: 30 } });
  await viewers[0].steer(1, 0);
  await run(30);
  const before = await replayOf(old);
  const { to } = before.entries[1].input;
  const room = await roomFrom(old, 2, [["Cy", 0]]);
  await room.post(0, "start");
  await host.clock.advance(2900);
  expect((await room.report(0)).view).toEqual({
    ticksLeft: 30 - to,
    runners: [{ seat: 0, x: 2 * to, points: 0 }],
  });

  await host.restart();
  await room.sit("Di");
  for (let i = 0; i < 200 && (await room.report(0)).phase === "playing"; i++)
    await host.clock.advance(i === 0 ? 3000 : TICK_MS);
  const replay = await replayOf(room);
  expect(replay.entries.at(-1).events[0].laterKey).toBe(replay.entries[3].input.seed);
  expect(verifyReplay(tag, replay)).toEqual(VERIFIED);
  expect(host.logs).toEqual([]);
});
