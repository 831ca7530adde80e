// Real nginx, PostgreSQL and Redis around two real processes. Which process answers.
import { once } from "node:events";
import { connect } from "node:net";
import { gzipSync } from "node:zlib";
import { expect } from "vitest";
import { Api } from "../../client/net/api.ts";
import { LiveSession } from "../../client/net/session.ts";
import { evolveBoard } from "../../shared/games/mines/board.ts";
import { ADMIN_TOKEN, listed, roomsIn, sorted, startCluster, times } from "../testing/cluster.ts";
import { fails, parea } from "../testing/command.ts";
import { BOARD, flag, refused, test } from "../testing/fixtures.ts";
import { call, HttpRoom } from "../testing/http.ts";
import { freePort } from "../testing/ports.ts";
import { needs, Postgres } from "../testing/programs.ts";
import { Socket } from "../testing/socket.ts";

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
