import { defineGame, SPECTATOR } from "../../index.ts";
import { minesAction, type MinesAction } from "./actions.ts";
import { type Board, type BoardEvent, evolveBoard } from "./board.ts";
import { bot, botPace } from "./bot.ts";
import { minesConfig, type MinesConfig, summary, warnings } from "./config.ts";
import { describeBoard } from "./describe.ts";
import { feats } from "./feats.ts";
import { job, prepare } from "./jobs.ts";
import { decide, MODES, outcome } from "./rules.ts";
import { boardOf, evolve, initial, type MinesEvent, type MinesState, reveal } from "./state.ts";

/** The rules of Minesweeper. */
export const mines = defineGame<MinesConfig, MinesState, MinesAction, MinesEvent, Board, BoardEvent>({
  id: "mines",
  title: "Minesweeper",
  blurb: "Clear one board together, race on it, or duel for its mines.",
  version: 1,
  stateVersion: 1,
  config: minesConfig,
  action: minesAction,
  publicConfig: ({ board: _board, seed: _seed, ...rest }) => rest,
  summary,
  warnings,
  seats: ({ mode }) => MODES[mode].seats,
  initial,
  job,
  prepare,
  decide,
  evolve,
  audience: ({ mode }, viewer) => (mode === "race" ? viewer : SPECTATOR),
  view: boardOf,
  reveal,
  evolveView: evolveBoard,
  // In a race a rival's cursor would give the board away.
  seesCursor: ({ config }) => config.mode !== "race",
  deadline: (state, awaySince) => MODES[state.config.mode].deadline?.(state, awaySince) ?? null,
  outcome,
  feats,
  isContest: ({ mode }) => mode !== "coop",
  quickConfig: { mode: "race", level: "medium", noGuess: true },
  bot,
  botPace,
  describe: describeBoard,
});
