import { expect } from "vitest";
import { BOARD, open, test } from "../testing/fixtures.ts";
import { NOTE_TIMES_EVERY_MS } from "./timekeeper.ts";

test("a restart sets the clock back by a moment, and not to the last move", async ({ host }) => {
  const room = await host.room({ config: { board: BOARD } });
  await host.connect(room, 0);
  await host.clock.advance(13_000);
  await room.act(0, open(0, 0));
  await host.clock.advance(26_000);
  await host.stop();
  await host.clock.advance(60_000);
  await host.start();

  const { time } = await room.report(0);
  expect(time).toBeGreaterThanOrEqual(39_000 - NOTE_TIMES_EVERY_MS);
  expect(time).toBeLessThanOrEqual(39_000);
  await room.post(0, "rematch", { abandon: true });
  await room.post(0, "start");
  await host.restart();
  expect((await room.report(0)).time).toBe(0);
});
