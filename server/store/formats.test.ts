// What a release stored must open whole in every later one. These files are never made again.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Hash } from "@colyseus/auth/Hash";
import { expect } from "vitest";
import { Match } from "../../shared/core/match.ts";
import { readReplay } from "../../shared/core/replay.ts";
import { matchSeed } from "../../shared/core/seed.ts";
import { verifyReplay } from "../../shared/core/verify.ts";
import { tally } from "../../shared/core/testing/tally.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { quest } from "../../shared/games/quest/game.ts";
import { GAMES } from "../../shared/games/registry.ts";
import { readPackFolder } from "../games/quest/pack-folder.ts";
import { hashToken } from "../rooms/identity.ts";
import { replayFile } from "../rooms/replay-file.ts";
import { contest, play } from "../testing/contests.ts";
import { flag, guest, open, refused, test, TestHost } from "../testing/fixtures.ts";
import { HttpRoom } from "../testing/http.ts";
import { as, spiesHost } from "../testing/spies.ts";
import { packAll } from "../testing/writes.ts";
import { findDamage, salvage } from "./salvage.ts";
import { SqlStore } from "./sql-store.ts";
import { openSqliteBackEnd } from "./sqlite-back-end.ts";

const fixture = (name) => join(import.meta.dirname, "fixtures", name);
const json = (name) => JSON.parse(readFileSync(fixture(name), "utf8"));

test("a database of format 1 opens whole, and its match goes on", async ({ scratch }) => {
  const host = new TestHost(scratch);
  copyFileSync(fixture("format-1.sqlite"), join(host.data, "parea.sqlite"));
  await host.start();
  const { code, tokens, earlier } = json("format-1.json");
  const room = Object.assign(new HttpRoom(host.url, code), { tokens });

  expect(await room.report(0)).toMatchObject({
    phase: "playing",
    public: true,
    bans: 1,
    seats: [{ name: "Ada" }, { name: "Ζωή", muted: true }, { name: "Cy", gone: true }],
    view: { rows: ["*100", "F111", "....", "...."], wrongFlags: [4], lives: 2 },
  });
  expect(await room.get(2)).toMatchObject(refused(403, "banned"));
  expect(await (await host.connect(room, 1)).next("chat")).toMatchObject([{ name: "Ζωή", text: "γεια" }]);
  expect((await room.act(0, open(1, 0), "a")).body).toEqual({ seq: 3 });
  expect((await room.act(0, open(0, 3))).status).toBe(200);
  expect((await new HttpRoom(host.url, earlier).get(null, "/replay")).body).toEqual(json("replay-1.json"));
});

test("a database of format 2 keeps its match and its places", async ({ scratch }) => {
  const host = new TestHost(scratch);
  copyFileSync(fixture("format-2.sqlite"), join(host.data, "parea.sqlite"));
  await host.start();
  const room = Object.assign(new HttpRoom(host.url, json("format-1.json").code), json("format-1.json"));
  expect(await room.report(0)).toMatchObject({ phase: "playing", view: { lives: 2 } });
  expect(await host.store.places.read("w")).toEqual({
    walker: "w",
    scene: "Όχθη",
    x: 12.5,
    y: 40,
    at: 1_798_000_000_000,
  });
});

test("a database of format 3 keeps its fence, its mark and its arrival", async ({ scratch }) => {
  const host = new TestHost(scratch);
  copyFileSync(fixture("format-3.sqlite"), join(host.data, "parea.sqlite"));
  const { transfers } = (await host.start()).store;
  expect(await transfers.readParcel(json("format-1.json").code)).toMatchObject({
    room: { move: { stage: "fenced", seat: 1, link: { keyHash: "k", claimHash: "c" } } },
    match: { moved: true },
  });
  expect(await transfers.readArrival("ACEFHJKM")).toMatchObject({
    sender: "http://127.0.0.1:1/",
    stage: "copying",
  });
});

test("a database of format 4 keeps its account, its seat and its score", async ({ scratch }) => {
  const host = new TestHost(scratch);
  copyFileSync(fixture("format-4.sqlite"), join(host.data, "parea.sqlite"));
  const { accounts } = (await host.start()).store;
  const account = await accounts.useSession(hashToken("session"), host.clock.wall());
  expect(await accounts.findAccount("ΖΩΉ")).toEqual(account);
  expect(await Hash.verify("correct horse", account.password)).toBe(true);
  expect(await accounts.seatedRooms(account.id)).toMatchObject([{ room: { code: "PPPPPPPP" }, seat: 0 }]);
  expect(await accounts.leaderboardLines("mines", "Easy, solo", 9)).toMatchObject([
    { names: ["Ζωή"], value: 8500 },
  ]);
});

test("a database of format 5 knows when each room was last used", async ({ scratch }) => {
  const host = new TestHost(scratch);
  copyFileSync(fixture("format-5.sqlite"), join(host.data, "parea.sqlite"));
  const { upkeep } = (await host.start()).store;
  expect(await upkeep.forgetRooms(1_700_000_000_000)).toEqual([]);
  expect(await upkeep.forgetRooms(1_700_000_000_001)).toEqual(["PPPPPPPP"]);
});

test("a database of format 6 has the moves that were still in its tail, each once", async ({ scratch }) => {
  const host = new TestHost(scratch);
  copyFileSync(fixture("format-6.sqlite"), join(host.data, "parea.sqlite"));
  await host.start();
  for (const { code, tokens } of json("format-6.json")) {
    const room = Object.assign(new HttpRoom(host.url, code), { tokens });
    expect(await room.report(0)).toMatchObject({ seq: 4, view: { rows: ["FFF.", "....", "....", "...."] } });
    expect((await room.act(0, flag(2, 0), "γ")).body).toEqual({ seq: 4 });
    expect((await room.act(0, flag(3, 0))).body).toEqual({ seq: 5 });
  }
});

test("a database of format 7 keeps its match, with a seat that its player has left", async ({ scratch }) => {
  const host = new TestHost(scratch, { games: [tally()] });
  copyFileSync(fixture("format-7.sqlite"), join(host.data, "parea.sqlite"));
  await host.start();
  const { code, tokens } = json("format-7.json");
  const room = Object.assign(new HttpRoom(host.url, code), { tokens });
  expect(await room.report(0)).toMatchObject({
    seats: [{ name: "Ada" }, { name: "Ζωή", present: false, gone: false }],
    view: { told: ["@start", "add", "@away"] },
  });
  expect(await room.get(1)).toMatchObject(refused(403, "seat-gone"));
  expect((await room.act(0, { type: "add" }, "a")).body).toEqual({ seq: 2 });
});

test("a database of format 8 keeps its clock, its spectator, and who may come back", async ({ scratch }) => {
  const host = new TestHost(scratch);
  copyFileSync(fixture("format-8.sqlite"), join(host.data, "parea.sqlite"));
  await host.start();
  const { code, tokens } = json("format-8.json");
  const room = Object.assign(new HttpRoom(host.url, code), { tokens });
  expect(await room.report("Sam")).toMatchObject({ seat: null, time: 30_000, spectatorChat: false });
  await room.sit("Ζωή", guest("zoe"));
  expect((await room.report()).seats).toMatchObject([{ name: "Ada" }, { name: "Ζωή", muted: true }]);
});

test("a database of format 9 keeps its saves, its team chat and a result that the program has yet to hear", async ({
  scratch,
}) => {
  const data = scratch.folder();
  copyFileSync(fixture("format-9.sqlite"), join(data, "parea.sqlite"));
  const told = [];
  const host = await spiesHost(scratch, { data, onMatchEnd: (ended) => told.push(ended) });
  const { code, tokens, earlier } = json("format-9.json");
  const room = Object.assign(new HttpRoom(host.url, code), {
    tokens,
    headers: [as("ada").headers, as("bo").headers],
  });
  expect(await host.parea.readSave("spies", "ada")).toEqual({ played: 1, won: 1 });
  const [ada, bo] = [await host.connect(room, 0), await host.connect(room, 1)];
  expect(await bo.next("chat")).toMatchObject([{ text: "μόνο μπλε", limited: true }]);
  await ada.settle();
  expect(ada.all("chat")).toEqual([]);
  await host.clock.advance(1000);
  await expect.poll(() => told).toMatchObject([{ match: earlier, players: [{ id: "ada" }, { id: "bo" }] }]);
});

test("a database of format 10 keeps its packed match, and the answers to its actions", async ({
  scratch,
}) => {
  const host = new TestHost(scratch);
  copyFileSync(fixture("format-10.sqlite"), join(host.data, "parea.sqlite"));
  await host.start();
  const { code, tokens, replay } = json("format-10.json");
  const room = Object.assign(new HttpRoom(host.url, code), { tokens });
  expect(await room.report(0)).toMatchObject({
    phase: "finished",
    view: { rows: ["FFF...", ".*....", "...111"] },
  });
  expect((await room.get(null, "/replay")).body).toEqual(replay);
  expect((await room.act(1, flag(1, 0), "γ")).body).toEqual({ seq: 3 });
  expect((await room.act(0, open(4, 2), "0badcafe10")).body).toEqual({ seq: 6 });
});

test("a database of format 11 keeps its ratings, and the next match builds on them", async ({ scratch }) => {
  const host = new TestHost(scratch, { games: [contest], features: ["accounts"] });
  copyFileSync(fixture("format-11.sqlite"), join(host.data, "parea.sqlite"));
  await host.start();
  const { ratings } = await play(host, ["Ada", "Bo"]);
  expect(ratings.map(({ rating, change }) => rating - change)).toEqual([1079, 921]);
});

test("a database of format 12 keeps a room that waits to go on from a replay", async ({ scratch }) => {
  const host = new TestHost(scratch);
  copyFileSync(fixture("format-12.sqlite"), join(host.data, "parea.sqlite"));
  await host.start();
  const { code, tokens } = json("format-12.json");
  const room = Object.assign(new HttpRoom(host.url, code), { tokens });
  expect(await room.report(0)).toMatchObject({ phase: "lobby", from: { seq: 2, seats: [{ name: "Ada" }] } });
  await room.post(0, "start");
  await room.act(0, open(4, 1));
  expect(verifyReplay(mines, (await room.get(null, "/replay")).body)).toEqual({ status: "verified" });
});

test("a database of format 13 keeps a match that has a checkpoint, and its actions' ids", async ({
  scratch,
}) => {
  const host = new TestHost(scratch);
  copyFileSync(fixture("format-13.sqlite"), join(host.data, "parea.sqlite"));
  await host.start();
  const { code, tokens } = json("format-13.json");
  const room = Object.assign(new HttpRoom(host.url, code), { tokens });
  expect((await room.report(0)).view.rows[0]).toBe("FFF...");
  expect((await room.act(0, flag(0, 0), "flag 0")).body).toEqual({ seq: 2 });
});

test.for([1, 2, 3, 4, 5, 6, 7, 8, 9])(
  "a database of format %i is whole, and has the same replays once it is packed",
  async (format, { scratch }) => {
    const data = scratch.folder();
    const file = join(data, "parea.sqlite");
    copyFileSync(fixture(`format-${format}.sqlite`), file);
    expect(findDamage(file)).toEqual([]);
    expect(salvage(file, join(data, "saved.sqlite")).lostMatches).toBe(0);
    const backEnd = await openSqliteBackEnd(data);
    scratch.defer(() => backEnd.close());
    const store = new SqlStore(backEnd);
    const matches = await backEnd.db.selectFrom("matches").select(["id", "phase"]).execute();
    const contentOf = async ({ id }) => [
      (await Array.fromAsync(replayFile(store, await store.readMatch(id)))).join(""),
      await store.readEntries(id, 0, 100),
    ];
    const before = await Promise.all(matches.map(contentOf));
    const finished = matches.filter(({ phase }) => phase === "finished").map(({ id }) => id);
    expect(new Set(await packAll(store))).toEqual(new Set(finished));
    // The others as they would be if they ended here.
    for (const { id } of matches) while (await store.packPage(id));
    expect(await backEnd.db.selectFrom("journal").select("seq").where("page", "is", null).execute()).toEqual(
      [],
    );
    expect(await Promise.all(matches.map(contentOf))).toEqual(before);
  },
);

test.for([1, 2])("a replay of format %i verifies", (format) => {
  expect(verifyReplay(mines, readReplay(json(`replay-${format}.json`)))).toEqual({ status: "verified" });
});

test.for(["race", "duel", "quest", "quest-won", "quest-road", "quest-arena"])(
  "a stored %s of format 1 folds to the picture that it ended with, and verifies",
  (name) => {
    const replay = readReplay(json(`replay-1-${name}.json`));
    const game = GAMES.find(({ id }) => id === replay.game);
    const match = new Match(game, replay.config, new Uint8Array(32));
    for (const entry of replay.entries) match.restore(entry);
    expect(game.describe(match.view(0))).toBe(readFileSync(fixture(`replay-1-${name}.txt`), "utf8"));
    expect(verifyReplay(game, replay)).toEqual({ status: "verified" });
  },
);

test("a quest that was saved halfway, with a pack that has no tables, plays on as it did", () => {
  const { config, secret, nonces, entries } = readReplay(json("replay-1-quest-won.json"));
  const match = new Match(quest, quest.config.parse(config), matchSeed(config, secret, nonces));
  for (const entry of entries.slice(0, 130)) match.restore(entry);
  for (const { input, seat, time, events } of entries.slice(130))
    expect(match.play(input, seat, time).entry.events).toEqual(events);
  expect(match.outcome()).toMatchObject({ result: "won", scores: [{ score: 1556 }] });
});

test("a pack of format 1 reads whole", () => {
  expect(readPackFolder(fixture("pack-1"))).toMatchObject({
    errors: [],
    warnings: [],
    pack: json("pack-1.json"),
  });
});
