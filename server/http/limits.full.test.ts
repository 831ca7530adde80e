import { closeSync, ftruncateSync, openSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { openSqliteStore } from "../store/sqlite.ts";
import { CappedHost, MB } from "../testing/capped-host.ts";
import { flag, open, refused, test } from "../testing/fixtures.ts";
import { HostProcess, PAREA } from "../testing/host-process.ts";
import { call, HttpRoom } from "../testing/http.ts";

const PAGE = 4096;

test("a match with 499,999 entries is loaded within a heap of 128 MB, and takes one more", async ({
  scratch,
}) => {
  const command = [PAREA[0], "--max-old-space-size=128", PAREA[1], "host"];
  const host = await new HostProcess(scratch, { command }).start();
  const room = await HttpRoom.make(host.url);
  for (const on of [true, false]) await room.act(0, flag(0, 0, on));
  await host.stop();

  // The two moves over and over, written straight to the store: playing them would take hours at a seat's rate.
  const store = await openSqliteStore(host.data);
  const { epoch, match } = await store.claimRoom(room.code);
  const moves = await store.readEntries(match.id, 1, 2);
  for (let first = 4; first < 500_000; first += 10_000) {
    const entries = Array.from({ length: Math.min(10_000, 500_000 - first) }, (_, i) => ({
      match: match.id,
      entry: { ...moves[i % 2], seq: first + i, actionId: `action ${first + i}` },
    }));
    await store.commit([
      { code: room.code, epoch, room: null, matches: [], entries, chat: [], forgetChatUpTo: 0 },
    ]);
  }
  await store.close();

  await host.start();
  expect((await room.act(0, flag(1, 0))).body).toEqual({ seq: 500_000 });
  expect(await room.act(0, flag(2, 0))).toMatchObject(refused(409, "journal-full"));
  expect((await room.act(0, flag(0, 0), "action 4")).body).toEqual({ seq: 4 });
});

/** Gives a closed database more pages, as a hole in its file. SQLite's header has their number at byte 28. */
function swell(file, bytes) {
  const pages = Buffer.alloc(4);
  pages.writeUInt32BE((statSync(file).size + bytes) / PAGE);
  const handle = openSync(file, "r+");
  ftruncateSync(handle, statSync(file).size + bytes);
  writeSync(handle, pages, 0, 4, 28);
  closeSync(handle);
}

test("one page short of 10 GB of stored data a match is made; at 10 GB none is, and play goes on", async ({
  scratch,
}) => {
  const host = await new CappedHost(scratch).start();
  const { code, tokens } = await host.room();
  const makeWith = async (bytes) => {
    await host.stop();
    const store = await openSqliteStore(host.data);
    const stored = await store.size();
    await store.close();
    swell(join(host.data, "parea.sqlite"), Math.max(0, bytes - stored));
    await host.start();
    expect(await host.ask("stored")).toBe(bytes);
    return call(host.url, "POST", "api/matches", { body: { game: "mines" } });
  };
  expect((await makeWith(10_240 * MB - PAGE)).status).toBe(201);
  expect(await makeWith(10_240 * MB)).toMatchObject(refused(507, "storage-full"));
  const room = Object.assign(new HttpRoom(host.url, code), { tokens });
  expect((await room.act(0, flag(0, 0))).status).toBe(200);
  expect(await host.ask("peakResident")).toBeLessThan(300 * MB);
});

test("a client that is just under 1 MB behind gets all of it; just over, it is dropped and resumes", async ({
  scratch,
}) => {
  const host = await new CappedHost(scratch).start();
  const room = await host.room({ config: { width: 256, height: 256, mines: 1 }, names: ["Ada", "Ben"] });
  const ben = await host.connect(room, 1);
  const unsent = () => host.ask("unsent", ben.reservation.body);
  const received = () => ben.frames.reduce((sum, { length }) => sum + length, 0);
  let rounds = 0;
  /** Sends an opening of 65,000 cells. */
  const play = async () => {
    // He reads no pings, and the heartbeat goes by real time.
    ben.ws.pong();
    await room.act(0, open(128, 128));
    await room.post(0, "rematch", { abandon: true });
    await room.post(0, "start");
    await host.clock.advance(500);
    rounds++;
  };
  const before = received();
  await play();
  await ben.settle();
  const round = received() - before;
  expect(round).toBeLessThan(MB / 10);

  // The system's own buffers fill first.
  ben.ws.pause();
  while ((await unsent()) + round * 1.1 < MB) await play();
  expect(await unsent()).toBeGreaterThan(MB - round * 1.1);
  ben.ws.resume();
  await ben.settle();
  const openings = ben.all("events").filter((events) => JSON.stringify(events).length > round / 2);
  expect([openings.length, await host.ask("logs")]).toEqual([rounds, []]);

  ben.ws.pause();
  while ((await host.ask("logs")).length === 0 && rounds < 2000) await play();
  const [dropped, ...others] = await host.ask("logs");
  expect([dropped.msg, others]).toEqual(["dropped a client that does not read", []]);
  expect(dropped.unsent).toBeGreaterThan(MB);
  expect(dropped.unsent).toBeLessThan(MB + round);
  expect((await host.connect(room, 1)).snapshot).toMatchObject({
    seat: 1,
    match: (await room.report()).match,
  });
  expect(await host.ask("peakResident")).toBeLessThan(300 * MB);
});

test("a room has 2,000 spectators, and its players still get in", async ({ scratch }) => {
  const host = await new CappedHost(scratch).start();
  const room = await host.room();
  for (let i = 0; i < 20; i++) {
    await Promise.all(Array.from({ length: 100 }, () => host.connect(room, null)));
    await host.clock.advance(5000);
  }
  expect(await room.post(null, "connections")).toMatchObject(refused(409, "full"));
  expect((await host.connect(room, 0)).facts.spectators).toBe(2000);
});
