// All that the rules know, and the part of it that each viewer gets.
import type { Seat, Turn, Viewer } from "../../index.ts";
import { type Board, type BoardEvent, evolveBoard, freshBoard } from "./board.ts";
import { dimensionsOf, type MinesConfig } from "./config.ts";
import type { Layout } from "./layout.ts";

export interface MinesState {
  config: MinesConfig;
  /** Everyone's board. In a race it stays covered, and is what spectators see. */
  board: Board;
  /** In a race, each seat's own board. */
  lanes: Record<Seat, Board>;
  /** The secret. Empty until the mines are laid. */
  layout: Layout;
}

/** `for` keeps an event to one racer's board, or with `null` to the spectators'. */
export type MinesEvent =
  | BoardEvent
  | { type: "mined"; layout: Layout }
  | { type: "lane"; for: Viewer; event: BoardEvent };

export type MinesTurn = Turn<MinesEvent>;

export function initial(config: MinesConfig): MinesState {
  return { config, board: freshBoard(dimensionsOf(config)), lanes: {}, layout: "" };
}

export function boardOf(state: MinesState, viewer: Viewer): Board {
  return (viewer === null ? undefined : state.lanes[viewer]) ?? state.board;
}

export function evolve(state: MinesState, event: MinesEvent): void {
  if (event.type === "mined") state.layout = event.layout;
  else if (event.type === "lane") evolveBoard(boardOf(state, event.for), event.event);
  else {
    if (event.type === "raced")
      for (const { seat } of event.race.runners) state.lanes[seat] = freshBoard(state.board);
    evolveBoard(state.board, event);
    if (state.board.race) for (const lane of Object.values(state.lanes)) evolveBoard(lane, event);
  }
}

export function reveal(event: MinesEvent, state: MinesState, viewer: Viewer): BoardEvent | null {
  if (event.type === "mined") return null;
  if (event.type !== "lane") return event;
  return boardOf(state, event.for) === boardOf(state, viewer) ? event.event : null;
}
