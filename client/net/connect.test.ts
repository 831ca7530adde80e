import { once } from "node:events";
import express from "express";
import { expect } from "vitest";
import { createParea } from "../../server/app/create-parea.ts";
import { test } from "../../server/testing/fixtures.ts";
import { spiesHost } from "../../server/testing/spies.ts";
import { spies } from "../../shared/core/testing/spies.ts";
import { connect } from "./index.ts";

const failure = (words) => ({
  name: "ApiError",
  code: "bad-request",
  message: expect.stringContaining(words),
});

test.for([
  [{ url: "/play", room: "ABCD" }, 'no option "room"'],
  [{}, '"url" must be'],
  [{ url: "/play" }, '"url" must be'],
  [{ url: "ws://127.0.0.1/play" }, '"url" must be an http://'],
])("%o fails before any request", async ([options, words]) => {
  await expect(connect(spies, options)).rejects.toMatchObject(failure(words));
});

test("inside an app, a wrong path, a missing feature and a missing name are each named", async ({
  scratch,
}) => {
  const parea = await createParea({ games: [spies], data: scratch.folder(), path: "/play" });
  scratch.defer(() => parea.close());
  const server = express().use(parea.handler).listen(0, "127.0.0.1");
  scratch.defer(() => server.close().closeAllConnections());
  await Promise.all([once(server, "listening"), parea.attach(server)]);
  const at = (path) => `http://127.0.0.1:${server.address().port}${path}`;
  for (const [options, words] of [
    [{ url: at("/game"), name: "Ada" }, 'the path in "url"'],
    [{ url: at("/game"), name: "Ada", quick: true }, 'the path in "url"'],
    [{ url: at("/play"), name: "Ada", quick: true }, 'the feature "accounts"'],
    [{ url: at("/play") }, '"name" is needed'],
  ])
    await expect(connect(spies, options)).rejects.toMatchObject(failure(words));
});

test("a quick match fails at once on a server of its own that has no queue, or is down", async ({
  scratch,
}) => {
  const host = await spiesHost(scratch);
  const search = () => connect(spies, { url: host.url, name: "Ada", quick: true });
  await expect(search()).rejects.toMatchObject(failure('the feature "accounts"'));
  await host.stop();
  await expect(search()).rejects.toMatchObject({ code: "offline" });
});

test("a quick match seats those who wait for it", async ({ scratch }) => {
  const host = await spiesHost(scratch, { features: ["accounts"] });
  let rooms;
  const search = (name) => connect(spies, { url: host.url, name, quick: true });
  void Promise.all(["Ada", "Bo", "Cy", "Di"].map(search)).then((found) => (rooms = found));
  await expect.poll(async () => (await host.clock.advance(100), rooms), { timeout: 15_000 }).toBeDefined();
  for (const room of rooms) room.close();
  expect(new Set(rooms.map(({ code }) => code)).size).toBe(1);
});
