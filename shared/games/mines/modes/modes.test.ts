import { describe, expect, test } from "vitest";
import { Table } from "../../../core/testing/table.ts";
import { dailyConfig } from "../daily.ts";
import { mines } from "../game.ts";
import { allCells } from "../grid.ts";
import { isMine } from "../layout.ts";
import { raceWinners } from "../race-places.ts";

const open = (x, y, turn) => ({ type: "open", x, y, turn });
const BOARD = ["*...", "....", "...*", "...."].join("\n");

describe("a race", () => {
  function started(config = {}, players = 3) {
    const table = new Table(mines, { mode: "race", board: "4x4:0,3,u8010", ...config }, players);
    table.time = mines.deadline(table.state);
    table.tell({ type: "@deadline" }, null);
    return table;
  }
  const clear = (table, seat) => [open(3, 0), open(3, 3)].forEach((action) => table.act(action, seat));

  test("nobody moves before the countdown ends, and then all have the same opened start", () => {
    expect(new Table(mines, { mode: "race" }, 2).act(open(0, 0))).toBe("too-early");
    const table = started({ board: undefined });
    const [first, ...others] = [0, 1, 2].map((seat) => table.match.view(seat).rows);
    expect(first.join("")).toContain("0");
    expect(others).toEqual([first, first]);
  });

  test("others, spectators too, see only progress; a finisher sees no mine until all are done", () => {
    const table = started();
    const step = table.match.play(open(3, 0), 0, 5000, [0, 1, null]);
    expect(step.seen.map((events) => events.map(({ type }) => type))).toEqual([
      ["opened", "progressed"],
      ["progressed"],
      ["progressed"],
    ]);
    for (const action of [open(0, 1), open(3, 3)]) table.act(action, 0);
    table.act(open(0, 0), 1);
    expect([0, 1, null].map((viewer) => table.match.view(viewer).end)).toEqual([null, null, null]);
    expect(table.match.view(null).rows.join("")).toBe(".".repeat(16));
    expect([table.act(open(1, 0), 1), mines.seesCursor(table.state, 0, 2)]).toEqual(["finished", false]);
  });

  test("the quicker of two finishers wins, and time ends it for the rest", () => {
    const table = started({ seconds: 60 });
    table.time += 10_000;
    clear(table, 1);
    table.time += 5000;
    clear(table, 0);
    expect([table.match.outcome(), mines.deadline(table.state)]).toEqual([null, 64_000]);
    table.tell({ type: "@deadline" }, null);
    expect(table.match.outcome().scores.map(({ score }) => score)).toEqual([14 + 45_000, 14 + 50_000, 9]);
  });

  test("once nobody who is here is racing, it waits ten seconds for those who are away", () => {
    const table = started();
    table.time = 20_000;
    table.tell({ type: "@away" }, 2);
    clear(table, 0);
    expect(table.match.deadline()).toBe(604_000);
    table.time = 31_000;
    clear(table, 1);
    expect(table.match.deadline()).toBe(41_000);
    table.tell({ type: "@back" }, 2);
    expect(table.match.deadline()).toBe(604_000);

    table.time = 50_000;
    table.tell({ type: "@away" }, 2);
    table.time = table.match.deadline();
    table.tell({ type: "@deadline" }, null);
    expect([table.time, table.match.outcome().result]).toEqual([60_000, "won"]);
    expect(table.state.board.race.runners.map(({ result }) => result)).toEqual(["won", "won", "away"]);
  });

  test.each([
    [{ type: "@leave" }, "lost"],
    [{ type: "@leave", kicked: true }, "abandoned"],
  ])("the furthest racer does not win after %j, and the race is %s", (input, result) => {
    const table = started();
    table.act(open(3, 0), 2);
    table.tell(input, 2);
    for (const seat of [0, 1]) table.act(open(0, 0), seat);
    expect(table.match.outcome()).toMatchObject({
      result,
      scores: [{ score: 9 }, { score: 9 }, { score: 0 }],
    });
  });

  test("a kick takes nothing from a racer who has finished, and calls off a race that it leaves to one", () => {
    const kicked = (isFinished) => {
      const table = started({}, 2);
      if (isFinished) clear(table, 1);
      table.tell({ type: "@leave", kicked: true }, 1);
      table.time += 1000;
      if (isFinished) clear(table, 0);
      return [table.match.outcome().result, raceWinners(table.state.board)];
    };
    expect([kicked(true), kicked(false)]).toEqual([
      ["won", [1]],
      ["abandoned", []],
    ]);
  });
});

describe("a duel", () => {
  function duel(config = {}) {
    const table = new Table(mines, { mode: "duel", ...config }, 2);
    const { board, layout } = table.state;
    const at = (cell, type = "open") =>
      table.act({ type, x: cell % board.width, y: Math.floor(cell / board.width) }, board.duel.seat);
    return Object.assign(table, {
      board,
      at,
      mined: allCells(board).filter((cell) => isMine(layout, cell)),
      first: board.duel.seat,
    });
  }

  test("it is 16×16 with 51 mines; a mine scores and keeps the turn; 26 wins", () => {
    const { board, mined, at, first, match } = duel();
    expect([board.width, board.height, mined.length]).toEqual([16, 16, 51]);
    for (const cell of mined.slice(0, 25)) at(cell);
    expect([board.duel.seat, match.outcome()]).toEqual([first, null]);
    at(mined[25]);
    expect([board.duel.winner, match.outcome().scores[first].score]).toEqual([first, 26]);
  });

  test("a miss or the timer passes the turn, and a move out of turn or for a past one is refused", () => {
    const table = duel({ board: BOARD, seconds: 10 });
    const { board, first } = table;
    expect(table.act(open(1, 0), 1 - first)).toBe("not-your-turn");
    table.at(1);
    expect([board.duel.seat, mines.deadline(table.state)]).toEqual([1 - first, 10_000]);
    table.tell({ type: "@deadline" }, null);
    expect([table.act(open(0, 0, 1), first), table.act(open(0, 0, 3), first)]).toEqual(["stale-turn", null]);
  });

  test("the player behind may once uncover a 5×5 square", () => {
    const rows = ["*......*", "........", "..*.*...", "........", "........", ".......*", "****...*"];
    const table = duel({ board: rows.join("\n") });
    const { board, at, first } = table;
    expect(at(18, "blast")).toBe("no-blast");
    for (const cell of [7, 47, 55, 48, 6]) at(cell);
    at(18, "blast");
    expect(board.duel.sides[1 - first]).toMatchObject({ found: 3, hasBlast: false });
    expect(board.rows.slice(0, 5).every((row) => !row.slice(0, 5).includes("."))).toBe(true);
    expect(at(50, "blast")).toBe("no-blast");
  });

  test("leaving gives it up, also from ahead", () => {
    const { board, mined, at, first, match } = duel();
    at(mined[0]);
    match.play({ type: "@leave" }, first, 0);
    const { scores } = match.outcome();
    expect([board.duel.winner, scores[first].score, scores[1 - first].score]).toEqual([1 - first, 1, 26]);
  });

  test("a kick calls it off, with no winner and no feat", () => {
    const { board, mined, at, first, match } = duel();
    at(mined[0]);
    match.play({ type: "@leave", kicked: true }, first, 0);
    const { result, scores } = match.outcome();
    expect([result, board.duel.winner, scores[1 - first].score]).toEqual(["abandoned", null, 0]);
    expect(mines.feats(match.state)).toEqual([]);
  });
});

describe("the solver in the rules", () => {
  test("a no-guess board is cleared by its hints alone, with a wrong flag on it, and is then not ranked", () => {
    const table = new Table(mines, { level: "intermediate", noGuess: true });
    const { board } = table.state;
    table.act(open(8, 8));
    const wrong = allCells(board).find(
      (cell) => board.rows.join("")[cell] === "." && !isMine(table.state.layout, cell),
    );
    const place = (cell) => ({ x: cell % 16, y: Math.floor(cell / 16) });
    table.act({ type: "flag", ...place(wrong), on: true });
    while (!board.end) {
      table.act({ type: "hint" });
      const { cell, risk } = board.hint;
      expect(risk).toBe(0);
      table.act({ type: "flag", ...place(cell), on: false });
      table.act({ type: "open", ...place(cell) });
    }
    expect(table.match.outcome()).toMatchObject({ result: "won", ranked: false });
  });

  test("the settings warn of a board too crowded to need no guess, and name the daily one", () => {
    const config = (given) => mines.config.parse(given);
    expect(mines.warnings(config({ width: 9, height: 9, mines: 60, noGuess: true }))).toEqual([
      expect.stringContaining("Choose fewer"),
    ]);
    expect(mines.warnings(config({ level: "advanced", noGuess: true }))).toEqual([]);
    expect(mines.summary(config(dailyConfig("2030-01-31")))).toBe(
      "Daily board of 2030-01-31: 16×16, 40 mines, no guessing",
    );
    expect(mines.summary(config({ ...dailyConfig("2030-01-31"), level: "easy" }))).toMatch(/^Easy/);
  });

  test("where no such board is found the open is refused, and no other board is dealt", () => {
    const table = new Table(mines, { width: 30, height: 16, mines: 300, noGuess: true });
    expect([table.act(open(9, 9)), table.state.layout]).toEqual(["no-such-board", ""]);
  });

  test.each([
    ["..*.", [open(0, 0), open(2, 0)], true],
    ["*.\n..", [open(1, 1), open(0, 0)], false],
  ])("a loss on %j says whether a safe move was there", (board, moves, hadSafeMove) => {
    const table = new Table(mines, { board });
    for (const move of moves) table.act(move);
    expect(table.state.board).toMatchObject({ hadSafeMove, tallies: [{ clicks: 2 }] });
  });

  test("a match with a bot in it is not ranked", () => {
    const table = new Table(mines, { width: 5, height: 5, mines: 24 }, 2, 0, [1]);
    table.act(open(2, 2));
    expect(table.match.outcome()).toMatchObject({ result: "won", ranked: false });
  });
});

test.each([{}, { noGuess: true }, { mode: "race" }, { mode: "race", noGuess: true }])(
  "a seed's start cell is always a zero, with %j",
  (config) => {
    for (let seed = 0; seed < 40; seed++) {
      const table = new Table(mines, { seed, ...config }, 2);
      if (config.mode) table.tell({ type: "@deadline" }, null);
      const { from } = table.entries
        .flatMap(({ events }) => events.map((event) => event.event ?? event))
        .find(({ type }) => type === "opened");
      expect(table.match.view(0).rows.join("")[from]).toBe("0");
    }
  },
);
