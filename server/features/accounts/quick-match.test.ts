import { expect } from "vitest";
import { GATHER_MS } from "./queries/parties.ts";
import { SILENT_MS } from "./queries/queue.ts";
import { refused, test as base, TestHost } from "../../testing/fixtures.ts";
import { HttpRoom } from "../../testing/http.ts";
import { Device } from "../../testing/accounts.ts";
import { ruling } from "../../testing/contests.ts";
import { ARRIVAL_MS } from "./gathering.ts";
import { accounts } from "./feature.ts";
import { ADVICE_MS } from "./quick-match.ts";

const test = base.extend({
  async host({ scratch }, use) {
    await use(await new TestHost(scratch, { features: [accounts()] }).start());
  },
});

async function queue(host, name, wish = {}, guest = name) {
  const device = new Device(host.url, { headers: { "Parea-Guest": guest } });
  return Object.assign(device, (await device.post("queue", { game: "mines", name, ...wish })).body);
}

const ask = async (device) => (await device.get("queue")).body;
const roomOf = (code, devices) =>
  Object.assign(new HttpRoom(devices[0].url, code), { tokens: devices.map(({ token }) => token) });

async function pair(host, wish) {
  const ada = await queue(host, "Ada", wish);
  await host.clock.advance(1);
  const bo = await queue(host, "Bo", wish);
  await host.clock.advance(GATHER_MS);
  const { code } = await ask(bo);
  expect((await ask(ada)).code).toBe(code);
  return roomOf(code, [ada, bo]);
}

const started = (room) =>
  expect.poll(async () => (await room.report()).phase, { timeout: 20_000 }).toBe("playing");

test("two who ask get a race, which starts when both have added a nonce", async ({ host }) => {
  const room = await pair(host);
  const { match, ...report } = await room.report(1);
  expect(report).toMatchObject({
    seat: 1,
    public: false,
    config: { mode: "race" },
    seats: [{ name: "Ada" }, { name: "Bo" }],
  });
  await room.post(0, "nonce", { match, nonce: "a".repeat(32) });
  await host.clock.advance(1000);
  expect((await room.report()).phase).toBe("lobby");
  await room.post(1, "nonce", { match, nonce: "b".repeat(32) });
  await host.clock.advance(1000);
  await started(room);
  await room.post(0, "seats/1/kick", { ban: true });
  expect(await room.sit("Bo", { headers: { "Parea-Guest": "Bo" } })).toMatchObject(refused(403, "banned"));
});

test("a bot takes the place of somebody who never comes", async ({ host }) => {
  const room = await pair(host);
  await room.get(1);
  await host.clock.advance(ARRIVAL_MS);
  await started(room);
  expect(await room.report(1)).toMatchObject({ leader: 1, seats: [{ bot: "fair" }, { name: "Bo" }] });
});

test("two who ask for Quest meet in the arena, and a stand-in's move does not spare the loser a rating", async ({
  host,
}) => {
  const room = await pair(host, { game: "quest" });
  for (const seat of [0, 1]) await room.get(seat);
  await host.clock.advance(ARRIVAL_MS);
  await started(room);
  const { match, view } = await room.report(0);
  expect(view).toMatchObject({ mode: "arena", roundSeconds: 30, seats: [{ side: 0 }, { side: 1 }] });
  await room.act(0, { type: "recruit", name: "Ada", class: "warrior" });
  const heroesMade = async () => {
    await host.clock.advance(5000);
    return (await room.report(0)).view.heroes.length;
  };
  await expect.poll(heroesMade).toBe(4);
  await room.act(1, { type: "quit" });
  const { ratings } = await ruling(host, match);
  expect(ratings.map(({ rating }) => rating)).toEqual([1079, 921]);
});

test("of 41 who press at once, each gets one seat, and nobody is left alone", async ({ host }) => {
  const devices = await Promise.all(
    Array.from({ length: 41 }, (_, i) => queue(host, `P${i}`, { game: i < 25 ? "mines" : "quest" })),
  );
  await Promise.all(devices.map(ask));
  await host.clock.advance(GATHER_MS);
  await Promise.all(devices.map(ask));
  const seated = await Promise.all(
    devices.map(async (device) => {
      const { code } = await ask(device);
      const { game, seat, seats } = await roomOf(code, [device]).report(0);
      return { code, game, name: seats[seat].name, size: seats.length };
    }),
  );
  expect(seated.map(({ name }) => name)).toEqual(devices.map((_, i) => `P${i}`));
  const sizes = (id) =>
    [
      ...new Map(seated.filter(({ game }) => game === id).map(({ code, size }) => [code, size])).values(),
    ].toSorted((a, b) => b - a);
  expect([sizes("mines"), sizes("quest")]).toEqual([
    [4, 4, 4, 4, 4, 3, 2],
    [4, 4, 4, 4],
  ]);
});

test("somebody alone is told what to do, and can have a bot at once", async ({ host }) => {
  const ada = await queue(host, "Ada");
  expect(await ask(ada)).toMatchObject({ code: null, waiting: 1, advice: null, hasBots: true });
  await host.clock.advance(ADVICE_MS);
  expect((await ask(ada)).advice).toMatch(/Too few are looking for Minesweeper.*play with a bot/);
  const alone = await queue(host, "Ada", { game: "quest", bots: true });
  expect((await roomOf(alone.code, [alone]).report(0)).seats).toMatchObject([
    { name: "Ada" },
    { bot: "fair" },
  ]);
});

test("nobody is matched with one who left, fell silent, or is their own other tab", async ({ host }) => {
  await queue(host, "Silent");
  await host.clock.advance(SILENT_MS);
  await (await queue(host, "Left")).post("queue/leave");
  const olderTab = await queue(host, "Ada", {}, "browser");
  const ada = await queue(host, "Ada", {}, "browser");
  await host.clock.advance(GATHER_MS);
  expect(await ask(ada)).toMatchObject({ code: null, waiting: 1 });
  expect(await olderTab.get("queue")).toMatchObject(refused(401, "bad-token"));
});

test("the queue outlasts a restart, and refuses a bad wish", async ({ host }) => {
  const [ada] = [await queue(host, "Ada"), await queue(host, "Bo")];
  await host.restart();
  await host.clock.advance(GATHER_MS);
  expect((await ask(ada)).code).toMatch(/^\w{8}$/);
  for (const wish of [{ game: "constructor", name: "A" }, { game: "mines", name: " " }, {}])
    expect(await new Device(host.url).post("queue", wish)).toMatchObject(refused(400, "bad-request"));
});

test("one account on two devices is not matched with itself", async ({ host }) => {
  const press = async ({ token }, guest) => {
    const device = new Device(host.url, { headers: { "Parea-Guest": guest, "Parea-Account": token } });
    return Object.assign(device, (await device.post("queue", { game: "mines", name: "Ada" })).body);
  };
  const laptop = await press(await new Device(host.url).signUp("Ada"), "laptop");
  const phone = await press(await new Device(host.url).signIn("Ada"), "phone");
  await host.clock.advance(GATHER_MS);
  expect(await ask(phone)).toMatchObject({ code: null, waiting: 1 });
  expect((await ask(laptop)).error.message).toContain("another device");
});

test("a quick match says that it starts by itself, for as long as that is so", async ({ host }) => {
  const room = await pair(host);
  expect((await room.report()).startsItself).toBe(true);
  await host.clock.advance(ARRIVAL_MS);
  expect(await room.report()).toMatchObject({ phase: "lobby", startsItself: false });
});

test("after the clock is set back, a lapsed ticket is passed over, and those who still ask are matched", async ({
  host,
}) => {
  const press = async (name) => {
    const device = new Device(host.url);
    return Object.assign(device, (await device.post("queue", { game: "mines", name })).body);
  };
  const [, ada] = [await press("Gone"), await press("Ada")];
  host.clock.setBack(3_600_000);
  const ben = await press("Ben");
  expect(await ask(ada)).toMatchObject({ code: null, waiting: 2 });
  await host.clock.advance(GATHER_MS);
  const { seats } = await new HttpRoom(host.url, (await ask(ben)).code).report();
  expect(new Set(seats.map(({ name }) => name))).toEqual(new Set(["Ada", "Ben"]));
});
