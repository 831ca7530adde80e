import assert from "node:assert/strict";
import { quantile } from "../bench/table.ts";
import { Crowd } from "./crowd.ts";
import { Host, megabytes, ONE_ADDRESS } from "./host.ts";
import { until } from "./waiting.ts";

const ROOMS = 500;

/** The host is killed under 2,000 players, and they all come back in the instant that it listens again. */
export async function drillStampede(): Promise<string[]> {
  await using host = await Host.open({ limits: ONE_ADDRESS });
  using crowd = await Crowd.gather(host.api, ROOMS);
  const { sessions } = crowd;
  crowd.play(200);
  await crowd.progress(1000);
  await host.kill();
  await until("everyone to notice", () => sessions.every(({ isOnline }) => !isOnline));
  await host.start();

  const began = performance.now();
  const waits: number[] = [];
  for (const session of sessions) {
    session.listen({ snapshot: () => waits.push((performance.now() - began) / 1000) });
    session.hurry();
  }
  await crowd.online();
  const [half, all] = [0.5, 1].map((share) => quantile(waits, share).toFixed(1));
  const { heapBytes, peakResidentBytes } = await host.read();
  const audit = await crowd.audit(host.api);
  assert.deepEqual(host.errors, []);
  return [
    `Half of ${sessions.length} players were back in ${half} s, and all in ${all} s. ${audit}`,
    `The host then had ${megabytes(heapBytes)} MB of heap, and had been ${megabytes(peakResidentBytes)} MB resident at most.`,
  ];
}
