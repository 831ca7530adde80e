import { z } from "../../index.ts";
import { CLASSES } from "./classes.ts";
import { DIRECTION_NAMES } from "./squares.ts";

/** Heroes, monsters and goods are named by their place in the view's lists. */
const index = z.int().min(0);
const [hero, item, target, seat] = [index, index, index, index];

/** With `swap`, weapons that are in the way are put away. Without it, full hands are a refusal. */
const swap = z.boolean().optional();

/** A `target` is a monster. In the arena, and for a skill that helps a friend, it is a hero. */
const choice = z.discriminatedUnion("do", [
  z.strictObject({ do: z.literal("attack"), target }),
  z.strictObject({ do: z.literal("cast"), item, target }),
  z.strictObject({ do: z.literal("skill"), skill: index, target }),
  z.strictObject({ do: z.literal("drink"), item }),
  z.strictObject({ do: z.literal("equip"), item, swap }),
  z.strictObject({ do: z.literal("unequip"), item }),
  z.strictObject({ do: z.literal("guard") }),
  z.strictObject({ do: z.literal("flee") }),
]);
export type Choice = z.output<typeof choice>;

export const questAction = z.discriminatedUnion("type", [
  /** With `seat`, the guide makes it for a player who is away. */
  z.strictObject({
    type: z.literal("recruit"),
    name: z.string().max(1000),
    class: z.enum(CLASSES),
    seat: seat.optional(),
  }),
  z.strictObject({ type: z.literal("dismiss"), name: z.string().max(1000) }),
  z.strictObject({ type: z.literal("begin") }),
  z.strictObject({ type: z.literal("lead"), seat }),
  z.strictObject({ type: z.literal("hand"), hero, seat }),
  z.strictObject({ type: z.literal("quit") }),

  z.strictObject({ type: z.literal("move"), direction: z.enum(DIRECTION_NAMES) }),
  z.strictObject({ type: z.literal("visit") }),
  /** `poll` is the road's, so that a late vote cannot land in the next. `null` takes a vote back. */
  z.strictObject({ type: z.literal("vote"), poll: index, option: index.nullable() }),
  /** The guide closes the vote without waiting for the rest. */
  z.strictObject({ type: z.literal("settle"), poll: index }),
  z.strictObject({ type: z.literal("learn"), hero, skill: index }),
  /** In the arena: done at the market. */
  z.strictObject({ type: z.literal("ready"), on: z.boolean() }),

  z.strictObject({ type: z.literal("browse"), on: z.boolean() }),
  z.strictObject({ type: z.literal("buy"), hero, item }),
  z.strictObject({ type: z.literal("sell"), hero, item }),
  z.strictObject({ type: z.literal("equip"), hero, item, swap }),
  z.strictObject({ type: z.literal("unequip"), hero, item }),
  z.strictObject({ type: z.literal("drink"), hero, item }),
  z.strictObject({ type: z.literal("give"), hero, item, to: hero }),
  z.strictObject({ type: z.literal("pay"), hero, rubles: z.int().min(1), to: hero }),

  /** `null` takes a choice back. */
  z.strictObject({ type: z.literal("choose"), hero, round: index, choice: choice.nullable() }),
  /** `on` counts the heroes and then the monsters. */
  z.strictObject({ type: z.literal("suggest"), round: index, on: index.nullable() }),
]);

export type QuestAction = z.output<typeof questAction>;
export type ActionOf<Type extends QuestAction["type"]> = Extract<QuestAction, { type: Type }>;
