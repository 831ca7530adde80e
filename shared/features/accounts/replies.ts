import { z } from "zod";
import { flag, named, replies, text, wallTime, whole } from "../../core/replies.ts";

const { Phase } = replies;
const Measure = z.enum(["time", "points", "wins"]);
const standing = z
  .enum([
    "pending",
    "ranked",
    "no-feat",
    "seeded",
    "bots",
    "moved",
    "from-replay",
    "ineligible",
    "unverified",
    "removed",
  ])
  .describe("Whether it counts for the leaderboards, and if not, why.");
const feat = z.object({ board: text, measure: Measure, value: z.number() });
const ratingStep = z.object({ rating: z.int().describe("After the match."), change: z.int() });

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
  rated: ratingStep.optional().describe("What it did to the asker's rating."),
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
    ratings: z.array(ratingStep.extend({ seat: whole })).describe("Empty unless it was a rated contest."),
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
    ratings: z.array(
      z.object({
        game: text,
        rating: z.int(),
        matches: whole.describe("How many were rated."),
        history: z.array(ratingStep.extend({ at: wallTime })).describe("The last 50, oldest first."),
      }),
    ),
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
    place: whole.describe("Its number on the whole leaderboard, from 1."),
    rank: whole.describe("Equal values share a rank."),
    names: z.array(text),
    value: z.number().describe("Milliseconds, points or wins."),
    match: text.describe("That of the best feat, or of the latest win."),
    at: wallTime,
    isYou: flag.optional().describe("Set on the lines of the asker, and of their teams."),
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
