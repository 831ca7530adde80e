import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect } from "vitest";
import { emptyRoom } from "../rooms/roster.ts";
import { test } from "../testing/fixtures.ts";
import { openSqliteStore } from "./sqlite.ts";
import { journalPages } from "./store.ts";

const matchIn = (code, id = `${code}-match`) => ({
  id,
  code,
  game: "any",
  config: { name: "Ζωή'); drop table rooms; --\u0000" },
  secret: "ab".repeat(32),
  nonces: [],
  players: [],
  phase: "lobby",
  outcome: null,
  createdAt: 1_800_000_000_123,
  startedAt: null,
  finishedAt: null,
});
const entry = (seq) => ({
  seq,
  version: 1,
  time: seq * 3e9,
  seat: 0,
  actionId: `id ${seq}`,
  input: { type: "x" },
  events: [{ seq }],
});
const write = (code, epoch, seqs, rest = {}) => ({
  code,
  epoch,
  room: null,
  matches: [],
  entries: seqs.map((seq) => ({ match: `${code}-match`, entry: entry(seq) })),
  chat: [],
  forgetChatUpTo: 0,
  ...rest,
});

/** Each gives a function that opens one and the same database. */
const BACK_ENDS = {
  SQLite(scratch) {
    const folder = scratch.folder();
    return () => openSqliteStore(folder);
  },
};

describe.for(Object.keys(BACK_ENDS))("the store contract on %s", (name) => {
  async function withRooms(scratch, ...codes) {
    const reopen = BACK_ENDS[name](scratch);
    const store = await reopen();
    scratch.defer(() => store.close().catch(() => {}));
    for (const code of codes) await store.createRoom(emptyRoom(code, false), matchIn(code));
    return { store, reopen };
  }

  test("a code is given once, and an unknown one finds nothing", async ({ scratch }) => {
    const { store } = await withRooms(scratch, "A");
    expect(await store.createRoom(emptyRoom("A", true), matchIn("A", "other"))).toBe(false);
    expect([await store.readMatch("other"), await store.claimRoom("B")]).toEqual([null, null]);
    expect(await store.claimRoom("A")).toEqual({
      epoch: 1,
      room: emptyRoom("A", false),
      match: matchIn("A"),
      chat: [],
    });
  });

  test("what is committed is there after opening it again", async ({ scratch }) => {
    const { store, reopen } = await withRooms(scratch, "A");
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
    scratch.defer(() => again.close());
    expect(await again.claimRoom("A")).toEqual({
      epoch: 1,
      room,
      match: matchIn("A", "next"),
      chat: chat.slice(1),
    });
    expect(await again.readMatch("A-match")).toEqual(finished);
    expect(await again.readEntries("A-match", 0, 10)).toEqual([entry(1), entry(2)]);
  });

  test("an earlier owner cannot write, and the rest of its group can", async ({ scratch }) => {
    const { store } = await withRooms(scratch, "A", "B");
    await store.claimRoom("A");
    const stale = write("A", 0, [1], { room: emptyRoom("A", true) });
    expect(await store.commit([stale, write("B", 0, [1])])).toEqual(["A"]);
    expect(await store.readEntries("A-match", 0, 10)).toEqual([]);
    expect((await store.claimRoom("A")).room.public).toBe(false);
    expect(await store.readEntries("B-match", 0, 10)).toEqual([entry(1)]);
  });

  test("a commit is stored whole or not at all, and a place in the journal is written once", async ({
    scratch,
  }) => {
    const { store } = await withRooms(scratch, "A");
    await store.commit([write("A", 0, [1])]);
    await expect(store.commit([write("A", 0, [2, 1], { room: emptyRoom("A", true) })])).rejects.toThrow(
      /unique/i,
    );
    expect(await store.readEntries("A-match", 0, 10)).toEqual([entry(1)]);
    expect((await store.claimRoom("A")).room.public).toBe(false);
  });

  test("a long journal goes in at once, comes out in order, and counts towards the size", async ({
    scratch,
  }) => {
    const { store } = await withRooms(scratch, "A");
    const before = await store.size();
    const seqs = Array.from({ length: 6000 }, (_, i) => i + 1);
    await store.commit([write("A", 0, seqs)]);
    const pages = await Array.fromAsync(journalPages(store, "A-match"));
    expect(pages.flat().map(({ seq }) => seq)).toEqual(seqs);
    expect(await store.size()).toBeGreaterThan(before + 6000 * 30);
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
