import { z, type ZodType } from "zod";
import type {
  HeldRoom,
  LeaderboardLine,
  LeaderboardName,
  PastMatch,
  Profile,
  QueueReport,
  QueueTicket,
  SignedIn,
} from "../../../shared/features/accounts/protocol.ts";
import { flag, named, replies, text, wallTime, whole } from "../../http/replies.ts";

const { Phase } = replies;
const Measure = z.enum(["time", "points", "wins"]);

const pastMatch = z.object({
  match: text,
  game: text,
  summary: text,
  at: wallTime,
  result: text,
  isContest: flag,
  players: z.array(z.object({ name: text, score: z.number(), isYou: flag })),
  standing: z
    .enum(["pending", "ranked", "no-feat", "seeded", "bots", "moved", "ineligible", "unverified", "removed"])
    .describe("Whether it counts for the leaderboards, and if not, why."),
  feats: z.array(z.object({ board: text, measure: Measure, value: z.number() })),
}) satisfies ZodType<PastMatch>;

export const accountReplies = named({
  Measure,
  PastMatch: pastMatch,
  AccountSeat: z.object({ seat: whole.nullable(), token: text.nullable() }),
  Account: z.object({ name: text }),
  SignedIn: z.object({ name: text, token: text }) satisfies ZodType<SignedIn>,
  HeldRoom: z.object({
    code: text,
    game: text,
    summary: text,
    phase: Phase,
    others: z.array(text),
    at: wallTime,
    moved: z.literal(true).optional(),
  }) satisfies ZodType<HeldRoom>,
  Profile: z.object({
    played: z.array(z.object({ game: text, matches: whole })),
    matches: z.array(pastMatch),
    next: text.nullable().describe("What to send as `before` for the next page."),
  }) satisfies ZodType<Profile>,
  BoardName: z.object({
    game: text,
    board: text,
    measure: Measure,
    feats: whole,
  }) satisfies ZodType<LeaderboardName>,
  BoardLine: z.object({
    rank: whole,
    names: z.array(text),
    value: z.number().describe("Milliseconds, points or wins."),
    match: text,
    at: wallTime,
  }) satisfies ZodType<LeaderboardLine>,
  QueueTicket: z.object({
    token: text,
    code: text.nullable().describe("Set at once for a match with bots."),
  }) satisfies ZodType<QueueTicket>,
  QueueReport: z.object({
    summary: text,
    hasBots: flag,
    code: text.nullable().describe("The room, once there is one."),
    waiting: whole.describe("How many are looking for this game, the asker included."),
    advice: text.nullable().describe("What to do, when the wait has become long."),
  }) satisfies ZodType<QueueReport>,
});
