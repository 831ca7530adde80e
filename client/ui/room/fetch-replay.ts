import type { Replay } from "../../../shared/core/replay.ts";
import { api } from "../host.ts";

let last: { id: string; replay: Promise<Replay> } | undefined;

/** A finished match's replay. It never changes, so the parts of one end screen share one download. */
export function fetchReplay(id: string): Promise<Replay> {
  if (last?.id === id) return last.replay;
  const replay = api.get<Replay>(`matches/${encodeURIComponent(id)}/replay`);
  replay.catch(() => (last = undefined));
  last = { id, replay };
  return replay;
}
