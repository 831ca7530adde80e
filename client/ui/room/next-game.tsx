// Choosing the room's next game: by the leader's pick, or by everybody's vote.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameInfo, RoomFacts } from "../../../shared/core/protocol.ts";
import { Dialog } from "../dialog.tsx";
import { useLoaded, useTask } from "../hooks.ts";
import { gameInfos } from "../host.ts";
import { Cover } from "../lobby/game-cards.tsx";
import { ErrorText } from "../notice.tsx";
import { type RoomProps, runsRoom } from "./room-props.ts";

interface TilesProps {
  games: GameInfo[];
  facts: RoomFacts;
  marked: string | undefined;
  choose?: (game: string) => void;
}

export function isVoting({ vote }: RoomFacts): boolean {
  return vote?.chosen === "";
}

export function titleIn(games: GameInfo[], id: string): string {
  return games.find((game) => game.id === id)?.title ?? id;
}

/** The host's games, and during a vote who is for each. */
export function GameTiles({ games, facts, marked, choose }: TilesProps): JSX.Element {
  const ballots = (isVoting(facts) && facts.vote?.ballots) || [];
  return (
    <div class="game-tiles">
      {games.map(({ id, title }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === marked}
          aria-disabled={!choose}
          onClick={() => choose?.(id)}
        >
          <Cover game={id} />
          <span>{title}</span>
          {isVoting(facts) && (
            <small>
              <bdi>{ballots.flatMap(({ name, game }) => (game === id ? name : [])).join(", ")}</bdi>
            </small>
          )}
        </button>
      ))}
    </div>
  );
}

/** The leader's button. A host with one game has none. */
export function AnotherGame({ session, facts }: RoomProps): JSX.Element | null {
  const { value: games = [] } = useLoaded(gameInfos, null);
  const [isOpen, setIsOpen] = useState(false);
  const task = useTask();
  if (games.length < 2) return null;
  const close = (): void => setIsOpen(false);
  const command = (path: string, body?: object): void =>
    task.run(() => session.command(path, body).then(close));
  return (
    <>
      <button type="button" class="grow" onClick={() => setIsOpen(true)}>
        Another game
      </button>
      {isOpen && (
        <Dialog title="What next?" onClose={close}>
          <GameTiles
            games={games}
            facts={facts}
            marked={undefined}
            choose={(game) => command("rematch", { game })}
          />
          <button type="button" onClick={() => command("vote")}>
            Let everybody vote
          </button>
          <small class="soft">Everybody stays in this room, with the same code.</small>
          <ErrorText text={task.error} />
        </Dialog>
      )}
    </>
  );
}

export function EndVote({ session, facts }: RoomProps): JSX.Element {
  const task = useTask();
  const hasBallots = Boolean(facts.vote?.ballots.length);
  const end = (): Promise<unknown> =>
    hasBallots ? session.command("vote", { close: true }) : session.command("rematch", { game: facts.game });
  return (
    <>
      <button type="button" aria-busy={task.isBusy} onClick={() => task.run(end)}>
        {hasBallots ? "Count the votes now" : "Call the vote off"}
      </button>
      <ErrorText text={task.error} />
    </>
  );
}

/** It comes up on every voter's device. Whoever closes it has a button to bring it back. */
export function Ballot({ games, ...room }: RoomProps & { games: GameInfo[] }): JSX.Element | null {
  const { session, facts } = room;
  const [isClosed, setIsClosed] = useState(false);
  const [cast, setCast] = useState<string>();
  const task = useTask();
  useEffect(() => {
    setIsClosed(false);
    setCast(undefined);
  }, [isVoting(facts)]);
  if (!isVoting(facts) || (session.seat === null && session.role !== "waiting")) return null;
  if (isClosed) {
    return (
      <button type="button" class="primary back-to-vote" onClick={() => setIsClosed(false)}>
        Back to the vote
      </button>
    );
  }

  const ownName = facts.seats.find(({ seat }) => seat === session.seat)?.name;
  const own = facts.vote?.ballots.find(({ name }) => name === ownName)?.game ?? cast;
  const choose = (game: string): void =>
    task.run(() => session.command("ballots", { game }).then(() => setCast(game)));
  return (
    <Dialog title="Vote for the next game" onClose={() => setIsClosed(true)}>
      <GameTiles games={games} facts={facts} marked={own} choose={choose} />
      <small class="soft">It is counted once everybody has voted. A tie is drawn by lot.</small>
      <ErrorText text={task.error} />
      {runsRoom(room) && <EndVote {...room} />}
    </Dialog>
  );
}

export function VoteResult({ facts: { vote } }: Pick<RoomProps, "facts">): JSX.Element | null {
  const { value: games } = useLoaded(gameInfos, null);
  if (!vote?.chosen || !games) return null;
  const tied = new Intl.ListFormat("en-GB").format(vote.tied.map((id) => titleIn(games, id)));
  const chosen = titleIn(games, vote.chosen);
  return (
    <p class="vote-result" role="status">
      {tied ? `${tied} tied, and the lot fell on ${chosen}.` : `${chosen} won the vote.`}
    </p>
  );
}
