import { spawnSync } from "node:child_process";
import { createParea } from "../../../server/app/create-parea.ts";
import { SHIPPED_GAMES } from "../../../server/app/games.ts";

export interface Setting {
  database: string;
  redis: string;
  cores: number;
}

/** One process of the cluster, with no limits on one address. It may run on any core, like the others. */
export async function serve(json: string): Promise<number> {
  const { cores, ...services } = JSON.parse(json) as Setting;
  spawnSync("taskset", ["-a", "-c", "-p", `0-${cores - 1}`, String(process.pid)]);
  const parea = await createParea({
    games: SHIPPED_GAMES,
    features: ["accounts", "commons", "lan", "transfer"],
    limits: { newMatchesPerMinute: 1e6, joinsPerMinute: 1e6, addressSharePercent: 100 },
    ...services,
  });
  const url = await parea.listen(0);
  return Number(new URL(url).port);
}
