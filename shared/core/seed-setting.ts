import { z } from "zod";

/** A config's `seed`, which takes the place of the drawn one in any game. */
export const seedSetting = z
  .union([z.string().min(1).max(200), z.int()], "expected text of 1 to 200 characters, or a whole number")
  .optional()
  .meta({ title: "Seed", description: "The same seed gives the same luck." });
