import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect } from "vitest";
import { emptyRoom } from "../rooms/roster.ts";
import { freePort } from "../testing/ports.ts";
import { BACK_ENDS, test } from "../testing/stores.ts";
import { entry, matchIn, write } from "../testing/writes.ts";
import { openPostgresStore } from "./postgres.ts";
import { openSqliteStore } from "./sqlite.ts";
import { journalPages } from "./store.ts";

describe.for(BACK_ENDS)("the store contract on %s", (name) => {
  async function withRooms(backEnd, ...codes) {
    const reopen = await backEnd(name);
    const store = await reopen();
    for (const code of codes) await store.createRoom(emptyRoom(code, false), matchIn(code));
    return { store, reopen };
  }

  test("a code is given once, and an unknown one finds nothing", async ({ backEnd }) => {
    const { store } = await withRooms(backEnd, "A");
    expect(await store.createRoom(emptyRoom("A", true), matchIn("A", "other"))).toBe(false);
    expect([await store.readMatch("other"), await store.claimRoom("B")]).toEqual([null, null]);
    expect(await store.claimRoom("A")).toEqual({
      epoch: 1,
      room: emptyRoom("A", false),
      match: matchIn("A"),
      chat: [],
    });
  });

  test("what is committed is there after opening it again", async ({ backEnd }) => {
    const { store, reopen } = await withRooms(backEnd, "A");
    const room = { ...emptyRoom("A", true), locked: true };
    const finished = {
      ...matchIn("A"),
      phase: "finished",
      outcome: { result: "won", scores: [], ranked: true },
      finishedAt: 5,
    };
    const chat = [1, 2, 3].map((n) => ({ n, seat: 0, name: "👨‍👩‍👧‍👦", text: `line ${n}` }));
    await store.commit([
      write("A", 0, [1, 2], { room, matches: [finished, matchIn("A", "next")], chat, forgetChatUpTo: 1 }),
    ]);
    await store.close();

    const again = await reopen();
    expect(await again.claimRoom("A")).toEqual({
      epoch: 1,
      room,
      match: matchIn("A", "next"),
      chat: chat.slice(1),
    });
    expect(await again.readMatch("A-match")).toEqual(finished);
    expect(await again.readEntries("A-match", 0, 10)).toEqual([entry(1), entry(2)]);
    expect([await again.lastSeq("A-match"), await again.lastSeq("no-match")]).toEqual([2, 0]);
  });

  test("an earlier owner cannot write, and the rest of its group can", async ({ backEnd }) => {
    const { store } = await withRooms(backEnd, "A", "B");
    await store.claimRoom("A");
    const stale = write("A", 0, [1], { room: emptyRoom("A", true) });
    expect(await store.commit([stale, write("B", 0, [1])])).toEqual(["A"]);
    expect(await store.readEntries("A-match", 0, 10)).toEqual([]);
    expect((await store.claimRoom("A")).room.public).toBe(false);
    expect(await store.readEntries("B-match", 0, 10)).toEqual([entry(1)]);
  });

  test("a commit of nothing but moves is fenced, and whole, in the same way", async ({ backEnd }) => {
    const { store } = await withRooms(backEnd, "A", "B");
    await store.claimRoom("A");
    expect(await store.commit([write("A", 0, [1]), write("B", 0, [1]), write("GONE", 0, [1])])).toEqual([
      "A",
      "GONE",
    ]);
    expect(await store.readEntries("A-match", 0, 10)).toEqual([]);
    await expect(store.commit([write("A", 1, [1]), write("B", 0, [2, 1])])).rejects.toThrow(/unique/i);
    expect(await store.readEntries("A-match", 0, 10)).toEqual([]);
    expect(await store.readEntries("B-match", 0, 10)).toEqual([entry(1)]);
    expect(await store.commit([write("A", 1, [1])])).toEqual([]);
  });

  test("a commit is stored whole or not at all, and a place in the journal is written once", async ({
    backEnd,
  }) => {
    const { store } = await withRooms(backEnd, "A");
    await store.commit([write("A", 0, [1])]);
    await expect(store.commit([write("A", 0, [2, 1], { room: emptyRoom("A", true) })])).rejects.toThrow(
      /unique/i,
    );
    expect(await store.readEntries("A-match", 0, 10)).toEqual([entry(1)]);
    expect((await store.claimRoom("A")).room.public).toBe(false);
  });

  test("a commit of many rooms is fenced, whole and written once in the same way", async ({ backEnd }) => {
    const codes = "ABCDEFGH".split("");
    const { store, reopen } = await withRooms(backEnd, ...codes);
    const all = (seq) => codes.map((code) => write(code, 0, [seq]));
    expect(await store.commit(all(1))).toEqual([]);
    await expect(store.commit([...all(2).slice(0, -1), write("H", 0, [1])])).rejects.toThrow(/unique/i);
    expect(await store.commit(all(2))).toEqual([]);
    await store.claimRoom("G");
    await store.upkeep.deleteRoom("F");
    expect(await store.commit(all(3))).toEqual(["F", "G"]);
    await store.close();

    const again = await reopen();
    const journals = await Promise.all(codes.map((code) => again.readEntries(`${code}-match`, 0, 10)));
    expect(journals.map(({ length }) => length)).toEqual([3, 3, 3, 3, 3, 0, 2, 3]);
    expect(journals.at(-1)).toEqual([1, 2, 3].map(entry));
  });

  test("a long journal goes in at once, comes out in order, and counts towards the size", async ({
    backEnd,
  }) => {
    const { store } = await withRooms(backEnd, "A");
    const before = await store.size();
    const seqs = Array.from({ length: 6000 }, (_, i) => i + 1);
    await store.commit([write("A", 0, seqs)]);
    const pages = await Array.fromAsync(journalPages(store, "A-match"));
    expect(pages.flat().map(({ seq }) => seq)).toEqual(seqs);
    expect(await store.size()).toBeGreaterThan(before + 6000 * 30);
  });

  test("a replay's lines are the entries without their action ids", async ({ backEnd }) => {
    const { store } = await withRooms(backEnd, "A");
    const entries = [
      { ...entry(1), seat: null, time: 0.1, events: [] },
      { ...entry(2), events: [{ text: 'a\0"\n\uffff' }], drawn: [["words", ["fig"]]] },
    ];
    await store.commit([
      { ...write("A", 0, []), entries: entries.map((each) => ({ match: "A-match", entry: each })) },
    ]);
    const lines = await store.readReplayLines("A-match", 0, 10);
    expect(lines.map((line) => JSON.parse(line))).toEqual(
      entries.map((each) => ({ ...each, actionId: undefined })),
    );
  });

  test("text comes back as it went in, NUL and all", async ({ backEnd }) => {
    const { store } = await withRooms(backEnd, "A");
    const entries = ["a\0b", "\uffff0", "\uffff\0\uffff1", "\\x00'"].map((actionId, i) => ({
      ...entry(i + 1),
      actionId,
    }));
    await store.commit([
      write("A", 0, [], { entries: entries.map((one) => ({ match: "A-match", entry: one })) }),
    ]);
    expect(await store.readEntries("A-match", 0, 10)).toEqual(entries);
    expect(await store.readMatch("\0")).toBeNull();
  });

  test("of claims and commits at once, each claim has its own epoch and sees every write that was taken", async ({
    backEnd,
  }) => {
    const { store } = await withRooms(backEnd, "A");
    for (let epoch = 0; epoch < 40; epoch += 2) {
      const line = { n: epoch + 1, seat: 0, name: "Ada", text: "hello" };
      const [fenced, ...claims] = await Promise.all([
        store.commit([write("A", epoch, [], { chat: [line] })]),
        store.claimRoom("A"),
        store.claimRoom("A"),
      ]);
      expect(new Set(claims.map((claim) => claim.epoch))).toEqual(new Set([epoch + 1, epoch + 2]));
      for (const { chat } of claims) expect(chat.at(-1)?.n === line.n).toBe(fenced.length === 0);
    }
  });

  test("a newer place replaces an older one, never the reverse, and old ones are forgotten", async ({
    backEnd,
  }) => {
    const { places, upkeep } = (await withRooms(backEnd)).store;
    const place = (walker, at) => ({ walker, scene: "Όχθη", x: 0.1 + at, y: -3, at: 1_800_000_000_000 + at });
    await places.write([place("a", 1), place("b", 1)]);
    await places.write([place("a", 3)]);
    await places.write([place("a", 2)]);
    await upkeep.forgetPlaces(1_800_000_000_002);
    expect([await places.read("a"), await places.read("b")]).toEqual([place("a", 3), null]);
  });
});

describe("a PostgreSQL database", () => {
  test("is made once when several processes start together", async ({ backEnd }) => {
    const open = await backEnd("PostgreSQL");
    const stores = await Promise.all([open(), open(), open(), open()]);
    const made = await Promise.all(
      stores.map((store) => store.createRoom(emptyRoom("A", false), matchIn("A"))),
    );
    expect(made.filter(Boolean)).toHaveLength(1);
  });

  test("from a newer release is refused untouched", async ({ postgres, database }) => {
    const [server, url] = [await postgres(), await database()];
    await server.query("create table parea_format as select 999 as version", url);
    await expect(openPostgresStore(url)).rejects.toThrow(/has format 999.*use a newer Parea/);
    expect(
      await server.query("select version, to_regclass('rooms') as rooms from parea_format", url),
    ).toEqual([{ version: 999, rooms: null }]);
  });

  test("that cannot be reached is named, without its password", async () => {
    const port = await freePort();
    await expect(openPostgresStore(`postgres://ada:hunter2@127.0.0.1:${port}/games`)).rejects.toThrow(
      `Cannot open the database postgres://127.0.0.1:${port}/games: connect ECONNREFUSED 127.0.0.1:${port}`,
    );
  });

  test("is used again after it has restarted", async ({ postgres, backEnd }) => {
    const store = await (await backEnd("PostgreSQL"))();
    await store.createRoom(emptyRoom("A", false), matchIn("A"));
    await (await postgres()).stop();
    await expect(store.readMatch("A-match")).rejects.toThrow("its database cannot be reached");
    await (await postgres()).start();
    expect(await store.readMatch("A-match")).toEqual(matchIn("A"));
  });
});

describe("the SQLite file", () => {
  test("one from a newer release is refused untouched", async ({ scratch }) => {
    const folder = scratch.folder();
    const file = join(folder, "parea.sqlite");
    const newer = new DatabaseSync(file);
    newer.exec("create table parea_format (version integer); insert into parea_format values (999)");
    newer.close();
    const before = readFileSync(file);
    await expect(openSqliteStore(folder)).rejects.toThrow(/has format 999.*use a newer Parea/);
    expect(readFileSync(file)).toEqual(before);
  });

  test("one that is no database is named, and kept", async ({ scratch }) => {
    const folder = scratch.folder();
    writeFileSync(join(folder, "parea.sqlite"), "Dear diary, ".repeat(100));
    await expect(openSqliteStore(folder)).rejects.toThrow(/parea\.sqlite: file is not a database/);
    expect(readFileSync(join(folder, "parea.sqlite"), "utf8")).toBe("Dear diary, ".repeat(100));
  });

  test.skipIf(process.platform === "win32")("only its owner can read it", async ({ scratch }) => {
    const folder = scratch.folder();
    await (await openSqliteStore(folder)).close();
    expect(statSync(join(folder, "parea.sqlite")).mode & 0o777).toBe(0o600);
  });
});
