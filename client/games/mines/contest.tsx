// What a race and a duel add around the board.
import type { JSX } from "preact";
import { clockText } from "../../../shared/index.ts";
import { type Duel, mayBlast, type Race, type Runner } from "../../../shared/games/mines/board.ts";
import { Icon, nameOf, SeatName, seatStyle, useTicks } from "../../index.ts";
import type { MinesProps } from "./board-view.tsx";
import type { Controls } from "./controls.ts";
import type { MinesSession } from "./scene.ts";
import { progressOf, standingOf } from "./standings.ts";

export function Countdown({ session }: { session: MinesSession }): JSX.Element | null {
  const { race, startedAt } = session.watch();
  return race && startedAt === null ? <Count session={session} until={race.startsAt} /> : null;
}

function Count({ session, until }: { session: MinesSession; until: number }): JSX.Element {
  useTicks(20);
  const seconds = Math.ceil((until - session.now()) / 1000);
  return (
    <div class="countdown" role="timer">
      {seconds > 0 ? Math.min(3, seconds) : "Go"}
    </div>
  );
}

export function raceNote({ session, facts }: MinesProps): string | undefined {
  const { runners, endsAt } = session.view.race as Race;
  const own = runners.find(({ seat }) => seat === session.seat)?.result;
  const left = endsAt - session.now();
  const isHere = (runner: Runner): boolean =>
    facts.seats.some(({ seat, present }) => seat === runner.seat && present);
  if (!own) return left < 30_000 ? `The race ends in ${clockText(left)}.` : undefined;
  const news = own === "won" ? "Cleared!" : "You are out.";
  if (runners.some((runner) => !runner.result && isHere(runner)))
    return `${news} Waiting for the others. The race ends in ${clockText(left)}.`;
  return `${news} The others are away. Unless they come back, the race ends in a few seconds.`;
}

export function RaceProgress({ session, facts }: MinesProps): JSX.Element {
  useTicks(1000);
  const board = session.watch();
  const { runners } = board.race as Race;
  const note = raceNote({ session, facts });
  return (
    <>
      <ul class="runners" aria-label="Progress" tabIndex={0}>
        {runners.map((runner) => (
          <li
            key={runner.seat}
            style={{ ...seatStyle(runner.seat), "--share": `${progressOf(board, runner)}%` }}
          >
            <div class="row wrap">
              <SeatName seat={runner.seat} name={nameOf(facts, runner.seat)} />
              <small>{standingOf(board, runner)}</small>
            </div>
            <div class="share" />
          </li>
        ))}
      </ul>
      {note && <p class="race-note">{note}</p>}
    </>
  );
}

export function DuelScores({ session, facts }: MinesProps): JSX.Element {
  useTicks(250);
  const board = session.watch();
  const { sides, seat: toMove, due, goal } = board.duel as Duel;
  return (
    <div class="counters duel row">
      {sides.map(({ seat, found }) => (
        <span
          key={seat}
          class="side-score"
          style={seatStyle(seat)}
          aria-current={!board.end && seat === toMove}
        >
          <SeatName seat={seat} name={nameOf(facts, seat)} />
          <span class="counter">{found}</span>
        </span>
      ))}
      {!board.end && (
        <small class="soft">
          <bdi role="status">
            {toMove === session.seat ? "Your turn: find a mine" : `${nameOf(facts, toMove)} to move`}
          </bdi>
          {` · ${Math.max(0, Math.ceil((due - session.now()) / 1000))} s · first to ${goal}`}
        </small>
      )}
    </div>
  );
}

export function BlastButton({ session, controls }: MinesProps & { controls: Controls }): JSX.Element {
  const duel = session.watch().duel as Duel;
  const isArmed = controls.isArmed.value;
  return (
    <button
      type="button"
      class="grow"
      title="Once, when you are behind: uncover a 5×5 square (B)"
      aria-pressed={isArmed}
      disabled={duel.seat !== session.seat || !mayBlast(duel, session.seat)}
      onClick={() => controls.toggleBlast()}
    >
      <Icon name="bomb" /> {isArmed ? "Pick a spot" : "Blast"}
    </button>
  );
}
