import { expect, test } from "vitest";
import { resultOf, standingsOf } from "./result.ts";

const NAMES = ["Ada", "Ben", "Cy", "Di"];
const entrantsOf = (...all) => all.map((each, seat) => ({ seat, team: null, hasLeft: false, ...each }));
const result = (entrants, viewer, ticksLeft = 0) =>
  resultOf({ entrants, ticksLeft }, viewer, (seat) => NAMES[seat]);

test("the winner is told so, and the others are told who won and by how much", () => {
  const entrants = entrantsOf({ points: 4 }, { points: 9 });
  expect(result(entrants, 1)).toEqual({ title: "You win!", line: "Ahead by 5 points at dawn.", isWon: true });
  expect(result(entrants, 0)).toMatchObject({ title: "Ben wins", isWon: false });
  expect(result(entrants, null)).toMatchObject({ title: "Ben wins", isWon: false });
});

test("those who tie share a place, and whoever has left comes last whatever their points", () => {
  const entrants = entrantsOf({ points: 30, hasLeft: true }, { points: 7 }, { points: 0 }, { points: 7 });
  const places = standingsOf(entrants).map(({ members, place }) => `${place} ${NAMES[members[0].seat]}`);
  expect(places).toEqual(["1 Ben", "1 Di", "3 Cy", "4 Ada"]);
  expect(result(entrants, 0)).toEqual({
    title: "A tie",
    line: "Ben and Di have 7 points each.",
    isWon: false,
  });
});

test("a team has all its players' points, but one who has left has no part in its win", () => {
  const entrants = entrantsOf(
    { team: "amber", points: 8 },
    { team: "blue", points: 5 },
    { team: "blue", points: 4, hasLeft: true },
  );
  expect(result(entrants, 1)).toMatchObject({ title: "Your team wins!", line: "Ahead by 1 point at dawn." });
  expect(result(entrants, 2)).toMatchObject({ title: "Team blue wins", isWon: false });
});

test("the last one to stay wins by a walkover", () => {
  const entrants = entrantsOf({ points: 0 }, { points: 9, hasLeft: true });
  expect(result(entrants, 0, 500)).toMatchObject({
    title: "You win!",
    line: expect.stringContaining("walkover"),
  });
});
