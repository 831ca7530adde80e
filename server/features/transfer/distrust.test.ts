import { describe, expect } from "vitest";
import { mines } from "../../../shared/games/mines/game.ts";
import { open, refused } from "../../testing/fixtures.ts";
import { call, HttpRoom } from "../../testing/http.ts";
import { test } from "../../testing/transfer-fixtures.ts";
import { adoptLink, goBetween } from "../../testing/transfers.ts";
import { ReceivingStore } from "../../testing/receiving-store.ts";

describe("a receiver", () => {
  test.for([
    [
      { games: [{ ...mines, version: mines.version + 1 }] },
      /rules of Minesweeper are at version \d+ there and \d+ here/,
    ],
    [{ games: [] }, 'This host has no game "mines"'],
    [{ limits: { journalEntries: 1 } }, "limit journalEntries=1"],
    [{ limits: { storedBytes: 1 } }, "limit storedBytes=1"],
  ])(
    "that cannot hold the room says so before anything is fenced: %#",
    async ([options, why], { scratch, room, receiver }) => {
      const link = await adoptLink(room);
      await expect((await ReceivingStore.open(scratch, options)).adopt(link)).rejects.toThrow(why);
      expect(await room.report(0)).toMatchObject({ moved: false, nextHost: 1 });
      await receiver.adopt(link);
    },
  );

  test.for([
    ["check", (offer) => (offer.protocol = 2), "move rooms in different ways"],
    ["fence", ({ match }) => (match.secret = "no"), "match.secret: expected 64 hex digits"],
    ["fence", ({ match }) => (match.config.board = "?"), "cannot be taken in: config"],
    ["fence", ({ room }) => (room.leader = 9), "its leader has no seat"],
    ["fence", ({ room }) => room.seats.push(room.seats[0]), "seats are out of order"],
    ["fence", (parcel) => (parcel.entries = 1e9), "limit of 500000 entries"],
    ["fence", (parcel) => parcel.entries++, "stops after entry 2"],
    ["journal", (page) => page.reverse(), "entry 2 is out of place"],
    ["journal", (page) => (page[1].input.x = 5), "entry 2 is not what the rules give"],
    ["journal", (page) => (page[1].version = 99), "entry 2 is from newer rules"],
    ["journal", (page) => (page[1].version = 0), "entry 2 is from rules that never were"],
    ["journal", (page) => (page[0].input.seats = [1e9]), "entry 1.seats.0"],
  ])(
    "takes nothing from a sender whose %s is wrong, and hands play back: %#",
    async ([step, spoil, why], { room, receiver, between }) => {
      between.meddle = async (asked, forward) => {
        const reply = await forward();
        if (asked === step) spoil(reply.body);
        return reply;
      };
      await expect(receiver.adopt(await adoptLink(room, 1, between.url))).rejects.toThrow(why);
      expect(await receiver.store.readRoom(room.code)).toBeNull();
      expect((await room.act(0, open(2, 0))).status).toBe(200);
    },
  );

  test("takes a match that began under older rules", async ({ scratch, host, room }) => {
    const games = [{ ...mines, version: mines.version + 1 }];
    host.options = { ...host.options, games };
    await host.restart();
    await room.act(0, open(2, 0));
    const receiver = await ReceivingStore.open(scratch, { games });
    await receiver.adopt(await adoptLink(room));
    const { match } = await receiver.store.transfers.readParcel(room.code);
    const entries = await receiver.store.readEntries(match.id, 0, 9);
    expect(entries.map(({ version }) => version - mines.version)).toEqual([0, 0, 1]);
  });

  test("takes names and chat as plain text", async ({ room, receiver, between }) => {
    between.meddle = async (step, forward) => {
      const reply = await forward();
      if (step === "fence")
        Object.assign(reply.body.room.seats[0], { name: "\u001b[2JAda\n", account: "root" });
      return reply;
    };
    await receiver.adopt(await adoptLink(room, 1, between.url));
    const [seat] = (await receiver.store.readRoom(room.code)).seats;
    expect([seat.name, seat.account]).toEqual(["Ada", undefined]);
  });

  test("records no result for a running match that is said to have ended", async ({
    room,
    receiver,
    between,
  }) => {
    between.meddle = async (step, forward) => {
      const reply = await forward();
      if (step === "fence") reply.body.match.finishedAt = reply.body.match.startedAt;
      return reply;
    };
    await receiver.adopt(await adoptLink(room, 1, between.url));
    const { room: arrived, match } = await receiver.store.transfers.readParcel(room.code);
    const asker = { account: null, tokenHashes: [arrived.seats[0].tokenHash] };
    expect([match.finishedAt, await receiver.store.accounts.countResults(asker)]).toEqual([null, []]);
  });

  test("follows no redirect, and reads no answer without end", async ({
    scratch,
    host,
    room,
    receiver,
    between,
  }) => {
    const [link, elsewhere] = [await adoptLink(room, 1, between.url), await goBetween(scratch, host.url)];
    between.meddle = () => ({ status: 307, location: elsewhere.url, body: "" });
    await expect(receiver.adopt(link)).rejects.toThrow("does not answer as a Parea host does (status 307)");
    between.meddle = () => ({ status: 200, body: " ".repeat(33 * 1024 * 1024) });
    await expect(receiver.adopt(link)).rejects.toThrow("an answer of more than");
    expect(elsewhere.steps).toEqual([]);
  });

  test("refuses its own room, and what is no link", async ({ scratch, host, room }) => {
    const same = await ReceivingStore.open(scratch, { store: host.store });
    await expect(same.adopt(await adoptLink(room))).rejects.toThrow(/has a room \w{4}-\w{4} already/);
    expect(() => same.adopt(`${host.url}m/${room.code}`)).toThrow("was given an invite link");
    expect(() => same.adopt(`file:///adopt/${room.code}/${"k".repeat(24)}`)).toThrow(
      "needs a whole one-time link",
    );
  });
});

describe("a sender", () => {
  const step = (room, name, key, body) =>
    room.post(null, `hosting/${name}`, { claim: "c".repeat(16), ...body }, { token: key });

  test("gives no secret for a seat's token, or before the fence", async ({ room }) => {
    const key = (await adoptLink(room)).split("/").at(-1);
    for (const name of ["check", "fence", "journal", "release", "abandon"]) {
      expect(await step(room, name, room.tokens[1], { after: 0, to: room.url })).toMatchObject(
        refused(403, "bad-link"),
      );
    }
    expect((await step(room, "check", key)).body).toEqual({
      protocol: 1,
      release: expect.any(String),
      game: "mines",
      rules: mines.version,
      seats: 3,
      entries: 2,
      seenAs: "127.0.0.1",
    });
    expect(await step(room, "journal", key, { after: 0 })).toMatchObject(refused(409, "wrong-phase"));
    expect(await step(room, "release", key, { to: room.url })).toMatchObject(refused(409, "wrong-phase"));
    expect(await room.post(null, "start", {}, { token: key })).toMatchObject(refused(401, "bad-token"));
  });

  test("sends players on only to a plain web address, and never goes there itself", async ({
    scratch,
    host,
    room,
  }) => {
    const [key, elsewhere] = [(await adoptLink(room)).split("/").at(-1), await goBetween(scratch, host.url)];
    await step(room, "fence", key);
    for (const to of ["javascript:alert(1)//", "http://ada:x@127.0.0.1/", "http://127.0.0.1/#x", "//x"]) {
      expect(await step(room, "release", key, { to })).toMatchObject(refused(400, "bad-request"));
    }
    await step(room, "release", key, { to: `${elsewhere.url}games` });
    expect((await call(host.url, "GET", `m/${room.code}`)).headers.location).toBe(
      `${elsewhere.url}games/m/${room.code}`,
    );
    expect(await step(room, "journal", key, { after: 0 })).toMatchObject(refused(403, "bad-link"));
    expect(elsewhere.steps).toEqual([]);
  });

  test("counts wrong links as it counts wrong codes", async ({ host, room }) => {
    const stranger = new HttpRoom(host.url, "AAAAAAAA");
    for (let i = 0; i < 240; i++) expect((await step(stranger, "check", "guess")).status).toBe(404);
    for (const target of [stranger, room])
      expect(await step(target, "check", "guess")).toMatchObject(refused(429, "rate-limited"));
    expect((await step(room, "check", (await adoptLink(room)).split("/").at(-1))).status).toBe(200);
  });
});
