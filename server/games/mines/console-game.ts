import { randomUUID } from "node:crypto";
import { bytesToHex } from "@noble/hashes/utils.js";
import { LocalRoom } from "../../../shared/core/local-room.ts";
import { Match } from "../../../shared/core/match.ts";
import { seedFromText } from "../../../shared/core/seed.ts";
import { boardSetting, type Level } from "../../../shared/games/mines/config.ts";
import { describeSolution } from "../../../shared/games/mines/describe.ts";
import { mines } from "../../../shared/games/mines/game.ts";
import type { MinesAction } from "../../../shared/games/mines/actions.ts";
import type { MinesState } from "../../../shared/games/mines/state.ts";
import { print } from "../../base/terminal/output.ts";
import { type Ask, askUntil, converse } from "../../base/terminal/prompt.ts";
import { loadBoard } from "./board-files.ts";
import { terminalBoard } from "./terminal-board.ts";

export interface ConsoleFlags {
  seed?: string;
  board?: string;
}

const SEAT = 0;
const INTERRUPT = 0;
const MENU: { level: Level; letter: string }[] = [
  { level: "easy", letter: "e" },
  { level: "medium", letter: "m" },
  { level: "expert", letter: "x" },
];
const YES_OR_NO = new Map([
  ["y", true],
  ["n", false],
]);

export async function playMines({ seed = randomUUID(), board: path }: ConsoleFlags): Promise<void> {
  const board = path === undefined ? undefined : boardSetting(await loadBoard(path));
  await converse(async (ask) => {
    let round = 0;
    do {
      const choice = board === undefined ? { level: await chooseLevel(ask) } : { board };
      await playBoard(ask, startMatch(choice, `${++round}:${seed}`));
    } while (await askUntil(ask, "Play again? (y/n) ", (answer) => YES_OR_NO.get(answer.toLowerCase())));
  });
}

async function chooseLevel(ask: Ask): Promise<Level> {
  const line = ({ level, letter }: (typeof MENU)[number], i: number): string =>
    `${i + 1}. ${level.toUpperCase()} (${letter.toUpperCase()},${letter})\n`;
  await print(MENU.map(line).join(""));
  return askUntil(
    ask,
    "Choose difficulty level: ",
    (answer) =>
      MENU.find(({ letter }, i) => answer.toLowerCase() === letter || answer === String(i + 1))?.level,
  );
}

function startMatch(choice: { level: Level } | { board: string }, words: string): LocalRoom<MinesState> {
  // Hashed, because a config takes a seed of limited length and the command line does not.
  const seed = bytesToHex(seedFromText(words));
  const match = new Match(mines, mines.config.parse({ ...choice, seed, classic: true }), seedFromText(seed));
  const room = new LocalRoom(match, [{ seat: SEAT, presence: "here" }]);
  room.start();
  return room;
}

async function playBoard(ask: Ask, room: LocalRoom<MinesState>): Promise<void> {
  const board = mines.view(room.match.state, SEAT);
  while (!board.end) {
    const [rows = ""] = mines.describe(board).split("\n\n");
    await printBoard(rows);
    const row = await askUntil(ask, "Row> ", between(INTERRUPT, board.height), "Invalid Row. Try again!");
    if (row === INTERRUPT) return print("You selected to interrupt the current puzzle!\n");
    const column = await askUntil(ask, "Col> ", between(1, board.width), "Invalid Column. Try again!");
    // The rules refuse a cell that is open already, and the same board is shown again.
    const action: MinesAction = { type: "open", x: column - 1, y: row - 1 };
    room.play(action, SEAT);
    room.catchUp();
  }
  const won = board.end.result === "won";
  await print(won ? "Congratulations you have solved the puzzle!\n" : "Oops! You have selected a mine.\n");
  await printBoard(describeSolution(board, board.end.layout));
}

function between(least: number, most: number): (answer: string) => number | undefined {
  return (answer) =>
    /^\d+$/.test(answer) && Number(answer) >= least && Number(answer) <= most ? Number(answer) : undefined;
}

function printBoard(rows: string): Promise<void> {
  const { isTTY, columns } = process.stdout;
  return print(`${isTTY ? terminalBoard(rows, columns || 80) : rows}\n\n`);
}
