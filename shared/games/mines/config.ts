import { counted, seedSetting, z } from "../../index.ts";
import { dayOfBoard } from "./daily.ts";
import { BoardError, type BoardPlan } from "./formats/board-plan.ts";
import { readBoardText } from "./formats/board-text.ts";
import { writeTathamId } from "./formats/tatham.ts";
import { writeTextGrid } from "./formats/text-grid.ts";
import { MOST_CELLS_A_SIDE, type Size } from "./grid.ts";

export interface Dimensions extends Size {
  mines: number;
}

const LEVELS = {
  easy: { width: 6, height: 6, mines: 7 },
  medium: { width: 12, height: 12, mines: 28 },
  expert: { width: 24, height: 24, mines: 115 },
  beginner: { width: 9, height: 9, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  advanced: { width: 30, height: 16, mines: 99 },
} satisfies Record<string, Dimensions>;

export type Level = keyof typeof LEVELS;
const LEVEL_NAMES = Object.keys(LEVELS) as [Level, ...Level[]];
const DEFAULT_LEVEL: Level = "medium";
const DUEL: Dimensions = { width: 16, height: 16, mines: 51 };

/** The share of mines above which the search for a no-guess board begins to fail. */
const CROWDED = 0.4;

export const RACE_SECONDS = 600;
export const TURN_SECONDS = 30;

function sizeText({ width, height, mines }: Dimensions): string {
  return `${width}×${height}, ${counted(mines, "mine")}`;
}

const side = z.int().min(1).max(MOST_CELLS_A_SIDE).optional();
/** The form shows a setting with `only` just while the settings named there have those values. */
const notInDuels = { only: { mode: ["coop", "race"] } };
const custom = { ...notInDuels, group: "Custom size", replaces: ["level", "board"] };

/** A plan as the config's `board`: a grid, unless there is a start cell, which only an ID can hold. */
export function boardSetting(plan: BoardPlan): string {
  return plan.start === undefined ? writeTextGrid(plan) : writeTathamId(plan);
}

const board = z.string().transform((text, context) => {
  try {
    return boardSetting(readBoardText(text).plan);
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    context.addIssue({ code: "custom", message: error.message });
    return z.NEVER;
  }
});

export const minesConfig = z
  .strictObject({
    mode: z
      .enum(["coop", "race", "duel"])
      .default("coop")
      .meta({
        title: "Mode",
        notes: { coop: "One shared board", race: "Who clears it first?", duel: "Two hunt for mines" },
      }),
    level: z
      .enum(LEVEL_NAMES)
      .optional()
      .meta({
        ...notInDuels,
        title: "Level",
        default: DEFAULT_LEVEL,
        notes: Object.fromEntries(LEVEL_NAMES.map((name) => [name, sizeText(LEVELS[name])])),
        replaces: ["width", "height", "mines", "board"],
      }),
    noGuess: z
      .boolean()
      .optional()
      .meta({
        ...notInDuels,
        title: "No guessing",
        description: "Logic alone can clear the board.",
        replaces: ["board"],
      }),
    width: side.meta({ title: "Width", ...custom }),
    height: side.meta({ title: "Height", ...custom }),
    mines: z
      .int()
      .min(1)
      .max(MOST_CELLS_A_SIDE * MOST_CELLS_A_SIDE - 1)
      .optional()
      .meta({ title: "Mines", ...custom }),
    board: board.optional().meta({
      title: "Board",
      description: "A row a line: * is a mine, . is safe. Or a Tatham ID. It stays secret until the end.",
      group: "Your own board",
      multiline: true,
      upload: "Open a board file",
      replaces: ["level", "width", "height", "mines", "noGuess"],
    }),
    lives: z
      .int()
      .min(1)
      .max(99)
      .optional()
      .meta({
        ...notInDuels,
        title: "Lives",
        description: "Left empty: one for each player, up to five.",
        group: "Lives and seed",
      }),
    seed: seedSetting.meta({
      title: "Seed",
      description: "The same seed gives the same board.",
      group: "Lives and seed",
    }),
    seconds: z
      .int()
      .min(5)
      .max(86_400)
      .optional()
      .meta({
        title: "Seconds",
        description: `For a race ${RACE_SECONDS}, and for a duel's turn ${TURN_SECONDS}, if left empty.`,
        group: "Time limit",
        only: { mode: ["race", "duel"] },
      }),
    /** The console game: one life, one cell a move, no flags, and no safe first cell or start cell. */
    classic: z.boolean().optional().meta({ hidden: true }),
  })
  .superRefine((config, context) => {
    const problem = sizeProblem(config) ?? classicProblem(config) ?? modeProblem(config);
    if (problem) context.addIssue({ code: "custom", message: problem });
  });

export type MinesConfig = z.output<typeof minesConfig>;

function sizeProblem(config: Partial<Dimensions> & { level?: Level; board?: string }): string | null {
  const { width, height, mines } = config;
  const isCustom = [width, height, mines].some((value) => value !== undefined);
  const ways = [config.level !== undefined, isCustom, config.board !== undefined].filter(Boolean).length;
  if (ways > 1) return "Give a level, or a width, height and mines, or a board, but only one of the three.";
  if (!isCustom) return null;
  if (width === undefined || height === undefined || mines === undefined) {
    return "A custom size needs all of width, height and mines.";
  }
  if (mines < width * height) return null;
  return `${width}×${height} has room for at most ${counted(width * height - 1, "mine")}, as one cell must be safe.`;
}

/** A seed or a given board keeps a match out of the rankings, where these rules do not belong. */
function classicProblem(config: {
  classic?: boolean;
  lives?: number;
  seed?: unknown;
  board?: string;
}): string | null {
  if (!config.classic) return null;
  if (config.lives !== undefined) return "The classic rules have one life, so leave lives out.";
  return config.seed === undefined && config.board === undefined
    ? "The classic rules need a seed or a board."
    : null;
}

function modeProblem(config: Record<string, unknown>): string | null {
  const given = (...keys: string[]): string | undefined =>
    keys.find((key) => config[key] !== undefined && config[key] !== false);
  const unfit = config.mode === "duel" && given("level", "width", "noGuess", "lives");
  if (unfit) return `A duel is played on ${sizeText(DUEL)}, with no lives. Leave ${unfit} out.`;
  if (config.mode === "coop" && given("seconds"))
    return "Only a race or a duel has a time limit. Leave seconds out.";
  if (given("classic") && (config.mode !== "coop" || given("noGuess")))
    return "The classic rules have no modes and no noGuess.";
  return given("noGuess") && given("board")
    ? "A given board is played as it is, so noGuess cannot apply."
    : null;
}

export function dimensionsOf({ mode, board, level, width, height, mines }: MinesConfig): Dimensions {
  if (board !== undefined) {
    const { plan } = readBoardText(board);
    return { width: plan.width, height: plan.height, mines: plan.mines.length };
  }
  if (width !== undefined && height !== undefined && mines !== undefined) return { width, height, mines };
  return mode === "duel" ? DUEL : LEVELS[level ?? DEFAULT_LEVEL];
}

function levelTitle(level: Level): string {
  return level.charAt(0).toUpperCase() + level.slice(1);
}

/** The title of the level that has these dimensions, however they were asked for. */
export function standardSize(size: Dimensions): string | undefined {
  const level = LEVEL_NAMES.find((name) => sizeText(LEVELS[name]) === sizeText(size));
  return level && levelTitle(level);
}

export function summary(config: MinesConfig): string {
  const day = dayOfBoard(config);
  const named = day ? `Daily board of ${day}` : levelTitle(config.level ?? DEFAULT_LEVEL);
  const kind = config.board !== undefined ? "Given board" : config.width !== undefined ? "Custom" : named;
  const title = { coop: kind, race: `Race, ${kind.toLowerCase()}`, duel: "Duel" }[config.mode];
  return `${title}: ${sizeText(dimensionsOf(config))}${config.noGuess ? ", no guessing" : ""}`;
}

export function warnings(config: MinesConfig): string[] {
  const { width, height, mines } = dimensionsOf(config);
  const said: string[] = [];
  if (config.seed !== undefined || config.board !== undefined)
    said.push("With a seed or a given board, each rematch has the same mines.");
  if (config.noGuess && mines > CROWDED * width * height)
    said.push(
      "With so many mines there may be no board that needs no guess. Choose fewer, or allow guessing.",
    );
  return said;
}
