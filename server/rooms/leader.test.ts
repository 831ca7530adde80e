import { expect } from "vitest";
import { BOARD, flag, open, refused, test } from "../testing/fixtures.ts";

const names = ["Ada", "Ben", "Cy"];

test("only the leader runs the room", async ({ host }) => {
  const room = await host.room({ names, start: false });
  for (const path of ["start", "rematch", "settings", "seats/2/kick", "seats/2/mute", "seats/2/token"]) {
    expect(await room.post(1, path)).toMatchObject(refused(403, "not-leader"));
  }
  await room.post(0, "settings", { leader: 1 });
  expect((await room.post(1, "start")).status).toBe(200);
});

test("settings change before the start, and secret ones can be kept unseen", async ({ host }) => {
  const room = await host.room({ config: { board: BOARD, seed: "hush" }, start: false });
  const ada = await host.connect(room, 0);
  await room.post(0, "settings", { config: { lives: 4 }, keep: ["board"] });
  await ada.settle();
  expect(ada.facts).toMatchObject({ hidden: ["board"], summary: "Given board: 6×3, 2 mines" });
  expect(ada.facts.config).toEqual({ mode: "coop", lives: 4 });

  expect(await room.post(0, "settings", { config: { lives: 0 }, locked: true })).toMatchObject(
    refused(400, "bad-request"),
  );
  await room.post(0, "start");
  expect(await room.report()).toMatchObject({ locked: false, view: { lives: 4, width: 6 } });
  expect(await room.post(0, "settings", { config: {} })).toMatchObject(refused(409, "wrong-phase"));
});

test("a game's own seat range holds", async ({ host }) => {
  const room = await host.room({ game: "dice", start: false });
  expect(await room.post(0, "start")).toMatchObject(refused(409, "too-few-players"));
  await room.sit("Ben");
  await room.post(0, "start");
  await room.post(1, "leave");
  expect((await room.sit("Cy")).body.error.message).toContain("takes no new players");
});

test("a kicked player is told, and the old token is refused with the reason, also after a restart", async ({
  host,
}) => {
  const room = await host.room({ names, config: { board: BOARD } });
  const ben = await host.connect(room, 1);
  await ben.act("a", open(0, 0));
  await room.post(0, "seats/1/kick");
  expect(await ben.next("bye")).toEqual({
    code: "kicked",
    message: "The leader removed you from this room.",
  });
  await host.restart();
  for (const reply of [await room.get(1), await room.act(1, open(1, 0)), await room.post(1, "connections")]) {
    expect(reply).toMatchObject(refused(403, "kicked"));
  }
  // His share stays his, so he comes back to another seat.
  expect((await room.sit("Ben")).body.seat).toBe(3);
  expect((await room.report()).seats[1]).toMatchObject({ name: "Ben", gone: true });
});

test("a ban holds by browser and by address, but spares an address that others share", async ({ host }) => {
  host.options = { trustedProxies: ["127.0.0.1"] };
  await host.restart();
  const as = (guest, address) => ({
    headers: { "Parea-Guest": guest, "X-Forwarded-For": `192.0.2.${address}` },
  });
  const room = await host.room({ names: [], start: false });
  await room.sit("Ada", as("ada", 1));
  await room.sit("Classmate", as("mate", 1));
  await room.sit("Stranger", as("stranger", 2));
  await room.post(0, "seats/1/kick", { ban: true });
  await room.post(0, "seats/2/kick", { ban: true });

  expect(await room.sit("x", as("mate", 9))).toMatchObject(refused(403, "banned"));
  expect(await room.sit("x", as("new", 2))).toMatchObject(refused(403, "banned"));
  expect(await room.get(null, "", as("new", 2))).toMatchObject(refused(403, "banned"));
  expect((await room.sit("Another classmate", as("new", 1))).status).toBe(201);
  await room.post(0, "settings", { liftBans: true });
  expect((await room.sit("Stranger", as("stranger", 2))).status).toBe(201);
});

test("a locked room lets nobody new in, and its own players back", async ({ host }) => {
  const room = await host.room({ names });
  await room.post(0, "settings", { locked: true });
  for (const reply of [await room.sit("Di"), await room.get(null), await room.post(null, "connections")]) {
    expect(reply).toMatchObject(refused(403, "locked"));
  }
  expect((await host.connect(room, 2)).snapshot.seat).toBe(2);
});

test("a muted player can play, but not chat or ping", async ({ host }) => {
  const room = await host.room({ names });
  const [ada, ben] = [await host.connect(room, 0), await host.connect(room, 1)];
  await room.post(0, "seats/1/mute");
  ben.send("signal", { kind: "ping", x: 1, y: 1 });
  ben.send("chat", { text: "hello" });
  expect((await ben.next("refused")).code).toBe("muted");
  expect(await ben.act("a", flag(0, 0))).toEqual(["a", 2]);
  await room.post(0, "seats/1/mute", { muted: false });
  ben.send("chat", { text: "sorry" });
  expect(await ada.next("chat", "signal")).toMatchObject([{ text: "sorry" }]);
});

test("a lost seat is handed back with a new token, and the old one ends", async ({ host }) => {
  const room = await host.room({ names });
  const ben = await host.connect(room, 1);
  expect(await room.post(0, "seats/1/token")).toMatchObject(refused(409, "wrong-phase"));
  await ben.close();
  await expect.poll(async () => (await room.report()).seats[1].present).toBe(false);
  const { token } = (await room.post(0, "seats/1/token")).body;
  expect(await room.get(1)).toMatchObject(refused(403, "seat-gone"));
  expect((await room.get(null, "", { token })).body.seat).toBe(1);
});

test("the lead passes on when the leader gives up the seat", async ({ host }) => {
  const room = await host.room({ names });
  await room.post(0, "leave");
  expect((await room.report()).leader).toBe(1);
});

test("a reload does not cost the lead; a longer absence lends it to somebody who is here", async ({
  host,
}) => {
  const room = await host.room({ names });
  const [ada, ben, cy] = [
    await host.connect(room, 0),
    await host.connect(room, 1),
    await host.connect(room, 2),
  ];
  await Promise.all([ada.close(), ben.close()]);
  await expect.poll(() => cy.facts.seats.map((seat) => seat.present)).toEqual([false, false, true]);
  await host.clock.advance(9000);
  expect((await room.report()).leader).toBe(0);
  await host.clock.advance(1000);
  await expect.poll(() => cy.facts.leader).toBe(2);
  expect(await room.post(2, "settings", { leader: 1 })).toMatchObject(refused(409, "wrong-phase"));
  await host.connect(room, 0);
  await expect.poll(() => cy.facts.leader).toBe(0);
});
