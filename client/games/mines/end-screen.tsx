import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { nameOf, Rematch, SeatName, seatStyle } from "../../index.ts";
import type { Board } from "../../../shared/games/mines/board.ts";
import { statisticsOf } from "../../../shared/games/mines/statistics.ts";
import type { MinesProps } from "./board-view.tsx";
import { Keepsakes } from "./keepsakes.tsx";
import { resultOf, whyUnranked } from "./result.ts";

export function EndScreen(room: MinesProps): JSX.Element {
  const board = room.session.watch();
  const { title, isGood, line, shares } = resultOf(board, room.session.seat, (seat) =>
    nameOf(room.facts, seat),
  );
  return (
    <section class={isGood ? "end card stack won" : "end card stack lost"} aria-label="Result">
      <div role="status">
        <h2>
          <bdi>{title}</bdi>
        </h2>
        <p class="soft">{line}</p>
        <small class="soft narrow-only">{room.facts.summary}</small>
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
            <div class="row wrap">
              <SeatName seat={seat} name={nameOf(room.facts, seat)} />
              <small class="grow soft">{note}</small>
              <strong>{figure}</strong>
            </div>
            <div class="share" />
          </li>
        ))}
      </ol>
      {!board.duel && board.tallies.length > 0 && <Figures board={board} />}
      <Rematch {...room} unranked={whyUnranked(board, room.facts)}>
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
