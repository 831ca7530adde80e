import { describe, expect, test } from "vitest";
import { checkGame } from "../testing.ts";
import { GAMES } from "./registry.ts";
import { TRIALS } from "./trials.ts";

describe.each(GAMES)("$id keeps the game contract", (game) => {
  const trial = TRIALS[game.id];
  test.each(trial.configs.map((config, i) => [i, config]))("with config %i", (_, config) => {
    const replays = checkGame(game, { ...trial, configs: [config] });
    expect(replays).toHaveLength(trial.matches ?? 12);
    for (const replay of replays) expect(replay.entries.length).toBeGreaterThan(0);
  });
});
