import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "../bench/table.ts";
import { Random } from "../../shared/core/random.ts";
import { seedFromText } from "../../shared/core/seed.ts";
import { Crowd } from "./crowd.ts";
import { Host, ONE_ADDRESS } from "./host.ts";

const KILLS = 100;

/** Every fourth kill comes while the rooms are being loaded and the outboxes sent again. */
export async function drillKills(): Promise<string[]> {
  await using host = await Host.open({ limits: ONE_ADDRESS });
  using crowd = await Crowd.gather(host.api, 8);
  const random = new Random(seedFromText("kills"), "moments");
  const recoveries: number[] = [];
  let caught = 0;
  crowd.play(500);
  for (let kill = 0; kill < KILLS; kill++) {
    if (kill % 4 === 3) await crowd.progress(1);
    else {
      const waited = await crowd.online();
      if (kill > 0) recoveries.push(waited);
      await crowd.progress(300);
      await sleep(random.below(50));
    }
    if (process.stderr.isTTY) process.stderr.write(`  ${kill} of ${KILLS}\r`);
    caught += Number(crowd.unanswered > 0);
    await host.kill();
    await host.start();
    // As a page does when the network comes back. The stampede has the sessions' own pace.
    for (const session of crowd.sessions) session.hurry();
  }
  const audit = await crowd.audit(host.api);
  assert.deepEqual(host.errors, []);
  return [
    `${KILLS} kills, ${caught} of them with moves unanswered. ${audit}`,
    `All were back ${quantile(recoveries, 0.5).toFixed(0)} ms after the host listened again (median).`,
  ];
}
