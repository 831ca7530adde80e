import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "../bench/table.ts";
import { Api } from "../../client/net/api.ts";
import { BadLink } from "./bad-link.ts";
import { Crowd } from "./crowd.ts";
import { Host, ONE_ADDRESS } from "./host.ts";
import { until } from "./waiting.ts";

const RESETS = 20;
/** Shorter than a session's patience, longer than that, and longer than the host's. */
const SILENCES = [3, 12, 25];

export async function drillCutLink(): Promise<string[]> {
  await using host = await Host.open({ limits: ONE_ADDRESS });
  using link = new BadLink();
  using crowd = await Crowd.gather(host.api, 4, new Api(await link.open(host.port)));
  link.delayMs = 10;
  crowd.play(100);
  for (let reset = 0; reset < RESETS; reset++) {
    await crowd.progress(50);
    link.reset();
  }
  const recoveries: string[] = [];
  for (const seconds of SILENCES) {
    await crowd.online();
    link.fallSilent();
    await sleep(seconds * 1000);
    link.mend();
    const isBack = (): boolean => crowd.unanswered < 16 && crowd.sessions.every(({ isOnline }) => isOnline);
    recoveries.push(((await until("play to go on", isBack)) / 1000).toFixed(1));
  }
  const audit = await crowd.audit(host.api);
  assert.deepEqual(host.errors, []);
  return [
    `${RESETS} resets, and silences of ${SILENCES.join(", ")} s. ${audit}`,
    `Play went on ${recoveries.join(", ")} s after each silence.`,
  ];
}

export async function drillSlowLink(): Promise<string[]> {
  await using host = await Host.open({ limits: ONE_ADDRESS });
  using link = new BadLink();
  Object.assign(link, { delayMs: 400, bytesPerSecond: 2000 });
  using crowd = await Crowd.gather(host.api, 4, new Api(await link.open(host.port)));
  const waits: number[] = [];
  let drops = 0;
  crowd.onAnswer = (ms) => waits.push(ms);
  for (const session of crowd.sessions) session.listen({ snapshot: () => drops++ });
  crowd.play(40);
  await sleep(20_000);
  const audit = await crowd.audit(host.api);
  assert.deepEqual(host.errors, []);
  assert.equal(drops, 0, "A link that was only slow was given up.");
  const [median, p99] = [0.5, 0.99].map((share) => quantile(waits, share).toFixed(0));
  return [
    `400 to 600 ms and 2 KB a second each way, and nobody was dropped. ${audit}`,
    `A move took ${median} ms (median), ${p99} ms (p99).`,
  ];
}
