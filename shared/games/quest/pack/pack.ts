import { z } from "../../../index.ts";
import { numbersSchema } from "./numbers.ts";
import { tablesSchema } from "./tables.ts";

export const MOST_SQUARES_A_SIDE = 128;
export const MOST_GOODS = 1000;

const sold = {
  name: z.string().min(1).max(64),
  price: z.number().min(0).max(1_000_000),
  /** The least level that can buy or use it. */
  level: z.int().min(1).max(1000),
};
const damage = z.number().min(0).max(100_000);

export const goodSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("weapon"), ...sold, damage, hands: z.int().min(1).max(2) }),
  /** `share` is the fraction of damage that it takes off. */
  z.strictObject({ kind: z.literal("armor"), ...sold, share: z.number().min(0).max(1) }),
  z.strictObject({
    kind: z.literal("potion"),
    ...sold,
    boost: z.number().min(0).max(1),
    stat: z.enum(["strength", "dexterity", "agility"]),
  }),
  z.strictObject({
    kind: z.literal("spell"),
    ...sold,
    damage,
    mana: z.number().min(0).max(100_000),
    reduction: z.number().min(0).max(1),
    element: z.enum(["ice", "fire", "lightning"]),
  }),
]);

/** A string a row: `c` common, `m` market, `n` blocked. */
export const mapSchema = z
  .array(
    z
      .string()
      .max(MOST_SQUARES_A_SIDE)
      .regex(/^[cmn]+$/),
  )
  .min(1)
  .max(MOST_SQUARES_A_SIDE)
  .refine((rows) => rows.every((row) => row.length === rows[0]?.length), "its rows differ in length")
  .refine((rows) => /[cm]/.test(rows.join("")), "it has no open square");

/** A pack once it has been read. Each match keeps its own copy. */
export const packSchema = z.strictObject({
  name: z.string().max(64),
  goods: z.array(goodSchema).max(MOST_GOODS),
  map: mapSchema,
  numbers: numbersSchema,
  /** A pack that was stored without them plays the roaming campaign. */
  tables: tablesSchema.optional(),
  warnings: z.array(z.string().max(400)).max(20),
});

export type Pack = z.output<typeof packSchema>;
export type Good = z.output<typeof goodSchema>;
export type GoodOf<Kind extends Good["kind"]> = Extract<Good, { kind: Kind }>;
export type Stat = GoodOf<"potion">["stat"];
export type Element = GoodOf<"spell">["element"];
