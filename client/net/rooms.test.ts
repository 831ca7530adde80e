// What a program does with a room, on a server and without one.
import { describe, expect } from "vitest";
import { spies } from "../../shared/core/testing/spies.ts";
import { test } from "../../server/testing/fixtures.ts";
import { spiesHost } from "../../server/testing/spies.ts";
import { connect, local } from "./index.ts";

async function onServer(scratch) {
  const host = await spiesHost(scratch);
  const ada = await connect(spies, { url: host.url, name: "Ada" });
  const bo = await connect(spies, {
    url: host.url,
    code: ada.code.toLowerCase(),
    headers: { "X-User": "bo" },
  });
  return Object.assign([ada, bo], { host });
}

async function opened(scratch, open) {
  const rooms = await open(scratch);
  scratch.defer(() => rooms.forEach((room) => room.close()));
  return rooms;
}

async function started(scratch, open) {
  const rooms = await opened(scratch, open);
  await rooms[1].choose({ team: "blue" });
  await rooms[0].start();
  await rooms[1].until(({ facts }) => facts.phase === "playing");
  return rooms;
}

describe.for([
  ["connect", onServer],
  ["local", () => local(spies, { players: ["Ada", "BO"] })],
])("%s", ([, open]) => {
  test("plays a match to its verified replay, and a rematch", async ({ scratch }) => {
    const [ada, bo] = await started(scratch, open);
    expect(ada.facts.seats.map(({ name }) => name)).toEqual(["Ada", "BO"]);
    expect([Object.keys(ada.view.words), Object.keys(bo.view.words)]).toEqual([["0"], ["1"]]);
    expect(await ada.act({ type: "name", word: bo.view.words[1] })).toBe(2);
    expect(ada.view.winner).toBe(0);
    await bo.until(({ facts }) => facts.outcome);
    expect(await bo.verify()).toEqual({ status: "verified" });
    await ada.rematch();
    expect(ada.snapshot()).toMatchObject({ facts: { phase: "lobby" }, view: { winner: null } });
  });

  test("rejects a refused command with its code and words", async ({ scratch }) => {
    const [ada, bo] = await opened(scratch, open);
    await expect(ada.start()).rejects.toMatchObject({
      code: "cannot-start",
      message: "Somebody must be blue.",
    });
    await expect(bo.start()).rejects.toMatchObject({ code: "not-leader" });
    await bo.choose({ team: "blue" });
    await ada.start();
    await expect(ada.act({ type: "name", word: ada.view.words[0] })).rejects.toMatchObject({
      code: "own-word",
    });
  });

  test("has a snapshot that is the same object until something changes, and is never changed", async ({
    scratch,
  }) => {
    const [ada, bo] = await started(scratch, open);
    const { subscribe, snapshot } = ada;
    const seen = [];
    const stop = subscribe((now) => seen.push(now));
    const before = snapshot();
    expect(seen).toEqual([before]);
    expect(snapshot()).toBe(before);
    await ada.say("for red");
    expect(snapshot().view).toBe(before.view);
    expect([ada.chat.length, bo.chat.length]).toEqual([1, 0]);
    stop();
    const { length } = seen;
    await ada.act({ type: "name", word: bo.view.words[1] });
    expect([before.view.winner, snapshot().view.winner, seen.length]).toEqual([null, 0, length]);
  });
});

test("an action that is made while the server is down is played when it is back", async ({ scratch }) => {
  const rooms = await started(scratch, onServer);
  const [ada, bo] = rooms;
  await rooms.host.stop();
  await ada.until(({ status }) => status === "offline");
  const acting = ada.act({ type: "name", word: bo.view.words[1] });
  await rooms.host.start();
  expect(await acting).toBe(2);
});

test("a kept token opens the seat again, and the older room is told why it stopped", async ({ scratch }) => {
  const rooms = await started(scratch, onServer);
  const { code, token } = rooms[0];
  rooms.push(await connect(spies, { url: rooms.host.url, code, token }));
  expect(rooms[2].view).toEqual(rooms[0].view);
  expect((await rooms[0].until(({ status }) => status === "stopped")).problem.code).toBe("replaced");
  await expect(connect({ ...spies, id: "chess" }, { url: rooms.host.url, code })).rejects.toThrow(
    'plays "spies"',
  );
});

test("a shared screen's snapshot tells its role", async ({ scratch }) => {
  const rooms = await opened(scratch, onServer);
  const [ada] = rooms;
  const screen = await connect(spies, { url: rooms.host.url, code: ada.code, token: await ada.addScreen() });
  scratch.defer(() => screen.close());
  expect(screen.snapshot()).toMatchObject({ seat: null, role: "screen" });
  expect([screen.role, ada.role]).toEqual(["screen", undefined]);
});
