import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ADMIN_TOKEN, metric } from "../../testing/cluster.ts";
import { fails, parea } from "../../testing/command.ts";
import { BOARD, flag, refused, test, TestHost } from "../../testing/fixtures.ts";
import { HostProcess } from "../../testing/host-process.ts";
import { call } from "../../testing/http.ts";
import { freePort } from "../../testing/ports.ts";
import { accounts } from "../accounts/feature.ts";
import { retention } from "./retention.ts";

const DAY = 86_400_000;
const COMMANDS = ["close-room", "remove-name", "remove-score", "delete-account"];
const basic = (password) => ({ Authorization: `Basic ${btoa(`admin:${password}`)}` });
const admin = (host, path) => call(host.url, "GET", `admin/${path}`, { token: ADMIN_TOKEN });
const run = (host, ...args) => parea([...args, "--server", host.url], { PAREA_ADMIN_TOKEN: ADMIN_TOKEN });

/** With an account, Ζωή, who has a score on the board "Easy, solo". */
function startHost(scratch) {
  const host = new TestHost(scratch, { features: [accounts()], adminToken: ADMIN_TOKEN });
  copyFileSync(
    join(import.meta.dirname, "../../store/fixtures/format-4.sqlite"),
    join(host.data, "parea.sqlite"),
  );
  return host.start();
}
const scores = (host) => host.store.accounts.leaderboardLines("mines", "Easy, solo", 9);

test("a seat's token gives nothing on an admin route, another match or another seat, nor the admin's on a seat", async ({
  scratch,
}) => {
  const host = await startHost(scratch);
  const [room, other] = [await host.room({ names: ["Ada", "Ben"] }), await host.room()];
  const routes = [
    ...["metrics", "monitor/", "monitor/api", "monitor/api/room?roomId=x", "METRICS", "else"].map((path) => [
      "GET",
      path,
    ]),
    ...COMMANDS.map((path) => ["POST", path]),
  ];
  for (const [method, path] of routes) {
    const body = method === "POST" ? { target: room.code } : undefined;
    for (const shown of [
      {},
      { token: room.tokens[0] },
      { headers: basic(room.tokens[0]) },
      { token: `${ADMIN_TOKEN}x` },
    ])
      expect(await call(host.url, method, `admin/${path}`, { body, ...shown })).toMatchObject(
        refused(401, "bad-token"),
      );
  }
  // A browser would add this by itself to another site's request.
  const remembered = { body: { target: room.code }, headers: basic(ADMIN_TOKEN) };
  expect((await call(host.url, "POST", "admin/close-room", remembered)).status).toBe(401);

  const move = { id: "a", action: flag(0, 0) };
  for (const token of [room.tokens[0], ADMIN_TOKEN]) {
    for (const [path, body] of [["actions", move], ["connections"], ["leave"], ["seats/0/token"]])
      expect(await other.post(null, path, body, { token })).toMatchObject(refused(401, "bad-token"));
    expect(await other.get(null, "", { token })).toMatchObject(refused(401, "bad-token"));
  }
  for (const path of ["seats/0/token", "seats/0/kick", "seats/0/mute", "settings"])
    expect(await room.post(1, path)).toMatchObject(refused(403, "not-leader"));
  expect((await room.get(1, "?seat=0")).body.seat).toBe(1);
});

test("the metrics count rooms, sockets, stored entries and responses", async ({ scratch }) => {
  const host = await startHost(scratch);
  const room = await host.room({ config: { board: BOARD } });
  await host.connect(room, 0);
  const { seq } = (await room.act(0, flag(0, 0))).body;
  await call(host.url, "GET", "api/matches/AAAAAAAA");
  const names = [
    "rooms",
    "sockets",
    "processes",
    "journal_entries_total",
    "commit_failures_total",
    'http_responses_total{status="404"}',
  ];
  expect(await Promise.all(names.map((name) => metric(host, `parea_${name}`)))).toEqual([1, 1, 1, seq, 0, 1]);
  expect(await metric(host, "process_resident_memory_bytes")).toBeGreaterThan(1e6);
  expect((await admin(host, "metrics")).text).not.toContain(room.code);
});

test("the monitor shows rooms to a browser, and changes none", async ({ scratch }) => {
  const host = await startHost(scratch);
  const room = await host.room();
  const socket = await host.connect(room, 0);
  const get = (path) => call(host.url, "GET", `admin/monitor/${path}`, { headers: basic(ADMIN_TOKEN) });
  expect((await call(host.url, "GET", "admin/monitor/")).headers["www-authenticate"]).toMatch(/^Basic /);
  const script = /src="\.\/([^"]+)"/.exec((await get("")).text)[1];
  expect((await get(script)).status).toBe(200);

  const [{ roomId, clients }] = (await get("api")).body.rooms;
  expect([clients, (await get(`api/room?roomId=${roomId}`)).body.state.phase]).toEqual([1, "playing"]);
  expect(await get(`api/room/call?roomId=${roomId}&method=disconnect&args=[]`)).toMatchObject(
    refused(404, "not-found"),
  );
  expect(await socket.act("a", flag(0, 0))).toEqual(["a", expect.any(Number)]);
});

test("close-room tells the players, and the code opens nothing afterwards", async ({ scratch }) => {
  const host = await startHost(scratch);
  const room = await host.room({ public: true });
  const socket = await host.connect(room, 0);
  expect(await run(host, "close-room", `${host.url}m/${room.code.toLowerCase()}`)).toMatchObject({
    status: 0,
  });
  expect(await socket.next("bye")).toEqual({
    code: "not-found",
    message: "The server's operator has closed this room.",
  });
  expect(await room.get(0)).toMatchObject(refused(404, "not-found"));
  expect((await call(host.url, "GET", "api/matches")).body).toEqual([]);
  expect(await run(host, "close-room", room.code)).toMatchObject(fails(1, "No room here has that code"));
});

test("close-room refuses a room that has moved away, whose code still leads to its new host", async ({
  scratch,
}) => {
  const host = await startHost(scratch);
  const { room, match } = await host.store.transfers.readParcel((await host.room()).code);
  const [code, move] = ["ACEFHJKM", { stage: "gone", to: "http://127.0.0.1:1/", link: null }];
  await host.store.createRoom({ ...room, code, move }, { ...match, code, id: "AWAY" });
  expect(await run(host, "close-room", code)).toMatchObject(fails(1, `has moved to ${move.to}`));
  expect(await call(host.url, "GET", `api/matches/${code}`)).toMatchObject(refused(410, "moved"));
});

test("remove-name reaches a room in play, which goes on", async ({ scratch }) => {
  const host = await startHost(scratch);
  const room = await host.room({ names: ["Ada", "Ρούλα"] });
  await room.post(1, "chat", { text: "hello" });
  expect((await run(host, "remove-name", "Ρούλα".normalize("NFD"))).stdout).toBe(
    "Removed the name from 1 room and 1 match.\n",
  );
  expect((await room.report(1)).seats.map(({ name }) => name)).toEqual(["Ada", "(name removed)"]);
  expect(await (await host.connect(room, 0)).next("chat")).toMatchObject([{ name: "(name removed)" }]);
  expect((await room.act(1, flag(0, 0))).status).toBe(200);
  expect(await run(host, "remove-name", "Ρούλα")).toMatchObject(fails(1, "No room or match has the name"));
});

test("remove-score clears its line, and delete-account the account", async ({ scratch }) => {
  const host = await startHost(scratch);
  const [{ match }] = await scores(host);
  expect((await run(host, "remove-score", `${host.url}r/${match}`)).stdout).toBe(
    "Took 1 line off the leaderboards.\n",
  );
  expect(await scores(host)).toEqual([]);
  expect((await run(host, "delete-account", "ΖΩΉ")).stdout).toBe("Deleted the account of Ζωή.\n");
  expect(await host.store.accounts.findAccount("Ζωή")).toBeNull();
  expect(await run(host, "delete-account", "Ζωή")).toMatchObject(fails(1, "No account has the name"));
});

test("an operator's mistakes are named, and no secret is printed", async ({ scratch }) => {
  const closed = await new HostProcess(scratch).start();
  const nowhere = `127.0.0.1:${await freePort()}`;
  const results = await Promise.all([
    run(closed, "close-room", "A"),
    run({ url: `http://${nowhere}` }, "close-room", "A"),
    parea(["serve", "--admin-token", "hunter2"]),
    parea(["serve", "--database", "mysql://ada:hunter2@127.0.0.1/games"]),
    parea(["serve", "--redis", `redis://:hunter2@${nowhere}`]),
  ]);
  expect(results).toMatchObject([
    fails(1, "start it with --admin-token"),
    fails(1, "No server answered at"),
    fails(2, "20 or more"),
    fails(2, "needs a URL such as postgres:"),
    fails(2, "--redis needs --database"),
  ]);
  expect(JSON.stringify(results)).not.toContain("hunter2");
});

test("retention deletes a room and a place once their days are up, and not before", async ({ scratch }) => {
  const host = new TestHost(scratch, { features: [retention(30)] });
  // The store notes use by the real clock, so this one starts from it.
  const start = Date.now();
  let days = 29;
  host.clock.wall = () => start + days * DAY;
  const room = await (await host.start()).room();
  const place = (walker, at) => ({ walker, scene: "Commons", x: 1, y: 1, at });
  const sweptAway = (walker) => async () => {
    await host.clock.advance(3_600_000);
    return (await host.store.places.read(walker)) === null;
  };
  await host.store.places.write([place("early", start - 2 * DAY), place("late", start)]);
  await expect.poll(sweptAway("early")).toBe(true);
  expect((await room.get(0)).status).toBe(200);
  expect(await host.store.places.read("late")).not.toBeNull();

  days = 31;
  await expect.poll(sweptAway("late")).toBe(true);
  expect(await room.get(0)).toMatchObject(refused(404, "not-found"));
});
