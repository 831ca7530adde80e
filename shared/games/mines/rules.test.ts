import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Table } from "../../core/testing/table.ts";
import { elapsed } from "./board.ts";
import { mines } from "./game.ts";
import { allCells } from "./grid.ts";
import { isMine } from "./layout.ts";

const open = (x, y) => ({ type: "open", x, y });
const flag = (x, y, on = true) => ({ type: "flag", x, y, on });
const chord = (x, y) => ({ type: "chord", x, y });
const table = (config, players = 1, secret = 0) => new Table(mines, config, players, secret);
const mineCells = ({ state }) => allCells(state.board).filter((cell) => isMine(state.layout, cell));

const BOARD = ["*...", "....", "...*", "...."].join("\n");

describe("config", () => {
  test.each([
    [{}, 12, 12, 28],
    [{ level: "easy" }, 6, 6, 7],
    [{ level: "medium" }, 12, 12, 28],
    [{ level: "expert" }, 24, 24, 115],
    [{ level: "beginner" }, 9, 9, 10],
    [{ level: "intermediate" }, 16, 16, 40],
    [{ level: "advanced" }, 30, 16, 99],
    [{ width: 7, height: 3, mines: 4 }, 7, 3, 4],
  ])("%j is %i×%i with %i mines", (config, width, height, count) => {
    const played = table(config);
    played.act(open(0, 0));
    expect(played.state.board).toMatchObject({ width, height, mines: count });
    expect(mineCells(played)).toHaveLength(count);
  });

  test.each([
    [{ width: 5, height: 5, mines: 25 }, "room for at most 24 mines"],
    [{ width: 5, height: 5 }, "needs all of width, height and mines"],
    [{ level: "easy", board: "*." }, "only one of the three"],
    [{ width: 257, height: 5, mines: 1 }, "256"],
    [{ level: "hard" }, "easy"],
    [{ livez: 2 }, "livez"],
    [{ board: "*..\n.." }, "Line 2 has 2 cells"],
  ])("%j is refused", (config, reason) => {
    expect(mines.config.safeParse(config).error?.issues[0].message).toContain(reason);
  });

  test("there is a life for each player at the start, up to five, and none for a latecomer", () => {
    expect([1, 3, 5, 8].map((players) => table({}, players).state.board.lives)).toEqual([1, 3, 5, 5]);
    const played = table({}, 2);
    played.tell({ type: "@join" }, 2);
    expect(played.state.board.lives).toBe(2);
    expect(table({ lives: 7 }, 2).state.board.lives).toBe(7);
  });

  test("the board and the seed are not public", () => {
    expect(mines.publicConfig(mines.config.parse({ board: BOARD, seed: "s", lives: 2 }))).toEqual({
      mode: "coop",
      lives: 2,
    });
  });
});

describe("laying mines", () => {
  test("the first cell is safe, and its neighbours too where there is room", () => {
    const sizes = fc.record({
      width: fc.integer({ min: 2, max: 9 }),
      height: fc.integer({ min: 1, max: 9 }),
    });
    fc.assert(
      fc.property(sizes, fc.nat(), fc.nat(), ({ width, height }, a, b) => {
        const count = 1 + (a % (width * height - 1));
        const [x, y] = [b % width, Math.floor(b / width) % height];
        const played = table({ width, height, mines: count }, 1, a);
        played.act(open(x, y));
        const near = allCells({ width, height }).filter(
          (cell) => Math.abs((cell % width) - x) <= 1 && Math.abs(Math.floor(cell / width) - y) <= 1,
        );
        const laid = mineCells(played);
        expect(laid).toHaveLength(count);
        const spared = width * height - near.length >= count ? near : [y * width + x];
        expect(laid.filter((cell) => spared.includes(cell))).toEqual([]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test.each([17, 24])("5×5 with %i mines is laid with a safe first cell", (count) => {
    const played = table({ width: 5, height: 5, mines: count });
    played.act(open(2, 2));
    expect(mineCells(played)).toHaveLength(count);
    expect(played.state.board.rows[2][2]).toMatch(/\d/);
  });

  test("every free cell is as likely to hold a mine", () => {
    const hits = Array(16).fill(0);
    for (let secret = 0; secret < 3000; secret++) {
      const played = table({ width: 4, height: 4, mines: 3 }, 1, secret);
      played.act(open(0, 0));
      for (const cell of mineCells(played)) hits[cell]++;
    }
    // 3 mines in 12 cells: 750 hits each, with a standard deviation of 24.
    const free = hits.filter((_, cell) => ![0, 1, 4, 5].includes(cell));
    expect(Math.max(...free.map((count) => Math.abs(count - 750)))).toBeLessThan(85);
  });

  test("one seed gives one board and one opened start, to one player or three, with a flag set first", () => {
    const [alone, three] = [table({ seed: "picnic" }, 1, 1), table({ seed: "picnic" }, 3, 2)];
    expect(alone.state.board.rows).toEqual(three.state.board.rows);
    expect(alone.state.board.rows.join("")).toContain("0");
    const cell = mineCells(three)[0];
    expect(three.act(flag(cell % 12, Math.floor(cell / 12)), 2)).toBeNull();
    expect(mineCells(alone)).toEqual(mineCells(three));
    expect(mineCells(table({ seed: "other" }))).not.toEqual(mineCells(alone));
  });

  test("a flag set before the first open does not move the mines", () => {
    const [plain, flagged] = [table({}, 1, 5), table({}, 3, 5)];
    flagged.act(flag(9, 9), 1);
    for (const played of [plain, flagged]) played.act(open(3, 3));
    expect(mineCells(flagged)).toEqual(mineCells(plain));
  });

  test("a given board is played as it is, so its first cell can explode", () => {
    const played = table({ board: BOARD });
    played.act(open(0, 0));
    expect(played.match.outcome()).toEqual({
      result: "lost",
      scores: [{ seat: 0, score: 0 }],
      ranked: false,
    });
  });
});

describe("opening", () => {
  test("a zero opens its region", () => {
    const played = table({ board: BOARD });
    played.act(open(0, 3));
    expect(played.state.board.rows).toEqual(["....", "111.", "001.", "001."]);
  });

  test("256×256 with one mine opens in one event", () => {
    const played = table({ width: 256, height: 256, mines: 1 });
    played.act(open(128, 128));
    expect(played.entries[1].events.filter((event) => event.type === "opened")).toHaveLength(1);
    expect(played.state.board.tallies[0].opened).toBe(65_535);
  });

  test("a first open that wins takes no time", () => {
    const played = table({ width: 5, height: 5, mines: 24 });
    played.time = 9000;
    played.act(open(2, 2));
    expect(played.state.board.end?.result).toBe("won");
    expect(elapsed(played.state.board, 20_000)).toBe(0);
  });

  test("time runs from the first open, past 999 seconds", () => {
    const played = table({ board: "*.." + "\n" + "..*" });
    played.time = 1000;
    played.act(flag(0, 0));
    played.time = 5000;
    played.act(open(1, 0));
    expect(elapsed(played.state.board, 2_005_000)).toBe(2_000_000);
  });

  test("a flagged cell, an open cell and a cell off the board are refused", () => {
    const played = table({ board: BOARD });
    played.act(flag(0, 0));
    played.act(open(1, 0));
    const codes = [open(0, 0), open(1, 0), open(4, 0), open(0, 4), flag(1, 0)].map((action) =>
      played.act(action),
    );
    expect(codes).toEqual(["flagged", "already-open", "off-the-board", "off-the-board", "already-open"]);
  });

  test("two players who open one mine lose one life", () => {
    const played = table({ board: BOARD }, 2);
    expect([played.act(open(0, 0), 0), played.act(open(0, 0), 1)]).toEqual([null, "already-open"]);
    expect(played.state.board).toMatchObject({ lives: 1, minesLeft: 1, end: null });
  });

  test("the board is won with no flag, and after an explosion", () => {
    const played = table({ board: "*..\n...", lives: 2 }, 2);
    played.act(open(0, 0), 0);
    played.act(open(2, 0), 1);
    played.act(open(0, 1), 0);
    expect(played.match.outcome()).toMatchObject({
      result: "won",
      scores: [
        { seat: 0, score: 1 },
        { seat: 1, score: 4 },
      ],
    });
  });
});

describe("flags", () => {
  test("flagging every mine is no win", () => {
    const played = table({ board: BOARD });
    played.act(flag(0, 0));
    played.act(flag(3, 2));
    expect(played.state.board).toMatchObject({ minesLeft: 0, end: null });
  });

  test("two players who flag one cell leave it flagged", () => {
    const played = table({ board: BOARD }, 2);
    expect([played.act(flag(0, 0), 0), played.act(flag(0, 0), 1)]).toEqual([null, null]);
    expect(played.state.board).toMatchObject({ flags: { 0: 0 }, minesLeft: 1 });
  });

  test("a region opens a wrongly flagged cell and gives the flag back", () => {
    const played = table({ board: BOARD });
    played.act(flag(1, 2));
    played.act(open(0, 3));
    expect(played.state.board.rows[2]).toBe("001.");
    expect(played.state.board.flags).toEqual({});
    expect(played.state.board.minesLeft).toBe(2);
  });
});

describe("chords", () => {
  const atOne = (lives = 1) => {
    const played = table({ board: BOARD, lives });
    played.act(open(1, 0));
    return played;
  };

  test("with the right flag the rest opens", () => {
    const played = atOne();
    played.act(flag(0, 0));
    played.act(chord(1, 0));
    expect(played.state.board.rows).toEqual(["F100", "1111", "....", "...."]);
  });

  test("an exploded mine counts as a flag", () => {
    const played = atOne(2);
    played.act(open(0, 0));
    played.act(chord(1, 0));
    expect(played.state.board.rows).toEqual(["*100", "1111", "....", "...."]);
  });

  test("with too few or too many flags, on a covered cell or on a zero, nothing opens", () => {
    const played = atOne();
    expect(played.act(chord(1, 0))).toBe("flags-do-not-match");
    played.act(flag(0, 0));
    played.act(flag(0, 1));
    expect(played.act(chord(1, 0))).toBe("flags-do-not-match");
    expect(played.act(chord(2, 2))).toBe("not-open");
    played.act(open(3, 0));
    expect(played.act(chord(3, 0))).toBe("nothing-to-open");
  });

  test("with a wrong flag it explodes, and the flag is shown until it is taken off", () => {
    const played = atOne(2);
    played.act(flag(0, 1));
    played.act(chord(1, 0));
    expect(played.state.board).toMatchObject({
      rows: ["*100", "F111", "....", "...."],
      wrongFlags: [4],
      lives: 1,
    });
    played.act(flag(0, 1, false));
    expect(played.state.board.wrongFlags).toEqual([]);
  });

  test("two mines in one chord cost two lives, but never more than there are", () => {
    for (const [lives, left] of [
      [3, 1],
      [1, 0],
    ]) {
      const played = table({ board: "*.*\n...\n...", lives });
      for (const action of [open(1, 0), flag(0, 1), flag(2, 1), chord(1, 0)]) played.act(action);
      expect(played.state.board.lives).toBe(left);
    }
  });
});

test("describe prints a row a line, an empty line, then the status", () => {
  const played = table({ board: BOARD, lives: 2 });
  for (const action of [open(0, 3), flag(0, 0), open(3, 2)]) played.act(action);
  expect(mines.describe(played.state.board)).toBe(
    "F . . .\n1 1 1 .\n0 0 1 *\n0 0 1 .\n\nMines left: 0\nSafe cells left: 5\n1 life of 2 left",
  );
});

describe("a Tatham ID as the board", () => {
  // The mines of BOARD, with the start cell at the top right.
  const ID = "4x4:3,0,u8010";

  test("its start cell is opened for the players", () => {
    const played = table({ board: ID });
    expect(played.state.board.rows).toEqual([".100", ".111", "....", "...."]);
    expect(played.state.board.tallies[0].opened).toBe(0);
  });

  test("the config accepts its own output, start cell and all", () => {
    const config = mines.config.parse({ board: " 7x4n12:1,0,m07fa650\r\n" });
    expect(config.board).toBe("7x4:1,0,u1234567");
    expect(mines.config.parse(config)).toEqual(config);
  });

  test.each([
    ["9x9n10#123", "only a seed"],
    ["4x4:0,0,u8010", "is a mine"],
  ])("%s is refused", (board, reason) => {
    expect(mines.config.safeParse({ board }).error?.issues[0].message).toContain(reason);
  });
});

describe("the classic rules", () => {
  test("open one cell at a time, with no start cell, flag or chord, and one life", () => {
    const played = table({ board: "4x4:3,0,u8010", classic: true }, 3);
    expect([open(3, 0), flag(0, 0), chord(3, 0)].map((action) => played.act(action))).toEqual([
      null,
      "open-only",
      "open-only",
    ]);
    expect(played.state.board.rows).toEqual(["...0", "....", "....", "...."]);
    played.act(open(0, 0));
    expect(played.match.outcome()).toMatchObject({ result: "lost", ranked: false });
  });

  test("do not protect the first cell", () => {
    const results = Array.from({ length: 20 }, (_, seed) => {
      const played = table({ width: 2, height: 1, mines: 1, classic: true, seed });
      played.act(open(0, 0));
      return played.state.board.end?.result;
    });
    expect(new Set(results)).toEqual(new Set(["won", "lost"]));
  });

  test("need a seed or a board, so they are never ranked", () => {
    expect(mines.config.safeParse({ classic: true }).error?.issues[0].message).toContain("a seed or a board");
  });
});
