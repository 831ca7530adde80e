import type { Feat, GameTime, Outcome } from "../../../shared/core/game.ts";
import type { Standing } from "../../../shared/core/protocol.ts";
import { repeat } from "../../base/clock.ts";
import { replayFile } from "../../rooms/replay-file.ts";
import type { MatchRecord } from "../../store/store.ts";
import { judgeOnThread } from "./judge.ts";
import type { AccountServices } from "./queries/queries.ts";
import type { NewRating } from "./queries/ratings.ts";
import { rateOnThread, sidesOf } from "./rate.ts";

export const LOOK_EVERY_MS = 1000;
/** A result that was taken this long ago and has no answer is taken again, by any process. */
export const LEASE_MS = 60_000;
const MOST_TRIES = 5;

/** Less than this is the work of starting the match, and no pause. */
const SHORTEST_PAUSE_MS = 1000;

interface Ruling {
  standing: Standing;
  feats: Feat[];
  contest?: { game: string; outcome: Outcome };
}

const UNVERIFIED: Ruling = { standing: "unverified", feats: [] };

/** Game time stands still while a match is not loaded. The players can go on thinking, so their times count it. */
export function pausedMs(
  { startedAt, finishedAt }: Pick<MatchRecord, "startedAt" | "finishedAt">,
  endedAt: GameTime,
): number {
  const ms = (finishedAt ?? 0) - (startedAt ?? 0) - endedAt;
  return ms < SHORTEST_PAUSE_MS ? 0 : ms;
}

/** Verifies the results that wait in the store, one at a time, puts their feats on the leaderboards and rates them. */
export function startReferee(services: AccountServices): () => Promise<void> {
  const { queries, clock, log } = services;
  let isFailing = false;
  return repeat(clock, LOOK_EVERY_MS, async (stop) => {
    try {
      while (!stop.aborted) {
        const taken = await queries.takePending(clock.wall(), clock.wall() + LEASE_MS);
        if (!taken) break;
        const ruling = taken.tries > MOST_TRIES ? UNVERIFIED : await rule(services, taken.match);
        await settle(services, taken.match, ruling);
      }
      isFailing = false;
    } catch (error) {
      if (!stop.aborted && !isFailing) log.warn({ err: error }, "results cannot be verified for now");
      isFailing = true;
    }
  });
}

/** Another process may rate a match of one of these players meanwhile. Then this one is rated again, after it. */
async function settle(services: AccountServices, id: string, ruling: Ruling): Promise<void> {
  let isSettled = false;
  while (!isSettled) {
    const ratings = await ratingsAfter(services, id, ruling);
    isSettled = await services.queries.settleResult(id, ruling.standing, ruling.feats, ratings);
  }
}

async function ratingsAfter(
  { queries, workers }: AccountServices,
  id: string,
  { contest }: Ruling,
): Promise<NewRating[]> {
  if (!contest) return [];
  const sides = sidesOf(contest.outcome, await queries.contestants(id, contest.game));
  return sides.length < 2 ? [] : rateOnThread(workers, sides);
}

async function rule(services: AccountServices, id: string): Promise<Ruling> {
  const { store, queries, games, workers, log } = services;
  const match = await store.readMatch(id);
  const game = games.find((known) => known.id === match?.game);
  if (!match || !game) return UNVERIFIED;

  const pieces: string[] = [];
  for await (const piece of replayFile(store, match)) pieces.push(piece);
  const judgement = await judgeOnThread(workers, game, pieces);
  if ("fault" in judgement) {
    log.warn({ match: id, fault: judgement.fault }, "a match failed verification");
    return UNVERIFIED;
  }
  const feats = judgement.feats.map((feat) =>
    feat.measure === "time" ? { ...feat, value: feat.value + pausedMs(match, judgement.endedAt) } : feat,
  );
  const contest = judgement.contest && { game: game.id, outcome: judgement.contest };
  // A stand-in earns nobody a place on a board. A contest is still rated, or its loser would let the timer run out.
  if (await queries.hasBotMoves(id)) return { standing: contest ? "no-feat" : "bots", feats: [], contest };
  return { standing: feats.length > 0 ? "ranked" : "no-feat", feats, contest };
}
