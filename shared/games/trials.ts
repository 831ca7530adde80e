import type { Trial } from "../core/testing/conformance.ts";
import { lanternsTrial } from "./lanterns/trial.ts";
import { minesTrial } from "./mines/trial.ts";
import { questTrial } from "./quest/trial.ts";

/** How the conformance suite plays each registered game, by its id. */
export const TRIALS: Record<string, Trial> = {
  mines: minesTrial,
  quest: questTrial,
  lanterns: lanternsTrial,
};
