import { expect } from "vitest";
import { Table } from "../../shared/core/testing/table.ts";
import { tally } from "../../shared/core/testing/tally.ts";
import { GAMES, refused, test, TestHost } from "../testing/fixtures.ts";

/** Each `odd` takes 100 ms of the rooms' thread. */
async function withSlowRoom(scratch, limits) {
  const game = tally({}, { odd: () => host.clock.work(100) });
  const host = new TestHost(scratch, { games: [game], limits });
  await host.start();
  return [host, await host.connect(await host.room({ game: "tally" }), 0)];
}

const odd = { type: "odd" };

test("a room that holds the thread waits for it afterwards, while the others play", async ({ scratch }) => {
  const [host, slow] = await withSlowRoom(scratch);
  const other = await host.connect(await host.room({ game: "tally" }), 0);
  for (const id of ["a", "b", "c"]) slow.send("act", { id, action: odd });
  expect([await slow.next("ack"), await slow.next("ack")]).toEqual([
    ["a", 2],
    ["b", 3],
  ]);
  expect(await other.act("x", { type: "add" })).toEqual(["x", 2]);
  expect(slow.all("ack")).toEqual([]);
  await host.clock.advance(7000);
  expect(await slow.next("ack")).toEqual(["c", 4]);
});

test.for([
  ["has the server to itself", {}, 6000],
  ["is given all of the time", { roomSharePercent: 100 }, 0],
])("a room that %s never waits", async ([, limits, aloneMs], { scratch }) => {
  const [host, slow] = await withSlowRoom(scratch, limits);
  await host.room({ game: "tally" });
  await host.clock.advance(aloneMs);
  for (let seq = 2; seq < 12; seq++) expect(await slow.act(String(seq), odd)).toEqual([String(seq), seq]);
});

test("cursors that come while their share is spent go on as each seat's latest, and no ping is lost to one", async ({
  scratch,
}) => {
  const game = tally({ seesCursor: () => (host.clock.work(1), true) });
  const host = new TestHost(scratch, { games: [game, ...GAMES], limits: { spectators: 30 } });
  const room = await (await host.start()).room({ game: "tally" });
  const [ada, ...crowd] = await Promise.all(
    [0, ...Array(30).fill(null)].map((seat) => host.connect(room, seat)),
  );
  await host.room();
  const cursor = (x) => ({ kind: "cursor", x, y: 0 });
  for (let x = 0; x < 18; x++) ada.send("signal", x === 16 ? { ...cursor(x), kind: "ping" } : cursor(x));
  await ada.settle();
  const seen = () =>
    crowd
      .at(-1)
      .all("signal")
      .map(([, { x }]) => x);
  await expect
    .poll(async () => (await host.clock.advance(100), seen()))
    .toEqual(expect.arrayContaining([16, 17]));
  expect(seen().length).toBeLessThan(18);
});

test.for([
  ["small", {}, /at most 100000 events/],
  ["large", "x".repeat(100_000), /16 MB/],
])("rules that emit %s events without end are stopped", ([, event, words]) => {
  const forEver = ({ emit }) => {
    for (;;) emit({ input: odd, event });
  };
  expect(() => new Table(tally({}, { odd: forEver }), {}).act(odd)).toThrow(words);
});

test("a job that never ends is stopped, logged, and not begun again", async ({ scratch }) => {
  let begun = 0;
  const game = tally({
    job: (_state, { type }) => (type === "odd" ? {} : null),
    prepare() {
      for (begun++; ;);
    },
  });
  const host = await new TestHost(scratch, { games: [game], limits: { jobMs: 50 } }).start();
  const room = await host.room({ game: "tally" });
  expect(await room.act(0, odd)).toMatchObject(refused(500, "rules-failed"));
  await host.restart();
  expect(await room.act(0, odd)).toMatchObject(refused(500, "rules-failed"));
  expect([begun, host.logs[0]]).toEqual([1, "rules ran without end"]);
  expect((await room.act(0, { type: "add" })).status).toBe(200);
});

test("a match whose deadlines fill its journal says so, to its players and in the log", async ({
  scratch,
}) => {
  const game = tally({ deadline: ({ told }) => told.length * 1000 });
  const host = await new TestHost(scratch, { games: [game], limits: { journalEntries: 4 } }).start();
  const room = await host.room({ game: "tally" });
  const ada = await host.connect(room, 0);
  await expect
    .poll(async () => (await host.clock.advance(1000), ada.facts.halted))
    .toMatch(/limit of 4 moves/);
  expect(host.logs).toEqual(["a match's journal is full"]);
  await room.post(0, "rematch", { abandon: true });
  expect((await room.report()).halted).toBe("");
});
