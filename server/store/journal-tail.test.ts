import { statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { sql } from "kysely";
import { expect } from "vitest";
import { emptyRoom } from "../rooms/roster.ts";
import { test } from "../testing/fixtures.ts";
import { entry, matchIn, write } from "../testing/writes.ts";
import { TAIL_POLICY } from "./journal-tail.ts";
import { SqlStore } from "./sql-store.ts";
import { openSqliteBackEnd } from "./sqlite-back-end.ts";

/** Everything goes to the tail, and stays there until it is asked for. */
const UNHURRIED = { ...TAIL_POLICY, crowd: 1, share: Infinity };

const upTo = (last) => Array.from({ length: last }, (_, i) => i + 1);

async function open(scratch, folder, policy, codes = []) {
  const backEnd = await openSqliteBackEnd(folder, policy);
  const store = new SqlStore(backEnd);
  scratch.defer(() => store.close().catch(() => {}));
  const query = async (text) => (await sql.raw(text).execute(backEnd.db)).rows;
  await query("pragma synchronous = off");
  for (const code of codes) await store.createRoom(emptyRoom(code, false), matchIn(code));
  return { store, query };
}

test("whatever is committed, refused, read, deleted or reopened, each journal is what was acknowledged", async ({
  scratch,
}) => {
  const codes = "ABCDE".split("");
  const code = fc.constantFrom(...codes);
  const commit = fc.record({
    do: fc.constant("commit"),
    rooms: fc.shuffledSubarray(codes, { minLength: 1 }),
    entries: fc.integer({ min: 1, max: 3 }),
    withRecord: fc.boolean(),
    fault: fc.constantFrom(null, null, null, "doubled", "no time", "no input", "disk full"),
  });
  const other = fc.record({ do: fc.constantFrom("read", "count", "claim", "remake", "reopen"), code });
  const steps = fc.array(fc.oneof({ arbitrary: commit, weight: 2 }, other), { maxLength: 40, size: "max" });
  const policies = fc.record({
    crowd: fc.integer({ min: 1, max: 3 }),
    share: fc.constantFrom(2, 16, Infinity),
    mostCharacters: fc.constantFrom(500, 1e6),
  });

  async function holds(policy, planned) {
    const folder = scratch.folder();
    let { store, query } = await open(scratch, folder, policy, codes);
    const rooms = Object.fromEntries(codes.map((each) => [each, { epoch: 0, last: 0 }]));
    async function check(each) {
      const all = upTo(rooms[each].last).map(entry);
      expect(await store.readEntries(`${each}-match`, 0, 1000)).toEqual(all);
      const after = Math.max(0, all.length - 4);
      expect(await store.readEntries(`${each}-match`, after, 3)).toEqual(all.slice(after, after + 3));
    }

    async function tryCommit({ rooms: writers, entries, withRecord, fault }) {
      const writes = writers.map((each) => {
        const seqs = upTo(entries).map((n) => rooms[each].last + n);
        return write(each, rooms[each].epoch, seqs, withRecord ? { room: emptyRoom(each, true) } : {});
      });
      if (!fault) {
        expect(await store.commit(writes)).toEqual([]);
        for (const each of writers) rooms[each].last += entries;
        return;
      }
      const spoilt = writes.at(-1).entries;
      if (fault === "doubled") spoilt.push({ match: spoilt[0].match, entry: entry(1) });
      // As JSON brings NaN to the store's thread.
      if (fault === "no time") spoilt.at(-1).entry.time = withRecord ? null : NaN;
      if (fault === "no input") spoilt.at(-1).entry.input = undefined;
      if (fault === "disk full") {
        spoilt.at(-1).entry.events = ["x".repeat(200_000)];
        await query("pragma max_page_count = 1");
      }
      await expect(store.commit(writes)).rejects.toThrow(/unique|not null|cannot be bound|full/i);
      await query("pragma max_page_count = 1000000");
    }

    for (const step of planned) {
      if (step.do === "commit") await tryCommit(step);
      else if (step.do === "read") await check(step.code);
      else if (step.do === "count")
        expect((await store.moves.readParcel(step.code)).entries).toBe(rooms[step.code].last);
      else if (step.do === "claim") {
        const stale = write(step.code, rooms[step.code].epoch, [rooms[step.code].last + 1]);
        rooms[step.code].epoch = (await store.claimRoom(step.code)).epoch;
        expect(await store.commit([stale])).toEqual([step.code]);
      } else if (step.do === "remake") {
        await store.upkeep.deleteRoom(step.code);
        await store.createRoom(emptyRoom(step.code, false), matchIn(step.code));
        rooms[step.code] = { epoch: 0, last: 0 };
      } else {
        await store.close();
        ({ store, query } = await open(scratch, folder, policy));
      }
    }
    for (const each of codes) await check(each);
    const stored = Object.values(rooms).reduce((sum, { last }) => sum + last, 0);
    expect(await query("select * from journal")).toHaveLength(stored);
    expect(await query("select * from journal_tail")).toEqual([]);
    await store.close();
  }
  await fc.assert(fc.asyncProperty(policies, steps, holds), { seed: 6, numRuns: 60 });
});

test("busy rooms write a small part of what they would without the tail, which stays short", async ({
  scratch,
}) => {
  const codes = upTo(48).map(String);
  async function written(policy) {
    const folder = scratch.folder();
    const { store, query } = await open(scratch, folder, policy, codes);
    await store.commit(codes.map((code) => write(code, 0, upTo(300))));
    await query("select count(*) from journal");
    await query("pragma wal_checkpoint(truncate)");
    await query("pragma wal_autocheckpoint = 0");
    for (const n of upTo(64)) await store.commit(codes.map((code) => write(code, 0, [300 + n])));
    const [{ rows }] = await query("select count(*) as rows from journal_tail");
    return { rows, bytes: statSync(join(folder, "parea.sqlite-wal")).size };
  }
  const [tailed, direct] = [await written(TAIL_POLICY), await written({ ...TAIL_POLICY, crowd: Infinity })];
  expect(tailed.bytes).toBeLessThan(direct.bytes / 2);
  expect(tailed.rows).toBeLessThanOrEqual(TAIL_POLICY.share);
});

test("a match that goes quiet does not let the tail outgrow its bound", async ({ scratch }) => {
  const policy = { ...UNHURRIED, mostCharacters: 1000 };
  const { store, query } = await open(scratch, scratch.folder(), policy, ["A", "B"]);
  await store.commit([write("A", 0, [1])]);
  for (const seq of upTo(100)) {
    await store.commit([write("B", 0, [seq])]);
    await store.moves.readParcel("B");
    const [{ length }] = await query("select total(length(entries)) as length from journal_tail");
    expect(length).toBeLessThanOrEqual(1000);
  }
  expect(await store.readEntries("A-match", 0, 10)).toEqual([entry(1)]);
});

test("a question about one match leaves the others waiting", async ({ scratch }) => {
  const folder = scratch.folder();
  const { store } = await open(scratch, folder, UNHURRIED, ["A", "B"]);
  await store.commit([write("A", 0, [1]), write("B", 0, [1])]);
  await store.moves.readParcel("A");
  await store.people.hasBotMoves("A-match");
  const file = new DatabaseSync(join(folder, "parea.sqlite"), { readOnly: true });
  scratch.defer(() => file.close());
  expect(file.prepare("select match_id from journal").all()).toEqual([{ match_id: "A-match" }]);
});

test("waiting entries can be read when there is no space to file them", async ({ scratch }) => {
  const { store, query } = await open(scratch, scratch.folder(), UNHURRIED, ["A"]);
  await store.commit([write("A", 0, upTo(500))]);
  await query("pragma max_page_count = 1");
  await expect(store.moves.readParcel("A")).rejects.toThrow(/full/);
  expect(await store.readEntries("A-match", 0, 500)).toEqual(upTo(500).map(entry));
});
