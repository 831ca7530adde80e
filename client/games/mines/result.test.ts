import { expect, test } from "vitest";
import { resultOf } from "./result.ts";

const nameOf = (seat) => ["Ada", "Ben", "Cy"][seat];
const size = { width: 4, height: 4, mines: 2, startedAt: 0, end: { at: 9000 } };

function race(...runners) {
  const all = runners.map(([result, safeLeft, at = 5000], seat) => ({ seat, result, safeLeft, at }));
  return { ...size, race: { endsAt: 60_000, runners: all } };
}

function duel(ending) {
  const sides = [0, 20].map((found, seat) => ({ seat, found }));
  return { ...size, duel: { turn: 21, goal: 26, winner: null, sides, ...ending } };
}

const titles = (board, ...seats) => seats.map((seat) => resultOf(board, seat, nameOf).title);
const lineOf = (board) => resultOf(board, 0, nameOf).line;

test("a tie of the first two is no draw for the third", () => {
  expect(titles(race(["lost", 3], ["lost", 3], ["lost", 9]), 0, 2, null)).toEqual([
    "You tie with Ben",
    "Ada and Ben tie",
    "Ada and Ben tie",
  ]);
  expect(titles(race(["lost", 3], ["lost", 3]), 0)).toEqual(["A draw"]);
});

test("a race says why it ended", () => {
  const early = race(["won", 0, 4000], ["won", 0, 5000], ["away", 9]);
  expect(titles(early, 0, 1)).toEqual(["You win!", "Ada wins"]);
  expect(lineOf(early)).toBe("It ended without Cy, who did not come back. The quickest to clear it wins.");
  expect(lineOf(race([null, 4], ["left", 2]))).toBe(
    "Ben gave up. Time ran out. Nobody cleared it, so the furthest wins.",
  );
});

test("nobody wins by a kick", () => {
  for (const board of [race(["lost", 9], ["kicked", 1], ["lost", 8]), duel({ kicked: 1 })]) {
    expect(titles(board, 0)).toEqual(["No winner"]);
    expect(lineOf(board)).toContain("The leader removed Ben");
  }
  expect([titles(duel({ winner: 0 }), 0)[0], lineOf(duel({ winner: 0 }))]).toEqual([
    "You win!",
    "Ben gave up. 20 moves in 0:09.0.",
  ]);
});
