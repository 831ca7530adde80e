import { z } from "zod";
import type { Seat } from "./game.ts";
import type { Entry } from "./match.ts";
import type { Origin } from "./origin.ts";
import { parse } from "./parse.ts";
import { refusal } from "./refusal.ts";
import { NONCE_BYTES, SECRET_BYTES } from "./seed.ts";

export const REPLAY_FORMAT = 1;
/** Only a replay that has `from` is of this format, so that earlier releases go on reading the others. */
export const FROM_REPLAY_FORMAT = 2;

/** Everything needed to play a finished match back, and to run its rules again. */
export interface Replay {
  format: number;
  game: string;
  config: unknown;
  commitment: string;
  secret: string;
  nonces: string[];
  seats: { seat: Seat; name: string; bot?: string }[];
  from?: Origin;
  entries: Entry[];
}

export function hexSchema(bytes: number): z.ZodString {
  return z.string().regex(new RegExp(`^[0-9a-fA-F]{${bytes * 2}}$`), `expected ${bytes * 2} hex digits`);
}

const whole = z.int().nonnegative();

export const drawnSchema = z.array(z.tuple([z.string(), z.array(z.unknown())]));

const entrySchema = z.object({
  seq: whole,
  version: whole,
  time: whole,
  seat: whole.nullable(),
  input: z.looseObject({ type: z.string() }),
  events: z.array(z.unknown()),
  drawn: drawnSchema.optional(),
});

export const originSchema = z.object({ match: z.string(), seq: z.int().min(1), seed: hexSchema(32) });

export const replaySchema = z.object({
  format: z.literal([REPLAY_FORMAT, FROM_REPLAY_FORMAT]),
  game: z.string(),
  config: z.unknown(),
  commitment: hexSchema(32),
  secret: hexSchema(SECRET_BYTES),
  nonces: z.array(hexSchema(NONCE_BYTES)),
  seats: z.array(z.object({ seat: whole, name: z.string(), bot: z.string().optional() })),
  from: originSchema.optional(),
  entries: z.array(entrySchema),
});

export function readReplay(data: unknown): Replay {
  const format = (data as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > FROM_REPLAY_FORMAT) {
    throw refusal("bad-request", `This replay has format ${format}. A newer Parea is needed to read it.`);
  }
  // Zod would list what is wrong with every entry, which for a long list of junk takes all the memory.
  const { entries } = (data ?? {}) as { entries?: unknown };
  const firstBad = Array.isArray(entries)
    ? entries.findIndex((entry) => !entrySchema.safeParse(entry).success)
    : -1;
  const toRead =
    firstBad < 0 ? data : { ...(data as object), entries: (entries as unknown[]).slice(0, firstBad + 1) };
  return parse(replaySchema, toRead, "replay");
}
