import { describe, expect } from "vitest";
import { emptyRoom } from "../../rooms/roster.ts";
import { BACK_ENDS, test } from "../../testing/stores.ts";

const link = { keyHash: "key", claimHash: "claim" };
const fenced = { stage: "fenced", seat: 0, link, at: 1_800_000_000_000 };
const gone = { stage: "gone", to: "http://192.0.2.7/", link };
const entry = (seq, time = 0) => ({
  seq,
  version: 1,
  time,
  seat: 0,
  actionId: null,
  input: { type: "x" },
  events: [],
});
const arrival = (attempt, rest) => ({
  code: "A",
  sender: "http://192.0.2.1/",
  key: "key",
  claim: attempt,
  attempt,
  stage: "copying",
  ...rest,
});
const matchIn = (code, rest) => ({
  id: `${code}-match`,
  code,
  game: "dice",
  config: {},
  secret: "00",
  nonces: [],
  players: [],
  phase: "playing",
  outcome: null,
  createdAt: 1,
  startedAt: 2,
  finishedAt: null,
  ...rest,
});
const parcel = {
  room: emptyRoom("A", true),
  match: matchIn("A", { moved: true }),
  chat: [{ n: 7, seat: 0, name: "Ζωή", text: "γεια" }],
};
const write = (epoch, entries) => ({
  code: "A",
  epoch,
  room: null,
  matches: [],
  entries: entries.map((one) => ({ match: "A-match", entry: one })),
  chat: [],
  forgetChatUpTo: 0,
});

describe.for(BACK_ENDS)("transfers on %s", (name) => {
  const open = async (backEnd) => (await backEnd(name))();

  test("of a release and a call-off at once, one wins", async ({ backEnd }) => {
    const store = await open(backEnd);
    for (let i = 0; i < 10; i++) {
      const code = `R${i}`;
      await store.createRoom({ ...emptyRoom(code, false), move: fenced }, matchIn(code));
      expect(await store.transfers.endFence(code, { ...link, keyHash: "other" }, gone)).toBe(false);
      const moves = i % 2 ? [gone, null] : [null, gone];
      const wins = await Promise.all(moves.map((move) => store.transfers.endFence(code, link, move)));
      expect(moves.filter((_, n) => wins[n])).toEqual([(await store.readRoom(code)).move ?? null]);
    }
  });

  test("a second try keeps the first one's claim, and only it can write", async ({ backEnd }) => {
    const store = await open(backEnd);
    const { transfers } = store;
    const first = await transfers.begin(arrival("~1"));
    await transfers.append(first, [entry(1, 99)]);
    const second = await transfers.begin(arrival("~2"));
    expect(second).toEqual(arrival("~2", { claim: "~1" }));
    expect([await transfers.append(first, [entry(2)]), await transfers.settle(first, parcel)]).toEqual([
      false,
      false,
    ]);
    expect(await store.readEntries("~1", 0, 9)).toEqual([]);

    await transfers.append(second, [entry(1), entry(2)]);
    expect([await store.readRoom("A"), await transfers.conclude(second, null)]).toEqual([null, false]);
    expect(await transfers.settle(second, parcel)).toBe(true);
    expect((await store.readRoom("A")).move).toEqual({ stage: "arriving" });
    expect(await transfers.copiedArrivals()).toEqual([await transfers.begin(arrival("~3"))]);
    await transfers.conclude(second, null);
    expect(await transfers.readParcel("A")).toEqual({ ...parcel, entries: 2 });
    expect(await store.readEntries("A-match", 0, 9)).toEqual([entry(1), entry(2)]);
  });

  test("a room that comes back replaces its own journal, and its former owner cannot write", async ({
    backEnd,
  }) => {
    const store = await open(backEnd);
    await store.createRoom({ ...emptyRoom("A", false), move: gone }, matchIn("A"));
    await store.commit([write(0, [entry(1, 99)])]);
    const back = await store.transfers.begin(arrival("~1"));
    await store.transfers.append(back, [entry(1), entry(2)]);
    await store.transfers.settle(back, parcel);
    await store.transfers.conclude(back, null);
    expect(await store.commit([write(0, [entry(3)])])).toEqual(["A"]);
    expect(await store.readEntries("A-match", 0, 9)).toEqual([entry(1), entry(2)]);
  });

  test("a room comes back to a match that has outlasted its row, which no other room can take", async ({
    backEnd,
  }) => {
    const store = await open(backEnd);
    await store.createRoom(emptyRoom("A", false), matchIn("A", { phase: "finished" }));
    await store.upkeep.deleteRoom("A");
    const other = await store.transfers.begin(arrival("~b", { code: "B" }));
    const taking = { ...parcel, room: emptyRoom("B", true), match: matchIn("B", { id: "A-match" }) };
    expect(await store.transfers.settle(other, taking)).toBe(false);
    expect(await store.transfers.settle(await store.transfers.begin(arrival("~1")), parcel)).toBe(true);
  });

  test("a match that ended elsewhere is in its player's past, and loses their name with their account", async ({
    backEnd,
  }) => {
    const store = await open(backEnd);
    const { transfers, accounts } = store;
    const players = [{ seat: 0, name: "Ada" }];
    const marks = { guest: null, address: null };
    const room = { ...parcel.room, seats: [{ ...players[0], tokenHash: "A0", muted: false, marks }] };
    await store.createRoom({ ...room, move: fenced }, matchIn("A", { players }));
    await accounts.claimSeats("ada", [{ code: "A", tokenHash: "A0" }], 0);
    await transfers.endFence("A", link, gone);
    expect(await accounts.seatedRooms("ada")).toMatchObject([{ room: { move: gone } }]);

    const outcome = { result: "won", scores: [], ranked: false };
    const match = { ...parcel.match, players, phase: "finished", outcome, finishedAt: 9 };
    const back = await transfers.begin(arrival("~1"));
    await transfers.settle(back, { room, match, chat: [] });
    await transfers.conclude(back, null);
    expect(await accounts.seatedRooms("ada")).toMatchObject([{ phase: "finished" }]);
    expect(await accounts.pastResults({ account: "ada", tokenHashes: [] }, null, 9)).toMatchObject([
      { match: "A-match", standing: "moved", ownSeats: [0] },
    ]);
    await accounts.deleteAccount("ada");
    expect((await store.readMatch("A-match")).players).toEqual([{ seat: 0, name: "(name removed)" }]);
  });

  test("no arrival replaces a live room, another room's match, or a match that ended here", async ({
    backEnd,
  }) => {
    const store = await open(backEnd);
    const ended = matchIn("A", { phase: "finished" });
    await store.createRoom({ ...emptyRoom("A", false), move: gone }, ended);
    await store.commit([write(0, [entry(1, 99)])]);
    await store.createRoom(emptyRoom("B", false), matchIn("B"));
    const live = await store.transfers.begin(arrival("~b", { code: "B" }));
    expect(
      await store.transfers.settle(live, { ...parcel, room: emptyRoom("B", true), match: matchIn("B") }),
    ).toBe(false);

    const back = await store.transfers.begin(arrival("~1"));
    await store.transfers.append(back, [entry(1)]);
    expect(await store.transfers.settle(back, { ...parcel, match: matchIn("A", { id: "B-match" }) })).toBe(
      false,
    );
    expect(await store.transfers.settle(back, parcel)).toBe(true);
    expect([await store.readMatch("A-match"), await store.readMatch("B-match")]).toEqual([
      ended,
      matchIn("B"),
    ]);
    expect(await store.readEntries("A-match", 0, 9)).toEqual([entry(1, 99)]);
  });
});
