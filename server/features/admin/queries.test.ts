import { describe, expect, onTestFinished, vi } from "vitest";
import { emptyRoom } from "../../rooms/roster.ts";
import { BACK_ENDS, test } from "../../testing/stores.ts";

const DAY = 86_400_000;
const seat = (code) => ({
  seat: 0,
  name: "Ada",
  tokenHash: `token-${code}`,
  muted: false,
  marks: { guest: null, address: null },
});
const record = (code, id, finishedAt = null) => ({
  id,
  code,
  game: "g",
  config: {},
  secret: "",
  nonces: [],
  players: [{ seat: 0, name: "Ada" }],
  phase: finishedAt === null ? "playing" : "finished",
  outcome: finishedAt === null ? null : { result: "won", scores: [], ranked: true },
  createdAt: 0,
  startedAt: 0,
  finishedAt,
});
const entry = { seq: 1, version: 1, time: 0, seat: 0, actionId: "a", input: {}, events: [] };
const write = (code, rest) => ({
  code,
  epoch: 0,
  room: null,
  matches: [],
  entries: [],
  chat: [],
  forgetChatUpTo: 0,
  ...rest,
});

/** A room in which these matches were played, in order. Each is `[id, finishedAt]`. */
async function roomWith(store, code, matches, changes = {}) {
  const room = { ...emptyRoom(code, false), seats: [seat(code)], ...changes };
  await store.createRoom(room, record(code, matches[0][0]));
  for (const [n, [id, finishedAt]] of matches.entries()) {
    const chat = [{ n: n + 1, seat: 0, name: "Ada", text: "hi" }];
    await store.commit([
      write(code, { matches: [record(code, id, finishedAt)], entries: [{ match: id, entry }], chat }),
    ]);
  }
}

/** Those of the matches that are still there, each of which must have its journal, and none of the others. */
async function kept(store, ...ids) {
  const found = [];
  for (const id of ids) {
    const isThere = (await store.readMatch(id)) !== null;
    expect(await store.readEntries(id, 0, 9)).toEqual(isThere ? [entry] : []);
    if (isThere) found.push(id);
  }
  return found;
}

describe.for(BACK_ENDS)("upkeep on %s", (name) => {
  const withStore = (title, run) => test(title, async ({ backEnd }) => run(await (await backEnd(name))()));

  withStore("a deleted room takes no write, and leaves only its finished matches", async (store) => {
    await roomWith(store, "A", [["done", 5], ["running"]]);
    await roomWith(store, "B", [["other"]]);
    expect([await store.upkeep.deleteRoom("A"), await store.upkeep.deleteRoom("A")]).toEqual([true, false]);
    expect(await store.commit([write("A", { entries: [{ match: "running", entry }] })])).toEqual(["A"]);
    expect(await store.claimRoom("A")).toBeNull();
    expect(await kept(store, "done", "running", "other")).toEqual(["done", "other"]);
    await store.createRoom(emptyRoom("A", false), record("A", "new"));
    expect((await store.claimRoom("A")).chat).toEqual([]);
  });

  withStore(
    "old matches go, but not a room's current one, one with a score, or one that waits for it",
    async (store) => {
      await roomWith(store, "A", [
        ["old", 5],
        ["given up"],
        ["scored", 5],
        ["waiting", 5],
        ["recent", 50],
        ["current", 5],
      ]);
      const feat = { board: "Sprint", measure: "time", seats: [0], value: 9 };
      for (const id of ["old", "recent", "current"]) await store.accounts.settleResult(id, "ranked", []);
      await store.accounts.settleResult("scored", "ranked", [feat]);
      expect([await store.upkeep.forgetMatches(10), await store.upkeep.forgetMatches(10)]).toEqual([2, 0]);
      expect(await kept(store, "old", "given up", "scored", "waiting", "recent", "current")).toEqual([
        "scored",
        "waiting",
        "recent",
        "current",
      ]);
      expect(await store.accounts.leaderboardLines("g", "Sprint", 9)).toMatchObject([
        { names: ["Ada"], value: 9 },
      ]);
    },
  );

  withStore(
    "a room that has moved away keeps its record, and in time loses its chat and running match",
    async (store) => {
      const link = { keyHash: "k", claimHash: "c" };
      const move = { stage: "gone", to: "http://127.0.0.1:1/", link };
      await roomWith(store, "A", [["done", 5], ["running"]], { move });
      expect(await store.upkeep.deleteRoom("A")).toBe(false);
      await store.upkeep.forgetRooms(Date.now() - DAY);
      expect(await store.transfers.readParcel("A")).toMatchObject({ chat: [{ n: 1 }, { n: 2 }], entries: 1 });
      expect(await store.upkeep.forgetRooms(Date.now() + DAY)).toEqual([]);
      expect(await store.transfers.readParcel("A")).toMatchObject({ room: { move }, chat: [], entries: 0 });
      expect(await kept(store, "done")).toEqual(["done"]);
      expect(await store.transfers.endFence("A", link, move)).toBe(true);
    },
  );

  withStore("an unused room goes, unless it is on its way to another host", async (store) => {
    await roomWith(store, "A", [["a"]]);
    await roomWith(store, "B", [["b"]], {
      move: { stage: "fenced", seat: 0, link: { keyHash: "k", claimHash: "c" }, at: 0 },
    });
    expect(await store.upkeep.forgetRooms(Date.now() - DAY)).toEqual([]);
    expect(await store.upkeep.forgetRooms(Date.now() + DAY)).toEqual(["A"]);
    expect(await kept(store, "a", "b")).toEqual(["b"]);
  });
});

// SQLite's thread has a clock of its own, which a test cannot wind. The SQL is the same.
test("a visit counts as use, and so does a move in a room that has long been loaded", async ({ backEnd }) => {
  const store = await (await backEnd("PostgreSQL"))();
  for (const code of ["A", "B", "C"]) await roomWith(store, code, [[code]]);
  const later = Date.now() + 10 * DAY;
  vi.setSystemTime(later);
  onTestFinished(() => vi.useRealTimers());
  await store.claimRoom("A");
  await store.commit([write("B", { entries: [{ match: "B", entry: { ...entry, seq: 2 } }] })]);
  expect(await store.upkeep.forgetRooms(later - DAY)).toEqual(["C"]);
});
