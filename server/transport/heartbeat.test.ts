import { once } from "node:events";
import { expect, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { test } from "../testing/fixtures.ts";
import { Heartbeat } from "./heartbeat.ts";

/** Both ends of each socket. Only the heartbeat's timer is the test's to wind. */
async function connect(scratch, options) {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const heartbeat = new Heartbeat();
  scratch.defer(() => vi.useRealTimers());
  const server = new WebSocketServer({ port: 0, host: "127.0.0.1" });
  scratch.defer(() => server.close());
  await once(server, "listening");
  const links = [];
  for (const each of options) {
    const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`, each);
    scratch.defer(() => client.terminate());
    const [[socket]] = await Promise.all([once(server, "connection"), once(client, "open")]);
    heartbeat.add(socket);
    links.push({ client, socket });
  }
  return links;
}

test("every socket is pinged once in five seconds, and only a few at a time", async ({ scratch }) => {
  const links = await connect(scratch, Array(100).fill({}));
  const pings = links.map(({ socket }) => vi.spyOn(socket, "ping"));
  for (let tenth = 1; tenth <= 50; tenth++) {
    vi.advanceTimersByTime(100);
    expect(pings.flatMap((ping) => ping.mock.calls)).toHaveLength(2 * tenth);
  }
  await Promise.all(links.map(({ socket }) => once(socket, "pong")));
});

test("a socket is cut once it has missed three pings, and one that answers stays", async ({ scratch }) => {
  const [alive, silent] = await connect(scratch, [{}, { autoPong: false }]);
  const states = [];
  for (let period = 0; period < 5; period++) {
    vi.advanceTimersByTime(5000);
    await once(alive.socket, "pong");
    states.push(silent.socket.readyState === WebSocket.OPEN);
  }
  expect(states).toEqual([true, true, true, false, false]);
  expect(alive.socket.readyState).toBe(WebSocket.OPEN);
});
