// Files that other programs wrote. They are not ours to ship, so this runs only where they lie beside the checkout.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { layoutOf } from "../layout.ts";
import { difficultyOf } from "../three-bv.ts";
import { readBoardFile } from "./board-file.ts";

const SAMPLES = join(import.meta.dirname, "../../../../../shared/samples/mines");
const LIST = join(SAMPLES, "expected.json");
const samples = existsSync(LIST) ? JSON.parse(readFileSync(LIST, "utf8")) : [];

if (samples.length === 0)
  test.skip("other programs' boards: skipped, as ../shared/samples/mines is absent", () => {});

for (const sample of samples) {
  test(`${sample.file} ${sample.line ?? ""} gives its board, under any name`, () => {
    const whole = readFileSync(join(SAMPLES, sample.file));
    const bytes = sample.line ? Buffer.from(String(whole).split("\n")[sample.line - 1]) : whole;
    const cell = (place) => place && place[1] * sample.width + place[0];
    for (const name of [sample.file, sample.file.toUpperCase(), "board", "board.mbf", "board.avf"]) {
      const { format, plan, warnings } = readBoardFile(bytes, name);
      expect(format).toBe(sample.format);
      expect([plan.width, plan.height, plan.mines.length]).toEqual([
        sample.width,
        sample.height,
        sample.mines,
      ]);
      expect([plan.mines[0], plan.start]).toEqual([cell(sample.firstMine), cell(sample.start)]);
      expect(difficultyOf(plan, layoutOf(plan, plan.mines))).toEqual({
        threeBV: sample.threeBV,
        openings: sample.openings,
      });
      if (!name.startsWith("board.")) expect(warnings).toEqual([]);
    }
  });
}
