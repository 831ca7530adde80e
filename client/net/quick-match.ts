import type { RefusalJson } from "../../shared/core/refusal.ts";
import { type Api, isPassing, problemOf } from "./api.ts";

const ASK_EVERY_MS = 1000;

export interface Search<Report> {
  report?: Report;
  problem?: RefusalJson;
}

/**
 * Waits in a game's queue until there is a room, and gives the seat there. It gives `null` when it is stopped,
 * and leaves the queue, or when it has shown a problem that will not pass.
 */
export async function findMatch<Report extends { code: string | null }>(
  api: Api,
  wish: { game: string; name?: string },
  stop: AbortSignal,
  show: (state: Search<Report>) => void,
  ticket?: string,
): Promise<{ code: string; token: string } | null> {
  let token = ticket;
  let wake = (): void => {};
  stop.addEventListener("abort", () => wake(), { once: true });
  while (!stop.aborted) {
    try {
      token ??= (await api.post<{ token: string }>("queue", wish)).token;
      const report = await api.get<Report>("queue", token);
      if (stop.aborted) break;
      if (report.code !== null) return { code: report.code, token };
      show({ report });
    } catch (error) {
      const problem = problemOf(error);
      show({ problem });
      if (!isPassing(problem)) return null;
    }
    await new Promise<void>((resolve) => {
      wake = resolve;
      setTimeout(resolve, ASK_EVERY_MS);
    });
  }
  // A ticket that cannot be handed back is passed over in a few seconds.
  if (token !== undefined) await api.post("queue/leave", {}, token).catch(() => {});
  return null;
}
