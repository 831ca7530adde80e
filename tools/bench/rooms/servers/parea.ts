import { createParea } from "../../../../server/app/create-parea.ts";
import { SHIPPED_GAMES } from "../../../../server/app/games.ts";
import { tuneCollector } from "../../../../server/base/heap.ts";

/** As `parea serve` runs, but for the limits on one address: all the load comes from one. */
export async function serve(data: string): Promise<number> {
  const parea = await createParea({
    games: SHIPPED_GAMES,
    features: ["accounts", "commons", "lan", "transfer"],
    page: true,
    limits: { newMatchesPerMinute: 1e6, joinsPerMinute: 1e6, addressSharePercent: 100 },
    ...(data.startsWith("postgres:") ? { database: data } : { data }),
  });
  const url = await parea.listen(0);
  tuneCollector();
  return Number(new URL(url).port);
}
