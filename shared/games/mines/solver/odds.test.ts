import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { findSgtMines } from "../../../../tools/bench/solver/sgt-mines.ts";
import { readTathamId } from "../formats/tatham.ts";
import { allCells, placeOf } from "../grid.ts";
import { oddsOf } from "./odds.ts";
import {
  bruteForce,
  clears,
  coveredIn,
  numberAt,
  position,
  positionOf,
  seeded,
  smallPosition,
} from "./testing/brute-force.ts";

const sum = (risks: number[]) => risks.reduce((a, b) => a + b, 0);

/** A 256×256 board on which a fifth of the cells are mines, and the safe cells at these places are open. */
function hugePosition(isOpen: (x: number, y: number) => boolean) {
  const size = { width: 256, height: 256 };
  const mines = new Set(seeded("huge").sample(allCells(size), 13_000));
  const faces = allCells(size).map((cell) => {
    const { x, y } = placeOf(size, cell);
    return isOpen(x, y) && !mines.has(cell) ? numberAt(size, mines, cell) : ".";
  });
  return { seen: positionOf(size, mines.size, faces), mines };
}

describe("odds", () => {
  it("agree with brute force on 5,000 small positions, wrong flags and all", () => {
    const random = seeded("odds");
    for (let i = 0; i < 5000; i++) {
      const seen = smallPosition(random);
      const { risks, exact } = oddsOf(seen);
      const wrong = [...bruteForce(seen)].filter(([cell, risk]) =>
        risk === 0 || risk === 1 ? risks[cell] !== risk : !(Math.abs(risks[cell]! - risk) < 1e-12),
      );
      expect({ exact, wrong }, JSON.stringify(seen)).toEqual({ exact: true, wrong: [] });
    }
  });

  it("give an open cell no risk and a known mine a risk of 1", () => {
    expect(oddsOf(position(2, "*1..")).risks).toEqual([1, 0, 0, 1]);
  });

  it("weigh a front's layouts by the ways to lay the other mines, on the largest board", () => {
    // Each 4 lacks one mine: either one lies between them, or there is one at each end.
    const rows = [".4.4.", "*****"].map((row) => row.padEnd(256, "."));
    const seen = position(20_005, ...rows, ...Array.from({ length: 254 }, () => ".".repeat(256)));
    // With n cells elsewhere, C(n, 19999) / C(n, 19998) is (n - 19998) / 19999.
    const ratio = (256 * 256 - 10 - 19_998) / 19_999;
    const { risks, exact } = oddsOf(seen);
    expect(exact).toBe(true);
    expect(risks[2]).toBeCloseTo(ratio / (ratio + 1), 12);
  });

  it("stay exact over a thousand fronts, and add up to the mine count", () => {
    const { seen } = hugePosition((x, y) => y % 6 === 1 && (x % 8 === 1 || x % 8 === 3));
    const { risks, exact } = oddsOf(seen);
    expect(exact).toBe(true);
    expect(sum(risks)).toBeCloseTo(13_000, 5);
  });

  it("say that they are not exact on one vast tangle, and call no mine safe", () => {
    const { seen, mines } = hugePosition((x, y) => x % 2 === 0 && y % 2 === 0);
    const { risks, exact } = oddsOf(seen);
    expect(exact).toBe(false);
    expect(coveredIn(seen).filter((cell) => risks[cell] === (mines.has(cell) ? 0 : 1))).toEqual([]);
    expect(risks.every((risk) => risk >= 0 && risk <= 1)).toBe(true);
  });

  it("claim nothing false however few steps they get", () => {
    const random = seeded("steps");
    let inexact = 0;
    for (let i = 0; i < 1000; i++) {
      const seen = smallPosition(random);
      const { risks, exact } = oddsOf(seen, random.below(400));
      if (!exact) inexact++;
      for (const [cell, risk] of bruteForce(seen)) {
        if (exact || risks[cell] === 0 || risks[cell] === 1) expect(risks[cell]).toBeCloseTo(risk, 12);
      }
    }
    expect(inexact).toBeGreaterThan(50);
  });

  it.each([position(1, "2."), position(2, ".1."), position(1, ".1.", ".2."), position(0, "*.")])(
    "refuse $rows with $mines mines, which no layout fits",
    (seen) => expect(() => oddsOf(seen)).toThrow("No layout"),
  );

  it("clear 200 of 200 boards made by sgt-mines without a guess", ({ skip }) => {
    const program = findSgtMines();
    if (program === null && process.env.CI !== "true")
      skip("sgt-mines is not installed (Debian: sgt-puzzles)");
    expect(program, "sgt-mines must be installed in CI").not.toBeNull();
    const plans = Object.entries({ "30x16n99": 100, "16x16n40": 40, "9x9n35": 50, "30x16n170": 10 })
      .flatMap(([kind, count]) =>
        execFileSync(program!, ["--generate", String(count), `${kind}#test`], { encoding: "utf8" })
          .trim()
          .split("\n"),
      )
      .map((id) => readTathamId(id));
    const cleared = plans.filter((plan) =>
      clears(plan, new Set(plan.mines), plan.start!, (seen) => {
        const { risks } = oddsOf(seen);
        return coveredIn(seen).filter((cell) => risks[cell] === 0);
      }),
    );
    expect(cleared).toHaveLength(200);
  });
});
