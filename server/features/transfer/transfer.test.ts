import { describe, expect } from "vitest";
import { readReplay } from "../../../shared/core/replay.ts";
import { verifyReplay } from "../../../shared/core/verify.ts";
import { mines } from "../../../shared/games/mines/game.ts";
import { BOARD, flag, open, refused } from "../../testing/fixtures.ts";
import { call } from "../../testing/http.ts";
import { goOnAt, test } from "../../testing/transfer-fixtures.ts";
import { adoptLink } from "../../testing/transfers.ts";
import { ReceivingStore } from "../../testing/receiving-store.ts";
import { packAll } from "../../testing/writes.ts";

describe("choosing a host", () => {
  test("the leader picks among those who offer, and only that player gets the link", async ({
    host,
    room,
  }) => {
    const watcher = await host.connect(room, null);
    expect(await room.post(0, "hosting/choose")).toMatchObject(refused(409, "wrong-phase"));
    await room.post(1, "hosting/offer");
    expect(await room.post(0, "hosting/choose", { seat: 2 })).toMatchObject(refused(409, "wrong-phase"));
    expect(await room.post(1, "hosting/choose", { seat: 1 })).toMatchObject(refused(403, "not-leader"));
    expect(await room.post(null, "hosting/offer")).toMatchObject(refused(401, "needs-seat"));
    expect((await room.post(0, "hosting/choose", { seat: 1 })).body).toEqual({ seat: 1 });
    expect(await room.post(0, "hosting/link")).toMatchObject(refused(409, "wrong-phase"));
    expect(await room.post(2, "hosting/cancel")).toMatchObject(refused(403, "not-leader"));

    const { path } = (await room.post(1, "hosting/link")).body;
    await watcher.settle();
    expect(watcher.facts).toMatchObject({
      nextHost: 1,
      moved: false,
      seats: [{}, { offersToHost: true }, {}],
    });
    const kept =
      JSON.stringify(await host.store.readRoom(room.code)) + Buffer.concat(watcher.frames).toString();
    expect(kept).not.toContain(path.split("/").at(-1));
    await host.restart();
    expect((await room.post(1, "hosting/link")).body).toEqual({ path });
    expect((await call(host.url, "GET", path)).text).toContain("parea host --adopt");
  });

  test("a draw can fall on each who offers, and on nobody else", async ({ room }) => {
    for (const seat of [0, 2]) await room.post(seat, "hosting/offer");
    const drawn = new Set();
    for (let i = 0; i < 40; i++) drawn.add((await room.post(0, "hosting/choose")).body.seat);
    expect(drawn).toEqual(new Set([0, 2]));
  });

  test.for([
    ["the leader calls it off", 0, "hosting/cancel", {}],
    ["the player withdraws", 1, "hosting/offer", { offers: false }],
    ["the player leaves", 1, "leave", {}],
    ["the player is kicked", 0, "seats/1/kick", {}],
  ])(
    "play goes on while the chosen player does not come, and the link is void once %s",
    async ([, seat, path, body], { room, receiver }) => {
      const link = await adoptLink(room);
      expect((await room.act(0, open(2, 0))).status).toBe(200);
      await room.post(seat, path, body);
      await expect(receiver.adopt(link)).rejects.toThrow("That link does not work");
      expect(await room.report(0)).toMatchObject({ nextHost: null, moved: false, phase: "playing" });
    },
  );
});

describe("a move", () => {
  test("takes the seats, the journal, the chat and the bans along, and the replay verifies", async ({
    host,
    room,
    receiver,
  }) => {
    await room.post(1, "chat", { text: "γεια" });
    await room.post(0, "seats/2/kick", { ban: true });
    const socket = await host.connect(room, 1);
    const link = await adoptLink(room);
    const before = await room.report(1);
    expect(await receiver.adopt(link)).toBe(receiver.url);

    expect(await socket.next("bye")).toMatchObject({ code: "moving" });
    await host.restart();
    expect(await room.act(0, open(2, 0))).toMatchObject({
      status: 410,
      body: { error: { code: "moved", movedTo: receiver.url } },
    });
    expect(await call(host.url, "GET", `m/${room.code.toLowerCase()}`)).toMatchObject({
      status: 302,
      headers: { location: `${receiver.url}m/${room.code}` },
    });

    const [next, moved] = await goOnAt(receiver, host, room);
    const { match, commitment, seq, view } = before;
    expect(await moved.report(1)).toMatchObject({
      match,
      commitment,
      seq,
      view,
      seat: 1,
      bans: 1,
      moved: true,
      nextHost: null,
    });
    expect(await moved.get(2)).toMatchObject(refused(403, "banned"));
    expect(await (await next.connect(moved, 1)).next("chat")).toMatchObject([{ name: "Ζωή", text: "γεια" }]);
    expect((await moved.act(0, open(0, 0), "first")).body).toEqual({ seq: 2 });
    for (const [y, row] of BOARD.split("\n").entries()) {
      for (let x = 0; x < row.length; x++) if (row[x] === ".") await moved.act(x % 2, open(x, y));
    }
    expect(verifyReplay(mines, readReplay((await moved.get(0, "/replay")).body))).toEqual({
      status: "verified",
    });
  });

  test("tells the receiver nobody's address, and a ban holds again once the player is back", async ({
    host,
    room,
    receiver,
    between,
  }) => {
    const { marks } = (await host.store.readRoom(room.code)).seats[2];
    between.meddle = async (_step, forward) => {
      const reply = await forward();
      between.heard += reply.text;
      return reply;
    };
    await receiver.adopt(await adoptLink(room, 1, between.url));
    expect(between.heard).toContain("Ζωή");
    expect(between.heard).not.toContain(marks.address);
    const [next, moved] = await goOnAt(receiver, host, room);
    await next.connect(moved, 2);
    await moved.post(0, "seats/2/kick", { ban: true });
    expect(await moved.sit("Cy again")).toMatchObject(refused(403, "banned"));
  });

  test("leaves the match unranked for good, and the next one not", async ({ host, receiver }) => {
    const room = await host.room({ config: { noGuess: true }, names: ["Ada", "Ben"] });
    const finish = async (at, on) => {
      await at.act(0, open(4, 4));
      for (let cell = 0; (await at.report(0)).phase === "playing"; cell++) {
        await on.clock.advance(20);
        await at.act(0, open(cell % 9, Math.floor(cell / 9)));
      }
      return at.report(0);
    };
    await room.act(0, open(4, 4));
    await receiver.adopt(await adoptLink(room));
    // The room's verdict on ranking is under test, so this game would rank every match.
    const outcome = (state) => mines.outcome(state) && { ...mines.outcome(state), ranked: true };
    const [next, moved] = await goOnAt(receiver, host, room, { games: [{ ...mines, outcome }] });
    expect(await finish(moved, next)).toMatchObject({ moved: true, outcome: { ranked: false } });
    await moved.post(0, "rematch");
    await moved.post(0, "start");
    expect(await finish(moved, next)).toMatchObject({ moved: false, outcome: { ranked: true } });
  });

  test("can be made before the start, and back again", async ({ scratch, host, receiver }) => {
    const room = await host.room({ config: { board: BOARD }, names: ["Ada", "Ben"], start: false });
    const there = await adoptLink(room);
    await receiver.adopt(there);
    const [next, moved] = await goOnAt(receiver, host, room);
    await moved.post(0, "start");
    await moved.act(1, flag(1, 1));
    const first = await ReceivingStore.open(scratch, { data: host.data });
    await first.adopt(await adoptLink(moved, 0));

    const [, back] = await goOnAt(first, next, room);
    expect(await back.report(1)).toMatchObject({
      phase: "playing",
      moved: true,
      view: { rows: ["......", ".F....", "......"] },
    });
    expect((await back.act(0, open(0, 0))).status).toBe(200);
    const second = await ReceivingStore.open(scratch, { data: receiver.data });
    await expect(second.adopt(there)).rejects.toThrow("That link has been used, and the room is not here");
  });

  test("takes a Quest with bots and its own pack to a host that has no such pack", async ({
    host,
    receiver,
  }) => {
    const pack = { name: "Sturdy", files: { "rules.txt": "hero_health 900" } };
    const room = await host.room({ game: "quest", config: { pack }, names: ["Ada", "Ben"], start: false });
    await room.post(0, "bots");
    await room.post(0, "start");
    await expect
      .poll(() => host.clock.advance(1000).then(async () => (await room.report(0)).seq))
      .toBeGreaterThan(1);
    await room.post(1, "leave");
    await receiver.adopt(await adoptLink(room, 0));
    const { entries } = await host.store.transfers.readParcel(room.code);
    const [, moved] = await goOnAt(receiver, host, room);
    expect(await moved.report(0)).toMatchObject({
      seq: entries,
      summary: expect.stringContaining("Sturdy"),
      seats: [{ name: "Ada" }, { gone: true }, { bot: "strong" }],
    });
  });

  test("goes to one of two who use the link at once, and the other is refused", async ({
    scratch,
    room,
    receiver,
  }) => {
    const [link, rival] = [await adoptLink(room), await ReceivingStore.open(scratch)];
    const results = await Promise.allSettled([receiver.adopt(link), rival.adopt(link)]);
    expect(results.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
      expect.stringContaining("That link has been used"),
    ]);
    expect([await receiver.holds(room.code), await rival.holds(room.code)].filter(Boolean)).toHaveLength(1);
    await expect((await ReceivingStore.open(scratch)).adopt(link)).rejects.toThrow("That link has been used");
  });

  test("loses no move that was acknowledged while it began", async ({ room, receiver }) => {
    const link = await adoptLink(room);
    let last = 0;
    const play = async (seat) => {
      for (let on = true; ; on = !on) {
        const { status, body } = await room.act(seat, flag(seat, 2, on));
        if (status !== 200) return;
        last = Math.max(last, body.seq);
      }
    };
    await Promise.all([play(0), play(1), play(2), receiver.adopt(link)]);
    expect((await receiver.store.transfers.readParcel(room.code)).entries).toBe(last);
  });
});

test("a room whose finished match is packed moves whole, and the match is packed again there", async ({
  host,
  receiver,
}) => {
  const room = await host.room({ config: { board: BOARD, lives: 1 }, names: ["Ada", "Ζωή"] });
  await room.act(0, open(1, 1), "last");
  const replay = (await room.get(null, "/replay")).text;
  const packed = await packAll(host.store);
  expect(packed).toHaveLength(1);
  await receiver.adopt(await adoptLink(room));
  expect(await packAll(receiver.store)).toEqual(packed);
  const [, there] = await goOnAt(receiver, host, room);
  expect((await there.get(null, "/replay")).text).toBe(replay);
  expect((await there.act(0, open(1, 1), "last")).body).toEqual({ seq: 2 });
});
