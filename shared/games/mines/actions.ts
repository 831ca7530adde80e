import { z } from "../../index.ts";

const place = { x: z.int().min(0), y: z.int().min(0) };
/** In a duel a move can name its turn, and is then refused once that has passed. */
const turn = z.int().min(0).optional();

export const minesAction = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("open"), ...place, turn }),
  z.strictObject({ type: z.literal("flag"), ...place, on: z.boolean() }),
  z.strictObject({ type: z.literal("chord"), ...place }),
  z.strictObject({ type: z.literal("hint") }),
  z.strictObject({ type: z.literal("blast"), ...place, turn }),
]);
export type MinesAction = z.output<typeof minesAction>;
