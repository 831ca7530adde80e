// The room's wins so far, between matches.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RoomFacts, Tally } from "../../../shared/core/protocol.ts";
import { counted } from "../../../shared/core/text.ts";
import { Dialog } from "../dialog.tsx";
import { useLoaded } from "../hooks.ts";
import { api, gameInfos } from "../host.ts";
import { Icon } from "../icon.tsx";
import { titleIn } from "./next-game.tsx";
import { seatStyle } from "./seat-name.tsx";

const NAMES_IN_SHORT = 3;

export function Wins({ facts: { tally, seats } }: { facts: RoomFacts }): JSX.Element {
  const most = tally.players[0]?.wins ?? 0;
  return (
    <ol class="wins" aria-label="Wins">
      {tally.players.map(({ name, wins, played }, i) => {
        const seat = seats.find((each) => each.name === name)?.seat;
        return (
          <li key={i} class="row" style={seat === undefined ? undefined : seatStyle(seat)}>
            <bdi class="seat-name">{name}</bdi>
            {wins === most && most > 0 && <Icon name="trophy" label="Ahead" />}
            <b title={`${counted(wins, "win")} in ${counted(played, "game")}`}>{wins}</b>
          </li>
        );
      })}
    </ol>
  );
}

function Matches({ matches }: Pick<Tally, "matches">): JSX.Element {
  const { value: games = [] } = useLoaded(gameInfos, null);
  return (
    <ol class="played" aria-label="Matches">
      {matches.toReversed().map(({ match, game, result, winners }, i) => (
        <li key={i} class="row">
          <span class="grow">
            {titleIn(games, game)}
            <small class="soft">
              <bdi>{winners.length > 0 ? `${winners.join(", ")} won` : result}</bdi>
            </small>
          </span>
          {match && (
            <a class="button quiet" href={`${api.base}r/${match}`} target="_blank">
              <Icon name="play" /> Replay
            </a>
          )}
        </li>
      ))}
    </ol>
  );
}

export function TallyCard({ facts }: { facts: RoomFacts }): JSX.Element | null {
  if (facts.tally.matches.length === 0) return null;
  return (
    <section class="card stack tally" aria-label="Wins so far">
      <h2>Wins so far</h2>
      <Wins facts={facts} />
      <Matches matches={facts.tally.matches} />
    </section>
  );
}

/** One line for an end screen, which opens the whole. After a first match it would only repeat the result. */
export function TallyLine({ facts }: { facts: RoomFacts }): JSX.Element | null {
  const [isOpen, setIsOpen] = useState(false);
  const { players, matches } = facts.tally;
  if (matches.length < 2) return null;
  const ahead = players.slice(0, NAMES_IN_SHORT).map(({ name, wins }) => `${name}: ${wins}`);
  return (
    <>
      <button type="button" class="quiet tally-line" onClick={() => setIsOpen(true)}>
        <Icon name="trophy" label="Wins so far" /> <bdi>{ahead.join(" · ")}</bdi>
      </button>
      {isOpen && (
        <Dialog title="Wins so far" onClose={() => setIsOpen(false)}>
          <Wins facts={facts} />
          <Matches matches={matches} />
        </Dialog>
      )}
    </>
  );
}
