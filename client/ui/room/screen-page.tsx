// The room on a shared screen: the code between matches, and during them the game alone.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { displayCode } from "../../../shared/core/invite-code.ts";
import type { GameInfo } from "../../../shared/core/protocol.ts";
import { startWhenReady } from "../../net/start.ts";
import { useLoaded, useTask } from "../hooks.ts";
import { inviteBases, isLocalOnly, pageUrl } from "../host.ts";
import { Icon, IconButton } from "../icon.tsx";
import { ErrorText, notifyFailure } from "../notice.tsx";
import { showTitle } from "../site.ts";
import { SoundSwitch } from "../sound-switch.tsx";
import { useStayingAwake } from "./attention.ts";
import { Countdown } from "./countdown.tsx";
import { Gamepads } from "./gamepads.tsx";
import { QrCode } from "./invite.tsx";
import { EndVote, GameTiles, isVoting, VoteResult } from "./next-game.tsx";
import { playAgain } from "./rematch.tsx";
import type { RoomProps } from "./room-props.ts";
import { seatStyle } from "./seat-name.tsx";
import { StatusBanner } from "./status-banner.tsx";
import { Wins } from "./tally.tsx";
import { GamePart, useGameUi } from "./use-game-ui.tsx";
import { type PageProps, useSession } from "./use-session.ts";
import { playersMissing } from "./waiting-room.tsx";

type ScreenProps = RoomProps & { game: GameInfo; games: GameInfo[] };

export function ScreenPage(props: PageProps): JSX.Element {
  const { game, games } = props;
  const session = useSession(props);
  const facts = session?.facts.value;
  useStayingAwake();
  useEffect(() => showTitle(game.title), []);
  return (
    <div class="screen" data-status={session?.status.value.is ?? "connecting"}>
      {session && <StatusBanner session={session} />}
      {session && facts && <Inside session={session} facts={facts} game={game} games={games} />}
      <div class="row screen-corner">
        {session && facts && <Gamepads session={session} facts={facts} game={game} />}
        {facts?.phase !== "lobby" && <span class="code">{displayCode(props.code)}</span>}
        <SoundSwitch />
        {document.fullscreenEnabled && (
          <IconButton icon="fit" label="Full screen" onClick={toggleFullScreen} />
        )}
      </div>
    </div>
  );
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  change.catch(notifyFailure);
}

function Inside(props: ScreenProps): JSX.Element {
  const { session, facts } = props;
  const { ui, ...loading } = useGameUi(props);
  if (facts.phase === "lobby" || isVoting(facts)) return <Gathering {...props} />;
  return (
    <>
      <main class="stage">
        <GamePart session={session} facts={facts} {...loading} Part={ui?.Screen ?? ui?.Play} />
        <Countdown session={session} />
      </main>
      {facts.phase === "finished" && <Afterwards {...props} />}
    </>
  );
}

function Gathering(props: ScreenProps): JSX.Element {
  const { session, facts, game, games } = props;
  const task = useTask();
  const command = (path: string, body?: object): void => task.run(() => session.command(path, body));
  const seats = facts.seats.filter(({ gone }) => !gone);
  const obstacle = seats.length === 0 ? "" : (playersMissing(facts) ?? facts.cannotStart);
  const pick = isVoting(facts) ? undefined : (id: string): void => command("rematch", { game: id });
  return (
    <main class="gathering">
      <Invitation code={session.code} isLocked={facts.locked} />
      <div class="stack">
        <h1>{isVoting(facts) ? "Vote on your phone" : game.title}</h1>
        {!isVoting(facts) && <p class="soft">{game.blurb}</p>}
        <VoteResult facts={facts} />
        <GameTiles
          games={games}
          facts={facts}
          marked={pick && game.id}
          choose={games.length > 1 ? pick : undefined}
        />
        <p class="gathered grow" role="status">
          {seats.length === 0 && <span class="soft">Nobody is here yet. Scan the code to play.</span>}
          {seats.map(({ seat, name }) => (
            <bdi key={seat} class="guest" style={seatStyle(seat)}>
              {name}
            </bdi>
          ))}
          {facts.waiting.length > 0 && <bdi class="soft">Next: {facts.waiting.join(", ")}</bdi>}
        </p>
        <ErrorText text={task.error} />
        {isVoting(facts) ? (
          <EndVote {...props} />
        ) : (
          <div class="row">
            <button
              type="button"
              class="primary"
              disabled={seats.length === 0 || obstacle !== ""}
              onClick={() => task.run(() => startWhenReady(session))}
            >
              <Icon name="play" /> Start
            </button>
            {games.length > 1 && seats.length > 1 && (
              <button type="button" onClick={() => command("vote")}>
                Vote
              </button>
            )}
            <small class="soft grow">{obstacle || facts.summary}</small>
          </div>
        )}
      </div>
      {facts.tally.matches.length > 0 && <Wins facts={facts} />}
    </main>
  );
}

function Invitation({ code, isLocked }: { code: string; isLocked: boolean }): JSX.Element {
  const { value: [base] = [], problem } = useLoaded(inviteBases, null);
  if (!base) return <ErrorText text={problem?.message} />;
  const { host, pathname } = new URL(base);
  return (
    <section class="invitation" aria-label="Invite friends">
      <QrCode text={pageUrl(code, base)} />
      <strong class="code">{displayCode(code)}</strong>
      <small class="soft">
        {isLocalOnly(base)
          ? "This host listens on no network."
          : `Scan it, or go to ${host}${pathname.slice(0, -1)}`}
      </small>
      {isLocked && <small>The leader has locked the room, so nobody new can enter.</small>}
    </section>
  );
}

function Afterwards({ session, facts, games }: ScreenProps): JSX.Element {
  const task = useTask();
  return (
    <footer class="row afterwards">
      <Wins facts={facts} />
      <ErrorText text={task.error} />
      <button type="button" class="primary" onClick={() => task.run(() => playAgain(session))}>
        <Icon name="again" /> Play again
      </button>
      <button type="button" onClick={() => task.run(() => session.command("rematch"))}>
        {games.length > 1 ? "Another game" : "Show the code"}
      </button>
    </footer>
  );
}
