import { expect, test } from "vitest";
import { parea } from "../../testing/command.ts";

const figures = async (games, ...flags) =>
  JSON.parse(
    (await parea(["simulate", "quest", "--games", `${games}`, "--seed", "balance", "--json", ...flags]))
      .stdout,
  );
const within = (least, most) => expect.toSatisfy((value) => value >= least && value <= most);

test("simulated campaigns with the shipped pack keep to their balance", async () => {
  expect(await figures(100)).toMatchObject({
    games: 100,
    unfinished: 0,
    winRate: within(0.7, 0.85),
    medianRounds: within(3, 6),
    maxRounds: within(1, 40),
    medianUnspent: within(0, 0.2),
  });
  for (const strength of ["weak", "random"])
    expect((await figures(100, "--strength", strength)).winRate).toBeLessThan(0.15);
});

test("on a map, 45% of steps onto a common square start a battle", async () => {
  const { encounterRate } = await figures(100, "--config", '{"mode":"classic"}');
  expect(encounterRate).toEqual(within(0.43, 0.47));
});
