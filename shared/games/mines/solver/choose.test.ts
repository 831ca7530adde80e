import { describe, expect, it } from "vitest";
import type { Strength } from "../../../core/game.ts";
import { allCells, neighbours } from "../grid.ts";
import { isMine, layMines } from "../layout.ts";
import { chooseCell, chooseMine } from "./choose.ts";
import { bruteForce, clears, numberAt, positionOf, seeded, smallPosition } from "./testing/brute-force.ts";

const STRENGTHS = ["weak", "fair", "strong"] as const;

/** The index of the first player to find 26 of the 51 mines. */
function duel(players: Strength[], game: number): number {
  const size = { width: 16, height: 16 };
  const random = seeded(`duel ${game}`);
  const mines = new Set(random.sample(allCells(size), 51));
  const faces = allCells(size).map(() => ".");
  const scores = [0, 0];
  for (let turn = game % 2; ;) {
    const cell = chooseMine(positionOf(size, 51, faces), players[turn]!, random);
    if (mines.has(cell)) {
      faces[cell] = "*";
      if (++scores[turn]! === 26) return turn;
      continue;
    }
    const region = new Set([cell]);
    for (const open of region) {
      faces[open] = numberAt(size, mines, open);
      if (faces[open] === "0") for (const next of neighbours(size, open)) region.add(next);
    }
    turn = 1 - turn;
  }
}

describe("a bot's choice", () => {
  it("is always a covered cell, and the strong one misses no safe cell and no sure mine", () => {
    const random = seeded("choices");
    for (let i = 0; i < 2000; i++) {
      const seen = smallPosition(random);
      const about = JSON.stringify(seen);
      const truth = bruteForce(seen);
      const risks = [...truth.values()];
      for (const strength of STRENGTHS) {
        const toOpen = truth.get(chooseCell(seen, strength, random));
        const toFind = truth.get(chooseMine(seen, strength, random));
        expect([toOpen, toFind], about).not.toContain(undefined);
        if (strength !== "strong") continue;
        expect(toOpen === 0, about).toBe(risks.includes(0));
        expect(toOpen, about).toBeLessThan(1);
        expect(toFind === 1, about).toBe(risks.includes(1));
      }
    }
  });

  it("clears more boards the stronger it is", () => {
    const size = { width: 9, height: 9 };
    const [weak, fair, strong] = STRENGTHS.map((strength) => {
      const boards = seeded("boards");
      const random = seeded(strength);
      return Array.from({ length: 300 }, () => layMines(size, 19, 20, boards)).filter((layout) => {
        const mines = new Set(allCells(size).filter((cell) => isMine(layout, cell)));
        return clears(size, mines, 20, (seen) => [chooseCell(seen, strength, random)]);
      }).length;
    });
    expect(fair).toBeGreaterThan(weak!);
    expect(strong).toBeGreaterThan(fair!);
  });

  it.each([
    ["fair", "weak"],
    ["strong", "fair"],
  ] as const)("wins most duels as %s against %s", (stronger, weaker) => {
    const winners = Array.from({ length: 100 }, (_, game) => duel([stronger, weaker], game));
    expect(winners.filter((winner) => winner === 0).length).toBeGreaterThan(55);
  });
});
