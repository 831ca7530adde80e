import type { Outcome, Viewer } from "../../shared/core/game.ts";
import type { Step } from "../../shared/core/match.ts";
import { refusal, rejected } from "../../shared/core/refusal.ts";
import type { MatchRecord, SaveRecord, StoredEntry } from "../store/store.ts";
import type { Draft } from "./draft.ts";
import { type Picture, pictureOf } from "./feed.ts";
import { LoadedMatch } from "./loaded-match.ts";
import { carriesSaves, keepsSaves, savesAfter, withSaves } from "./saves.ts";
import { carryOutJob } from "./slow-work.ts";
import { withTally } from "./tally.ts";

/** All that the rules had to say about a draft. Nothing that is left to do with it can fail. */
export interface Decision {
  match: LoadedMatch;
  record: MatchRecord;
  /** Each viewer's first picture, if the match is new. */
  pictures: Map<Viewer, Picture> | null;
  audiences: Viewer[];
  /** Their `seen` follows `audiences`. */
  steps: (Step & { entry: StoredEntry })[];
  /** Set when the match ends with them. */
  ending?: { saves: SaveRecord[] };
}

/** Does the slow work of a draft's inputs, and puts them to the rules. If it throws, the match may be spoilt. */
export async function decide(draft: Draft): Promise<Decision> {
  const { services, room } = draft;
  const { clock, limits } = services;
  const match = draft.isMatchNew ? new LoadedMatch(services, draft.match) : room.match;
  const { runner } = match;
  let pictures = draft.needsPictures ? firstPictures(match, draft) : null;
  const audiences = pictures
    ? [...new Set(Array.from(pictures.values(), ({ audience }) => audience))]
    : room.feed.audiences;

  const steps: Decision["steps"] = [];
  let outcome: Outcome | null = null;
  for (const { input: told, seat, actionId } of draft.inputs) {
    if (outcome) throw refusal("wrong-phase", "The match would be over before that could happen.");
    if (match.isJournalFull)
      throw refusal("journal-full", `This match has reached its limit of ${limits.journalEntries} entries.`);
    const input = carriesSaves(draft, told) ? await withSaves(draft, told, seat) : told;
    const order = runner.workFor(input, seat);
    const call = { game: match.game, match: match.record.id, what: input };
    const prepared = order && (await room.timeShare.apartFrom(carryOutJob(services, call, order)));

    match.isSpoilt = true;
    const step = runner.decide(input, seat, match.now(), audiences, prepared);
    if (!("entry" in step)) {
      match.isSpoilt = steps.length > 0;
      throw rejected(step);
    }
    outcome = runner.outcome();
    steps.push({ entry: { ...step.entry, actionId }, seen: step.seen });
  }
  // No event tells of a real-time match's start, and its first frame comes only after the countdown.
  if (pictures && match.game.realtime) pictures = firstPictures(match, draft);
  if (!outcome) return { match, record: draft.match, pictures, audiences, steps };
  const ending = { saves: keepsSaves(draft) ? await savesAfter(draft, match) : [] };
  draft.record = withTally(draft.record, draft.match, outcome, match.isContest);
  return { match, record: finished(draft, outcome, clock.wall()), pictures, audiences, steps, ending };
}

function firstPictures({ runner }: LoadedMatch, { room: { feed }, reseated }: Draft): Map<Viewer, Picture> {
  const viewers = [...Array.from(feed.viewers.keys(), (each) => feed.eyesOf(each)), ...reseated.values()];
  return new Map(Array.from(new Set(viewers), (viewer) => [viewer, pictureOf(runner, viewer)]));
}

function finished({ match, record }: Draft, outcome: Outcome, finishedAt: number): MatchRecord {
  const ranked = outcome.ranked && !match.moved && !match.from && record.screened !== match.id;
  return { ...match, phase: "finished", outcome: { ...outcome, ranked }, finishedAt };
}
