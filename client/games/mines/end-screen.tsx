import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { counted, type Seat } from "../../../shared/index.ts";
import { nameOf, Rematch, type RoomFacts, SeatName, seatStyle } from "../../index.ts";
import { type Board, elapsed, type Race } from "../../../shared/games/mines/board.ts";
import { statisticsOf } from "../../../shared/games/mines/statistics.ts";
import type { MinesProps } from "./board-view.tsx";
import { preciseTime, progressOf, standingOf } from "./contest.tsx";
import { Keepsakes } from "./keepsakes.tsx";

interface Result {
  title: string;
  isGood: boolean;
  line: string;
  shares: { seat: Seat; share: number; note: ComponentChildren; figure: string }[];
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

function winnersTitle(facts: RoomFacts, winner: Seat | null, own: Seat | null): string {
  return winner === null ? "A draw" : winner === own ? "You win!" : `${nameOf(facts, winner)} wins`;
}

function raceResult(board: Board, race: Race, facts: RoomFacts, own: Seat | null): Result {
  const scoreOf = (seat: Seat): number =>
    facts.outcome?.scores.find((score) => score.seat === seat)?.score ?? 0;
  const runners = race.runners.toSorted((a, b) => scoreOf(b.seat) - scoreOf(a.seat));
  const [first, second] = runners;
  const winner = first && second && scoreOf(first.seat) > scoreOf(second.seat) ? first.seat : null;
  return {
    title: winnersTitle(facts, winner, own),
    isGood: own === null || winner === own,
    line:
      first?.result === "won" ? "The quickest to clear it wins." : "Nobody cleared it, so the furthest wins.",
    shares: runners.map((runner) => ({
      seat: runner.seat,
      share: progressOf(board, runner),
      note: "",
      figure: standingOf(board, runner),
    })),
  };
}

function resultOf({ session: { view: board, seat: own }, facts }: MinesProps): Result {
  const { race, duel } = board;
  if (race) return raceResult(board, race, facts, own);
  if (!duel) return coopResult(board);
  return {
    title: winnersTitle(facts, duel.winner, own),
    isGood: own === null || duel.winner === own,
    line: `${counted(duel.turn, "move")} in ${preciseTime(elapsed(board, 0))}.`,
    shares: duel.sides.map(({ seat, found }) => ({
      seat,
      share: Math.min(100, (found / duel.goal) * 100),
      note: "",
      figure: counted(found, "mine"),
    })),
  };
}

export function EndScreen(room: MinesProps): JSX.Element {
  const board = room.session.watch();
  const { title, isGood, line, shares } = resultOf(room);
  return (
    <section class={isGood ? "end card stack won" : "end card stack lost"} aria-label="Result">
      <div role="status">
        <h2>
          <bdi>{title}</bdi>
        </h2>
        <p class="soft">{line}</p>
        {board.hadSafeMove !== null && (
          <small>
            {board.hadSafeMove
              ? "There was a safe move to be found."
              : "There was no safe move: that was bad luck."}
          </small>
        )}
      </div>
      <ol class="shares stack tight" aria-label="Each player's share" tabIndex={0}>
        {shares.map(({ seat, share, note, figure }) => (
          <li key={seat} style={{ ...seatStyle(seat), "--share": `${share}%` }}>
            <div class="row">
              <SeatName seat={seat} name={nameOf(room.facts, seat)} />
              <small class="grow soft">{note}</small>
              <strong>{figure}</strong>
            </div>
            <div class="share" />
          </li>
        ))}
      </ol>
      {!board.duel && board.tallies.length > 0 && <Figures board={board} />}
      <Rematch {...room}>
        <Keepsakes {...room} />
      </Rematch>
    </section>
  );
}

function Figures({ board }: { board: Board }): JSX.Element {
  const { threeBV, solved, perSecond, efficiency } = useMemo(() => statisticsOf(board), [board]);
  const figures = {
    "3BV": solved === threeBV ? threeBV : `${solved}/${threeBV}`,
    "3BV/s": perSecond.toFixed(2),
    Efficiency: `${Math.round(efficiency * 100)}%`,
    Hints: board.hints,
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
