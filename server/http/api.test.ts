import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { matchMaker } from "@colyseus/core";
import { expect, vi } from "vitest";
import { Api } from "../../client/net/api.ts";
import { claimSeat } from "../../client/net/reservations.ts";
import { LiveSession } from "../../client/net/session.ts";
import { readReplay } from "../../shared/core/replay.ts";
import { verifyReplay } from "../../shared/core/verify.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { BOARD, flag, open, refused, test } from "../testing/fixtures.ts";
import { call, HttpRoom } from "../testing/http.ts";

test("a bot plays a match from the lobby to its verified replay", async ({ host }) => {
  const room = await host.room({ config: { width: 5, height: 5, mines: 24 }, names: [], start: false });
  const nonce = "0f".repeat(16);
  const before = await room.report();
  const seated = await room.post(null, "seats", { name: "Ada", nonce });
  expect(seated).toMatchObject({ status: 201, body: { seat: 0 } });
  room.tokens[0] = seated.body.token;
  expect(await room.report(0)).toMatchObject({
    seq: 0,
    phase: "lobby",
    leader: 0,
    secret: "",
    outcome: null,
  });
  expect(await room.act(0, open(2, 2))).toMatchObject(refused(409, "wrong-phase"));

  expect((await room.post(0, "start")).body).toMatchObject({ phase: "playing", seq: 1 });
  expect(await room.get(0, "/replay")).toMatchObject(refused(409, "wrong-phase"));
  expect(await room.act(0, open(2, 2))).toMatchObject({ status: 200, body: { seq: 2 } });
  expect(await room.report()).toMatchObject({
    phase: "finished",
    outcome: { result: "won", ranked: true },
    seats: [{ score: 1 }],
  });
  expect(await room.act(0, flag(0, 0))).toMatchObject(refused(409, "wrong-phase"));

  const { body } = await room.get(null, "/replay");
  expect(Object.keys(body)).toEqual([
    "format",
    "game",
    "config",
    "commitment",
    "secret",
    "nonces",
    "seats",
    "entries",
  ]);
  expect(Object.keys(body.entries[1])).toEqual(["seq", "version", "time", "seat", "input", "events"]);
  expect(body).toMatchObject({ nonces: [nonce], seats: [{ seat: 0, name: "Ada" }] });
  expect(body.entries[1].input).toEqual(open(2, 2));
  expect(createHash("sha256").update(Buffer.from(body.secret, "hex")).digest("hex")).toBe(before.commitment);
  expect(verifyReplay(mines, readReplay(body))).toEqual({ status: "verified" });
});

test("health, and the games with their schemas", async ({ host }) => {
  expect((await call(host.url, "GET", "healthz")).body).toEqual({ ok: true });
  const [game] = (await call(host.url, "GET", "api/games")).body;
  expect(game.id).toBe("mines");
  expect(game.config.properties.level.enum).toContain("advanced");
});

test("the games are compressed for a client that takes gzip", async ({ host }) => {
  const reply = await fetch(`${host.url}api/games`, { headers: { "Accept-Encoding": "gzip" } });
  expect(reply.headers.get("Content-Encoding")).toBe("gzip");
  expect(await reply.json()).toEqual((await call(host.url, "GET", "api/games")).body);
});

test("an invite's HTML asks for the room's code and Phaser, and the lobby's does not", async ({ host }) => {
  const hinted = async (path) => {
    const { text } = await call(host.url, "GET", path);
    expect(text).not.toContain("<!--room");
    return [...text.matchAll(/fetchpriority="low" href="\.\/assets\/([a-z]+)-/g)]
      .map(([, name]) => name)
      .sort();
  };
  expect(await hinted(`m/${(await host.room()).code}`)).toEqual(["room", "stage"]);
  expect(await hinted("")).toEqual([]);
});

test("text/plain gives the board as rows", async ({ host }) => {
  const room = await host.room({ config: { board: BOARD } });
  await room.act(0, open(0, 0));
  const { text, headers } = await room.get(null, "", { headers: { Accept: "text/plain" } });
  expect(text).toMatch(/^1 \. \. \. \. \.\n(\. ){5}\.\n(\. ){5}\.\n\nMines left: 2\n/);
  expect(headers["content-type"]).toBe("text/plain; charset=utf-8");
});

test("each mistake has a fitting status, and a message that names it", async ({ host }) => {
  const room = await host.room({ config: { board: BOARD }, names: ["Ada", "Ben"] });
  const other = await host.room();
  const make = (body) => call(host.url, "POST", "api/matches", { body });
  const cases = [
    [await make({ game: "chess" }), 400, 'no game "chess"'],
    [await make({ game: "mines", config: { width: 5, height: 5, mines: 25 } }), 400, "at most 24 mines"],
    [await make({ game: "mines", config: { board: "*.\n.x" } }), 400, 'config.board: Line 2 has "x"'],
    [await make("{oops"), 400, "not a JSON object"],
    [await make([]), 400, "expected object"],
    [await room.sit(" "), 400, "visible character"],
    [await room.sit("n".repeat(33)), 400, "at most 32 characters"],
    [await room.act(0, { type: "open", x: 0.5, y: 0 }), 400, "action.x"],
    [await room.act(0, { type: "@start", seats: [] }), 400, "action.type"],
    [await room.post(0, "actions", { id: 7, action: open(0, 0) }), 400, "id: "],
    [await room.act(0, open(9, 0)), 409, "x goes from 0 to 5"],
    [await room.act(null, open(0, 0)), 401, "Bearer TOKEN"],
    [await room.post(null, "start", {}, { token: other.tokens[0] }), 401, "opens no seat"],
    [await room.get(null, "", { headers: { Authorization: "Basic abc" } }), 401, "Bearer TOKEN"],
    [await room.post(1, "start"), 403, "leader"],
    [await room.post(0, "start"), 409, "started already"],
    [await room.post(0, "seats/7/kick"), 400, "Nobody sits in seat 7"],
    [await call(host.url, "GET", "api/matches/AAAAAAAA"), 404, "No room"],
    [await call(host.url, "GET", "api/matches/%E0%A4"), 400, "decode"],
    [await call(host.url, "DELETE", "api/games"), 404, "DELETE /api/games"],
  ];
  for (const [reply, status, words] of cases) {
    expect([reply.status, reply.body.error?.message]).toEqual([status, expect.stringContaining(words)]);
  }
  expect(host.logs).toEqual([]);
});

test("a code in lower case, with spaces or a dash, is the same match", async ({ host }) => {
  const room = await host.room();
  expect(room.code).toMatch(/^[ACEFHJKMNPRTWXY3479]{8}$/);
  const [head, tail] = [room.code.slice(0, 4), room.code.slice(4)];
  for (const typed of [room.code.toLowerCase(), `${head}-${tail}`, `%20${head}%20${tail.toLowerCase()}`]) {
    expect((await new HttpRoom(host.url, typed).report()).match).toBe((await room.report()).match);
  }
});

test("the same action id is applied once and gets the same seq, also across a restart and after the end", async ({
  host,
}) => {
  const room = await host.room({ config: { board: BOARD, lives: 2 }, names: ["Ada", "Ben"] });
  const twice = await Promise.all([room.act(0, open(1, 1), "a"), room.act(0, open(1, 1), "a")]);
  expect(twice.map(({ body }) => body)).toEqual([{ seq: 2 }, { seq: 2 }]);
  await host.restart();
  expect((await room.act(0, open(1, 1), "a")).body).toEqual({ seq: 2 });
  expect((await room.report()).view.lives).toBe(1);
  // An id belongs to its seat.
  expect((await room.act(1, open(4, 1), "a")).body).toEqual({ seq: 3 });
  expect((await room.act(1, open(4, 1), "a")).body).toEqual({ seq: 3 });
});

test("of two who take the last seat or open one cell, one succeeds and the other gets a plain answer", async ({
  host,
}) => {
  const table = await host.room({ game: "dice", start: false });
  const seats = await Promise.all([table.sit("Ben"), table.sit("Cy")]);
  expect(seats.map(({ status }) => status).sort((a, b) => a - b)).toEqual([201, 409]);
  expect(seats.find(({ status }) => status === 409).body.error.message).toBe(
    "This room is full: it has 2 seats.",
  );

  const room = await host.room({ config: { board: BOARD }, names: ["Ada", "Ben"] });
  const opens = await Promise.all([room.act(0, open(1, 1)), room.act(1, open(1, 1))]);
  expect(opens.map(({ body }) => body.error?.code ?? "done").sort((a, b) => a.localeCompare(b))).toEqual([
    "already-open",
    "done",
  ]);
  expect((await room.report()).view.lives).toBe(1);
});

test("a rematch keeps the code and the seats, and the earlier match is reached by its id", async ({
  host,
}) => {
  const room = await host.room({ config: { board: BOARD, lives: 1 }, names: ["Ada", "Ben"] });
  expect(await room.post(0, "rematch")).toMatchObject(refused(409, "wrong-phase"));
  await host.clock.advance(5000);
  await room.act(1, open(1, 1), "boom");
  const first = await room.report();
  await room.post(0, "rematch");
  await room.post(0, "start");

  const second = await room.report(1);
  expect(second).toMatchObject({
    seat: 1,
    seq: 1,
    time: 0,
    phase: "playing",
    secret: "",
    view: { startedAt: null },
  });
  expect(second.commitment).not.toBe(first.commitment);
  expect((await room.act(1, open(0, 0), "boom")).body).toEqual({ seq: 2 });

  const earlier = new HttpRoom(host.url, first.match);
  expect(await earlier.report()).toMatchObject({
    phase: "finished",
    view: first.view,
    outcome: first.outcome,
  });
  const replay = await earlier.get(null, "/replay");
  expect(replay.body.secret).toBe(first.secret);
  expect(replay.text + JSON.stringify(await earlier.report())).not.toContain(room.code);
  expect(await new HttpRoom(host.url, second.match).get(null, "/replay")).toMatchObject(
    refused(409, "wrong-phase"),
  );
});

test("only public rooms that are not locked are listed", async ({ host }) => {
  const list = async () => (await call(host.url, "GET", "api/matches")).body;
  const [hidden, shown] = [
    await host.room(),
    await host.room({ public: true, config: { board: BOARD, seed: "hush" } }),
  ];
  expect(await list()).toEqual([
    {
      code: shown.code,
      game: "mines",
      summary: "Given board: 6×3, 2 mines",
      phase: "playing",
      leader: "Ada",
      players: 1,
      vacancy: true,
    },
  ]);
  await shown.post(0, "settings", { locked: true });
  await hidden.post(0, "settings", { public: true });
  expect((await list()).map(({ code }) => code)).toEqual([hidden.code]);
});

test("only hashes of tokens are stored", async ({ host }) => {
  const room = await host.room({ names: ["Findable name"] });
  await host.stop();
  const file = readFileSync(join(host.data, "parea.sqlite"), "latin1");
  expect([file.includes("Findable name"), file.includes(room.tokens[0])]).toEqual([true, false]);
});

test("a page joins with one request, and asks for a reservation only when it has no fresh one", async ({
  host,
  scratch,
}) => {
  const { code } = await host.room({ names: ["Ada"], start: false });
  const api = new Api(host.url);
  const posted = vi.spyOn(api, "post");
  const routes = () => posted.mock.calls.splice(0).map(([path]) => path.split("/").at(-1));
  async function seatOf(token) {
    const session = new LiveSession({ api, code, token, evolveView() {} });
    scratch.defer(() => session.stop());
    await expect.poll(() => session.isOnline, { timeout: 10_000 }).toBe(true);
    return session.seat;
  }

  const token = await claimSeat(api, code, "Bob");
  expect([await seatOf(token), routes()]).toEqual([1, ["seats"]]);
  expect([await seatOf(token), routes()]).toEqual([1, ["connections"]]);

  const late = await claimSeat(api, code, "Cy");
  expect([await seatOf(undefined), routes()]).toEqual([null, ["seats", "connections"]]);
  vi.spyOn(Date, "now").mockReturnValueOnce(Date.now() + 11_000);
  expect([await seatOf(late), routes()]).toEqual([2, ["connections"]]);
});

test("a seat's reply has a reservation only when asked, and is never cached or sniffed", async ({ host }) => {
  const room = await host.room({ names: [], start: false });
  const plain = await room.sit("Ada");
  const connected = await room.post(null, "seats", { name: "Bob", connect: true });
  expect(Object.keys(plain.body)).toEqual(["seat", "token"]);
  expect(Object.keys(connected.body)).toEqual(["seat", "token", "socket"]);
  for (const reply of [plain, connected]) {
    expect(reply).toMatchObject({
      status: 201,
      headers: {
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
        date: expect.stringMatching(/ GMT$/),
      },
    });
  }
});

test("stopping does not wait for an unused reservation to lapse", async ({ host }) => {
  const room = await host.room();
  await host.connect(room, 0);
  const { roomId, sessionId } = (await room.post(null, "connections")).body;
  await host.stop();
  expect(matchMaker.getLocalRoomById(roomId).hasReservedSeat(sessionId)).toBe(true);
});
