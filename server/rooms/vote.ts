// A vote on the next game, among those who have a seat or wait for one.
import type { Vote } from "../../shared/core/protocol.ts";
import { refusal } from "../../shared/core/refusal.ts";
import type { Draft } from "./draft.ts";
import type { Visitor } from "./identity.ts";
import { isEmptyChair, waitingIn } from "./roster.ts";
import { gameNamed } from "./services.ts";

export function openVote(draft: Draft): void {
  if (draft.match.phase === "playing") throw refusal("wrong-phase", "A match is being played.");
  if (draft.record.vote?.chosen !== "")
    draft.record = { ...draft.record, vote: { ballots: [], chosen: "", tied: [] } };
}

/** A second ballot replaces the first. Once all who are here have voted, it gives the vote as counted. */
export function castBallot(draft: Draft, { tokenHash }: Visitor, wish: string): Vote | null {
  const { record, room, services } = draft;
  const seated = record.seats.filter((seat) => !seat.bot && !isEmptyChair(seat));
  const waiting = waitingIn(record);
  const voter = [...seated, ...waiting].find((each) => each.tokenHash === tokenHash);
  if (!voter) throw refusal("needs-seat", "Only those who have a seat, or wait for one, can vote.");
  room.rates.actions.take(voter.tokenHash, services.clock.now());
  const vote = openIn(draft);
  const ballot = { name: voter.name, game: gameNamed(services, wish).id };
  const ballots = [...vote.ballots.filter(({ name }) => name !== voter.name), ballot];
  draft.record = { ...record, vote: { ...vote, ballots } };

  const here = [
    ...seated.filter(({ seat }) => room.presence.of(seat) !== "away"),
    ...waiting.filter((each) => room.feed.connectionsWith(each.tokenHash).length > 0),
  ];
  return here.every(({ name }) => ballots.some((cast) => cast.name === name)) ? countVote(draft) : null;
}

/** A tie is drawn by lot. The room keeps the count only once the chosen game is set up. */
export function countVote(draft: Draft): Vote {
  const { ballots } = openIn(draft);
  const piles = [...Map.groupBy(ballots, ({ game }) => game)];
  if (piles.length === 0) throw refusal("wrong-phase", "Nobody has voted yet.");
  const most = Math.max(...piles.map(([, pile]) => pile.length));
  const best = piles.filter(([, pile]) => pile.length === most).map(([game]) => game);
  const chosen = best[draft.services.entropy(6).readUIntBE(0, 6) % best.length] as string;
  return { ballots, chosen, tied: best.length > 1 ? best : [] };
}

function openIn({ record: { vote } }: Draft): Vote {
  if (vote?.chosen !== "") throw refusal("wrong-phase", "No vote is open.");
  return vote;
}
