import "./mines.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted, type Seat } from "../../../shared/index.ts";
import { type Board, isToMove } from "../../../shared/games/mines/board.ts";
import { Icon, IconButton } from "../../index.ts";
import { BoardView, type MinesProps, useBoard } from "./board-view.tsx";
import { Coach } from "./coach.tsx";
import { BlastButton, DuelScores, RaceProgress } from "./contest.tsx";
import { tapFlags } from "./controls.ts";
import { Counters } from "./counters.tsx";
import { EndScreen } from "./end-screen.tsx";
import { Help } from "./help.tsx";
import { HintText } from "./hint.tsx";
import { NoBoard } from "./no-board.tsx";

export { Screen } from "./screen.tsx";

export function Play(room: MinesProps): JSX.Element {
  const [noBoard, setNoBoard] = useState("");
  const parts = useBoard(room, setNoBoard);
  const [isHelping, setIsHelping] = useState(false);
  const { session } = room;
  const { duel, race } = session.view;
  const isOver = room.facts.phase === "finished";
  const isPlaying = !isOver && session.seat !== null;
  return (
    <div class={isOver ? "mines over" : "mines"}>
      {duel ? <DuelScores {...room} /> : <Counters {...room} />}
      <div class="tools row">
        {isPlaying && duel && <BlastButton {...room} controls={parts.controls} />}
        {isPlaying && !duel && (
          <button
            type="button"
            class="touch-only grow"
            aria-pressed={tapFlags.value}
            onClick={() => tapFlags.set(!tapFlags.value)}
          >
            <Icon name="flag" /> {tapFlags.value ? "Tap flags" : "Hold flags"}
          </button>
        )}
        {isPlaying && !duel && (
          <IconButton icon="hint" label="Hint" onClick={() => parts.controls.askForHint()} />
        )}
        <div class="zoom" data-repeats>
          <IconButton icon="zoomOut" label="Zoom out" onClick={() => parts.controls.wheel(-1)} />
          <IconButton icon="zoomIn" label="Zoom in" onClick={() => parts.controls.wheel(1)} />
        </div>
        <IconButton icon="fit" label="Show the whole board" onClick={() => parts.controls.fit()} />
        <IconButton icon="help" label="How to play" onClick={() => setIsHelping(true)} />
      </div>
      <BoardView {...room} parts={parts} />
      {!isOver && (
        <div class="strip">
          {race && <RaceProgress {...room} />}
          {isPlaying && <Coach {...room} />}
          <HintText session={session} />
        </div>
      )}
      {isOver && <EndScreen {...room} />}
      {noBoard && <NoBoard {...room} why={noBoard} close={() => setNoBoard("")} />}
      {isHelping && <Help board={session.view} close={() => setIsHelping(false)} />}
    </div>
  );
}

/** In the other modes nobody waits for anybody. */
export function isTurn(board: Board, seat: Seat): boolean {
  return board.duel !== undefined && isToMove(board, seat);
}

export function SeatNote({ session, seat }: MinesProps & { seat: Seat }): JSX.Element | null {
  const { tallies, race, duel } = session.watch();
  if (race || duel) return null;
  const opened = tallies.find((tally) => tally.seat === seat)?.opened ?? 0;
  return <small class="tally">{counted(opened, "cell")}</small>;
}
