import { seedSetting, z } from "../../index.ts";
import { mapSchema, packSchema } from "./pack/pack.ts";
import { readMap } from "./pack/read-map.ts";
import { MOST_HEROES } from "./party.ts";

const map = z.union([z.string(), mapSchema]).transform((given, context) => {
  if (typeof given !== "string") return given;
  const { rows, errors } = readMap(given);
  if (rows) return rows;
  context.addIssue({ code: "custom", message: errors.join(" ") });
  return z.NEVER;
});

export const questConfig = z.strictObject({
  mode: z
    .enum(["campaign", "classic", "arena"])
    .default("campaign")
    .meta({
      title: "Mode",
      notes: {
        campaign: "Three regions and their guardians",
        classic: "One map, with no end",
        arena: "Party against party",
      },
    }),
  heroes: z
    .int()
    .min(1)
    .max(MOST_HEROES)
    .optional()
    .meta({
      title: "Heroes a side",
      description: "Left empty: three.",
      only: { mode: ["arena"] },
    }),
  roundSeconds: z.int().min(5).max(600).optional().meta({
    title: "Seconds a round",
    description: "A bot chooses for whoever is late. Left empty: no timer, or 30 in the arena.",
    group: "Timer and seed",
  }),
  seed: seedSetting.meta({
    title: "Seed",
    description: "The same seed gives the same maps.",
    group: "Timer and seed",
  }),
  pack: packSchema,
  map: map.optional().meta({
    title: "Map",
    description: "A row a line: c common, m market, n blocked.",
    group: "Your own pack or map",
    multiline: true,
    only: { mode: ["campaign", "classic"] },
  }),
});

export type QuestConfig = z.output<typeof questConfig>;

export const seatChoice = z.strictObject({
  side: z
    .enum(["any", "sun", "moon"])
    .default("any")
    .meta({ title: "Side", only: { mode: ["arena"] } }),
});
export type SeatChoice = z.output<typeof seatChoice>;
