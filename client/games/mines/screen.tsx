// The match on a shared screen. The racers all have one board, so a race shows only how far each has come.
import "./screen.css";
import type { JSX } from "preact";
import { clockText, counted } from "../../../shared/index.ts";
import { type Board, elapsed, type Race, type Runner } from "../../../shared/games/mines/board.ts";
import { TILE_COUNT, TILES } from "../../../shared/games/mines/tiles.ts";
import { contentUrl, SEAT_COLOURS } from "../../engine/index.ts";
import { Icon, nameOf, SeatName, seatStyle, useTicks } from "../../index.ts";
import { BoardView, type MinesProps, useBoard } from "./board-view.tsx";
import { Countdown, DuelScores, raceNote } from "./contest.tsx";
import { Counters, Hearts } from "./counters.tsx";
import { EndScreen } from "./end-screen.tsx";
import { HintText } from "./hint.tsx";
import { SHEET } from "./lawn.ts";
import { progressOf, standingOf } from "./standings.ts";

const LANES_A_COLUMN = 8;
const DIGGERS_SHOWN = 10;

export function Screen(room: MinesProps): JSX.Element {
  const isOver = room.facts.phase === "finished";
  return (
    <div class="mines-screen">
      {room.session.watch().race ? <Track {...room} /> : <SharedBoard {...room} />}
      {isOver && <EndScreen {...room} />}
    </div>
  );
}

function SharedBoard(room: MinesProps): JSX.Element {
  const parts = useBoard(room, () => {});
  const { session, facts } = room;
  const { duel, startedAt } = session.watch();
  return (
    <>
      <BoardView {...room} parts={parts} />
      {facts.phase === "playing" && (
        <div class="mines-wing">
          {duel ? <DuelScores {...room} /> : <Counters {...room} />}
          {!duel && <Diggers {...room} />}
          {!duel && startedAt === null && <p class="soft">Open any cell on your phone.</p>}
          <HintText session={session} />
        </div>
      )}
    </>
  );
}

function Diggers({ session, facts }: MinesProps): JSX.Element {
  const tallies = session.watch().tallies.toSorted((a, b) => b.opened - a.opened);
  const most = Math.max(1, tallies[0]?.opened ?? 0);
  return (
    <ol class="diggers" aria-label="Cells opened">
      {tallies.slice(0, DIGGERS_SHOWN).map(({ seat, opened }) => (
        <li key={seat} style={{ ...seatStyle(seat), "--share": `${(100 * opened) / most}%` }}>
          <div class="row">
            <SeatName seat={seat} name={nameOf(facts, seat)} />
            <small>{counted(opened, "cell")}</small>
          </div>
          <div class="share" />
        </li>
      ))}
    </ol>
  );
}

function Track(room: MinesProps): JSX.Element {
  useTicks(250);
  const { session, facts } = room;
  const board = session.watch();
  const { runners } = board.race as Race;
  const columns = Math.ceil(runners.length / LANES_A_COLUMN);
  const style = {
    "--columns": columns,
    "--sheet": `url("${contentUrl(`Sprites/${SHEET}.png`)}")`,
    "--tiles": TILE_COUNT,
  };
  return (
    <div class={columns > 1 ? "track crowded" : "track"} style={style}>
      <header>
        <span class="counter">
          <Icon name="clock" label="Time" />
          {clockText(elapsed(board, session.now()))}
        </span>
        <p class="soft">
          {board.end ? facts.summary : (raceNote(room) ?? "The first to clear their board wins.")}
        </p>
      </header>
      <ul aria-label="Progress">
        {runners.map((runner) => (
          <Lane key={runner.seat} board={board} runner={runner} name={nameOf(facts, runner.seat)} />
        ))}
      </ul>
      <Countdown session={session} />
    </div>
  );
}

/** A strip of lawn that is dug as far as the racer's board is, with their flag at the edge. */
function Lane({ board, runner, name }: { board: Board; runner: Runner; name: string }): JSX.Element {
  const { seat, result, lives } = runner;
  const marker = result === "lost" ? TILES.mine : TILES.flags + (seat % SEAT_COLOURS.length);
  const style = { ...seatStyle(seat), "--share": `${progressOf(board, runner)}%`, "--tile": marker };
  return (
    <li class={result === null ? undefined : result === "won" ? "cleared" : "out"} style={style}>
      <div class="row">
        <SeatName seat={seat} name={name} />
        {result === null && <Hearts lives={lives} of={lives} />}
        <strong>{standingOf(board, runner)}</strong>
      </div>
      <div class="lane">
        <i />
      </div>
    </li>
  );
}
