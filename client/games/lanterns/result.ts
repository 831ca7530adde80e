import { counted, type Seat, type Viewer } from "../../../shared/index.ts";
import { USUAL_MINUTES } from "../../../shared/games/lanterns/config.ts";
import { scoreOf } from "../../../shared/games/lanterns/rules.ts";
import type { NightView } from "../../../shared/games/lanterns/sight.ts";
import { areAllies, type Entrant } from "../../../shared/games/lanterns/state.ts";

/** A player, or a team. */
export interface Side {
  members: [Entrant, ...Entrant[]];
  points: number;
  hasLeft: boolean;
  /** From 1. Those who tie share one. */
  place: number;
}

type Ending = Pick<NightView, "entrants" | "ticksLeft">;

/** The best first. Whoever has left comes last, whatever their points. */
export function standingsOf(entrants: readonly Entrant[]): Side[] {
  const sides = entrants
    .filter((entrant) => entrants.find((other) => areAllies(other, entrant)) === entrant)
    .map((first) => {
      const members = entrants.filter((other) => areAllies(other, first)) as Side["members"];
      return { members, points: scoreOf(entrants, first), hasLeft: members.every(({ hasLeft }) => hasLeft) };
    });
  const worth = ({ points, hasLeft }: Omit<Side, "place">): number => (hasLeft ? -1 : points);
  return sides
    .map((side) => ({ ...side, place: 1 + sides.filter((other) => worth(other) > worth(side)).length }))
    .sort((a, b) => a.place - b.place);
}

export function sideName({ members: [{ team, seat }] }: Side, nameOf: (seat: Seat) => string): string {
  return team ? `Team ${team}` : nameOf(seat);
}

export function resultOf(
  { entrants, ticksLeft }: Ending,
  viewer: Viewer,
  nameOf: (seat: Seat) => string,
): { title: string; line: string; isWon: boolean } {
  const standings = standingsOf(entrants);
  const winners = standings.filter(({ place, hasLeft }) => place === 1 && !hasLeft);
  const [best, next] = standings;
  if (!best || winners.length === 0)
    return { title: "Nobody wins", line: "Everybody has left.", isWon: false };
  const isWon = winners.some(({ members }) =>
    members.some(({ seat, hasLeft }) => seat === viewer && !hasLeft),
  );
  if (winners.length > 1) {
    const names = new Intl.ListFormat("en-GB").format(winners.map((side) => sideName(side, nameOf)));
    return { title: "A tie", line: `${names} have ${counted(best.points, "point")} each.`, isWon };
  }
  const own = best.members[0].team ? "Your team wins!" : "You win!";
  const title = isWon ? own : `${sideName(best, nameOf)} wins`;
  if (ticksLeft > 0 || !next || next.hasLeft)
    return { title, line: "A walkover: the others left before dawn.", isWon };
  return { title, line: `Ahead by ${counted(best.points - next.points, "point")} at dawn.`, isWon };
}

export function whyUnranked({ ticksLeft }: Ending, minutes: unknown): string | undefined {
  if (ticksLeft > 0) return "it ended before dawn";
  return minutes === USUAL_MINUTES ? undefined : `it did not last ${USUAL_MINUTES} minutes`;
}
