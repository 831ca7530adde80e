import { serveStandard } from "../../../../server/app/serve.ts";
import { tuneCollector } from "../../../../server/base/heap.ts";

/** As `parea serve` runs, but for the limits on one address: all the load comes from one. */
export async function serve(data: string): Promise<number> {
  const limits = { newMatchesPerMinute: 1e6, joinsPerMinute: 1e6, addressSharePercent: 100 };
  const storage = data.startsWith("postgres:") ? { database: data } : { data };
  const { url } = await serveStandard({ ...storage, limits, port: 0, bind: "127.0.0.1" }, null);
  tuneCollector();
  return Number(new URL(url).port);
}
