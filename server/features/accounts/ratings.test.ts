import { describe, expect } from "vitest";
import { Device } from "../../testing/accounts.ts";
import { contest, play, playOut, ruling, seated } from "../../testing/contests.ts";
import { guest, refused, test as base, TestHost } from "../../testing/fixtures.ts";
import { ReceivingStore } from "../../testing/receiving-store.ts";
import { goOnAt } from "../../testing/transfer-fixtures.ts";
import { adoptLink } from "../../testing/transfers.ts";
import { GATHER_MS, partyAmong } from "./queries/parties.ts";
import { rateSides, sidesOf } from "./rate.ts";
import { LEASE_MS } from "./referee.ts";

const OPTIONS = { games: [contest], features: ["accounts", "transfer"] };

const test = base.extend({
  async host({ scratch }, use) {
    await use(await new TestHost(scratch, OPTIONS).start());
  },
});

const browser = (host, id) => new Device(host.url, guest(id));
const ratingsOf = async (device, wish) => (await device.post("profile", wish)).body.ratings;

// The free-for-alls are the examples of OpenSkill's README, at 30 points a mu. The others follow from Weng and Lin's formula.
test.for([
  ["a duel", [1, 0], [], [1079, 921]],
  ["a draw", [0, 0], [], [1000, 1000]],
  ["a free-for-all", [1, 4, 2, 3], [], [879, 1084, 991, 1047]],
  ["a free-for-all with a tie", [37, 19, 37, 42], [], [991, 935, 991, 1084]],
  ["teams, each by its best score", [9, 5, -1, 5], ["a", "b", "a", "b"], [1059, 941, 1059, 941]],
])("newcomers are rated for %s", async ([, points, teams, expected]) => {
  const scores = points.map((score, seat) => ({ seat, score, team: teams[seat] }));
  const people = points.map((_, seat) => ({ seat, person: `p${seat}`, latest: null }));
  const rated = await rateSides(sidesOf({ scores }, people));
  expect(rated.toSorted((a, b) => a.seat - b.seat).map(({ rating }) => rating)).toEqual(expected);
});

test("somebody with two seats is no rival of their own", () => {
  const twice = [0, 1].map((seat) => ({ seat, person: "ada", latest: null }));
  expect(sidesOf({ scores: [{ seat: 1, score: 1 }] }, twice)).toEqual([{ score: 0, members: [twice[0]] }]);
});

test("a contest is rated once over a stop in its verification, and its rating joins a new account", async ({
  host,
}) => {
  const room = await seated(host, ["Ada", "Bo"]);
  const match = await playOut(room);
  const now = host.clock.wall();
  await host.store.accounts.takePending(now, now + LEASE_MS);
  await host.restart();
  await host.clock.advance(LEASE_MS);
  expect((await ruling(host, match)).ratings).toEqual([
    { seat: 0, rating: 1079, change: 79 },
    { seat: 1, rating: 921, change: -79 },
  ]);
  await host.clock.advance(2 * LEASE_MS);
  const once = [{ game: "contest", rating: 1079, matches: 1, history: [{ rating: 1079, change: 79 }] }];
  expect(await ratingsOf(browser(host, "Ada"))).toMatchObject(once);
  expect((await new Device(host.url).post("profile", { tokens: [room.tokens[0]] })).body).toMatchObject({
    ratings: once,
    matches: [{ rated: { rating: 1079, change: 79 } }],
  });

  const ada = await new Device(host.url).signUp("Ada");
  await ada.claim(room, 0);
  expect(await ratingsOf(browser(host, "Ada"))).toEqual([]);
  await room.post(0, "rematch");
  const [second] = (await ruling(host, await playOut(room))).ratings;
  expect(second.change).toBeGreaterThan(0);
  expect(second.change).toBeLessThan(79);

  // What a guest has earned does not replace the rating that an account has.
  await ada.claim(await play(host, ["Cy", "Di"]), 1);
  expect(await ratingsOf(ada)).toMatchObject([{ rating: 1079 + second.change, matches: 2 }]);
});

test("no rating comes of a bot, a game played together, one team, or an abandoned contest", async ({
  host,
}) => {
  const withBot = await seated(host, ["Ada", "Bo"], { scores: [1, 0, 0] });
  await withBot.post(0, "bots");
  expect(await ruling(host, await playOut(withBot))).toMatchObject({ standing: "bots", ratings: [] });
  for (const config of [{ isContest: false }, { teams: ["a", "a"] }, { result: "abandoned" }])
    expect(await play(host, ["Ada", "Bo"], config)).toMatchObject({ standing: "no-feat", ratings: [] });
});

test("a contest is not rated again when its room is transferred, there or back", async ({
  scratch,
  host,
}) => {
  const room = await play(host, ["Ada", "Bo"]);
  const { match } = await room.report(0);
  const receiver = await ReceivingStore.open(scratch, { games: [contest] });
  await receiver.adopt(await adoptLink(room));
  const [next, moved] = await goOnAt(receiver, host, room, OPTIONS);
  expect((await ruling(next, match)).ratings).toEqual([]);

  const first = await ReceivingStore.open(scratch, { games: [contest], data: host.data });
  await first.adopt(await adoptLink(moved, 0));
  const [back] = await goOnAt(first, next, room, OPTIONS);
  expect((await ruling(back, match)).ratings).toEqual(room.ratings);
  expect(await ratingsOf(browser(back, "Ada"))).toMatchObject([{ rating: 1079, matches: 1 }]);
});

describe("quick match", () => {
  const party = (ratings, at) =>
    partyAmong(
      ratings.map((rating, i) => ({ rating, joined_at: i })),
      { least: 2, most: 2 },
      at,
    ).map(({ rating }) => rating);

  test("takes the nearest rating, and passes over somebody whom nobody is near", () => {
    expect(party([1000, 1090, 1010, 950], 10)).toEqual([1000, 1010]);
    expect(party([1500, null, 1020], 10)).toEqual([null, 1020]);
  });

  test("reaches further with the wait", () => {
    expect([party([1500, 1000], 15_900), party([1500, 1000], 16_000)]).toEqual([[], [1500, 1000]]);
  });

  test("goes by the ratings that people have earned", async ({ host }) => {
    for (let i = 0; i < 2; i++) await play(host, ["Ada", "Bo"]);
    const [ada, bo] = ["Ada", "Bo"].map((name) => browser(host, name));
    for (const device of [ada, bo])
      device.token = (await device.post("queue", { game: "contest", name: "N" })).body.token;
    const codeAfter = async (ms) => {
      await host.clock.advance(ms);
      await ada.get("queue");
      return (await bo.get("queue")).body.code;
    };
    expect(await codeAfter(GATHER_MS)).toBeNull();
    expect(await codeAfter(10_000)).toMatch(/^\w{8}$/);
  });
});

test("a leaderboard shows the lines around one's own, and this week's apart", async ({ host }) => {
  const lines = async (id, period) =>
    (await browser(host, id).get(`leaderboards/contest/Most/${period}`)).body;
  for (let first = 1; first < 32; first += 4) {
    const places = [first, first + 1, first + 2, first + 3];
    const names = places.map((place) => `P${place}`);
    await play(host, names, { scores: places.map((place) => 100 - place), isContest: false });
  }
  expect(await lines("stranger", "all")).toHaveLength(20);
  expect(
    (await lines("P27", "all")).slice(19).map(({ place, names, isYou }) => [place, ...names, isYou]),
  ).toEqual([
    [20, "P20", undefined],
    [25, "P25", undefined],
    [26, "P26", undefined],
    [27, "P27", true],
    [28, "P28", undefined],
    [29, "P29", undefined],
  ]);

  const monday = new Date(host.clock.wall());
  monday.setUTCHours(24 * (8 - (monday.getUTCDay() || 7)), 0, 0, 0);
  const toMonday = monday.getTime() - host.clock.wall();
  host.clock.setBack(1 - toMonday);
  expect(await lines("stranger", "week")).toHaveLength(20);
  await host.clock.advance(1);
  expect(await lines("P27", "week")).toEqual([]);
  await play(host, ["P27"], { scores: [5] });
  expect(await lines("P27", "week")).toMatchObject([{ rank: 1, value: 5, isYou: true }]);
  expect(await browser(host, "P27").get("leaderboards/contest/Most/year")).toMatchObject(
    refused(400, "bad-request"),
  );
});
