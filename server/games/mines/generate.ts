import { randomUUID } from "node:crypto";
import { streams } from "../../../shared/core/random.ts";
import { seedFromText } from "../../../shared/core/seed.ts";
import { counted, excerpt } from "../../../shared/core/text.ts";
import { type Dimensions, dimensionsOf, minesConfig } from "../../../shared/games/mines/config.ts";
import { planOfLayout } from "../../../shared/games/mines/formats/board-plan.ts";
import { writeTathamId } from "../../../shared/games/mines/formats/tatham.ts";
import { MOST_CELLS_A_SIDE } from "../../../shared/games/mines/grid.ts";
import { layMines } from "../../../shared/games/mines/layout.ts";
import { layNoGuess } from "../../../shared/games/mines/solver/no-guess.ts";
import { Failure } from "../../base/failure.ts";
import { BadUsage } from "../../base/terminal/bad-usage.ts";
import { print, showProgress } from "../../base/terminal/output.ts";

export interface GenerateFlags {
  /** Commander's reading of `--no-guess`. */
  guess: boolean;
  count: number;
  seed?: string;
}

export async function generate(
  shape: string,
  { guess, count, seed = randomUUID() }: GenerateFlags,
): Promise<void> {
  const size = readShape(shape);
  for (let number = 1; number <= count; number++) {
    // The first board draws as a match does, so a seed gives the same board here and in a room.
    const random = streams(seedFromText(number === 1 ? seed : `${seed}\n${number}`), 0);
    const start = random("start").below(size.width * size.height);
    showProgress(`Board ${number} of ${count}…`);
    const layout = (guess ? layMines : layNoGuess)(size, size.mines, start, random("board"));
    showProgress("");
    if (layout === null) {
      throw new Failure(
        `No board of ${size.width}×${size.height} with ${counted(size.mines, "mine")} was found that needs no guess. Try fewer mines or another seed.`,
      );
    }
    await print(`${writeTathamId(planOfLayout(size, layout, start))}\n`);
  }
}

function readShape(text: string): Dimensions {
  const [width = 0, height = 0, mines = 0] =
    /^(\d+)[x×](\d+)\/(\d+)$/i.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (Math.min(width, height, mines) < 1 || Math.max(width, height) > MOST_CELLS_A_SIDE) {
    throw new BadUsage(
      `"${excerpt(text)}" is not a board. Give WxH/N, such as 30x16/99, with sides of 1 to ${MOST_CELLS_A_SIDE} and at least one mine.`,
    );
  }
  const config = minesConfig.safeParse({ width, height, mines });
  if (!config.success) throw new BadUsage(config.error.issues.at(-1)?.message);
  return dimensionsOf(config.data);
}
