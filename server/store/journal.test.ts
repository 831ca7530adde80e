import fc from "fast-check";
import { sql } from "kysely";
import { expect } from "vitest";
import { emptyRoom } from "../rooms/roster.ts";
import { test } from "../testing/fixtures.ts";
import { withQueries } from "../testing/queries.ts";
import { entry, matchIn, write } from "../testing/writes.ts";
import { SqlStore } from "./sql-store.ts";
import { openSqliteBackEnd } from "./sqlite-back-end.ts";

const upTo = (last) => Array.from({ length: last }, (_, i) => i + 1);

async function open(scratch, folder, codes = []) {
  const backEnd = await openSqliteBackEnd(folder);
  const store = withQueries(new SqlStore(backEnd));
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

  async function holds(planned) {
    const folder = scratch.folder();
    let { store, query } = await open(scratch, folder, codes);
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
        expect((await store.transfers.readParcel(step.code)).entries).toBe(rooms[step.code].last);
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
        ({ store, query } = await open(scratch, folder));
      }
    }
    for (const each of codes) await check(each);
    const stored = Object.values(rooms).reduce((sum, { last }) => sum + last, 0);
    expect(await query("select * from journal")).toHaveLength(stored);
    await store.close();
  }
  await fc.assert(fc.asyncProperty(steps, holds), { seed: 6, numRuns: 60 });
});
