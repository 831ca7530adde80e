import { z } from "zod";
import { flag, named, replies, text, wallTime, whole } from "../../core/replies.ts";

const { Phase } = replies;
const Measure = z.enum(["time", "points", "wins"]);
const standing = z
  .enum(["pending", "ranked", "no-feat", "seeded", "bots", "moved", "ineligible", "unverified", "removed"])
  .describe("Whether it counts for the leaderboards, and if not, why.");
const feat = z.object({ board: text, measure: Measure, value: z.number() });

const pastMatch = z.object({
  match: text,
  game: text,
  summary: text,
  at: wallTime,
  result: text,
  isContest: flag.describe("Whether the players played against each other."),
  players: z.array(z.object({ name: text, score: z.number(), isYou: flag })),
  standing,
  feats: z.array(feat),
});

export const accountReplies = named({
  Measure,
  PastMatch: pastMatch,
  MatchStanding: z.object({
    standing,
    pausedMs: z.number().describe("How long the match's clock stood still. Its ranked times include this."),
    feats: z.array(
      feat.extend({
        seats: z.array(whole),
        best: z.number().describe("What that player or team has on the leaderboard now."),
        rank: whole.describe("Their rank now, however low."),
        of: whole,
      }),
    ),
  }),
  AccountSeat: z.object({ seat: whole.nullable(), token: text.nullable() }),
  Account: z.object({ name: text }),
  SignedIn: z.object({ name: text, token: text }),
  HeldRoom: z.object({
    code: text,
    game: text,
    summary: text,
    phase: Phase,
    others: z.array(text),
    at: wallTime,
    moved: z
      .literal(true)
      .optional()
      .describe("It is at another host now, and the rest is as it was when it left."),
  }),
  Profile: z.object({
    played: z.array(z.object({ game: text, matches: whole })),
    matches: z.array(pastMatch),
    next: text.nullable().describe("What to send as `before` for the next page."),
  }),
  BoardName: z.object({
    game: text,
    board: text,
    measure: Measure,
    feats: whole,
  }),
  BoardLine: z.object({
    rank: whole.describe("Equal values share a rank."),
    names: z.array(text),
    value: z.number().describe("Milliseconds, points or wins."),
    match: text.describe("That of the best feat, or of the latest win."),
    at: wallTime,
  }),
  QueueTicket: z.object({
    token: text,
    code: text.nullable().describe("Set at once for a match with bots."),
  }),
  QueueReport: z.object({
    summary: text,
    hasBots: flag,
    code: text.nullable().describe("The room, once there is one."),
    waiting: whole.describe("How many are looking for this game, the asker included."),
    advice: text.nullable().describe("What to do, when the wait has become long."),
  }),
});
