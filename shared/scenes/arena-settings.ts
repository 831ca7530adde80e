import { z } from "zod";
import { MOST_PLAN_CHARACTERS } from "./arena.ts";

/**
 * The two settings of a game that has an `arenaMark`. A player chooses `arena`, and the server reads that scene
 * into `plan`. With no server, as in a test, the plan is the one that is given.
 */
export function arenaSettings(
  arena: string,
  plan: string,
): { arena: z.ZodDefault<z.ZodString>; plan: z.ZodDefault<z.ZodString> } {
  return {
    arena: z.string().max(200).default(arena).meta({ title: "Arena" }),
    plan: z.string().max(MOST_PLAN_CHARACTERS).default(plan).meta({ hidden: true }),
  };
}
