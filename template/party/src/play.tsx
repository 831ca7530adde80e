// One match, three pages: the shared screen, a phone beside it, and a device that has to show everything.
import "./play.css";
import type { Seat } from "parea";
import { Rematch } from "parea/client";
import { AnswerForm, Ballot, Cards, Prompt, Results, type Room, Scores } from "./parts.tsx";
import type { View } from "./rules.ts";

/** The television. */
export function Screen(room: Room) {
  const { phase } = room.session.watch();
  return (
    <div class="party">
      <Prompt {...room} />
      {phase === "writing" && <p class="hint">Write your answer on your phone.</p>}
      {phase === "voting" && <Cards {...room} />}
      {phase === "results" && <Results {...room} />}
      <Scores {...room} />
    </div>
  );
}

/** A player's phone, while the room has a screen. */
export function Controller(room: Room) {
  const { phase } = room.session.watch();
  return (
    <div class="party">
      <Prompt {...room} />
      {phase === "writing" && <AnswerForm {...room} />}
      {phase === "voting" && <Ballot {...room} />}
      {phase === "results" && <p class="hint">Look at the screen!</p>}
    </div>
  );
}

/** Players without a screen, spectators and replays. */
export function Play(room: Room) {
  const { phase } = room.session.watch();
  return (
    <div class="party">
      <Prompt {...room} />
      {phase === "writing" && <AnswerForm {...room} />}
      {phase === "voting" && <Ballot {...room} />}
      {phase === "results" && <Results {...room} />}
      <Scores {...room} />
      {phase === "over" && <Rematch {...room} />}
    </div>
  );
}

/** When this turns true, the player's phone buzzes, and a hidden tab's title says so. */
export function isTurn(view: View, seat: Seat) {
  return view.awaited.includes(seat);
}
