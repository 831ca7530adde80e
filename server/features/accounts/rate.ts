// What a contest does to its players' ratings, by OpenSkill's Plackett-Luce model.
import type { Outcome, Seat } from "../../../shared/core/game.ts";
import { groupBy } from "../../../shared/core/group-by.ts";
import { FIRST_RATING } from "../../../shared/features/accounts/protocol.ts";
import type { WorkerPool } from "../../base/worker-pool.ts";
import type { Contestant, NewRating } from "./queries/ratings.ts";

/** With this, a gap between two settled ratings gives about the odds that it gives in Elo. */
const POINTS_A_MU = 30;

/** A team, or one who plays alone. */
export interface Side {
  score: number;
  members: Contestant[];
}

/** A seat that the outcome leaves out has no points. Somebody who had several seats counts in the first. */
export function sidesOf({ scores }: Outcome, contestants: Contestant[]): Side[] {
  const scoreOf = (seat: Seat): Outcome["scores"][number] =>
    scores.find((score) => score.seat === seat) ?? { seat, score: 0 };
  const people = contestants.filter(
    (each) => each === contestants.find(({ person }) => person === each.person),
  );
  const sides = groupBy(people, ({ seat }) => {
    const { team = null } = scoreOf(seat);
    return team === null ? `seat ${seat}` : `team ${team}`;
  });
  return [...sides.values()].map((members) => ({
    score: Math.max(...members.map(({ seat }) => scoreOf(seat).score)),
    members,
  }));
}

/** The library takes a fifth of a second to load, which no room should wait for. */
export async function rateOnThread(workers: WorkerPool, sides: Side[]): Promise<NewRating[]> {
  return await workers.run(import.meta.url, rateSides, sides);
}

export async function rateSides(sides: Side[]): Promise<NewRating[]> {
  const { rate, rating: newcomer } = await import("openskill");
  const shown = (mu: number): number => Math.round(FIRST_RATING + POINTS_A_MU * (mu - newcomer().mu));
  const skills = rate(
    sides.map(({ members }) => members.map(({ latest }) => latest ?? newcomer())),
    { score: sides.map(({ score }) => score) },
  ).flat();
  return sides
    .flatMap(({ members }) => members)
    .map(({ seat, person, latest }, i) => {
      const { mu, sigma } = skills[i] as (typeof skills)[number];
      const rating = shown(mu);
      const change = rating - (latest?.rating ?? FIRST_RATING);
      return { seat, person, n: (latest?.n ?? 0) + 1, mu, sigma, rating, change };
    });
}
