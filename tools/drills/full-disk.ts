import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Crowd } from "./crowd.ts";
import { Host, ONE_ADDRESS } from "./host.ts";
import { until } from "./waiting.ts";

const DISK_BYTES = 16 * 2 ** 20;
const FILLS = 3;

/** The data is on a small file system that only the host's process can see. */
function onOwnDisk(data: string): string[] {
  return ["unshare", "-rm", "sh", "-c", `mount -t tmpfs -o size=${DISK_BYTES} none "$0" && exec "$@"`, data];
}

export async function drillFullDisk(): Promise<string[]> {
  const [program = "", ...rest] = onOwnDisk(tmpdir());
  if (spawnSync(program, [...rest, "true"]).status !== 0)
    return ["Skipped: it needs Linux's `unshare` and mount namespaces."];
  await using host = await Host.open({ limits: ONE_ADDRESS, launcher: onOwnDisk });
  using crowd = await Crowd.gather(host.api, 8);
  const filler = `/proc/${host.pid}/root${host.data}/filler`;
  const isTold = (): boolean =>
    crowd.sessions.some(({ status }) => {
      const now = status.peek();
      return now.is === "offline" && now.why.message.includes("disk is full");
    });
  const recoveries: string[] = [];
  crowd.play(500);
  for (let fill = 0; fill < FILLS; fill++) {
    await crowd.progress(200);
    assert.throws(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES)), /ENOSPC/);
    await until("the players to be told that the disk is full", isTold, { seconds: 180 });
    await sleep(3000);
    await host.api.get("games");
    rmSync(filler);
    recoveries.push(((await crowd.online()) / 1000).toFixed(1));
  }
  return [
    `The disk was filled ${FILLS} times, and the players were told so. ${await crowd.audit(host.api)}`,
    `All were back ${recoveries.join(", ")} s after there was space.`,
  ];
}
