import { expect } from "vitest";
import { tally } from "../../shared/core/testing/tally.ts";
import { BOARD, guest, open, refused, test, TestHost } from "../testing/fixtures.ts";

async function withBen(host, options) {
  const room = await host.room({ ...options, start: false });
  await room.sit("Ben", guest("ben"));
  await room.post(0, "start");
  return room;
}

test("whoever gives up a seat and joins again has that seat, and counts once", async ({ host }) => {
  const room = await withBen(host, { config: { board: BOARD } });
  for (const x of [0, 1, 2]) {
    await room.act(1, open(x, 0));
    await room.post(1, "leave");
    if (x === 1) await host.restart();
    expect((await room.sit(x === 2 ? "Benjamin" : "Ben", guest("ben"))).body.seat).toBe(1);
  }
  expect(await room.report()).toMatchObject({
    seats: [{ name: "Ada" }, { name: "Benjamin", gone: false }],
    view: { tallies: [{ seat: 0 }, { seat: 1, opened: 3 }] },
  });
});

test("a seat that has been left is not given to another person", async ({ host }) => {
  const room = await withBen(host, { config: { board: BOARD } });
  await room.post(1, "leave");
  expect((await room.sit("Ben", guest("another"))).body.seat).toBe(2);
  expect((await room.report()).seats.map(({ name }) => name)).toEqual(["Ada", "Ben", "Ben 2"]);
});

test("rules that have not asked for it never hear of a seat's joining twice", async ({ scratch }) => {
  const room = await withBen(await new TestHost(scratch, { games: [tally()] }).start(), { game: "tally" });
  await room.post(1, "leave");
  expect((await room.sit("Ben", guest("ben"))).body.seat).toBe(2);
});

test("a mute stays through leaving, watching and a rematch, until it is lifted", async ({ host }) => {
  const room = await withBen(host);
  const line = { text: "hello" };
  await room.post(0, "seats/1/mute");
  await room.post(1, "leave");
  const { token } = (await room.post(null, "spectators", {}, guest("ben"))).body;
  expect(await room.post(null, "chat", line, { token })).toMatchObject(refused(403, "muted"));

  await room.post(0, "rematch", { abandon: true });
  await room.sit("Somebody else", guest("ben"));
  expect(await room.post(1, "chat", line)).toMatchObject(refused(403, "muted"));
  await room.post(0, "seats/1/mute", { muted: false });
  await room.post(1, "leave");
  await room.sit("Ben", guest("ben"));
  expect((await room.post(1, "chat", line)).status).toBe(200);
});

test("no two players have one name, in any letter case, and a bot gives way too", async ({ host }) => {
  const room = await host.room({ names: ["Ζωή", "ΖΩΉ", "ζωή 2", "Bot 5"], start: false });
  await room.post(0, "bots");
  expect((await room.report()).seats.map(({ name }) => name)).toEqual([
    "Ζωή",
    "ΖΩΉ 2",
    "ζωή 2 2",
    "Bot 5",
    "Bot 5 2",
  ]);
});

test("the rules are told whether a player left or was kicked", async ({ host }) => {
  const room = await host.room({ config: { mode: "race" }, names: ["Ada", "Ben", "Cy", "Di"] });
  await room.post(1, "leave");
  await room.post(0, "seats/2/kick");
  const { runners } = (await room.report()).view.race;
  expect(runners.map(({ result }) => result)).toEqual([null, "left", "kicked", null]);
});
