import type { Measure } from "../../../shared/core/game.ts";
import { clockText, counted } from "../../../shared/core/text.ts";
import type { MatchStanding } from "../../../shared/features/accounts/protocol.ts";

const REASONS = {
  seeded: "it was played from a given seed",
  bots: "a bot played",
  moved: "another host held it",
  "from-replay": "it went on from a replay",
  unverified: "it could not be verified",
  removed: "the host took it off the leaderboards",
};

/** For somebody who has no line from the match. `gamesReason` says more where the host knows only that the rules said no. */
export function standingText(standing: MatchStanding["standing"], gamesReason?: string): string {
  if (standing === "pending") return "Being verified for the leaderboards…";
  if (standing === "ineligible") return `Not ranked: ${gamesReason ?? "a hint, its settings or its ending"}.`;
  if (standing === "ranked" || standing === "no-feat")
    return `Not ranked: ${gamesReason ?? "no leaderboard counts this result"}.`;
  return `Not ranked: ${REASONS[standing]}.`;
}

export function rankText(
  { board, measure, value, best, rank, of }: MatchStanding["feats"][number],
  pausedMs: number,
): string {
  const place = `#${rank} of ${of} on ${board}`;
  if (measure === "wins") return `Ranked ${place}, with ${valueText(measure, best)}.`;
  const pause =
    measure === "time" && pausedMs > 0
      ? ` That counts ${clockText(pausedMs)} for which the clock stood still, with the host or the players away.`
      : "";
  if (best === value) return `Ranked ${place}: ${valueText(measure, value)}.${pause}`;
  return `Ranked: ${valueText(measure, value)}.${pause} An earlier ${valueText(measure, best)} is ${place}.`;
}

export function changeText(change: number): string {
  if (change === 0) return "no change";
  return `${change > 0 ? "up" : "down"} ${Math.abs(change)}`;
}

export function valueText(measure: Measure, value: number): string {
  if (measure !== "time") return counted(value, measure === "wins" ? "win" : "point");
  return `${clockText(value)}.${String(Math.floor((value % 1000) / 10)).padStart(2, "0")}`;
}

export function dayText(at: number): string {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Date(at).toLocaleDateString("en-GB", { day: "numeric", month: "short", year });
}
