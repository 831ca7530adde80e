// Whether a finished match is ranked, and where, and what it did to the ratings.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { MatchStanding } from "../../../shared/features/accounts/protocol.ts";
import type { Slots } from "../../ui/feature.ts";
import { useLoaded } from "../../ui/hooks.ts";
import { api } from "../../ui/host.ts";
import { nameOf } from "../../ui/room/seat-name.tsx";
import { RatingChange } from "./rating-change.tsx";
import { rankText, standingText } from "./wording.ts";

const ASK_EVERY_MS = 1500;

function useStanding(match: string): MatchStanding | undefined {
  const { value, problem, reload } = useLoaded(() => api.get<MatchStanding>(`results/${match}`), match);
  useEffect(() => {
    const isUnsettled = problem ? problem.code !== "not-found" : value?.standing === "pending";
    const timer = isUnsettled ? setTimeout(reload, ASK_EVERY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [value, problem]);
  return value;
}

export function Standing({ session: { seat }, facts, unranked }: Slots["EndNote"]): JSX.Element {
  const result = useStanding(facts.match);
  const feat = result?.feats.find(({ seats }) => seat === null || seats.includes(seat));
  const ratings = result?.ratings.filter((rating) => seat === null || rating.seat === seat) ?? [];
  return (
    <p class="standing" role="status">
      {ratings.map((step) => (
        <RatingChange key={step.seat} {...step} name={seat === null ? nameOf(facts, step.seat) : undefined} />
      ))}
      {feat && result && rankText(feat, result.pausedMs)}
      {!feat && ratings.length === 0 && standingText(result?.standing ?? "pending", unranked)}
    </p>
  );
}

/** Where the player or team of one of a match's feats stands now. */
export function Rank({
  match,
  board,
  value,
}: {
  match: string;
  board: string;
  value: number;
}): JSX.Element | null {
  const feat = useStanding(match)?.feats.find((each) => each.board === board && each.value === value);
  return feat ? (
    <>
      {" "}
      · #{feat.rank} of {feat.of} on {board}
    </>
  ) : null;
}
