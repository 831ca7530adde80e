import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, vi } from "vitest";
import { WebSocket } from "ws";
import { flag, refused, test, TestHost } from "../testing/fixtures.ts";
import { call } from "../testing/http.ts";
import { Socket } from "../testing/socket.ts";
import { PacedSocket } from "../transport/paced-socket.ts";

const make = (host, options) =>
  call(host.url, "POST", "api/matches", { body: { game: "mines" }, ...options });

async function firstLine(host, request) {
  const socket = connect(Number(new URL(host.url).port), "127.0.0.1");
  socket.write(request);
  const [answer] = await once(socket, "data");
  socket.destroy();
  return answer.toString().split("\r\n")[0];
}

async function refusedUpgrade(url, options) {
  const [, response] = await once(new WebSocket(url, options), "unexpected-response");
  return { status: response.statusCode, body: JSON.parse(await text(response)) };
}

describe("the door", () => {
  test("an unknown name in Host is refused with the setting", async ({ scratch }) => {
    const host = await new TestHost(scratch, { allowHosts: ["games.test"] }).start();
    const at = (name) => call(host.url, "GET", "healthz", { headers: { Host: name } });
    for (const name of ["192.168.1.7:2567", "[::1]:80", "LOCALHOST:1", "my-pc.local", "Games.Test.:8080"]) {
      expect([name, (await at(name)).status]).toEqual([name, 200]);
    }
    for (const name of ["rebind.test", "127.0.0.1.rebind.test", "localhost.rebind.test", "sub.games.test"]) {
      expect((await at(name)).body.error.message).toContain(`--allow-host ${name}`);
    }
  });

  test.for(["a b", "[", "[zz]", "x:99999", "a@127.0.0.1", "127.0.0.1/x", ""])(
    "the Host %j gets a 400",
    async (name, { host }) => {
      const request = (more) => `POST /matchmake/joinOrCreate/match HTTP/1.1\r\nHost: ${name}\r\n${more}\r\n`;
      expect(await firstLine(host, request(""))).toBe("HTTP/1.1 400 Bad Request");
      expect(await firstLine(host, request("Connection: Upgrade\r\nUpgrade: websocket\r\n"))).toBe(
        "HTTP/1.1 400 Bad Request",
      );
    },
  );

  test("a page from another origin can neither post nor open a socket", async ({ host }) => {
    const room = await host.room();
    const { url } = await Socket.url(room, 0);
    for (const origin of ["http://other.test", "null", "http://127.0.0.1:1"]) {
      const reply = await make(host, { headers: { Origin: origin } });
      expect(reply).toMatchObject(refused(403, "foreign-origin"));
      expect(reply.body.error.message).toContain("--allow-origin");
      expect(await refusedUpgrade(url, { origin })).toMatchObject(refused(403, "foreign-origin"));
    }
    expect(await refusedUpgrade(url, { headers: { Host: "rebind.test" } })).toMatchObject(
      refused(403, "unknown-host"),
    );
    expect((await make(host, { headers: { Origin: host.url.slice(0, -1) } })).status).toBe(201);
  });

  test("a configured origin can, and a public URL brings its name and its path", async ({ scratch }) => {
    const options = { allowOrigins: ["https://friend.test"], publicUrl: new URL("https://play.test/games") };
    const host = await new TestHost(scratch, options).start();
    const preflight = await call(host.url, "OPTIONS", "api/matches", {
      headers: { Origin: "https://friend.test" },
    });
    expect(preflight).toMatchObject({
      status: 204,
      headers: { "access-control-allow-origin": "https://friend.test" },
    });
    const proxied = await call(host.url, "GET", "games/api/host", {
      headers: { Host: "play.test", Origin: "https://play.test" },
    });
    expect(proxied.body).toEqual({ addresses: ["https://play.test/games/"] });
  });

  test.for(["api/leaderboards", "api/account", "api/nothing", "healthz"])(
    "%s has the pages' security headers, and is not stored",
    async (path, { host }) => {
      const { headers } = await fetch(`${host.url}${path}`);
      expect([headers.get("X-Frame-Options"), headers.get("Cache-Control")]).toEqual(["DENY", "no-store"]);
    },
  );

  test("a socket needs a reservation, and it works once", async ({ host }) => {
    const socket = await host.connect(await host.room(), 0);
    const base = host.url.replace("http", "ws");
    for (const url of [
      socket.ws.url,
      base,
      `${base}a/constructor?sessionId=x`,
      `${base}a/__proto__?sessionId=x`,
    ]) {
      expect(await refusedUpgrade(url)).toMatchObject(refused(404, "not-found"));
    }
  });

  test.for(["/matchmake/create/match", "/api/matches"])(
    "a 20 MB body to %s is refused before it is sent",
    async (path, { host }) => {
      const request = `POST ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 20000000\r\n\r\n{`;
      expect(await firstLine(host, request)).toBe("HTTP/1.1 413 Payload Too Large");
    },
  );

  test("a body with no stated length is held to the limit too", async ({ host }) => {
    const body = JSON.stringify({ game: "mines", padding: "x".repeat(300_000) });
    const reply = await make(host, { body, headers: { "Transfer-Encoding": "chunked" } });
    expect(reply.body.error).toEqual({
      code: "too-large",
      message: "A request body can have at most 262144 bytes.",
    });
  });
});

describe("limits", () => {
  test("a stored action that is sent again is acknowledged, even past the rate", async ({ scratch }) => {
    const host = await new TestHost(scratch, { limits: { actionBurst: 2 } }).start();
    const room = await host.room();
    const statuses = [];
    for (const id of ["a", "b", "a"]) statuses.push((await room.act(0, flag(0, 0), id)).status);
    expect(statuses).toEqual([200, 429, 200]);
  });

  test("a client that pings and never reads is dropped at the limit for unsent data", async ({ scratch }) => {
    const host = await new TestHost(scratch, { limits: { unsentBytes: 1000 } }).start();
    const socket = await host.connect(await host.room(), 0);
    socket.ws.ping("anybody there?");
    expect(String((await once(socket.ws, "pong"))[0])).toBe("anybody there?");
    // The system's own buffers would take half a minute to fill.
    const unsent = vi.spyOn(PacedSocket.prototype, "bufferedAmount", "get").mockReturnValue(1001);
    scratch.defer(() => unsent.mockRestore());
    socket.ws.ping();
    await expect.poll(() => socket.closed).toBe(true);
  });

  test("a socket can ping 100 times at once, and no more", async ({ host }) => {
    const socket = await host.connect(await host.room(), 0);
    for (let i = 0; i < 100; i++) socket.ws.ping();
    await socket.settle();
    socket.ws.ping();
    await expect.poll(() => socket.closed).toBe(true);
  });

  test("a trusted proxy's clients count apart, and one IPv6 network as one", async ({ scratch }) => {
    const host = await new TestHost(scratch, {
      trustedProxies: ["127.0.0.1"],
      limits: { newMatchesPerMinute: 1 },
    }).start();
    const statuses = [];
    for (const from of [
      "192.0.2.1",
      "192.0.2.1",
      "192.0.2.2",
      "2001:db8::1",
      "2001:db8:0:0:5::2",
      "2001:db8:0:1::1",
    ]) {
      statuses.push((await make(host, { headers: { "X-Forwarded-For": from } })).status);
    }
    expect(statuses).toEqual([201, 429, 201, 201, 429, 201]);
  });

  test("changes of config are limited like new matches, and other settings are not", async ({ scratch }) => {
    const host = await new TestHost(scratch, { limits: { newMatchesPerMinute: 1 } }).start();
    const room = await host.room({ start: false });
    const statuses = [];
    for (const body of [{ config: {} }, { config: {} }, { locked: true }])
      statuses.push((await room.post(0, "settings", body)).status);
    expect(statuses).toEqual([200, 429, 200]);
  });

  test("a full journal takes no more actions, and a full store no more matches", async ({ scratch }) => {
    const host = await new TestHost(scratch, { limits: { journalEntries: 2 } }).start();
    const room = await host.room();
    expect((await room.act(0, flag(0, 0))).status).toBe(200);
    expect(await room.act(0, flag(1, 0))).toMatchObject(refused(409, "journal-full"));

    host.options = { limits: { storedBytes: 1000 } };
    await host.restart();
    expect(await make(host)).toMatchObject(refused(507, "storage-full"));
    expect(await room.post(0, "rematch", { abandon: true })).toMatchObject(refused(507, "storage-full"));
    expect((await room.act(0, flag(1, 0))).status).toBe(200);
  });
});

test("a request that offers HTTP/2 is answered as usual", async ({ host }) => {
  const headers = { Connection: "Upgrade, HTTP2-Settings", Upgrade: "h2c", "HTTP2-Settings": "AAMAAABk" };
  const reply = await call(host.url, "POST", "api/matches", { body: { game: "mines" }, headers });
  expect(reply.status).toBe(201);
});

test.for([
  ["10.1.2.3:4000", "10.1.2.3:4001, 127.0.0.1:80"],
  ["[2001:db8::1]:4000", "2001:db8::2"],
])("a proxy's %s and %s are one address", async (clients, { scratch }) => {
  const options = { trustedProxies: ["127.0.0.1"], limits: { newMatchesPerMinute: 1 } };
  const { url } = await new TestHost(scratch, options).start();
  const statuses = [];
  for (const client of [...clients, "10.9.9.9:4000"]) {
    const headers = { "X-Forwarded-For": client };
    statuses.push((await call(url, "POST", "api/matches", { body: { game: "mines" }, headers })).status);
  }
  expect(statuses).toEqual([201, 429, 201]);
});

test("a range past a file's end gets 416, and a file that is not there 404", async ({ scratch }) => {
  const { url } = await new TestHost(scratch, {
    features: ["content"],
  }).start();
  const script = /assets\/[^"]+\.js/.exec((await call(url, "GET", "")).text)[0];
  const headers = { Range: "bytes=99999999-", "Accept-Encoding": "br" };
  for (const path of [script, "content/Scenes/Shore/map.png"]) {
    const reply = await call(url, "GET", path, { headers });
    expect(reply).toMatchObject({
      ...refused(416, "bad-request"),
      headers: { "content-range": expect.stringMatching(/^bytes \*\//) },
    });
  }
  expect(await call(url, "GET", "assets/none.js", { headers })).toMatchObject(refused(404, "not-found"));
});
