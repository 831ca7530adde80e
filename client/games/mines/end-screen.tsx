import type { JSX } from "preact";
import { clockText, counted } from "../../../shared/core/text.ts";
import { elapsed } from "../../../shared/games/mines/board.ts";
import { Icon } from "../../shell/icon.tsx";
import { Rematch } from "../../shell/rematch.tsx";
import { nameOf, SeatName, seatStyle } from "../../shell/seat-name.tsx";
import type { MinesProps } from "./board-view.tsx";

export function EndScreen(room: MinesProps): JSX.Element {
  const { session, facts } = room;
  const board = session.view;
  const isWon = board.end?.result === "won";
  const time = elapsed(board, 0);
  const safe = board.width * board.height - board.mines;
  const opened = board.tallies.reduce((sum, tally) => sum + tally.opened, 0);
  const precise = `${clockText(time)}.${Math.floor(time / 100) % 10}`;

  return (
    <section class={isWon ? "end card stack won" : "end card stack lost"} aria-label="Result">
      <div role="status">
        <h2>{isWon ? "Board cleared!" : "Out of lives"}</h2>
        <p class="soft">
          {isWon
            ? `${counted(safe, "cell")} in ${precise}${board.lives === board.livesAtStart ? ", without a scratch" : ""}.`
            : `${safe - board.safeLeft} of ${counted(safe, "cell")} in ${precise}.`}
        </p>
      </div>
      <ol class="shares stack tight" aria-label="Each player's share" tabIndex={0}>
        {[...board.tallies]
          .sort((a, b) => b.opened - a.opened)
          .map(({ seat, opened: cells, exploded }) => {
            const share = opened === 0 ? 0 : Math.round((cells / opened) * 100);
            const flags = Object.values(board.flags).filter((owner) => owner === seat).length;
            return (
              <li key={seat} style={{ ...seatStyle(seat), "--share": `${share}%` }}>
                <div class="row">
                  <SeatName seat={seat} name={nameOf(facts, seat)} />
                  <small class="row grow soft">
                    {counted(cells, "cell")}
                    {flags > 0 && `, ${counted(flags, "flag")}`}
                    {exploded > 0 && (
                      <span class="blasts">
                        <Icon name="bomb" label="Mines hit" />
                        {exploded}
                      </span>
                    )}
                  </small>
                  <strong>{share}%</strong>
                </div>
                <div class="share" />
              </li>
            );
          })}
      </ol>
      <Rematch {...room} />
    </section>
  );
}
