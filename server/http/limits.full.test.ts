import { expect } from "vitest";
import { openSqliteStore } from "../store/sqlite.ts";
import { flag, refused, test } from "../testing/fixtures.ts";
import { HostProcess, PAREA } from "../testing/host-process.ts";
import { HttpRoom } from "../testing/http.ts";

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
