import { once } from "node:events";
import { expect } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { test } from "../testing/fixtures.ts";
import { PacedSocket } from "./paced-socket.ts";

test("a burst is handed over in order and before the close, with other sockets heard in between", async ({
  scratch,
}) => {
  const server = new WebSocketServer({
    port: 0,
    host: "127.0.0.1",
    WebSocket: PacedSocket,
    allowSynchronousEvents: false,
  });
  scratch.defer(() => server.close());
  await once(server, "listening");
  const heard = [];
  server.on("connection", (socket) => {
    socket.on("frame", (data: Buffer) => heard.push(String(data)));
    socket.on("message", () => heard.push("what was not passed on"));
    socket.on("close", (_code, reason) => heard.push(String(reason)));
  });
  const [loud, quiet] = [0, 1].map(() => new WebSocket(`ws://127.0.0.1:${server.address().port}`));
  scratch.defer(() => quiet.terminate());
  await Promise.all([once(loud, "open"), once(quiet, "open")]);

  const burst = Array.from({ length: 400 }, (_, n) => String(n));
  for (const message of burst) loud.send(message);
  loud.close(1000, "closed");
  quiet.send("quiet");
  await expect.poll(() => heard.at(-1)).toBe("closed");
  expect(heard.filter((message) => message !== "quiet")).toEqual([...burst, "closed"]);
  expect(heard.slice(0, 399)).toContain("quiet");
});
