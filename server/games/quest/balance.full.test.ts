import { expect, test } from "vitest";
import { parea } from "../../testing/command.ts";

test("simulated campaigns with the shipped pack keep to their balance", async () => {
  const figures = async (...flags) =>
    JSON.parse(
      (await parea(["simulate", "quest", "--games", "200", "--seed", "balance", "--json", ...flags])).stdout,
    );
  const { games, winRate, encounterRate, medianRounds, maxRounds, unfinished } = await figures();
  const within = (value, least, most) => value >= least && value <= most;
  expect({ games, unfinished }).toEqual({ games: 200, unfinished: 0 });
  expect([
    within(winRate, 0.55, 0.85),
    within(encounterRate, 0.43, 0.47),
    within(medianRounds, 3, 6),
    maxRounds <= 40,
  ]).toEqual([true, true, true, true]);
  expect((await figures("--strength", "random")).winRate).toBeLessThan(0.15);
});
