import { createParea } from "../../../../server/app/create-parea.ts";
import { SHIPPED_GAMES } from "../../../../server/app/games.ts";

/** As `parea serve` runs, but for the limits on one address: all the load comes from one. The largest crowd is over the default too. */
export async function serve(data: string): Promise<number> {
  const parea = await createParea({
    games: SHIPPED_GAMES,
    features: ["accounts", "commons", "lan", "transfer"],
    page: true,
    limits: { newMatchesPerMinute: 1e6, joinsPerMinute: 1e6, addressSharePercent: 100, spectators: 10_000 },
    ...(data.startsWith("postgres:") ? { database: data } : { data }),
  });
  const url = await parea.listen(0);
  return Number(new URL(url).port);
}
