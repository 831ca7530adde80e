// What two hosts say to each other in a transfer. Neither trusts the other. docs/reference/transfer.md describes it.
import { z } from "zod";
import { STRENGTHS } from "../../../shared/core/game.ts";
import { CODE_ALPHABET, MATCH_ID_LENGTH } from "../../../shared/core/invite-code.ts";
import { drawnSchema, hexSchema, originSchema } from "../../../shared/core/replay.ts";
import { NONCE_BYTES, SECRET_BYTES } from "../../../shared/core/seed.ts";
import { cleanText } from "../../../shared/core/text.ts";
import { baseUrl } from "../../base/network/base-url.ts";
import { MOST_SCREENS } from "../../rooms/screens.ts";
import { TALLY_KEEPS } from "../../rooms/tally.ts";
import { requests } from "../../../shared/core/requests.ts";

/** Raised when hosts of two releases could no longer understand each other. */
export const TRANSFER_PROTOCOL = 1;

export type Step = "check" | "fence" | "journal" | "release" | "abandon";

/** It fits every back end's integer column, with room to count on. */
const whole = z.int().min(0).max(1e9);
const wallTime = z.number().min(0).max(1e14);
const hash = z.string().regex(/^[\w-]{0,64}$/);
const line = (most: number): z.ZodType<string> => z.string().max(most).transform(cleanText);
const name = line(1024);
const player = z.object({ seat: whole, name, bot: z.enum(STRENGTHS).optional() });
const satOut = z.int().min(-1).max(1e9).optional();
const matchId = z
  .string()
  .regex(new RegExp(`^[${CODE_ALPHABET}]{${MATCH_ID_LENGTH}}$`), "expected a match's id");
const tally = z.object({
  players: z.array(z.object({ name, wins: whole, played: whole })).max(TALLY_KEEPS.players),
  matches: z
    .array(
      z.object({
        match: matchId.or(z.literal("")),
        game: line(64),
        result: line(256),
        winners: z.array(name).max(128),
      }),
    )
    .max(TALLY_KEEPS.matches),
});
const hearing = z.object({
  to: z.array(whole.nullable()).max(1024).optional(),
  missed: z.record(z.string().regex(/^(?:null|\d{1,3})$/), whole),
});

/** The answer to `check`, which holds no secret. */
export const protocolSchema = z.object({ protocol: z.int(), release: line(64) });
export const offerSchema = protocolSchema.extend({
  game: z.string(),
  rules: whole,
  seats: whole,
  entries: whole,
  /** The receiver's address, as the sender sees it. */
  seenAs: z.string(),
});
export type Offer = z.output<typeof offerSchema>;

/** The answer to `fence`. The sender parses it too, so that only what is named here leaves. */
export const parcelSchema = z.object({
  room: z.object({
    leader: whole.nullable(),
    absentLeader: whole.nullable(),
    public: z.boolean(),
    locked: z.boolean(),
    seats: z.array(
      player.extend({
        tokenHash: hash,
        muted: z.boolean(),
        offersToHost: z.boolean().optional(),
        choice: z.unknown().optional(),
        satOut,
      }),
    ),
    spectators: z
      .array(
        z.object({
          name,
          tokenHash: hash,
          muted: z.boolean(),
          waits: z.boolean().optional(),
          led: z.boolean().optional(),
          satOut,
        }),
      )
      .optional(),
    screens: z.array(hash).max(MOST_SCREENS).optional(),
    tally: tally.optional(),
    spectatorChat: z.boolean().optional(),
    bans: z.array(z.object({ guest: hash.nullable(), address: hash.nullable() })).max(1024),
    revoked: z
      .array(
        z.object({
          tokenHash: hash,
          departure: z.enum(["left", "kicked", "banned", "handed-on"]).catch("handed-on"),
        }),
      )
      .max(1024),
  }),
  match: z.object({
    id: matchId,
    game: z.string(),
    config: z.unknown(),
    secret: hexSchema(SECRET_BYTES),
    nonces: z.array(z.object({ seat: whole, nonce: hexSchema(NONCE_BYTES) })).max(1024),
    players: z.array(player).max(1024),
    createdAt: wallTime,
    startedAt: wallTime.nullable(),
    finishedAt: wallTime.nullable(),
    from: originSchema
      .extend({
        match: matchId,
        seats: z
          .array(z.object({ seat: whole, isBot: z.boolean(), choice: z.unknown().optional() }))
          .max(1024),
      })
      .optional(),
  }),
  chat: z.array(z.object({ n: whole, seat: whole, name, text: line(16_384), hearing: hearing.optional() })),
  entries: whole,
  time: z.int().min(0).max(1e12).optional(),
});
export type SentParcel = z.output<typeof parcelSchema>;

export const pageSchema = z.array(
  z.object({
    seq: whole,
    version: whole,
    time: z.int().nonnegative(),
    seat: whole.nullable(),
    actionId: requests.act.shape.id.nullable(),
    input: z.looseObject({ type: z.string() }),
    events: z.array(z.unknown()),
    drawn: drawnSchema.optional(),
  }),
);

/** Every step carries the receiver's claim. */
export const claimSchema = z.object({ claim: z.string().min(16).max(64) });
export const journalSchema = claimSchema.extend({ after: whole });
export const releaseSchema = claimSchema.extend({ to: baseUrl });
