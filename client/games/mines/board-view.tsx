import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { counted } from "../../../shared/index.ts";
import type { Board, BoardEvent } from "../../../shared/games/mines/board.ts";
import { describeBoard } from "../../../shared/games/mines/describe.ts";
import { placeOf } from "../../../shared/games/mines/grid.ts";
import { TILE } from "../../../shared/games/mines/tiles.ts";
import { prefersStillness, showScene, watchGestures } from "../../engine/index.ts";
import {
  announce,
  nameOf,
  notify,
  placeStyle,
  PointerLayer,
  Pointers,
  type RoomProps,
  seatStyle,
  showOrigin,
} from "../../index.ts";
import { Controls } from "./controls.ts";
import { Countdown } from "./contest.tsx";
import { Hand } from "./hand.ts";
import { HintMarks } from "./hint.tsx";
import { BoardScene, type MinesSession } from "./scene.ts";

export type MinesProps = RoomProps<Board, BoardEvent>;

/** A friend got there first, and the board shows it. There is nothing to add. */
const OVERTAKEN = ["already-open", "nothing-to-open", "wrong-phase", "closed", "stale-turn", "finished"];
const MOST_CELLS_AS_TEXT = 1024;
const SHAKE = ["0 0", "-6px 3px", "5px -4px", "-3px -2px", "2px 2px", "0 0"].map((translate) => ({
  translate,
}));

export interface BoardParts {
  element: { current: HTMLDivElement | null };
  scene: BoardScene;
  pointers: Pointers;
  controls: Controls;
}

/** Joins the scene, the hand and the controls of one match. */
export function useBoard({ session, facts }: MinesProps, onNoBoard: (why: string) => void): BoardParts {
  const element = useRef<HTMLDivElement>(null);
  return useMemo(() => {
    const hand = new Hand({
      board: () => session.view,
      changed: (cells) => scene.redraw(cells),
      async send(action) {
        const answer = await session.act(action);
        if (typeof answer === "number" || OVERTAKEN.includes(answer.code)) return;
        if (answer.code === "no-such-board") onNoBoard(answer.message);
        else notify(answer.message);
      },
    });
    const scene: BoardScene = new BoardScene({
      session,
      hand,
      commitment: facts.commitment,
      moved: (viewport) => showOrigin(element.current, viewport, TILE),
    });
    const pointers = new Pointers(session, () => scene.sys.isActive() && scene.playSound("ping"));
    return { element, scene, pointers, controls: new Controls(session, scene, hand, pointers) };
  }, []);
}

export function BoardView({ session, facts, parts }: MinesProps & { parts: BoardParts }): JSX.Element {
  const { element, scene, pointers, controls } = parts;
  useLayoutEffect(() => {
    const board = element.current as HTMLDivElement;
    const left = new AbortController();
    watchGestures(board, controls, left.signal);
    const takeOff = showScene(board, scene);
    const stop = session.listen({
      signal: (seat, signal) => pointers.receive(seat, signal),
      event(event) {
        tell(session, event);
        if (event.type === "exploded" && !prefersStillness())
          board.querySelector("canvas")?.animate(SHAKE, 300);
      },
    });
    if (document.activeElement === document.body) board.focus();
    return () => {
      left.abort();
      stop();
      takeOff();
    };
  }, []);

  return (
    <>
      <div
        ref={element}
        class="board"
        role="application"
        tabIndex={0}
        aria-label="Board. Arrow keys move, space opens, F flags, P points."
        onKeyDown={(event) => controls.key(event)}
      >
        <Aim session={session} controls={controls} />
        <HintMarks session={session} />
        <Countdown session={session} />
        <PointerLayer pointers={pointers} facts={facts} />
      </div>
      <BoardText session={session} />
    </>
  );
}

function Aim({ session, controls }: { session: MinesSession; controls: Controls }): JSX.Element {
  const cell = controls.aim.value;
  const style =
    cell === null ? {} : { ...seatStyle(session.seat ?? 0), ...placeStyle(placeOf(session.view, cell)) };
  return <div class="aim" hidden={cell === null} style={style} />;
}

function BoardText({ session }: { session: MinesSession }): JSX.Element {
  const board = session.watch();
  return (
    <pre class="unseen board-text">
      {board.width * board.height <= MOST_CELLS_AS_TEXT && describeBoard(board)}
    </pre>
  );
}

function tell(session: MinesSession, event: BoardEvent): void {
  const { lives } = session.view;
  if (event.type === "exploded" && lives > 0 && session.seat !== null) {
    const who = event.seat === session.seat ? "You" : nameOf(session.facts.peek(), event.seat);
    notify(`${who} hit a mine. ${counted(lives, "life", "lives")} left.`);
  }
  if (!("seat" in event) || event.seat !== session.seat) return;
  if (event.type === "flagged") announce(event.on ? "Flag set." : "Flag taken off.");
  if (event.type !== "opened") return;
  const digits = event.runs.map((run) => run[1]).join("");
  announce(digits.length === 1 ? `Opened: ${digits}.` : `Opened ${digits.length} cells.`);
}
