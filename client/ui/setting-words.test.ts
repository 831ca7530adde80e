import { expect, test } from "vitest";
import { z } from "zod";
import { parse } from "../../shared/core/parse.ts";
import { minesConfig } from "../../shared/games/mines/config.ts";
import { inPlayersWords } from "./setting-words.ts";

const game = { config: z.toJSONSchema(minesConfig, { io: "input" }) };

function refusalOf(config) {
  try {
    parse(minesConfig, config, "config");
  } catch (error) {
    return inPlayersWords(error.message, game);
  }
}

test.for([
  [{ width: 300, height: 0, mines: 5 }, /^Width must be at most 256; Height must be at least 1/],
  [{ lives: 1.5 }, /^Lives must be a whole number$/],
  [{ seed: "x".repeat(201) }, /^Seed must have at most 200 characters$/],
  [{ width: 5 }, /^A custom size needs all/],
  [{ board: "*?" }, /^Board: /],
])("%j is refused in a player's words", ([config, words]) => {
  expect(refusalOf(config)).toMatch(words);
});
