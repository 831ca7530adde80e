import { describe, expect, test } from "vitest";
import { checkMatch } from "../core/testing/conformance.ts";
import { GAMES } from "./registry.ts";
import { TRIALS } from "./trials.ts";

describe.each(GAMES)("$id keeps the game contract", (game) => {
  const trial = TRIALS[game.id];
  test.each(trial.configs.map((config, i) => [i, config]))("with config %i", (i, config) => {
    for (let round = 0; round < (trial.matches ?? 12); round++) {
      const replay = checkMatch(game, trial, config, `${i}/${round}`);
      expect(replay.entries.length).toBeGreaterThan(0);
    }
  });
});
