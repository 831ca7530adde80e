// What the end screen says of a match.
import { counted, type Seat } from "../../../shared/index.ts";
import { type Board, type Duel, elapsed, type Race } from "../../../shared/games/mines/board.ts";
import { isCalledOff, racePoints, raceWinners } from "../../../shared/games/mines/race-places.ts";
import type { RoomFacts } from "../../index.ts";
import { preciseTime, progressOf, standingOf } from "./standings.ts";

export interface Result {
  title: string;
  isGood: boolean;
  line: string;
  shares: { seat: Seat; share: number; note: string; figure: string }[];
}

type Names = (seat: Seat) => string;

export function resultOf(board: Board, own: Seat | null, nameOf: Names): Result {
  if (board.race) return raceResult(board, board.race, own, nameOf);
  return board.duel ? duelResult(board, board.duel, own, nameOf) : coopResult(board);
}

function coopResult(board: Board): Result {
  const isGood = board.end?.result === "won";
  const safe = board.width * board.height - board.mines;
  const all = board.tallies.reduce((sum, tally) => sum + tally.opened, 0);
  const shares = board.tallies
    .toSorted((a, b) => b.opened - a.opened)
    .map(({ seat, opened, exploded }) => {
      const share = all === 0 ? 0 : Math.round((opened / all) * 100);
      return {
        seat,
        share,
        note: counted(opened, "cell") + (exploded > 0 ? `, ${counted(exploded, "mine")} hit` : ""),
        figure: `${share}%`,
      };
    });
  const line = `${isGood ? "" : `${safe - board.safeLeft} of `}${counted(safe, "cell")} in ${preciseTime(elapsed(board, 0))}.`;
  return { title: isGood ? "Board cleared!" : "Out of lives", isGood, line, shares };
}

function listed(seats: Seat[], nameOf: Names): string {
  return new Intl.ListFormat("en-GB").format(seats.map(nameOf));
}

function winnersTitle(winners: Seat[], players: number, own: Seat | null, nameOf: Names): string {
  const others = winners.filter((seat) => seat !== own);
  if (winners.length === 0) return "No winner";
  if (winners.length === players) return "A draw";
  if (others.length === 0) return "You win!";
  if (others.length < winners.length) return `You tie with ${listed(others, nameOf)}`;
  return `${listed(winners, nameOf)} ${winners.length === 1 ? "wins" : "tie"}`;
}

function raceResult(board: Board, race: Race, own: Seat | null, nameOf: Names): Result {
  const runners = race.runners.toSorted((a, b) => racePoints(board, b) - racePoints(board, a));
  const winners = raceWinners(board);
  const who = (how: string | null): Seat[] =>
    runners.filter(({ result }) => result === how).map(({ seat }) => seat);
  const lines = [
    who("kicked").length > 0 && `The leader removed ${listed(who("kicked"), nameOf)}.`,
    who("left").length > 0 && `${listed(who("left"), nameOf)} gave up.`,
    who("away").length > 0 && `It ended without ${listed(who("away"), nameOf)}, who did not come back.`,
    who(null).length > 0 && (isCalledOff(race) ? "That calls the race off." : "Time ran out."),
    winners.length > 0 &&
      (who("won").length > 0 ? "The quickest to clear it wins." : "Nobody cleared it, so the furthest wins."),
  ];
  return {
    title: winnersTitle(winners, runners.length, own, nameOf),
    isGood: own === null || winners.includes(own),
    line: lines.filter(Boolean).join(" "),
    shares: runners.map((runner) => ({
      seat: runner.seat,
      share: progressOf(board, runner),
      note: "",
      figure: standingOf(board, runner),
    })),
  };
}

function duelResult(board: Board, duel: Duel, own: Seat | null, nameOf: Names): Result {
  const { sides, winner, kicked, goal } = duel;
  const seats = sides.map(({ seat }) => seat);
  const winners = kicked !== undefined ? [] : winner === null ? seats : [winner];
  const isWalkover = winner !== null && sides.every(({ found }) => found < goal);
  const moves = isWalkover || kicked !== undefined ? duel.turn - 1 : duel.turn;
  const lines = [
    kicked !== undefined && `The leader removed ${nameOf(kicked)}, which calls the duel off.`,
    isWalkover &&
      `${listed(
        seats.filter((seat) => seat !== winner),
        nameOf,
      )} gave up.`,
    `${counted(moves, "move")} in ${preciseTime(elapsed(board, 0))}.`,
  ];
  return {
    title: winnersTitle(winners, seats.length, own, nameOf),
    isGood: own === null || winner === own,
    line: lines.filter(Boolean).join(" "),
    shares: sides.map(({ seat, found }) => ({
      seat,
      share: Math.min(100, (found / goal) * 100),
      note: "",
      figure: counted(found, "mine"),
    })),
  };
}

/** The game's own reason why this player has no line on a leaderboard, if they turn out to have none. */
export function whyUnranked(board: Board, { hidden, outcome, config }: RoomFacts): string {
  if (hidden.includes("board") || config.board !== undefined) return "it was played on a given board";
  if (!outcome?.ranked) return "a hint was used";
  if (outcome.result === "abandoned") return "a kick left it without a winner";
  if (board.duel) return `a duel counts for whoever finds ${counted(board.duel.goal, "mine")}`;
  if (board.end?.result !== "won") return "only a cleared board counts";
  return config.lives === undefined
    ? "only the standard sizes have leaderboards"
    : "only the standard sizes and lives have leaderboards";
}
