import { defineGame } from "../../core/define-game.ts";
import { SPECTATOR } from "../../core/game.ts";
import { type Board, type BoardEvent, evolveBoard, freshBoard } from "./board.ts";
import { bot } from "./bot.ts";
import { dimensionsOf, minesConfig, type MinesConfig, summary } from "./config.ts";
import { describeBoard } from "./describe.ts";
import { decide, evolve, minesAction, type MinesAction, type MinesEvent, type MinesState } from "./rules.ts";

export const mines = defineGame<MinesConfig, MinesState, MinesAction, MinesEvent, Board, BoardEvent>({
  id: "mines",
  title: "Minesweeper",
  blurb: "Clear one board together. Flags and lives are shared.",
  version: 1,
  config: minesConfig,
  action: minesAction,
  publicConfig: ({ board: _board, seed: _seed, ...rest }) => rest,
  summary,
  seats: () => ({ min: 1, max: 32, joinLate: true }),
  initial: (config) => ({ config, board: freshBoard(dimensionsOf(config)), layout: "" }),
  decide,
  evolve,
  audience: () => SPECTATOR,
  view: (state) => state.board,
  reveal: (event) => (event.type === "mined" ? null : event),
  evolveView: evolveBoard,
  outcome: ({ board, config }) =>
    board.end && {
      result: board.end.result,
      scores: board.tallies.map(({ seat, opened }) => ({ seat, score: opened })),
      ranked: config.board === undefined,
    },
  bot,
  describe: describeBoard,
});
