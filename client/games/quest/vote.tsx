import type { JSX } from "preact";
import { isOnMarket } from "../../../shared/games/quest/party.ts";
import { leadingOption, type Poll, seatsToVote } from "../../../shared/games/quest/poll.ts";
import { listed, REGION_NAMES } from "../../../shared/games/quest/words.ts";
import { SeatName } from "../../index.ts";
import { GuideButton } from "./guide.tsx";
import { Defeats } from "./parts.tsx";
import { StopPicture } from "./road-map.tsx";
import { playerName, type Table } from "./table.ts";

/** A fork in the road, or an event's question. */
export function Vote({ poll, shop, ...table }: Table & { poll: Poll; shop: () => void }): JSX.Element {
  const { party, seat, own, act } = table;
  const awaited = seatsToVote(party);
  const hasVoted = poll.options.some(({ voters }) => seat !== null && voters.includes(seat));
  const others = awaited.filter((other) => other !== seat).map((other) => playerName(table, other));
  const status =
    hasVoted || seat === null
      ? others.length > 0 && `Waiting for ${listed(others)}.`
      : party.seats.length > 1 && "The party votes, and the guide breaks a tie.";

  return (
    <>
      <div>
        <h2>
          <bdi>{poll.text ? poll.title : REGION_NAMES[party.land.region]}</bdi>
        </h2>
        <p class={poll.text ? "tale" : "soft"}>
          <bdi>{poll.text || poll.title}</bdi>
        </p>
        <Defeats party={party} />
      </div>
      <div class="stack tight" role="group" aria-label="The vote">
        {poll.options.map(({ name, detail, stop, whyNot, voters }, option) => (
          <button
            key={`${poll.id} ${option}`}
            type="button"
            class="option"
            data-first
            aria-pressed={seat !== null && voters.includes(seat)}
            disabled={whyNot !== undefined}
            onClick={() => seat !== null && void act({ type: "vote", poll: poll.id, option })}
          >
            <span class="grow">
              <span class="row">
                <strong class="grow">
                  <bdi>{name}</bdi>
                </strong>
                <span class="pictures">{stop && <StopPicture party={party} stop={stop} />}</span>
              </span>
              <small>
                <bdi>
                  {detail} {whyNot}
                </bdi>
              </small>
              <span class="voters">
                {voters.map((voter) => (
                  <SeatName key={voter} seat={voter} name={`✓ ${playerName(table, voter)}`} />
                ))}
              </span>
            </span>
          </button>
        ))}
      </div>
      <p class="soft" role="status">
        <bdi>{status}</bdi>
      </p>
      {isOnMarket(party) && own.length > 0 && (
        <button type="button" onClick={shop}>
          Shop at the market
        </button>
      )}
      {party.guide === seat && hasVoted && leadingOption(party) !== null && (
        <button type="button" onClick={() => void act({ type: "settle", poll: poll.id })}>
          Go on without waiting
        </button>
      )}
      <GuideButton {...table} />
    </>
  );
}
