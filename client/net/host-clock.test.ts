import { expect, test } from "vitest";
import { HostClock } from "./host-clock.ts";

test.each([
  ["a quick link", [[2, 2]], 0],
  ["a slow link", [[200, 200]], 77_000],
  [
    "a link with jitter",
    [
      [400, 20],
      [30, 30],
      [20, 300],
    ],
    -5000,
  ],
])("on %s the clock reads the host's time", (_name, trips, offset) => {
  let [hostTime, echo, trip] = [1000, null, 0];
  const clock = new HostClock(
    (sent) => (echo = sent),
    () => hostTime + offset,
  );
  hostTime += 150;
  clock.restart(1000);
  while (echo !== null) {
    const [[there, back], sent] = [trips[trip++ % trips.length], echo];
    echo = null;
    hostTime += there + back;
    clock.read(sent, hostTime - back);
  }
  expect(clock.now()).toBe(hostTime);
});
