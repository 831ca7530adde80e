import { pino } from "pino";
import { partsFor } from "../../../../server/app/standard-features.ts";
import { hostedGames } from "../../../../server/games/quest/hosted.ts";
import { tuneCollector } from "../../../../server/base/heap.ts";
import { startServer } from "../../../../server/app/create-parea.ts";
import { openPostgresStore } from "../../../../server/store/postgres.ts";
import { openSqliteStore } from "../../../../server/store/sqlite.ts";

/** As `parea serve` runs, but for the limits on one address: all the load comes from one. */
export async function serve(data: string): Promise<number> {
  const { url } = await startServer({
    games: hostedGames([]),
    parts: partsFor("serve", {}),
    store: await (data.startsWith("postgres:") ? openPostgresStore(data) : openSqliteStore(data)),
    log: pino({ level: "warn" }, process.stderr),
    limits: { newMatchesPerMinute: 1e6, joinsPerMinute: 1e6, addressSharePercent: 100 },
    port: 0,
    bind: "127.0.0.1",
  });
  tuneCollector();
  return Number(new URL(url).port);
}
