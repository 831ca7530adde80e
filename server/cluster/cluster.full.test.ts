// Real nginx, PostgreSQL and Redis around two real processes.
import { once } from "node:events";
import { connect } from "node:net";
import { gzipSync } from "node:zlib";
import { expect } from "vitest";
import { Api } from "../../client/net/api.ts";
import { LiveSession } from "../../client/net/session.ts";
import { evolveBoard } from "../../shared/games/mines/board.ts";
import { ADMIN_TOKEN, metric, startCluster } from "../testing/cluster.ts";
import { fails, parea } from "../testing/command.ts";
import { BOARD, flag, refused, test } from "../testing/fixtures.ts";
import { HostProcess } from "../testing/host-process.ts";
import { call, HttpRoom } from "../testing/http.ts";
import { allMoveAgain, Movers } from "../testing/movers.ts";
import { freePort, needs, Postgres } from "../testing/programs.ts";
import { Socket } from "../testing/socket.ts";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
const roomsIn = ({ processes }) => Promise.all(processes.map((host) => metric(host, "parea_rooms")));
const sorted = (codes) => codes.toSorted((a, b) => a.localeCompare(b));
const listed = async (url) => sorted((await call(url, "GET", "api/matches")).body.map(({ code }) => code));
const codesOf = (matches) => sorted(matches.map(({ room }) => room.code));
const finish = (matches) => Promise.all(matches.map((match) => match.finishAndCheck()));

/** Public matches, of which every other one starts in each process. */
function play(scratch, { url, processes }, count, options) {
  return times(count, (i) =>
    Movers.start(scratch, url, { makeAt: processes[i % 2].url, public: true, ...options }),
  );
}

test.for([
  ["named processes", {}],
  ["a sub-path, and sockets that go to either process", { path: "/games/", named: false }],
])("200 of 200 joins succeed at the first try, with %s", async ([, options], { scratch, skip }) => {
  const cluster = await startCluster({ scratch, skip }, options);
  const { url, processes } = cluster;
  const rooms = await times(50, (i) =>
    HttpRoom.make(processes[i % 2].url, { public: true, names: [], start: false }),
  );
  const firstStatuses = [];
  await times(20, async (lane) => {
    for (let i = lane; i < 200; i += 20) {
      const { code } = rooms[i % 50];
      const { token } = (await new HttpRoom(url, code).sit(`Player ${i}`)).body;
      const session = new LiveSession({ api: new Api(url), code, token, evolveView: evolveBoard });
      scratch.defer(() => session.stop());
      const status = await new Promise((resolve) =>
        session.status.subscribe((now) => now.is !== "connecting" && resolve(now)),
      );
      firstStatuses.push({ ...status, isSeated: session.seat !== null });
    }
  });
  expect(firstStatuses).toEqual(Array.from({ length: 200 }, () => ({ is: "online", isSeated: true })));
  expect(await roomsIn(cluster)).toEqual([25, 25]);
  for (const host of processes) expect(await listed(host.url)).toEqual(sorted(rooms.map(({ code }) => code)));
});

test("with 100 matches in play, SIGKILL of a process loses no acknowledged move, and all go on", async ({
  scratch,
  skip,
  annotate,
}) => {
  const cluster = await startCluster({ scratch, skip });
  const matches = await play(scratch, cluster, 100, { pauseMs: 500 });
  await allMoveAgain(matches);
  expect(await roomsIn(cluster)).toEqual([50, 50]);

  const killedAt = performance.now();
  await cluster.processes[0].stop("SIGKILL");
  const deadAt = performance.now();
  const ms = (await allMoveAgain(matches, deadAt)) + Math.round(deadAt - killedAt);
  await annotate(`All 200 players were moving again ${ms} ms after the kill.`);
  expect(ms).toBeLessThan(10_000);
  expect(await metric(cluster.processes[1], "parea_rooms")).toBe(100);
  expect(await listed(cluster.url)).toEqual(codesOf(matches));
  await finish(matches);
});

test("SIGTERM hands the rooms off, so processes can be replaced in turn", async ({
  scratch,
  skip,
  annotate,
}) => {
  const cluster = await startCluster({ scratch, skip });
  const matches = await play(scratch, cluster, 10);
  const empty = await HttpRoom.make(cluster.processes[0].url, { public: true, start: false });
  for (const [i, host] of cluster.processes.entries()) {
    const stoppedAt = performance.now();
    expect(await host.stop("SIGTERM")).toBe(0);
    await allMoveAgain(matches);
    const waits = matches.flatMap(({ moves }) =>
      moves.filter(({ answered }) => answered > stoppedAt).map(({ sent, answered }) => answered - sent),
    );
    await annotate(`No move waited more than ${Math.round(Math.max(...waits))} ms.`);
    // Nobody asks for the empty room, so only the hand-off can have loaded it.
    await expect
      .poll(() => listed(cluster.processes[1 - i].url))
      .toEqual(sorted([...codesOf(matches), empty.code]));
    await host.start();
  }
  for (const { told } of matches)
    expect([...told]).toEqual(["The server is moving this to another process. Every move is saved."]);
  await finish(matches);
});

test("a process that is paused, replaced and woken cannot write", async ({ scratch, skip, annotate }) => {
  const cluster = await startCluster({ scratch, skip });
  const [sleeper, other] = cluster.processes;
  // These keep it committing, so that it may well freeze with rows locked.
  const busy = await times(4, () => Movers.start(scratch, cluster.url, { makeAt: sleeper.url, pauseMs: 20 }));
  const room = await HttpRoom.make(sleeper.url, { config: { board: BOARD }, names: ["Ada", "Ben"] });
  const socket = await Socket.open(scratch, room, 0);
  const before = await socket.act("before", flag(0, 0));

  process.kill(sleeper.child.pid, "SIGSTOP");
  const frozenAt = performance.now();
  socket.send("act", { id: "stale", action: flag(1, 0) });
  room.url = other.url;
  await expect
    .poll(async () => (await room.act(1, flag(2, 0), "replaced")).status, { timeout: 60_000 })
    .toBe(200);
  await annotate(`Its players were moving again ${await allMoveAgain(busy, frozenAt)} ms after it froze.`);
  process.kill(sleeper.child.pid, "SIGCONT");

  await expect.poll(() => socket.closed).toBe(true);
  expect([before, socket.all("ack")]).toEqual([["before", expect.any(Number)], []]);
  const ids = await cluster.postgres.query(
    `select action_id from journal join matches on id = match_id where code = '${room.code}' and action_id is not null order by seq`,
  );
  expect(ids).toEqual([{ action_id: "before" }, { action_id: "replaced" }]);

  // It joins again, and answers from the new owner.
  room.url = sleeper.url;
  await expect.poll(async () => (await room.report(0)).view?.rows[0]).toBe("F.F...");
  expect(await roomsIn(cluster)).toEqual([0, 5]);
  await finish(busy);
});

test.for([
  ["Redis", "redis", "SIGKILL", /lost touch with its cluster, so play is paused/],
  [
    "Redis with its old leases and rooms",
    "redis",
    "SIGTERM",
    /lost touch with its cluster, so play is paused/,
  ],
  ["PostgreSQL", "postgres", "SIGINT", /cannot save right now: its database cannot be reached\.$/],
  ["a crashed PostgreSQL", "postgres", "SIGQUIT", /cannot save right now: its database cannot be reached\.$/],
])(
  "restarting %s pauses play with a message, and loses nothing",
  async ([, name, signal, message], { scratch, skip }) => {
    const cluster = await startCluster({ scratch, skip });
    const matches = await play(scratch, cluster, 10);
    await cluster[name].stop(signal);
    for (const { told, sessions } of matches) {
      await expect.poll(() => [...told]).toContainEqual(expect.stringMatching(message));
      await expect
        .poll(() => sessions.map((session) => session.status.value.is))
        .toEqual(["offline", "offline"]);
    }
    expect(await matches[0].room.act(0, flag(5, 5))).toMatchObject({
      status: 503,
      body: { error: { message: expect.stringMatching(message) } },
    });
    expect((await call(cluster.url, "GET", "healthz")).status).toBe(503);

    await cluster[name].start();
    await allMoveAgain(matches);
    await expect.poll(() => listed(cluster.url)).toEqual(codesOf(matches));
    await finish(matches);
    for (const host of cluster.processes) {
      expect((await call(host.url, "GET", "healthz")).status).toBe(200);
      expect(
        host.stderr
          .trim()
          .split("\n")
          .filter((line) => !line.startsWith("{")),
      ).toEqual([]);
    }
  },
);

test("a process stops cleanly while Redis and PostgreSQL are down", async ({ scratch, skip }) => {
  const cluster = await startCluster({ scratch, skip });
  await play(scratch, cluster, 2);
  await Promise.all([cluster.redis.stop(), cluster.postgres.stop()]);
  expect(await Promise.all(cluster.processes.map((host) => host.stop()))).toEqual([0, 0]);
});

test("a client's address is believed from the proxy alone, also through another process", async ({
  scratch,
  skip,
}) => {
  const { url, processes } = await startCluster({ scratch, skip });
  const room = await HttpRoom.make(processes[0].url, { start: false });
  const through = (base) => Object.assign(new HttpRoom(base, room.code), { tokens: room.tokens });
  await through(processes[1].url).sit("Mal", { from: "127.0.0.5" });
  await room.post(0, "seats/1/kick", { ban: true });

  const disguise = { "X-Forwarded-For": "203.0.113.7", "Parea-Client": "203.0.113.7", "Parea-Hops": "1" };
  for (const base of [url, url, ...processes.map((host) => host.url)]) {
    expect(await through(base).get(null, "", { from: "127.0.0.5", headers: disguise })).toMatchObject(
      refused(403, "banned"),
    );
    expect(
      (
        await through(base).get(null, "", {
          from: "127.0.0.5",
          headers: { ...disguise, "Parea-Peer": "guess" },
        })
      ).status,
    ).toBe(503);
    expect(
      (await through(base).get(null, "", { from: "127.0.0.6", headers: { "X-Forwarded-For": "127.0.0.5" } }))
        .status,
    ).toBe(200);
  }
  for (const host of processes) {
    const asProxy = { from: "127.0.0.9", headers: { "X-Forwarded-For": "127.0.0.5" } };
    expect(await through(host.url).get(null, "", asProxy)).toMatchObject(refused(403, "banned"));
  }
});

test("the epoch alone stops an old owner that Redis never told", async ({ scratch, skip }) => {
  needs(skip, "postgres", "initdb");
  const flags = ["--database", (await new Postgres(scratch).start()).url];
  const [old, next] = await times(2, () => new HostProcess(scratch, { flags }).start());
  const room = await HttpRoom.make(old.url, { config: { board: BOARD } });
  const there = Object.assign(new HttpRoom(next.url, room.code), { tokens: room.tokens });
  expect((await there.act(0, flag(0, 0), "new")).status).toBe(200);
  expect((await room.act(0, flag(1, 0), "old")).body.error.message).toBe(
    "Another process has taken this room over.",
  );
  expect((await there.report(0)).view.rows[0]).toBe("F.....");
  expect((await room.report(0)).view.rows[0]).toBe("F.....");
});

test("a process answers for another's room just as that one does", async ({ scratch, skip }) => {
  const cluster = await startCluster({ scratch, skip });
  const [owner, other] = cluster.processes;
  const room = await HttpRoom.make(owner.url, { config: { board: BOARD } });
  const there = Object.assign(new HttpRoom(other.url, room.code.toLowerCase()), { tokens: room.tokens });
  const move = JSON.stringify({ id: "Ζωή", action: flag(0, 0) });
  const requests = [
    (via) => via.post(0, "actions", move, { headers: { "Transfer-Encoding": "chunked" } }),
    (via) => via.post(0, "actions", gzipSync(move), { headers: { "Content-Encoding": "gzip" } }),
    (via) => via.post(0, "actions", "{"),
    (via) => via.post(null, "start"),
    (via) => via.get(0, "?x=1", { headers: { Accept: "text/plain" } }),
    (via) => via.get(0, "/nothing"),
  ];
  const gist = ({ status, headers, text }) => [
    status,
    headers["content-type"],
    headers["www-authenticate"],
    text.replace(/\d+:\d\d/, "").toUpperCase(),
  ];
  for (const request of requests) expect(gist(await request(there))).toEqual(gist(await request(room)));

  const walk = (host) =>
    call(host.url, "POST", "api/world/connections", {
      body: { name: "Ada" },
      headers: { "Parea-Guest": `${host.port}`.repeat(5) },
    });
  const walkers = await Promise.all(cluster.processes.map(walk));
  expect(walkers.map(({ body }) => body.roomId)).toEqual([expect.any(String), walkers[0].body.roomId]);

  const socket = await Socket.open(scratch, there, 0);
  expect(await roomsIn(cluster)).toEqual([1, 0]);
  await call(other.url, "POST", "admin/close-room", { token: ADMIN_TOKEN, body: { target: room.code } });
  expect((await socket.next("bye")).message).toBe("The server's operator has closed this room.");
});

test("clients that hang up while their requests and sockets are passed on harm nobody", async ({
  scratch,
  skip,
}) => {
  const { processes } = await startCluster({ scratch, skip });
  const [owner, other] = processes;
  const room = await HttpRoom.make(owner.url);
  const { processId, roomId } = (await room.post(0, "connections")).body;
  const upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\n";
  const requests = [
    `GET /api/matches/${room.code} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n`,
    `GET /${processId}/${roomId}?sessionId=x HTTP/1.1\r\nHost: 127.0.0.1\r\n${upgrade}\r\n`,
    `GET /gone/${roomId}?sessionId=x HTTP/1.1\r\nHost: 127.0.0.1\r\n${upgrade}\r\n`,
  ];
  await times(300, async (i) => {
    const socket = connect(other.port, "127.0.0.1").on("error", () => {});
    socket.write(requests[i % 3], () => (i % 2 ? socket.destroy() : socket.resetAndDestroy()));
    await once(socket, "close");
  });
  for (const host of processes)
    expect((await call(host.url, "GET", `api/matches/${room.code}`)).status).toBe(200);
  expect(await Promise.all(processes.map((host) => host.stop()))).toEqual([0, 0]);
});

test("a Redis that cannot be reached is named, without its password", async ({ scratch, skip }) => {
  needs(skip, "postgres", "initdb");
  const [{ url }, port] = [await new Postgres(scratch).start(), await freePort()];
  expect(
    await parea(["serve", "--port", "0", "--database", url, "--redis", `redis://:hunter2@127.0.0.1:${port}`]),
  ).toMatchObject(fails(1, `Cannot reach Redis at redis://127.0.0.1:${port}: connect ECONNREFUSED`));
});
