import { describe, expect, it } from "vitest";
import { allCells } from "../grid.ts";
import { isMine } from "../layout.ts";
import { explainHint } from "./explain-hint.ts";
import { hasSafeCell, hintFor } from "./hint.ts";
import { layNoGuess } from "./no-guess.ts";
import type { Position } from "./position.ts";
import { bruteForce, clears, position, seeded, smallPosition } from "./testing/brute-force.ts";

const leastOf = (risks: Map<number, number>) => Math.min(...risks.values());

/** The simplest reasoning that brute force can find. */
function simplestReason(seen: Position) {
  const faces = seen.rows.join("");
  const numbers = allCells(seen).filter((cell) => /\d/.test(faces[cell]!));
  if (!/[\d*]/.test(faces)) return "first";
  if (leastOf(bruteForce(seen)) > 0) return "guess";
  if (leastOf(bruteForce(seen, { count: false })) > 0) return "count";
  return numbers.some((cell) => leastOf(bruteForce(seen, { only: [cell], count: false })) === 0)
    ? "number"
    : "numbers";
}

describe("a hint", () => {
  it("agrees with brute force on 4,000 small positions, and needs each of its clues and no other", () => {
    const random = seeded("hints");
    const met = new Set<string>();
    for (let i = 0; i < 4000; i++) {
      const seen = smallPosition(random);
      const hint = hintFor(seen);
      const about = JSON.stringify({ seen, hint });
      const truth = bruteForce(seen);
      expect(hint.reason, about).toBe(simplestReason(seen));
      expect(hint.exact, about).toBe(true);
      expect(hint.risk, about).toBeCloseTo(truth.get(hint.cell)!, 12);
      expect(hint.risk, about).toBeCloseTo(leastOf(truth), 12);
      expect(hasSafeCell(seen), about).toBe(leastOf(truth) === 0);
      met.add(hint.reason === "numbers" && hint.clues.length > 2 ? "many" : hint.reason);
      if (hint.risk > 0) continue;

      const count = hint.reason === "count";
      const shown = bruteForce(seen, { only: hint.clues, count });
      expect(shown.get(hint.cell), about).toBe(0);
      expect(
        hint.mines.filter((cell) => shown.get(cell) !== 1),
        about,
      ).toEqual([]);
      for (const spare of hint.clues) {
        const only = hint.clues.filter((cell) => cell !== spare);
        expect(bruteForce(seen, { only, count }).get(hint.cell), about).toBeGreaterThan(0);
      }
    }
    expect([...met].sort()).toEqual(["count", "first", "guess", "many", "number", "numbers"]);
  });

  it("is sound with a wrong flag on the board", () => {
    // Trusting the flag would satisfy the second 1, and the first would be left with no mine.
    expect(hintFor(position(1, "1.1F"))).toEqual({
      cell: 3,
      risk: 0,
      exact: true,
      reason: "numbers",
      clues: [0, 2],
      mines: [1],
    });
  });

  it("leads through whole no-guess boards without a guess", () => {
    const size = { width: 16, height: 12 };
    const random = seeded("walk");
    for (let i = 0; i < 8; i++) {
      const layout = layNoGuess(size, 55, 50, random)!;
      const mines = new Set(allCells(size).filter((cell) => isMine(layout, cell)));
      const won = clears(size, mines, 50, (seen) => {
        const hint = hintFor(seen);
        expect(hint.mines.filter((cell) => !mines.has(cell))).toEqual([]);
        return hint.risk === 0 ? [hint.cell] : [];
      });
      expect(won).toBe(true);
    }
  });

  it.each([
    [position(1, "...."), "Nothing is open yet, so there is nothing to work out. Start anywhere."],
    [position(1, "0.."), "The highlighted 0 touches no mine, so this cell is safe."],
    [position(2, "*1.."), "The highlighted 1 already touches its mine, so this cell is safe."],
    [
      position(1, "1.1F"),
      "Together, the highlighted 1 and 1 force a mine on the marked cell. They leave no mine for this cell, so it is safe. The flag on it is wrong: take it off.",
    ],
    [
      position(2, "....", "11.."),
      "The highlighted 1 and 1 cannot both be right with a mine here, so this cell is safe.",
    ],
    [position(1, "*.."), "Every mine has been found, so this cell is safe."],
    [
      position(1, ".1.."),
      "1 mine is still covered, counting any under flags. With a mine here, the highlighted 1 could not fit that count, so this cell is safe.",
    ],
    [
      position(1, "1.", ".."),
      "No cell is certain to be safe. This one has the lowest chance of a mine: 33.3%.",
    ],
  ])("is put in words for %j", (seen, words) => {
    expect(explainHint(seen, hintFor(seen))).toBe(words);
  });

  it("does not say that no safe cell exists when the steps ran out", () => {
    const seen = position(1, "1.", "..");
    expect(explainHint(seen, { ...hintFor(seen), exact: false })).toMatch(/too tangled.*estimated 33.3%/);
  });
});
