import { expect } from "vitest";
import { SPECTATORS_SEAT } from "../../shared/core/protocol.ts";
import { BOARD, flag, guest, open, refused, test, TestHost } from "../testing/fixtures.ts";

/** Their token is kept under their name, as a seat's is under its number. */
async function watch(room, name, options = guest(name)) {
  const { body } = await room.post(null, "spectators", { name }, options);
  room.tokens[name] = body.token;
  return body;
}

test("a named spectator chats, over the socket and over HTTP, and can do no more", async ({ host }) => {
  const room = await host.room();
  const { id } = await watch(room, "Sam");
  const [ada, sam] = [await host.connect(room, 0), await host.connect(room, "Sam")];
  sam.send("chat", { text: "good luck" });
  expect(await ada.next("chat")).toEqual([{ n: 1, seat: SPECTATORS_SEAT, name: "Sam", text: "good luck" }]);
  expect((await room.post("Sam", "chat", { text: "again" })).status).toBe(200);
  expect((await room.get(0, "/spectators")).body).toEqual([{ id, name: "Sam", muted: false }]);

  expect(sam.snapshot.seat).toBeNull();
  expect(await room.act("Sam", open(0, 0))).toMatchObject(refused(401, "needs-seat"));
  expect(await room.post("Sam", `spectators/${id}/kick`)).toMatchObject(refused(401, "needs-seat"));
});

test("a spectator cannot pass for a player, and one who gives no name gets one", async ({ host }) => {
  const room = await host.room();
  expect((await watch(room, "ada")).name).toBe("ada 2");
  expect((await room.post(null, "spectators")).body.name).toBe("Spectator");
  expect((await room.post(null, "spectators")).body.name).toBe("Spectator 2");
});

test("a spectator comes back into a locked room, also after a restart", async ({ host }) => {
  const room = await host.room();
  await watch(room, "Sam");
  await room.post(0, "settings", { locked: true });
  await host.restart();
  expect((await host.connect(room, "Sam")).snapshot.seat).toBeNull();
  expect(await room.post(null, "spectators")).toMatchObject(refused(403, "locked"));
});

test("the leader mutes one spectator, or turns the chat off for all", async ({ host }) => {
  const room = await host.room();
  const [{ id }] = [await watch(room, "Sam"), await watch(room, "Kim")];
  const say = async (who) => (await room.post(who, "chat", { text: "hi" })).body.error?.message;
  await room.post(0, `spectators/${id}/mute`);
  expect([await say("Sam"), await say("Kim")]).toEqual(["The leader has muted you.", undefined]);
  await room.post(0, "settings", { spectatorChat: false });
  expect([await say("Kim"), await say(0)]).toEqual([
    "The leader has turned the spectators' chat off.",
    undefined,
  ]);
  expect((await room.report()).spectatorChat).toBe(false);
});

test("a kicked spectator is told, and a banned one stays out", async ({ host }) => {
  const room = await host.room();
  const { id } = await watch(room, "Sam");
  const sam = await host.connect(room, "Sam");
  await room.post(0, `spectators/${id}/kick`);
  expect((await sam.next("bye")).code).toBe("kicked");
  expect(await room.get("Sam")).toMatchObject(refused(403, "kicked"));

  await room.post(0, `spectators/${(await watch(room, "Sam")).id}/kick`, { ban: true });
  expect((await watch(room, "Sam")).error.code).toBe("banned");
  expect(await room.sit("Sam", guest("Sam"))).toMatchObject(refused(403, "banned"));
});

test("a room remembers only as many spectators as can watch, and keeps those who are here", async ({
  scratch,
}) => {
  const host = await new TestHost(scratch, { limits: { spectators: 2 } }).start();
  const room = await host.room();
  await watch(room, "Here");
  await host.connect(room, "Here");
  await watch(room, "Gone");
  await watch(room, "New");
  const statuses = await Promise.all(
    ["Here", "Gone", "New"].map(async (who) => (await room.get(who)).status),
  );
  expect(statuses).toEqual([200, 401, 200]);
});

test("a crowd has no names and no cursors, and is sent every move in order, and its goodbye", async ({
  scratch,
}) => {
  const host = await new TestHost(scratch, { limits: { closeSpectators: 1 } }).start();
  const room = await host.room({ config: { board: BOARD } });
  await watch(room, "Near");
  const [player, near] = [await host.connect(room, 0), await host.connect(room, "Near")];
  expect(await room.post(null, "spectators", { name: "Far" })).toMatchObject(refused(409, "crowded"));
  const far = await host.connect(room, null);
  await host.clock.advance(2000);
  await expect.poll(() => player.facts.spectators).toBe(2);

  player.send("signal", { kind: "cursor", x: 1, y: 1 });
  await near.next("signal");
  for (let x = 0; x < 5; x++) await room.act(0, flag(x, 0));
  await expect.poll(() => far.all("events").length).toBe(5);
  await room.act(0, flag(5, 0));
  await host.stop();
  expect(await far.next("bye")).toMatchObject({ code: "unavailable" });
  expect(far.all("events")).toEqual(near.all("events"));
  expect(far.all("signal")).toEqual([]);
});
