import { expect, test } from "vitest";
import { Table } from "../../core/testing/table.ts";
import { isCovered } from "./board.ts";
import { mines } from "./game.ts";
import { allCells, placeOf } from "./grid.ts";
import { isMine } from "./layout.ts";
import { boardOf } from "./state.ts";

/** Opens every safe cell, or in a duel every mine, by looking at the secret. */
function sweep(table, seat, wantsMines = false) {
  const board = boardOf(table.state, seat);
  for (const cell of allCells(board)) {
    if (!board.end && isCovered(board, cell) && isMine(table.state.layout, cell) === wantsMines)
      table.act({ type: "open", ...placeOf(board, cell) }, seat);
  }
}

function coop(config, players = 1, wantsMines = false) {
  const table = new Table(mines, config, players);
  table.time = 2000;
  table.act({ type: "open", x: 0, y: 0 });
  table.time = 9500;
  sweep(table, 0, wantsMines);
  return mines.feats(table.state);
}

test("a co-op win is timed from the first open, on a board for its size and its team", () => {
  expect(coop({ level: "beginner" })).toEqual([
    { board: "Beginner, solo", measure: "time", seats: [0], value: 7500 },
  ]);
  expect(coop({ width: 16, height: 16, mines: 40 }, 3)).toMatchObject([
    { board: "Intermediate, team of 3", seats: [0, 1, 2] },
  ]);
  expect(coop({ noGuess: true })).toMatchObject([{ board: "Medium, no guessing, solo", value: 7500 }]);
});

test("a loss, extra lives or another size is no feat", () => {
  expect([coop({}, 1, true), coop({ lives: 2 }), coop({ width: 9, height: 9, mines: 9 })]).toEqual([
    [],
    [],
    [],
  ]);
});

test("each racer who clears the board is timed from the end of the countdown", () => {
  const race = (config) => {
    const table = new Table(mines, { mode: "race", ...config }, 3);
    table.time = 4000;
    table.tell({ type: "@deadline" }, null);
    for (const seat of [2, 0, 1]) {
      table.time += 1000;
      sweep(table, seat, seat === 0);
    }
    return mines.feats(table.state);
  };
  expect(race({})).toEqual([
    { board: "Medium, race", measure: "time", seats: [1], value: 3000 },
    { board: "Medium, race", measure: "time", seats: [2], value: 1000 },
  ]);
  expect(race({ lives: 2 })).toEqual([]);
});

test("a duel counts when it is won by mines, and not by a walk-out", () => {
  const [won, left] = [0, 1].map(() => new Table(mines, { mode: "duel" }, 2));
  const { seat } = won.state.board.duel;
  sweep(won, seat, true);
  left.tell({ type: "@leave" }, 0);
  expect(mines.feats(won.state)).toEqual([{ board: "Duel", measure: "wins", seats: [seat], value: 1 }]);
  expect(mines.feats(left.state)).toEqual([]);
});
