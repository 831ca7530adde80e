import { refusal } from "../../../shared/core/refusal.ts";
import { repeat } from "../../base/clock.ts";
import type { OpenFeature, FeatureContext } from "../feature.ts";
import queries from "./queries.ts";

const HOUR_MS = 3_600_000;

/** Deletes what nobody has used for that many days: at the start, and then each hour. */
export function retention(days: number): OpenFeature {
  return (context) => {
    const { clock, log } = context.services;
    const round = (stop: AbortSignal): Promise<void> =>
      sweep(context, clock.wall() - days * 24 * HOUR_MS, stop).catch((error: unknown) =>
        log.warn({ err: error }, "could not delete old data"),
      );
    return { listening: () => repeat(clock, HOUR_MS, round) };
  };
}

async function sweep(
  { services, rooms, cluster }: FeatureContext,
  before: number,
  stop: AbortSignal,
): Promise<void> {
  const { store, log } = services;
  const upkeep = store.queries(queries);
  // One process at a time. If this one cannot have the key, another is at it, or it tries again in an hour.
  const release = await cluster.hold("retention", () => {}).catch(() => null);
  if (!release) return;
  const gone = { rooms: 0, matches: 0 };
  try {
    while (!stop.aborted) {
      const codes = await upkeep.forgetRooms(before);
      const matches = await upkeep.forgetMatches(before);
      if (codes.length + matches === 0) break;
      await rooms.unload(
        codes,
        refusal("not-found", "This room was deleted, since nobody had played in it for so long."),
      );
      gone.rooms += codes.length;
      gone.matches += matches;
    }
    await upkeep.forgetPlaces(before);
  } finally {
    release();
  }
  if (gone.rooms + gone.matches > 0) log.info(gone, "deleted old data");
}
