// The shapes of the HTTP replies. Pages import only their types, through protocol.ts, and so load no zod.
import { z, type ZodType } from "zod";
import type { Outcome } from "./game.ts";
import type { RefusalJson } from "./refusal.ts";
import { replaySchema } from "./replay.ts";

export const [text, flag, whole] = [z.string(), z.boolean(), z.int().nonnegative()];
export const wallTime = whole.describe("Milliseconds since 1970.");
const jsonSchema = z.unknown().describe("A JSON Schema.");

const Phase = z.enum(["lobby", "playing", "finished"]);

const refusalJson = z.object({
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
  choice: z
    .record(text, z.unknown())
    .optional()
    .describe("What the seat has chosen, in a game that has a `choice`."),
});

const outcome = z.object({
  result: text.describe("The game's own word for how it ended, such as `won`."),
  scores: z.array(z.object({ seat: whole, score: z.number(), team: text.optional() })),
  ranked: flag,
}) satisfies ZodType<Outcome>;

const tally = z.object({
  players: z.array(z.object({ name: text, wins: whole, played: whole })).describe("Most wins first."),
  matches: z
    .array(
      z.object({
        match: text.describe("Its id. Empty if its replay stayed with an earlier host."),
        game: text,
        result: text,
        winners: z.array(text).describe("Their names. Empty in a game that is no contest."),
      }),
    )
    .describe("The latest ones, oldest first."),
});

const vote = z.object({
  ballots: z.array(z.object({ name: text, game: text })),
  chosen: text.describe("The game that has won; empty while the vote is open."),
  tied: z.array(text).describe("The games among which it was drawn, if several had the most votes."),
});

const listing = z.object({
  code: text,
  game: text,
  summary: text,
  phase: Phase,
  leader: text.nullable(),
  players: whole,
  vacancy: flag,
});

const otherHost = z.object({ name: text, url: text.describe("Ends with a slash.") });

const Reservation = z
  .object({ name: text, sessionId: text, roomId: text, processId: text, publicAddress: text.optional() })
  .describe("For a Colyseus SDK's `consumeSeatReservation`. It opens one socket, within 15 seconds.");

/** Gives each schema its key as its name in the description. */
export function named<Schemas extends Record<string, ZodType>>(schemas: Schemas): Schemas {
  for (const [id, schema] of Object.entries(schemas)) z.globalRegistry.add(schema, { ...schema.meta(), id });
  return schemas;
}

export const replies = named({
  Phase,
  Reservation,
  SeatFacts: seatFacts,
  Outcome: outcome,
  RoomTally: tally,
  Vote: vote,
  Listing: listing,
  Replay: replaySchema,
  Empty: z.object({}),
  Refusal: z.object({ error: refusalJson }),
  HostInfo: z.object({
    addresses: z.array(text).describe("Where other devices reach it, best first. Each ends with a slash."),
  }),
  OtherHost: otherHost,
  ListedHost: otherHost.extend({ rooms: z.array(listing) }),
  GameInfo: z.object({
    id: text,
    title: text,
    blurb: text,
    version: whole,
    config: jsonSchema,
    action: jsonSchema,
    choice: jsonSchema.optional(),
  }),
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
    minSeats: whole.describe("How many players the match needs to start."),
    cannotStart: text.describe("The game's reason why these players cannot start yet; empty if it has none."),
    startsItself: flag.describe("Whether it starts without the leader, as a quick match does."),
    spectators: whole,
    waiting: z.array(text).describe("The names of the spectators who wait for a seat."),
    screens: whole.describe("How many shared screens are connected."),
    tally,
    vote: vote.nullable().describe("On the next game, from its opening to that game's start."),
    spectatorChat: flag.describe("Whether spectators may write in the chat."),
    halted: text.describe("Why a match in play cannot go on; empty while it can."),
    seats: z.array(seatFacts),
    outcome: outcome.nullable(),
    nextHost: whole.nullable().describe("The seat that has been chosen to host the room next."),
    moved: flag.describe("Whether another host has held this match, or been sent its secret."),
    from: z
      .object({
        match: text,
        seq: whole,
        seats: z
          .array(z.object({ seat: whole, name: text }))
          .describe("Until the start: who sat where then."),
      })
      .nullable()
      .describe("The moment of a finished match that this one goes on from."),
    seq: whole.describe("The number of the last journal entry."),
    time: z.number().describe("Milliseconds of game time."),
    seat: whole.nullable().describe("The token's seat; `null` for a spectator."),
    screen: flag.optional().describe("Set for a shared screen's token."),
    ownSeat: whole
      .optional()
      .describe("For somebody who is signed in and shows no token: the seat that is theirs."),
    view: z.unknown().describe("What that seat may see, in the game's own shape."),
  }),
  Progress: z.object({ match: text, phase: Phase, seq: whole }),
  Ack: z.object({ seq: whole.describe("The action's place in the journal.") }),
  SeatNumber: z.object({ seat: whole }),
  SeatToken: z.object({ seat: whole, token: text }),
  Spectator: z.object({ id: text, name: text, muted: flag }),
  NewSpectator: z.object({ id: text, name: text, token: text }),
  NewScreen: z.object({ token: text }),
  NewSeat: z.object({ seat: whole, token: text, socket: Reservation.optional() }),
});
