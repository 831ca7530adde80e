import { createParea } from "../../../../server/app/create-parea.ts";
import { tuneCollector } from "../../../../server/base/heap.ts";
import { lanterns } from "../../../../shared/games/lanterns/game.ts";

/** All the load comes from one address, and it takes matches past the point at which it would refuse them. */
export async function serve(data: string): Promise<number> {
  const limits = {
    newMatchesPerMinute: 1e6,
    joinsPerMinute: 1e6,
    addressSharePercent: 100,
    realtimeBusyPercent: 100,
  };
  const url = await (await createParea({ games: [lanterns], data, limits })).listen(0);
  tuneCollector();
  return Number(new URL(url).port);
}
