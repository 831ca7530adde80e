import { expect, test } from "vitest";
import { Table } from "../../core/testing/table.ts";
import { mines } from "./game.ts";
import { statisticsOf } from "./statistics.ts";

function after(config, moves) {
  const table = new Table(mines, config);
  for (const [type, x, y] of moves) {
    table.act(type === "flag" ? { type, x, y, on: true } : { type, x, y });
    table.time += 2000;
  }
  return statisticsOf(table.state.board);
}

// Two openings, and one number that touches neither.
const board = "*...\n....\n...*\n....";

test("a win's rates are its 3BV over its time and its clicks", () => {
  const moves = [
    ["open", 0, 3],
    ["flag", 0, 0],
    ["open", 3, 0],
    ["open", 3, 3],
  ];
  expect(after({ board }, moves)).toEqual({ threeBV: 3, solved: 3, perSecond: 0.5, efficiency: 0.75 });
});

test("a loss counts only what was cleared", () => {
  expect(
    after({ board }, [
      ["open", 0, 3],
      ["open", 0, 0],
    ]),
  ).toEqual({ threeBV: 3, solved: 1, perSecond: 0.5, efficiency: 0.5 });
});

test("a first open that wins has finite rates", () => {
  expect(after({ width: 5, height: 5, mines: 24 }, [["open", 2, 2]])).toEqual({
    threeBV: 1,
    solved: 1,
    perSecond: 0,
    efficiency: 1,
  });
});
