import { type Feat, type Game, type GameTime, type Outcome } from "../../../shared/core/game.ts";
import { Match } from "../../../shared/core/match.ts";
import { readReplay } from "../../../shared/core/replay.ts";
import { verifyReplay } from "../../../shared/core/verify.ts";
import { matchSeed } from "../../../shared/core/seed.ts";
import type { WorkerPool } from "../../base/worker-pool.ts";

/** `contest` is the outcome, if it is one to rate the players by. */
export type Judgement = { feats: Feat[]; contest?: Outcome; endedAt: GameTime } | { fault: string };

/** Several times what the longest journal takes. */
const MOST_JUDGING_MS = 120_000;

export function judgeOnThread(workers: WorkerPool, game: Game, pieces: string[]): Promise<Judgement> {
  return workers.runFor(game, import.meta.url, judge, pieces, MOST_JUDGING_MS);
}

/** Runs a finished match's rules again from the pieces of its replay file, and says what was achieved in it. */
export function judge(game: Game, pieces: string[]): Judgement {
  const replay = readReplay(JSON.parse(pieces.join("")));
  const verdict = verifyReplay(game, replay);
  if (verdict.status === "mismatch") return { fault: `${verdict.place}: ${verdict.reason}` };
  if (verdict.status === "other-rules")
    return { fault: `It was played by version ${verdict.version} of the rules.` };
  const match = new Match(game, replay.config, matchSeed(replay.config, replay.secret, replay.nonces));
  for (const entry of replay.entries) match.restore(entry);
  const outcome = match.outcome();
  if (!outcome?.ranked) return { feats: [], endedAt: match.time };
  const isContest = game.isContest(match.config) && outcome.result !== "abandoned";
  return { feats: game.feats(match.state), contest: isContest ? outcome : undefined, endedAt: match.time };
}
