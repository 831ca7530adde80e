// The replies' shapes. The type checker holds them to the protocol's types, and a test to real replies.
import { z, type ZodType } from "zod";
import type { Outcome } from "../../shared/core/game.ts";
import type {
  GameInfo,
  HostInfo,
  ListedHost,
  Listing,
  MatchReport,
  OtherHost,
  SeatFacts,
} from "../../shared/core/protocol.ts";
import type { RefusalJson } from "../../shared/core/refusal.ts";
import { replaySchema } from "../../shared/core/replay.ts";
import type {
  LeaderboardLine,
  LeaderboardName,
  HeldRoom,
  PastMatch,
  Profile,
  QueueReport,
  QueueTicket,
  SignedIn,
} from "../../shared/features/accounts/protocol.ts";

const [text, flag, whole] = [z.string(), z.boolean(), z.int().nonnegative()];
const wallTime = whole.describe("Milliseconds since 1970.");
const jsonSchema = z.looseObject({}).describe("A JSON Schema.");

const Phase = z.enum(["lobby", "playing", "finished"]);
const Measure = z.enum(["time", "points", "wins"]);

const problem = z.object({
  code: text.describe("For programs. A game's rules have codes of their own."),
  message: text.describe("For people."),
  retryAfter: z.number().optional().describe("Seconds after which the same request may pass."),
  movedTo: text.optional().describe("With the code `moved`: the base URL of the room's new host."),
}) satisfies ZodType<RefusalJson>;

const seatFacts = z.object({
  seat: whole,
  name: text,
  present: flag,
  muted: flag,
  ready: flag.describe("Has added a nonce to this match."),
  gone: flag.describe("Has left, but played in this match."),
  score: z.number().describe("Set when the match ends."),
  bot: text.describe("A bot's strength; empty for a person."),
  offersToHost: flag,
}) satisfies ZodType<SeatFacts>;

const outcome = z.object({
  result: text.describe("The game's own word for how it ended, such as `won`."),
  scores: z.array(z.object({ seat: whole, score: z.number() })),
  ranked: flag,
}) satisfies ZodType<Outcome>;

const listing = z.object({
  code: text,
  game: text,
  summary: text,
  phase: Phase,
  leader: text.nullable(),
  players: whole,
  vacancy: flag,
}) satisfies ZodType<Listing>;

const otherHost = z.object({ name: text, url: text }) satisfies ZodType<OtherHost>;

const Reservation = z
  .object({ name: text, sessionId: text, roomId: text, processId: text, publicAddress: text.optional() })
  .describe("For a Colyseus SDK's `consumeSeatReservation`. It opens one socket, within 15 seconds.");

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

const assets = z.array(z.tuple([text, z.unknown()])).describe("Pairs of a name and its asset.");
const AssetList = z.object({
  maps: assets,
  sprites: assets,
  animatedSprites: assets,
  sounds: assets,
  roles: assets,
  particles: assets,
  warnings: z.array(text),
  errors: z.array(text),
});

/** By their names in the description. */
export const replies = {
  Phase,
  Measure,
  Reservation,
  AssetList,
  SeatFacts: seatFacts,
  Outcome: outcome,
  Listing: listing,
  OtherHost: otherHost,
  PastMatch: pastMatch,
  Replay: replaySchema,
  Empty: z.object({}),
  Refusal: z.object({ error: problem }),
  Health: z.object({ ok: z.literal(true) }),
  HostInfo: z.object({ addresses: z.array(text) }) satisfies ZodType<HostInfo>,
  ListedHost: otherHost.extend({ rooms: z.array(listing) }) satisfies ZodType<ListedHost>,
  GameInfo: z.object({
    id: text,
    title: text,
    blurb: text,
    version: whole,
    config: jsonSchema,
    action: jsonSchema,
  }) satisfies ZodType<GameInfo>,
  MadeRoom: z.object({ code: text.describe("The invite code.") }),
  MatchReport: z.object({
    game: text,
    match: text.describe("The match's id."),
    phase: Phase,
    commitment: text.describe("SHA-256 of the host's secret, in hex."),
    secret: text.describe("Empty until the match ends."),
    config: z.record(text, z.unknown()).describe("The public settings."),
    hidden: z.array(text).describe("The names of secret settings that are set."),
    summary: text,
    warnings: z.array(text),
    leader: whole.nullable(),
    public: flag,
    locked: flag,
    bans: whole,
    vacancy: flag.describe("Whether a newcomer would get a seat."),
    botVacancy: flag.describe("Whether a bot can be added."),
    spectators: whole,
    seats: z.array(seatFacts),
    outcome: outcome.nullable(),
    nextHost: whole.nullable().describe("The seat that has been chosen to host the room next."),
    moved: flag.describe("Whether another host has held this match, or been sent its secret."),
    seq: whole.describe("The number of the last journal entry."),
    time: z.number().describe("Milliseconds of game time."),
    seat: whole.nullable().describe("The token's seat; `null` for a spectator."),
    view: z.unknown().describe("What that seat may see, in the game's own shape."),
  }) satisfies ZodType<MatchReport>,
  Progress: z.object({ match: text, phase: Phase, seq: whole }),
  Ack: z.object({ seq: whole.describe("The action's place in the journal.") }),
  SeatNumber: z.object({ seat: whole }),
  SeatToken: z.object({ seat: whole, token: text }),
  NewSeat: z.object({ seat: whole, token: text, socket: Reservation.optional() }),
  AccountSeat: z.object({ seat: whole.nullable(), token: text.nullable() }),
  MoveLink: z.object({ path: text.describe("Relative to the host's base URL.") }),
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
  LeaderboardName: z.object({
    game: text,
    board: text,
    measure: Measure,
    feats: whole,
  }) satisfies ZodType<LeaderboardName>,
  LeaderboardLine: z.object({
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
  SceneBundle: z.object({ name: text, revision: text, text, assets: AssetList }),
  ContentNews: z.object({ isWatched: flag, changedAt: wallTime }),
  Done: z.object({ done: text.describe("What was done, in words.") }),
};
