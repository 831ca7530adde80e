import type { MatchReport } from "../../../shared/core/protocol.ts";
import { problemOf } from "../../net/api.ts";
import { tokenFor } from "../../ui/guest.ts";
import { api, takeSeat } from "../../ui/host.ts";

/** These may pass, and say nothing about the room. */
const PASSING = new Set(["offline", "unavailable", "rate-limited", "storage-failed", "bad-request"]);

/** Takes a seat in a table's room. False if that room is over: finished, left by all, full or closed to us. */
export async function sitDown(code: string, name: string): Promise<boolean> {
  try {
    const token = tokenFor(code);
    const { phase, seats } = await api.get<MatchReport>(`matches/${code}`, token);
    if (phase === "finished") return false;
    if (token !== undefined) return true;
    if (seats.length > 0 && !seats.some((seat) => seat.present && !seat.bot)) return false;
    await takeSeat(code, name);
    return true;
  } catch (error) {
    if (PASSING.has(problemOf(error).code)) throw error;
    return false;
  }
}
