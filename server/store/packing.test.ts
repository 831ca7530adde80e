import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect } from "vitest";
import { emptyRoom } from "../rooms/roster.ts";
import { BOARD, open, refused } from "../testing/fixtures.ts";
import { call } from "../testing/http.ts";
import { BACK_ENDS, test } from "../testing/stores.ts";
import { entry, matchIn, packAll, write } from "../testing/writes.ts";
import { copyDatabase } from "./backup.ts";
import { LEASE_MS, LOOK_EVERY_MS, PACK_AFTER_MS } from "./packing.ts";
import { openPostgresStore } from "./postgres.ts";
import { findDamage, salvage } from "./salvage.ts";
import { openSqliteStore } from "./sqlite.ts";
import { journalPages } from "./store.ts";
import { copyToPostgres } from "./to-postgres.ts";

const ENDED_AT = 1_800_000_001_000;
const DUE_AT = ENDED_AT + PACK_AFTER_MS;

const upTo = (last) => Array.from({ length: last }, (_, i) => entry(i + 1));
const journalOf = async (store, code) => (await Array.fromAsync(journalPages(store, `${code}-match`))).flat();

async function finish(store, code, journal) {
  const match = { ...matchIn(code), phase: "finished", finishedAt: ENDED_AT };
  await store.createRoom(emptyRoom(code, false), matchIn(code));
  const entries = journal.map((each) => ({ match: match.id, entry: each }));
  await store.commit([write(code, 0, [], { matches: [match], entries })]);
}

describe.for(BACK_ENDS)("packing on %s", (name) => {
  test("a journal reads the same before, between and after its pages", async ({ backEnd }) => {
    const store = await (await backEnd(name))();
    const journal = upTo(2500);
    Object.assign(journal[5], { actionId: "a\0\uffff0", time: 0.1, drawn: [["deck", ["\n"]]] });
    journal[1200].events = ["é".repeat(300_000)];
    await finish(store, "A", journal);
    let pages = -1;
    do {
      pages++;
      expect(await journalOf(store, "A")).toEqual(journal);
      for (const after of [-1, 995, 1000, 1199, 2499, 2500])
        expect(await store.readEntries("A-match", after, 7)).toEqual(
          journal.slice(Math.max(after, 0)).slice(0, 7),
        );
      expect(await store.lastSeq("A-match")).toBe(2500);
    } while (await store.packPage("A-match"));
    // 500 entries twice, 200, the large one alone, 500 twice, and 299.
    expect(pages).toBe(7);
  });

  test("two that pack one match at once hide nothing from a reader", async ({ backEnd }) => {
    const store = await (await backEnd(name))();
    const journal = upTo(4000);
    await finish(store, "A", journal);
    let packers = 2;
    async function pack() {
      while (await store.packPage("A-match"));
    }
    async function read() {
      do expect(await journalOf(store, "A")).toEqual(journal);
      while (packers > 0);
    }
    await Promise.all([read(), ...[pack(), pack()].map((done) => done.finally(() => packers--))]);
    expect(await journalOf(store, "A")).toEqual(journal);
  });

  test("a match is due a while after it ends, for one taker at a time, until it is packed", async ({
    backEnd,
  }) => {
    const store = await (await backEnd(name))();
    await store.createRoom(emptyRoom("B", false), { ...matchIn("B"), phase: "playing" });
    await finish(store, "A", upTo(3));
    expect(await store.takeToPack(DUE_AT - 1)).toBeNull();
    const takers = await Promise.all([store.takeToPack(DUE_AT), store.takeToPack(DUE_AT)]);
    expect(takers.filter(Boolean)).toEqual(["A-match"]);
    expect(await store.takeToPack(DUE_AT + LEASE_MS - 1)).toBeNull();
    expect(await packAll(store, DUE_AT + LEASE_MS)).toEqual(["A-match"]);
    expect(await store.takeToPack(DUE_AT + 9 * LEASE_MS)).toBeNull();
  });

  test("a bot's move is found in a page, and retention deletes pages", async ({ backEnd }) => {
    const store = await (await backEnd(name))();
    const people = upTo(1100).with(0, { ...entry(1), actionId: null, input: { type: "@start" } });
    await finish(store, "A", people);
    await finish(store, "B", people.with(1050, { ...entry(1051), actionId: null }));
    await packAll(store);
    expect(await store.accounts.hasBotMoves("A-match")).toBe(false);
    expect(await store.accounts.hasBotMoves("B-match")).toBe(true);
    await store.upkeep.deleteRoom("A");
    expect(await store.upkeep.forgetMatches(DUE_AT)).toBe(1);
    expect([await store.lastSeq("A-match"), await store.lastSeq("B-match")]).toEqual([0, 1100]);
    expect(await store.packPage("A-match")).toBe(false);
  });
});

describe("a SQLite file", () => {
  const fileIn = (folder) => join(folder, "parea.sqlite");
  function change(folder, statement) {
    using db = new DatabaseSync(fileIn(folder));
    db.exec(statement);
  }
  async function withStore(folder, work) {
    const store = await openSqliteStore(folder);
    return work(store).finally(() => store.close());
  }
  /** A is packed, and of B the first page. */
  async function halfPacked(scratch) {
    const folder = scratch.folder();
    await withStore(folder, async (store) => {
      for (const code of "AB") await finish(store, code, upTo(2100));
      while (await store.packPage("A-match"));
      await store.packPage("B-match");
    });
    return folder;
  }
  async function expectWhole(store, codes = "AB") {
    for (const code of codes) expect(await journalOf(store, code)).toEqual(upTo(2100));
  }

  test("loses nothing when a page's transaction fails halfway, and takes less room in the end", async ({
    scratch,
  }) => {
    const folder = await halfPacked(scratch);
    change(
      folder,
      "create trigger cut before delete on journal when old.seq = 750 begin select raise(fail, 'cut'); end",
    );
    await withStore(folder, async (store) => {
      await expect(store.packPage("B-match")).rejects.toThrow("cut");
      await expectWhole(store);
    });
    change(folder, "drop trigger cut");
    await withStore(folder, async (store) => {
      const before = await store.size();
      await packAll(store);
      await expectWhole(store);
      expect(await store.size()).toBeLessThan(before - 1100 * 30);
    });
  });

  test("loses nothing when the process that packs it is killed", async ({ scratch }) => {
    const folder = scratch.folder();
    await withStore(folder, (store) => finish(store, "A", upTo(10_000)));
    const program = `
      import(${JSON.stringify(new URL("sqlite.ts", import.meta.url).href)}).then(async ({ openSqliteStore }) => {
        const store = await openSqliteStore(${JSON.stringify(folder)});
        while (await store.packPage("A-match")) console.log("packed");
      })`;
    const packer = spawn(process.execPath, ["-e", program], { stdio: ["ignore", "pipe", "inherit"] });
    scratch.defer(() => packer.kill("SIGKILL"));
    await once(packer.stdout, "data");
    packer.kill("SIGKILL");
    await once(packer, "exit");
    await withStore(folder, async (store) => {
      expect(await journalOf(store, "A")).toEqual(upTo(10_000));
      expect(await packAll(store)).toEqual(["A-match"]);
      expect(await journalOf(store, "A")).toEqual(upTo(10_000));
    });
  });

  test("is backed up and salvaged with its pages", async ({ scratch }) => {
    const [folder, backup, saved] = [await halfPacked(scratch), scratch.folder(), scratch.folder()];
    expect(findDamage(fileIn(folder))).toEqual([]);
    copyDatabase(fileIn(folder), fileIn(backup));
    expect(salvage(fileIn(backup), fileIn(saved))).toMatchObject({ rooms: 2, lostMatches: 0 });
    await withStore(saved, expectWhole);
  });

  test("is copied to PostgreSQL with its pages, where the packing goes on", async ({ scratch, database }) => {
    const url = await database();
    await copyToPostgres(await halfPacked(scratch), url, () => {});
    const store = await openPostgresStore(url);
    scratch.defer(() => store.close());
    expect(await packAll(store)).toEqual(["B-match"]);
    await expectWhole(store);
  });

  test("with a damaged page names its match, and only that is left out of what is saved", async ({
    scratch,
  }) => {
    const [folder, saved] = [await halfPacked(scratch), scratch.folder()];
    change(folder, "update journal set page = substr(page, 1, 99) where match_id = 'A-match' and seq = 2000");
    const finding = "The entries of match A-match up to 2000 are damaged where they are packed";
    await withStore(folder, async (store) => {
      await expect(journalOf(store, "A")).rejects.toThrow(finding);
      await expectWhole(store, "B");
    });
    expect(findDamage(fileIn(folder))).toEqual([`${finding}.`]);
    expect(salvage(fileIn(folder), fileIn(saved))).toMatchObject({ lostRooms: ["A"], lostMatches: 1 });
    await withStore(saved, (store) => expectWhole(store, "B"));
  });

  test("that has lost a page is salvaged without its match", async ({ scratch }) => {
    const folder = await halfPacked(scratch);
    change(folder, "delete from journal where match_id = 'B-match' and seq = 500");
    expect(salvage(fileIn(folder), fileIn(scratch.folder()))).toMatchObject({ lostRooms: ["B"] });
  });

  test("is packed by its server, whose rooms answer as before, and say so when a page is damaged", async ({
    host,
  }) => {
    const config = { board: BOARD, lives: 1 };
    const [room, other] = [await host.room({ config }), await host.room({ config })];
    await room.act(0, open(0, 0), "first");
    await room.act(0, open(1, 1));
    const [{ match }, replay] = [await room.report(), await room.get(null, "/replay")];
    using db = new DatabaseSync(fileIn(host.data), { timeout: 5000 });
    const rows = db.prepare("select count(*) as count from journal where match_id = ?");
    await host.clock.advance(PACK_AFTER_MS);
    await expect.poll(() => host.clock.advance(LOOK_EVERY_MS).then(() => rows.get(match).count)).toBe(1);
    await host.restart();
    expect((await room.get(null, "/replay")).text).toBe(replay.text);
    expect((await room.act(0, open(0, 0), "first")).body).toEqual({ seq: 2 });

    db.exec("update journal set page = zeroblob(50) where page is not null");
    await host.restart();
    for (const path of [room.code, `${match}/replay`]) {
      const reply = await call(host.url, "GET", `api/matches/${path}`);
      expect(reply).toMatchObject(refused(503, "storage-failed"));
      expect(reply.body.error.message).toContain("damaged");
    }
    expect((await other.act(0, open(0, 0))).status).toBe(200);
  });
});
