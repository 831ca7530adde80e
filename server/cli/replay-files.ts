import { getHeapStatistics } from "node:v8";
import { decodeText } from "../../shared/core/decode-text.ts";
import type { Game } from "../../shared/core/game.ts";
import { Match } from "../../shared/core/match.ts";
import { Refusal } from "../../shared/core/refusal.ts";
import { readReplay, type Replay } from "../../shared/core/replay.ts";
import { type Verdict, verifyReplay } from "../../shared/core/verify.ts";
import { SECRET_BYTES } from "../../shared/core/seed.ts";
import { counted, excerpt } from "../../shared/core/text.ts";
import { Failure, messageOf } from "../base/failure.ts";
import { readWhole } from "../base/terminal/files.ts";
import type { Inspector } from "../base/terminal/inspector.ts";
import { print, showProgress } from "../base/terminal/output.ts";

/** Room for the longest journal, and within what one string can hold. */
const MOST_REPLAY_BYTES = 400 * 1024 * 1024;

/** What an object or a list takes of the heap while it is read and checked. Three bytes of a file can make one. */
const HEAP_BYTES_A_PART = 256;

function requireSpaceFor(path: string, text: string): void {
  const most = Math.floor(getHeapStatistics().heap_size_limit / HEAP_BYTES_A_PART);
  const opening = /[[{]/g;
  for (let parts = 1; opening.test(text); parts++) {
    if (parts <= most) continue;
    throw new Failure(
      `${path} has over ${most} objects and lists, which is the most for this process's memory. To allow more, raise --max-old-space-size in NODE_OPTIONS.`,
    );
  }
}

export async function verify(path: string): Promise<void> {
  const { game, replay } = await openReplay(path);
  const verdict = judge(game, replay);
  if (verdict.status !== "verified") throw new Failure(`${path}: ${objection(game, verdict)}`);
  const size = `${counted(replay.seats.length, "player")}, ${counted(replay.entries.length, "entry", "entries")}`;
  await print(`Verified: ${game.title}, ${size}.\n`);
}

export const replayInspector: Inspector = {
  kind: "replay",
  claims: ({ head }) =>
    /^[^{\n]{0,8}\{/m.test(head.trimStart()) &&
    (/"commitment"\s*:/.test(head) || (/"game"\s*:/.test(head) && /"(?:config|entries)"\s*:/.test(head))),
  async inspect(path) {
    const { game, replay } = await openReplay(path);
    const verdict = judge(game, replay);
    return {
      kind: `replay/${game.id}`,
      counts: {
        seats: replay.seats.length,
        entries: replay.entries.length,
        events: replay.entries.reduce((sum, entry) => sum + entry.events.length, 0),
      },
      warnings: verdict.status === "other-rules" ? [objection(game, verdict)] : [],
      errors: verdict.status === "mismatch" ? [objection(game, verdict)] : [],
    };
  },
};

async function openReplay(path: string): Promise<{ game: Game; replay: Replay }> {
  const text = decodeText(await readWhole(path, MOST_REPLAY_BYTES));
  requireSpaceFor(path, text);
  let replay: Replay;
  try {
    replay = readReplay(JSON.parse(text));
  } catch (error) {
    if (error instanceof SyntaxError)
      throw new Failure(`${path} is not valid JSON, so not a replay: ${error.message}`);
    throw error instanceof Refusal ? new Failure(`${path}: ${error.message}`) : error;
  }
  // Loaded here, so that inspecting another kind of file does not wait for every game.
  const games = (await (await import("../app/project/project.ts")).gamesHere()).map((each) => each.game);
  const game = games.find(({ id }) => id === replay.game);
  if (game) return { game, replay };
  const known = games.map(({ id }) => id).join(", ");
  throw new Failure(
    `${path} is a replay of "${excerpt(replay.game)}". The games here are: ${known}. A project's own game is known in its folder.`,
  );
}

function judge(game: Game, replay: Replay): Verdict {
  showProgress(`Verifying ${counted(replay.entries.length, "entry", "entries")}…`);
  try {
    const verdict = verifyReplay(game, replay);
    return verdict.status === "other-rules" ? (playbackFault(game, replay) ?? verdict) : verdict;
  } finally {
    showProgress("");
  }
}

/** "Plays back" is a claim too, so the events are folded before it is made. */
function playbackFault(game: Game, replay: Replay): Verdict | null {
  let place = "config";
  try {
    const match = new Match(game, replay.config, new Uint8Array(SECRET_BYTES));
    for (const entry of replay.entries) {
      place = `entry ${entry.seq}`;
      match.restore(entry);
    }
    return null;
  } catch (error) {
    return {
      status: "mismatch",
      place,
      reason: `It is from other rules, and does not play back: ${messageOf(error)}`,
    };
  }
}

function objection(game: Game, verdict: Exclude<Verdict, { status: "verified" }>): string {
  if (verdict.status === "mismatch") return `Not verified, at ${verdict.place}. ${verdict.reason}`;
  return `It plays back, cannot be verified: it was played by version ${verdict.version} of the rules, and these are version ${game.version}.`;
}
