import { type Game, isSystemInput, type Move, type Viewer } from "./game.ts";
import { firstDifference } from "./json.ts";
import { type Entry, Match } from "./match.ts";
import { firstSeed, OriginCheck } from "./origin.ts";
import type { Replay } from "./replay.ts";
import { commitmentTo } from "./seed.ts";

export type Verdict =
  | { status: "verified" }
  /** It plays back, but other rules than these decided some of it. */
  | { status: "other-rules"; version: number }
  | { status: "mismatch"; place: string; reason: string };

const NOT_ITS_SEED = "Play does not go on from the seed that the secret and the nonces give.";

function mismatch(place: string, reason: string): Verdict {
  return { status: "mismatch", place, reason };
}

/** What one client saw of a match while it was played. */
export interface Witness {
  commitment: string;
  /** The nonce that the host said it had taken. */
  nonce: string | null;
  viewer: Viewer;
  /** Each `events` message that it was sent, as JSON. It may have missed some. */
  events: [seq: number, json: string][];
  view: unknown;
}

/** Checks the secret against its commitment, runs the rules again and compares every event. */
export function verifyReplay(game: Game, replay: Replay, witness?: Witness): Verdict {
  if (witness && witness.commitment !== replay.commitment)
    return mismatch("commitment", "It is not the one that was shown.");
  if (witness?.nonce && !replay.nonces.includes(witness.nonce))
    return mismatch("nonces", "Your nonce was left out of the seed.");
  if (commitmentTo(replay.secret) !== replay.commitment.toLowerCase()) {
    return mismatch("secret", "The secret is not the one that the host committed to.");
  }
  const other = replay.entries.find((entry) => entry.version !== game.version);
  if (other) return { status: "other-rules", version: other.version };
  const config = game.config.safeParse(replay.config);
  if (!config.success) return mismatch("config", "The game does not accept this config.");

  const seeded = { ...replay, config: config.data };
  const match = new Match(game, config.data, firstSeed(seeded));
  const origin = new OriginCheck(seeded);
  const shown = new Map(witness?.events);
  for (const entry of replay.entries) {
    if (!origin.accepts(entry)) return mismatch(`entry ${entry.seq}`, NOT_ITS_SEED);
    const reason = rerun(match, entry, witness?.viewer ?? null, shown.get(entry.seq));
    if (reason !== null) return mismatch(`entry ${entry.seq}`, reason);
  }
  if (origin.isWaiting) return mismatch("from", NOT_ITS_SEED);
  if (witness && firstDifference(match.view(witness.viewer), witness.view) !== null) {
    return mismatch("view", "The rules end with another picture than the one that was shown.");
  }
  return match.outcome() ? { status: "verified" } : mismatch("entries", "They stop before the match ends.");
}

function rerun(match: Match, entry: Entry, viewer: Viewer, shown: string | undefined): string | null {
  if (match.outcome()) return "It comes after the end of the match.";
  if ((entry.input.type === "@start") !== (match.seq === 0))
    return "A match starts once, in its first entry.";
  let input: Move = entry.input;
  if (!isSystemInput(input)) {
    const action = match.game.action.safeParse(input);
    if (!action.success || entry.seat === null) return "Its input is not a player's action in this game.";
    input = action.data;
  }
  try {
    const step = match.playAgain({ ...entry, input }, [match.audienceOf(viewer)]);
    if (!("entry" in step)) return `The rules refuse its input: ${step.message}`;
    const place = firstDifference({ ...step.entry, input: entry.input }, entry);
    if (place !== null) return `The rules give another value for ${place}.`;
    const isAsShown = shown === undefined || firstDifference(step.seen[0], JSON.parse(shown)) === null;
    return isAsShown ? null : "Its events are not those that were shown.";
  } catch (fault) {
    return (fault as Error).message;
  }
}
