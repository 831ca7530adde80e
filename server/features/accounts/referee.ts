import type { Feat } from "../../../shared/core/game.ts";
import type { Standing } from "../../../shared/core/protocol.ts";
import { repeat } from "../../base/clock.ts";
import { replayFile } from "../../rooms/replay-file.ts";
import { judgeOnThread } from "./judge.ts";
import type { AccountServices } from "./queries/queries.ts";

export const LOOK_EVERY_MS = 1000;
/** A result that was taken this long ago and has no answer is taken again, by any process. */
export const LEASE_MS = 60_000;
const MOST_TRIES = 5;

/** Verifies the results that wait in the store, one at a time, and puts their feats on the leaderboards. */
export function startReferee(services: AccountServices): () => Promise<void> {
  const { queries, clock, log } = services;
  let isFailing = false;
  return repeat(clock, LOOK_EVERY_MS, async (stop) => {
    try {
      while (!stop.aborted) {
        const taken = await queries.takePending(clock.wall(), clock.wall() + LEASE_MS);
        if (!taken) break;
        const [standing, feats] =
          taken.tries > MOST_TRIES ? ["unverified" as const, []] : await rule(services, taken.match);
        await queries.settleResult(taken.match, standing, feats);
      }
      isFailing = false;
    } catch (error) {
      if (!stop.aborted && !isFailing) log.warn({ err: error }, "results cannot be verified for now");
      isFailing = true;
    }
  });
}

async function rule(services: AccountServices, id: string): Promise<[Standing, Feat[]]> {
  const { store, queries, games, workers, log } = services;
  const match = await store.readMatch(id);
  const game = games.find((known) => known.id === match?.game);
  if (!match || !game) return ["unverified", []];
  if (await queries.hasBotMoves(id)) return ["bots", []];

  const pieces: string[] = [];
  for await (const piece of replayFile(store, match)) pieces.push(piece);
  const judgement = await judgeOnThread(workers, game, pieces);
  if ("fault" in judgement) {
    log.warn({ match: id, fault: judgement.fault }, "a match failed verification");
    return ["unverified", []];
  }
  // Game time stands still while a match is down, and the players can go on thinking.
  const downMs = Math.max(0, (match.finishedAt ?? 0) - (match.startedAt ?? 0) - judgement.endedAt);
  const feats = judgement.feats.map((feat) =>
    feat.measure === "time" ? { ...feat, value: feat.value + downMs } : feat,
  );
  return [feats.length > 0 ? "ranked" : "no-feat", feats];
}
