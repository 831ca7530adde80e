import { expect } from "vitest";
import { refused, test as base, TestHost } from "../../testing/fixtures.ts";
import { HostProcess } from "../../testing/host-process.ts";
import { call, HttpRoom } from "../../testing/http.ts";
import { goBetween } from "../../testing/transfers.ts";
import { LISTING_MS } from "./directory.ts";
import { lan } from "./feature.ts";
import { LOOK_EVERY_MS } from "./listing.ts";

const test = base.extend({
  host: async ({ scratch }, use) =>
    use(
      await new TestHost(scratch, {
        features: [lan({ takesListings: true })],
        trustedProxies: ["127.0.0.1"],
      }).start(),
    ),
});

const ROOM = {
  code: "ACEFHJKM",
  game: "mines",
  summary: "Beginner",
  phase: "lobby",
  leader: "Ada",
  players: 1,
  vacancy: true,
};
const from = (address) => (address ? { "X-Forwarded-For": address } : {});
const listed = async ({ url }, address) =>
  (await call(url, "GET", "api/directory", { headers: from(address) })).body;
const list = ({ url }, key, body, address) =>
  call(url, "POST", "api/directory", {
    token: key.padEnd(16, "-"),
    headers: from(address),
    body: { name: key, url: `http://${key}.example.org`, rooms: [ROOM], ...body },
  });

test("a host's public rooms are listed while it runs, and expire once it is killed", async ({
  scratch,
  host,
}) => {
  const player = await new HostProcess(scratch, {
    flags: ["--directory", host.url, "--name", "Κουζίνα"],
  }).start();
  const room = await HttpRoom.make(player.url, { public: true, start: false });
  await HttpRoom.make(player.url, { names: ["Private"] });
  const entry = { name: "Κουζίνα", url: player.url, rooms: [{ code: room.code, leader: "Ada" }] };
  await expect.poll(() => listed(host)).toMatchObject([entry]);
  await player.stop("SIGKILL");
  expect(await listed(host)).toHaveLength(1);
  await host.clock.advance(LISTING_MS);
  expect(await listed(host)).toEqual([]);
});

test("a listing is renewed in time, outlasts a directory that is down, and ends with a goodbye", async ({
  scratch,
}) => {
  const server = Object.assign(await goBetween(scratch), { meddle: () => null });
  const host = await new TestHost(scratch, {
    features: [lan({ directory: new URL(server.url), name: "Attic" })],
  }).start();
  const heard = [];
  const wind = (isDone) =>
    expect.poll(() => host.clock.advance(LOOK_EVERY_MS).then(isDone), { interval: 50 }).toBe(true);
  await host.room({ public: true });
  await wind(() => server.steps.length >= 3);
  expect(host.logs).toEqual(["the directory does not list this host"]);

  server.meddle = (_step, _forward, body) => (
    heard.push(JSON.parse(body).rooms.length),
    { status: 200, body: {} }
  );
  await wind(() => heard.length >= 2);
  await host.stop();
  expect([heard[0], heard[1], heard.at(-1)]).toEqual([1, 1, 0]);
});

test("only its own key changes an entry, and a host that is back replaces its old one", async ({ host }) => {
  await list(host, "ada");
  await list(host, "ben", { url: "http://ada.example.org", rooms: [] });
  expect(await listed(host)).toEqual([{ name: "ada", url: "http://ada.example.org/", rooms: [ROOM] }]);
  await list(host, "again", { url: "http://ada.example.org" });
  expect(await listed(host)).toMatchObject([{ name: "again" }]);
  await list(host, "again", { rooms: [] });
  expect(await listed(host)).toEqual([]);
});

test("a listing is plain text at a plain address, within limits, and its address is never called", async ({
  scratch,
  host,
}) => {
  for (const body of [
    { url: "javascript:alert(1)" },
    { rooms: [{ ...ROOM, code: "../../ab" }] },
    { rooms: Array(21).fill(ROOM) },
  ]) {
    expect(await list(host, "ada", body)).toMatchObject(refused(400, "bad-request"));
  }
  expect(await call(host.url, "POST", "api/directory", { body: {} })).toMatchObject(
    refused(401, "bad-token"),
  );
  const named = await goBetween(scratch);
  await list(host, "ada", { name: `\u001b[2J${"x".repeat(500)}`, url: named.url });
  expect((await listed(host))[0].name).toBe(`${"x".repeat(48)}…`);
  for (let i = 1; i < 10; i++) expect((await list(host, `host${i}`)).status).toBe(200);
  expect(await list(host, "more")).toMatchObject(refused(409, "full"));
  expect((await list(host, "host1")).status).toBe(200);
  expect(named.steps).toEqual([]);
});

test("a LAN address that is listed across the internet shows only behind the same router", async ({
  host,
}) => {
  await list(host, "home", { url: "http://192.168.1.20:2567" }, "198.51.100.1");
  await list(host, "open", {}, "198.51.100.1");
  expect(await listed(host, "198.51.100.1")).toMatchObject([{ name: "home" }, { name: "open" }]);
  expect(await listed(host, "198.51.100.2")).toMatchObject([{ name: "open" }]);
});

test("a server can refuse all listings", async ({ scratch }) => {
  const host = await new TestHost(scratch, { features: [lan({})] }).start();
  expect(await list(host, "ada")).toMatchObject(refused(404, "not-found"));
  expect(await listed(host)).toEqual([]);
});
