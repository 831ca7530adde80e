import { afterEach, expect, test, vi } from "vitest";
import { lanterns } from "../../../shared/games/lanterns/game.ts";
import { SYSTEM_TIMERS } from "../timers.ts";
import { Motion } from "./motion.ts";

afterEach(() => vi.useRealTimers());

test("frames that come in one burst after a stall are confirmed, once, though no more follow", () => {
  vi.useFakeTimers();
  const confirmed = [];
  const send = (type, body) => type === "input" && confirmed.push(body[0]);
  const motion = new Motion({ form: lanterns.realtime.form, timers: SYSTEM_TIMERS, send });
  for (let tick = 1; tick <= 45; tick++) motion.take(tick, {});
  vi.advanceTimersByTime(3000);
  motion.stop();
  expect(confirmed).toEqual([1, 45]);
});
