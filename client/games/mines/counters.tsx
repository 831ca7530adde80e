import type { JSX } from "preact";
import { clockText, counted } from "../../../shared/index.ts";
import { elapsed } from "../../../shared/games/mines/board.ts";
import { Icon, useTicks } from "../../index.ts";
import type { MinesProps } from "./board-view.tsx";

const MOST_HEARTS = 5;

export function Counters({ session }: MinesProps): JSX.Element {
  useTicks(250);
  const board = session.watch();
  return (
    <div class="counters row">
      <span class="counter mines-left">
        <Icon name="bomb" label="Mines left" />
        {board.end?.result === "won" ? 0 : board.minesLeft}
      </span>
      <Hearts lives={board.lives} of={board.livesAtStart} />
      <span class="counter clock">
        <Icon name="clock" label="Time" />
        {clockText(elapsed(board, session.now()))}
      </span>
    </div>
  );
}

export function Hearts({ lives, of }: { lives: number; of: number }): JSX.Element {
  return (
    <span class="counter lives" role="img" aria-label={`${counted(lives, "life", "lives")} left`}>
      {of <= MOST_HEARTS ? (
        Array.from({ length: of }, (_, i) => <span class={i < lives ? "heart" : "heart spent"} />)
      ) : (
        <>
          <span class="heart" /> {lives}
        </>
      )}
    </span>
  );
}
