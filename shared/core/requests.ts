// What clients may send, over HTTP and over the socket.
import { z } from "zod";
import { STRENGTHS } from "./game.ts";
import { hexSchema } from "./replay.ts";
import { NONCE_BYTES } from "./seed.ts";

const nonce = hexSchema(NONCE_BYTES).describe(`${2 * NONCE_BYTES} random hex digits, for the seed.`);
const config = z.record(z.string(), z.unknown());
const actionId = z
  .string()
  .regex(/^[^\p{Cc}\p{Cs}]{1,128}$/u, "expected 1 to 128 characters, with no control character");
const point = { x: z.number().min(-1e6).max(1e6), y: z.number().min(-1e6).max(1e6) };

const newMatch = z.object({
  game: z.string(),
  config: config.default({}),
  public: z.boolean().default(false),
});

export const requests = {
  newMatch,
  newRoom: newMatch.partial({ game: true }).extend({
    from: z
      .strictObject({
        match: z.string().describe("The id of a finished match."),
        seq: z.int().min(1).describe("Play goes on from just after this entry of its replay."),
      })
      .optional(),
  }),
  seat: z.object({
    name: z.string().default("").describe("Needed, unless the server's own sign-in gives one."),
    nonce: nonce.optional(),
    choice: config.optional(),
    seat: z.int().optional().describe("In a room that is from a replay: the old seat to take."),
    connect: z.boolean().default(false),
  }),
  choice: z.strictObject({
    choice: config,
    seat: z.int().optional().describe("Another seat, such as a bot's. Only the leader can choose for one."),
  }),
  spectator: z.object({
    name: z.string().default("Spectator"),
    waits: z.boolean().default(false).describe("Waits for a seat in a later match."),
  }),
  act: z.object({
    id: actionId,
    action: z.unknown(),
    match: z.string().optional().describe("A match's id. The action is played in that match or not at all."),
  }),
  chat: z.object({ text: z.string() }),
  nonce: z.object({ match: z.string(), nonce }),
  signal: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("cursor"), ...point }),
    z.object({ kind: z.literal("ping"), ...point }),
    z.object({ kind: z.literal("no-cursor") }),
    z.object({ kind: z.literal("typing") }),
  ]),
  settings: z.strictObject({
    config: config.optional(),
    keep: z.array(z.string()).optional(),
    public: z.boolean().optional(),
    locked: z.boolean().optional(),
    spectatorChat: z.boolean().optional(),
    leader: z.int().optional(),
    liftBans: z.boolean().optional(),
    removeScreens: z.boolean().optional(),
  }),
  rematch: z.strictObject({
    abandon: z.boolean().default(false),
    game: z.string().optional().describe("Any of the server's games. Without it, the room's."),
    config: config.optional().describe("Without it, the last match's, or another game's defaults."),
  }),
  vote: z.strictObject({ close: z.boolean().default(false).describe("Counts the ballots that have come.") }),
  ballot: z.strictObject({ game: z.string() }),
  bot: z.strictObject({ strength: z.enum(STRENGTHS).default("strong") }),
  mute: z.strictObject({ muted: z.boolean().default(true) }),
  kick: z.strictObject({ ban: z.boolean().default(false) }),
};

export type Settings = z.output<typeof requests.settings>;
