import { randomBytes } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { matchMaker } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { expect, vi } from "vitest";
import { content as contentFeature } from "../content/feature.ts";
import { scenesOf } from "../content/scenes.ts";
import { ContentTree } from "../../base/content-tree.ts";
import { CONTENT_FOLDER } from "../../base/package-files.ts";
import { contentCopy } from "../../testing/content.ts";
import { refused, test as base, TestHost } from "../../testing/fixtures.ts";
import { call } from "../../testing/http.ts";
import { slowLink } from "../../testing/slow-link.ts";
import { Socket } from "../../testing/socket.ts";
import { Stroller } from "../../testing/stroller.ts";
import { commons } from "./feature.ts";

const test = base.extend({
  async world({ scratch }, use) {
    // The client warns of the fixture's unknown line.
    vi.spyOn(console, "warn").mockImplementation(() => {});
    const content = contentCopy(scratch);
    const tree = new ContentTree([content.folder, CONTENT_FOLDER]);
    const host = await new TestHost(scratch, {
      features: [contentFeature(tree, content.folder), commons((services) => scenesOf(tree, services))],
    }).start();
    const stroller = (name, url = host.url) => new Stroller(scratch, url, name);
    await use({
      host,
      content,
      stroller,
      enter: (name, scene = "Everything") => stroller(name).enter(scene),
    });
    expect(host.logs).toEqual([]);
  },
});

/** As a program that is written with Colyseus's SDK does. */
async function enterWithSdk({ host }, name, scene) {
  const request = { body: { name, scene }, headers: { "Parea-Guest": `the secret key of ${name}` } };
  const { body } = await call(host.url, "POST", "api/world/connections", request);
  const room = await new Client(`${host.url}ws`).consumeSeatReservation(body);
  room.reconnection.enabled = false;
  host.scratch.defer(() => room.connection.close());
  return room;
}

test("walkers see each other move at the scene's speed, and the server stops them at a wall", async ({
  world,
}) => {
  const [ada, ben] = [await world.enter("Ada"), await world.enter("Ben")];
  expect(ben.places).toEqual({ Ada: [20, 200], Ben: [20, 200] });
  await ada.walk(1, 0, ({ x }) => x > 21);
  expect(ada.places.Ada).toEqual([22, 200]);
  await ada.walk(1, 0, ({ x }) => x > 52.4);
  await expect.poll(() => ben.places.Ada).toEqual([52.5, 200]);
});

test("an entrance leads to a point or a start, and arriving in the one that leads back does not bounce", async ({
  world,
}) => {
  const ada = await world.enter("Ada");
  const { seed } = ada.visit.state;
  await world.host.clock.advance(20_000);
  await ada.walk(0, -1);
  expect([ada.visit.content.name, ada.places.Ada]).toEqual(["Yard", [5, 6]]);
  expect(ada.visit.state).toMatchObject({ seed, epoch: expect.closeTo(20_000, -3) });
  await ada.walk(1, 0, ({ x }) => x > 30);
  expect(ada.visit.content.name).toBe("Yard");
  await ada.walk(-1, 0);
  expect([ada.visit.content.name, ada.places.Ada]).toEqual(["Everything", [20, 200]]);
});

test("an entrance to a scene that is missing says so, and the walker stays", async ({ world }) => {
  const ada = await world.enter("Ada", "Yard");
  await ada.walk(1, 0, ({ x }) => x > 85);
  expect((await ada.next("refused")).message).toBe('There is no scene "Nowhere".');
});

test("a returning walker is where they left, also after a restart, and on the shore if that scene has gone", async ({
  world,
}) => {
  const ada = await world.enter("Ada", "Yard");
  await ada.walk(0, 1, ({ y }) => y > 60);
  const { places, visit } = ada;
  await world.host.restart();
  await expect.poll(() => ada.visit !== visit && ada.places).toEqual(places);
  ada.stroll.stop();
  expect((await world.stroller("Ada").enter()).places).toEqual(places);

  rmSync(join(world.content.folder, "Scenes/Yard"), { recursive: true });
  await expect.poll(async () => (await call(world.host.url, "GET", "api/scenes/Yard")).status).toBe(404);
  expect((await world.stroller("Ada").enter()).visit.content.name).toBe("Shore");
});

test("a second tab takes the walker over, and the first is told why", async ({ world }) => {
  const [first, second] = [await world.enter("Ada"), await world.enter("Ada")];
  await expect.poll(() => first.stroll.trouble.value).toMatchObject({ code: "replaced", isFinal: true });
  expect(second.visit.state.walkers.size).toBe(1);

  first.stroll.go("Typo");
  await expect.poll(() => first.stroll.trouble.value).toMatchObject({ code: "not-found" });
  second.stroll.send("say", { text: "still here" });
  expect((await second.next("said")).text).toBe("still here");
});

test("a link that was given up, and joins after its successor, does not take the walker", async ({
  world,
}) => {
  const headers = { "Parea-Guest": "the secret key of Ada" };
  const reply = await call(world.host.url, "POST", "api/world/connections", {
    body: { name: "Ada", scene: "Everything" },
    headers,
  });
  const { processId, roomId, sessionId } = reply.body;
  const ada = await world.enter("Ada");
  const url = `${world.host.url.replace("http", "ws")}${processId}/${roomId}?sessionId=${sessionId}`;
  expect((await new Socket({ reply, url }).next("bye")).code).toBe("replaced");
  ada.stroll.send("say", { text: "Still here" });
  expect((await ada.next("said")).text).toBe("Still here");
});

test("a scene takes 32, and the next is told so at the door and at an entrance", async ({ world }) => {
  for (let i = 0; i < 32; i++) await world.enter(`Walker ${i}`, "Yard");
  const body = { name: "Late", scene: "yard" };
  expect(
    await call(world.host.url, "POST", "api/world/connections", {
      body,
      headers: { "Parea-Guest": "k".repeat(16) },
    }),
  ).toMatchObject(refused(409, "full"));
  const late = await world.enter("Late");
  await late.walk(0, -1, ({ y }) => y < 170);
  expect((await late.next("refused")).message).toBe("Yard is full: a scene takes 32 players.");
});

test("a changed file shows in the running room, and its new wall stops the walker", async ({ world }) => {
  const ada = await world.enter("Ada", "Yard");
  const { visit } = ada;
  const text = readFileSync(join(world.content.folder, "Scenes/Yard/config.txt"), "utf8");
  world.content.write("Scenes/Yard/config.txt", `${text}CBCR:0/70/100/1\nSP:broken`);
  await expect.poll(() => ada.visit.content.faults).toEqual([expect.stringContaining("config.txt, line 8")]);
  await ada.walk(0, 1, ({ y }) => y > 61.9);
  expect([ada.visit, ada.places.Ada]).toEqual([visit, [50, 62]]);
});

test("friends who knock at one door get one room, until it is over", async ({ world }) => {
  const both = [await world.enter("Ada"), await world.enter("Ben")];
  both[0].stroll.send("knock", {});
  expect((await both[0].next("refused")).message).toBe("Step up to a table first.");
  await Promise.all(both.map((who) => who.walk(-1, 0, ({ x }) => x < 6)));
  const knock = (over) =>
    Promise.all(
      both.map(async (who) => (who.stroll.send("knock", { over }), (await who.next("table")).code)),
    );
  const [code, same] = await knock();
  const [next, sameNext] = await knock(code);
  expect([same, sameNext, next === code]).toEqual([code, next, false]);
  expect((await call(world.host.url, "GET", `api/matches/${next}`)).body).toMatchObject({
    game: "mines",
    phase: "lobby",
  });
});

test("chat reaches the scene as clean text, within its limits", async ({ world }) => {
  const [ada, ben] = [await world.enter("Ζωή"), await world.enter("Ben")];
  ada.stroll.send("say", { text: "\u001b[31m<img src=x>" });
  expect(await ben.next("said")).toEqual({
    walker: ada.visit.id,
    person: ada.visit.me.person,
    name: "Ζωή",
    text: "<img src=x>",
  });
  ada.stroll.send("say", { text: "x".repeat(501) });
  expect((await ada.next("refused")).message).toContain("at most 500");
  for (let i = 0; i < 9; i++) ada.stroll.send("say", { text: "again" });
  expect((await ada.next("refused")).code).toBe("rate-limited");
});

test("junk gets its sender an error, and the scene goes on", async ({ world }) => {
  const [ada, ben] = [await world.enter("Ada"), await world.enter("Ben")];
  const room = await enterWithSdk(world, "Cy", "Everything");
  const heard = [];
  room.onMessage("*", (type) => heard.push(type));
  const junk = [
    Buffer.of(19, 0x85, 1),
    Buffer.of(19, 0),
    Buffer.concat([Buffer.of(13), randomBytes(40).fill(0xc1, 0, 1)]),
    Buffer.alloc(20_000, 19),
  ];
  for (const bytes of junk) room.connection.send(bytes);
  room.send("x".repeat(200), {});
  room.send("look", { look: -1 });
  for (const input of [null, [], [0, "soon", {}], [0, 1e300, 0, 1, 1]]) room.send("input", input);
  await expect.poll(() => heard).toEqual(Array(6).fill("refused"));
  await ada.walk(1, 0, ({ x }) => x > 21);
  await expect.poll(() => ben.places.Ada).toEqual([22, 200]);
  expect(await call(world.host.url, "POST", "api/world/connections", { body: { name: "Cy" } })).toMatchObject(
    refused(400, "bad-request"),
  );
});

test("over a link with 150 ms of delay and jitter, every predicted step is the server's", async ({
  world,
  scratch,
}) => {
  const { port } = await slowLink(scratch, new URL(world.host.url).port, { delayMs: 150, jitterMs: 50 });
  const ada = await world.stroller("Ada", `http://127.0.0.1:${port}/`).enter("Everything");
  const { visit } = ada;
  ada.push = { x: 1, y: 0.25 };
  visit.frame(true);
  expect([visit.at.x > 21, ada.places.Ada]).toEqual([true, [20, 200]]);
  await ada.walk(1, 0.25, ({ x }) => x > 52.4);
  expect(ada.places.Ada).toEqual([visit.at.x, visit.at.y]);
});

test("a walker who predicts a way through a wall ends where the server says", async ({ world }) => {
  const ada = await world.enter("Ada");
  ada.visit.change({ ...ada.visit.content, scene: { ...ada.visit.content.scene, bounds: [] } });
  ada.push = { x: 1, y: 0 };
  await expect.poll(() => ada.places.Ada[0] === 52.5 && ada.visit.at.x > 53).toBe(true);
  ada.push = { x: 0, y: 0 };
  await expect.poll(() => ada.visit.placeOf(ada.visit.id)).toEqual({ x: expect.closeTo(52.5), y: 200 });
});

test("a program walks with Colyseus's own inputs, a step for each, and a flood gets no further than time allows", async ({
  world,
}) => {
  world.content.write("Scenes/Field/config.txt", "W:9000\nH:99\nAS:hero/0/0/1\nPL:hero");
  await expect.poll(async () => (await call(world.host.url, "GET", "api/scenes/Field")).status).toBe(200);
  const began = performance.now();
  const room = await enterWithSdk(world, "Ada", "Field");
  const input = room.input();
  async function push(times) {
    const sent = input.lastProcessed + times;
    input.data.x = 100;
    for (let i = 0; i < times; i++) input.send();
    await expect.poll(() => input.lastProcessed).toBeGreaterThanOrEqual(sent);
    return room.state.walkers.get(room.sessionId).x;
  }
  expect(await push(10)).toBe(15);
  expect(await push(1500)).toBeLessThanOrEqual(((performance.now() - began) / 1000) * 90);
});

test("any seed is an island, and a scene that nobody is in closes", async ({ world }) => {
  const ada = await world.enter("Ada", "Island-Ιθάκη");
  expect(ada.visit.content).toMatchObject({ name: "island-ιθάκη", faults: [] });
  ada.stroll.stop();
  await expect
    .poll(async () => (await world.host.clock.advance(31_000), await matchMaker.query({ name: "world" })))
    .toEqual([]);
});
