import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect } from "vitest";
import { Random } from "../../../shared/core/random.ts";
import { quest } from "../../../shared/games/quest/game.ts";
import { guest, open, refused, test as base, TestHost } from "../../testing/fixtures.ts";
import { Device, solve, WINNABLE } from "../../testing/accounts.ts";
import { accounts } from "./feature.ts";
import { LEASE_MS, LOOK_EVERY_MS } from "./referee.ts";

/** The same boards each run, none of which the first cell clears. */
function entropy() {
  const random = new Random(new Uint8Array(32), "entropy");
  return (bytes) => Buffer.from(Array.from({ length: bytes }, () => random.between(0, 255)));
}

const test = base.extend({
  async host({ scratch }, use) {
    await use(await new TestHost(scratch, { features: [accounts()], entropy: entropy() }).start());
  },
});

const SOLO = "Beginner, no guessing, solo";
const get = async (host, path) => (await new Device(host.url).get(path)).body;
const lines = (host, board = SOLO) => get(host, `leaderboards/mines/${encodeURIComponent(board)}`);
const profile = async (host, tokens, before) =>
  (await new Device(host.url).post("profile", { tokens, before })).body;

/** The seat's latest match, once it has been ruled on. */
async function ruled(host, room, seat = 0) {
  const latest = async () => (await profile(host, [room.tokens[seat]])).matches[0];
  const look = async () => {
    await host.clock.advance(LOOK_EVERY_MS / 4);
    return (await latest()).standing;
  };
  await expect.poll(look, { timeout: 20_000, interval: 100 }).not.toBe("pending");
  return latest();
}

async function win(host, ms, options = {}) {
  const room = await host.room({ config: WINNABLE, ...options });
  await room.act(0, open(4, 4));
  await host.clock.advance(ms);
  await solve(room);
  return room;
}

async function changeDatabase(host, sql) {
  await host.stop();
  const db = new DatabaseSync(join(host.data, "parea.sqlite"));
  db.exec(sql);
  db.close();
}

test("a won match is verified and ranked, and its line leads to its replay", async ({ host }) => {
  const slow = await win(host, 9000, { names: ["<b>Ada</b>"] });
  expect(await ruled(host, slow)).toMatchObject({
    game: "mines",
    summary: "Beginner: 9×9, 10 mines, no guessing",
    result: "won",
    isContest: false,
    standing: "ranked",
    players: [{ name: "<b>Ada</b>", isYou: true }],
    feats: [{ board: SOLO, measure: "time", value: 9000 }],
  });
  await ruled(host, await win(host, 4000, { names: ["Bo"] }));
  expect(await get(host, "leaderboards")).toEqual([
    { game: "mines", board: SOLO, measure: "time", feats: 2 },
  ]);
  const shown = await lines(host);
  expect(shown).toMatchObject([
    { rank: 1, names: ["Bo"], value: 4000 },
    { rank: 2, value: 9000 },
  ]);
  expect((await get(host, `matches/${shown[1].match}/replay`)).seats).toEqual([
    { seat: 0, name: "<b>Ada</b>" },
  ]);
  expect(JSON.stringify([shown, await get(host, `matches/${shown[1].match}`)])).not.toContain(slow.code);
  expect(await new Device(host.url).get("leaderboards/chess/x")).toMatchObject(refused(400, "bad-request"));
});

test("time that a match spends down is counted", async ({ host }) => {
  const room = await host.room({ config: WINNABLE });
  await room.act(0, open(4, 4));
  await host.stop();
  await host.clock.advance(600_000);
  await host.start();
  await room.get(0);
  await host.clock.advance(2000);
  await solve(room);
  expect((await room.report(0)).time).toBe(2000);
  const { match, feats } = await ruled(host, room);
  expect(feats).toMatchObject([{ value: 602_000 }]);
  expect((await get(host, `results/${match}`)).pausedMs).toBe(600_000);
});

test("a hint, a seed, a given board, a bot or an odd size keeps a match off the boards", async ({ host }) => {
  const standingOf = async (config, before = async () => {}) => {
    const room = await host.room({ config, start: false });
    await before(room);
    await room.post(0, "start");
    await solve(room);
    return (await ruled(host, room)).standing;
  };
  const hint = (room) => room.post(0, "start").then(() => room.act(0, { type: "hint" }));
  expect(await standingOf(WINNABLE, hint)).toBe("ineligible");
  expect(await standingOf({ ...WINNABLE, seed: "x" })).toBe("seeded");
  expect(await standingOf({ board: "*..\n...\n..." })).toBe("ineligible");
  expect(await standingOf(WINNABLE, (room) => room.post(0, "bots"))).toBe("bots");
  expect(await standingOf({ width: 8, height: 8, mines: 5, noGuess: true })).toBe("no-feat");
  expect(await get(host, "leaderboards")).toEqual([]);
});

test("a match that another host has held is not ranked", async ({ host }) => {
  const room = await host.room({ config: WINNABLE });
  await changeDatabase(host, "update matches set moved = 1");
  await host.start();
  await solve(room);
  expect(await ruled(host, room)).toMatchObject({ result: "won", standing: "moved", feats: [] });
});

test("a match whose journal does not verify is not ranked", async ({ host }) => {
  const room = await win(host, 0);
  await changeDatabase(host, "update journal set seat = 1 where seq = 2");
  await host.start();
  expect((await ruled(host, room)).standing).toBe("unverified");
  expect(host.logs).toContain("a match failed verification");
  expect(await lines(host)).toEqual([]);
});

test("a result outlasts a stop in the middle of its verification", async ({ host }) => {
  const room = await win(host, 500);
  const now = host.clock.wall();
  expect(await host.store.accounts.takePending(now, now + LEASE_MS)).toMatchObject({ tries: 1 });
  await host.restart();
  await host.clock.advance(LEASE_MS);
  expect((await ruled(host, room)).standing).toBe("ranked");
  expect(await lines(host)).toMatchObject([{ names: ["Ada"], value: 500 }]);
});

/** Plays a lone hero as a weak bot would, until the condition holds. */
async function playQuest(host, room, until) {
  const random = new Random(new Uint8Array(32), "quest");
  for (;;) {
    const { view } = await room.report(0);
    if (until(view)) return view;
    await room.act(0, quest.bot({ ...view, seats: [{ ...view.seats[0], bot: true }] }, 0, "weak", random));
    await host.clock.advance(20);
  }
}

test("a campaign is ranked by its score, unless a stand-in has moved in it", async ({ host }) => {
  const own = await host.room({ game: "quest" });
  const { end } = await playQuest(host, own, (party) => party.end);
  expect((await ruled(host, own)).feats).toEqual([
    { board: "Road, 1 hero", measure: "points", value: end.score },
  ]);

  const late = await host.room({ game: "quest", config: { roundSeconds: 5 } });
  await playQuest(host, late, (party) => party.battle);
  await host.clock.advance(6000);
  await playQuest(host, late, (party) => party.end);
  expect((await ruled(host, late)).standing).toBe("bots");
});

test("a profile pages through a guest's past, and the account has it on every device", async ({ host }) => {
  const room = await host.room({ config: { board: "*." } });
  const ids = [];
  for (let i = 0; i < 22; i++) {
    ids.unshift((await room.report(0)).match);
    await solve(room);
    await host.clock.advance(10);
    await room.post(0, "rematch");
    await room.post(0, "start");
  }
  await room.post(0, "rematch", { abandon: true });
  const first = await profile(host, room.tokens);
  const second = await profile(host, room.tokens, first.next);
  expect(first.matches).toHaveLength(20);
  expect([...first.matches, ...second.matches].map(({ match }) => match).slice(-22)).toEqual(ids);
  expect(second.next).toBeNull();
  expect(await profile(host, ["another token"])).toEqual({
    played: [],
    ratings: [],
    matches: [],
    next: null,
  });

  await (await new Device(host.url).signUp("Ada")).claim(room, 0);
  const phone = await new Device(host.url).signIn("Ada");
  await phone.seatIn(room);
  expect((await phone.post("profile")).body).toEqual(first);
});

test("somebody who walks out of a duel still has it in their past, as a loss", async ({ host }) => {
  const room = await host.room({ config: { mode: "duel" }, names: ["Ada", "Bo"] });
  await room.act((await room.report()).view.duel.seat, open(0, 0));
  await room.post(1, "leave");
  expect(await ruled(host, room, 1)).toMatchObject({
    isContest: true,
    standing: "no-feat",
    rated: { change: -79 },
    players: [
      { name: "Ada", score: 26, isYou: false },
      { name: "Bo", isYou: true },
    ],
  });
});

async function winAs(host, name, id, ms) {
  const room = await host.room({ config: WINNABLE, names: [], start: false });
  await room.sit(name, guest(id));
  await room.post(0, "start");
  await room.act(0, open(4, 4));
  await host.clock.advance(ms);
  await solve(room);
  return Object.assign(room, await ruled(host, room));
}

test("two guests of one name have a line each, and one guest under two names has one", async ({ host }) => {
  await winAs(host, "Sam", "first", 3000);
  await winAs(host, "Sam", "second", 2000);
  await winAs(host, "Samuel", "second", 4000);
  expect(await lines(host)).toMatchObject([{ value: 2000 }, { value: 3000 }]);
});

test("a match tells its player's rank, also below the lines that are shown", async ({ host }) => {
  const match = async (ms) => (await winAs(host, "Sam", "sam", ms)).match;
  const first = await match(5000);
  await changeDatabase(
    host,
    `with recursive rivals (n) as (select 1 union all select n + 1 from rivals where n < 30)
     insert into scores select 'rival ' || n, 0, 'mines', '${SOLO}', 'time', n * 200, 0, '[0]', n from rivals`,
  );
  await host.start();
  expect(await get(host, `results/${first}`)).toEqual({
    standing: "ranked",
    pausedMs: 0,
    feats: [{ board: SOLO, measure: "time", seats: [0], value: 5000, best: 5000, rank: 25, of: 31 }],
    ratings: [],
  });
  expect((await get(host, `results/${await match(9000)}`)).feats).toMatchObject([
    { value: 9000, best: 5000, rank: 25 },
  ]);
  expect(await new Device(host.url).get("results/NONE")).toMatchObject(refused(404, "not-found"));
});

test("a past outlasts giving up its seat, joins a later account, and is then that account's alone", async ({
  host,
}) => {
  const room = await winAs(host, "Ada", "ada", 1000);
  await room.post(0, "leave");
  expect((await profile(host, room.tokens)).matches).toHaveLength(1);

  const [ada, next] = [await new Device(host.url).signUp("Ada"), await new Device(host.url).signUp("Next")];
  await ada.claim(room, 0);
  await next.claim(room, 0);
  expect((await ada.post("profile")).body.matches).toMatchObject([{ match: room.match, standing: "ranked" }]);
  expect((await next.post("profile", { tokens: room.tokens })).body.matches).toEqual([]);
  expect((await profile(host, room.tokens)).matches).toEqual([]);
});

test("a result from before the clock was set back is still verified", async ({ host }) => {
  const room = await host.room({ config: WINNABLE });
  await solve(room);
  host.clock.setBack(3_600_000);
  expect((await ruled(host, room)).standing).toBe("ranked");
});
