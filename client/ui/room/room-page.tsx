import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { displayCode } from "../../../shared/core/invite-code.ts";
import type { GameInfo, RoomFacts } from "../../../shared/core/protocol.ts";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import { problemOf } from "../../net/api.ts";
import { LiveSession, type Session } from "../../net/session.ts";
import type { GameClient } from "../game-client.ts";
import { Slot } from "../slot.tsx";
import { askFeatures, clientOf } from "../wiring.ts";
import { Chat } from "./chat.tsx";
import { Countdown } from "./countdown.tsx";
import { Dialog } from "../dialog.tsx";
import { actionKeeper, keepSeat, keptSeat, noteRead } from "../guest.ts";
import { useLoaded } from "../hooks.ts";
import { api, follow, wayBack } from "../host.ts";
import { Icon } from "../icon.tsx";
import { Invite } from "./invite.tsx";
import { notify } from "../notice.tsx";
import { Players } from "./players.tsx";
import { RoomControls } from "./room-controls.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";
import { showTitle } from "../site.ts";
import { SoundSwitch } from "../sound-switch.tsx";
import { WaitingRoom } from "./waiting-room.tsx";

interface RoomPageProps {
  code: string;
  token: string;
  game: GameInfo;
  onStopped: (why: RefusalJson) => void;
  onWantsSeat: () => void;
}

function useSession({ code, token, game, onStopped }: RoomPageProps): Session | null {
  const [session, setSession] = useState<Session | null>(null);
  useEffect(() => {
    const left = new AbortController();
    const open = ({ evolveView, realtime }: Awaited<ReturnType<GameClient["view"]>>): void => {
      if (left.signal.aborted) return;
      const opened = new LiveSession({ api, code, token, evolveView, realtime, keeper: actionKeeper });
      opened.listen({ refused: (why) => notify(why.message) });
      addEventListener("online", () => opened.hurry(), left);
      document.addEventListener("visibilitychange", () => opened.hurry(), left);
      left.signal.addEventListener("abort", () => opened.stop());
      setSession(opened);
    };
    clientOf(game.id)
      .view()
      .then(open, (error: unknown) => onStopped(problemOf(error)));
    return () => left.abort();
  }, []);

  const status = session?.status.value;
  useEffect(() => {
    if (status?.is === "stopped") onStopped(status.why);
  }, [status]);
  return session;
}

export function RoomPage(props: RoomPageProps): JSX.Element {
  const { code, token, game } = props;
  const session = useSession(props);
  const facts = session?.facts.value;
  const [isInviting, setIsInviting] = useState(false);
  const [isSideOpen, setIsSideOpen] = useState(false);

  useEffect(() => showTitle(game.title), []);
  useEffect(() => {
    if (!facts || !session?.isOnline) return;
    const others = facts.seats
      .filter(({ seat, gone }) => seat !== session.seat && !gone)
      .map(({ name }) => name);
    const { summary, phase } = facts;
    keepSeat({ code, token, game: game.id, summary, phase, others, isWatching: session.seat === null });
  }, [facts, session?.status.value]);

  const back = wayBack();
  return (
    <div class="room" data-status={session?.status.value.is ?? "connecting"}>
      <header class="room-bar">
        <a
          class="button square quiet"
          href={back.url}
          onClick={follow(null)}
          aria-label={back.label}
          title={back.label}
        >
          <Icon name="back" />
        </a>
        <h1 class="grow">
          {game.title} <small class="wide-only">{facts?.summary}</small>
        </h1>
        <button type="button" class="invite-button" aria-label="Invite" onClick={() => setIsInviting(true)}>
          <Icon name="invite" /> <span class="code wide-only">{displayCode(code)}</span>
        </button>
        <SoundSwitch />
        {session && (
          <SideToggle session={session} isOpen={isSideOpen} toggle={() => setIsSideOpen(!isSideOpen)} />
        )}
      </header>
      {session && <StatusBanner session={session} />}
      {session && facts && <Inside {...props} session={session} facts={facts} isSideOpen={isSideOpen} />}
      {isInviting && (
        <Dialog title="Invite friends" onClose={() => setIsInviting(false)}>
          <Invite code={code} />
        </Dialog>
      )}
    </div>
  );
}

function Inside(
  props: RoomPageProps & { session: Session; facts: RoomFacts; isSideOpen: boolean },
): JSX.Element | null {
  const { session, facts, game } = props;
  // The scene's code, Phaser with it, loads while the players are still gathering.
  const { value: ui, problem } = useLoaded(() => clientOf(game.id).ui(), game.id);
  const [match, setMatch] = useState(session.match);
  useEffect(() => {
    setMatch(session.match);
    return session.listen({ snapshot: () => setMatch(session.match) });
  }, []);
  useNoticeOfGivingUp(props);
  if (match === "") return null;

  const stage = (): JSX.Element => {
    if (facts.phase === "lobby") return <WaitingRoom session={session} facts={facts} game={game} />;
    if (ui && match === facts.match) return <ui.Play key={match} session={session} facts={facts} />;
    if (!problem) return <p class="empty middle">Setting the table…</p>;
    return (
      <p class="stack middle" role="alert">
        The game could not be loaded.
        <button type="button" onClick={() => location.reload()}>
          Reload the page
        </button>
      </p>
    );
  };

  return (
    <>
      <main class="stage">
        {session.seat === null && (
          <p class="watching row">
            <Icon name="eye" /> You are watching.
            {facts.vacancy && !facts.locked && (
              <button type="button" onClick={props.onWantsSeat}>
                Take a seat
              </button>
            )}
          </p>
        )}
        <Slot name="StageNote" session={session} facts={facts} />
        {stage()}
        <Countdown session={session} />
      </main>
      <aside class={props.isSideOpen ? "side open" : "side"} aria-label="Players and chat">
        <Players
          game={game}
          session={session}
          facts={facts}
          SeatNote={facts.phase === "lobby" ? undefined : ui?.SeatNote}
        />
        <Slot name="PlayersNote" session={session} facts={facts} />
        <RoomControls session={session} facts={facts} />
        <Chat session={session} facts={facts} />
      </aside>
    </>
  );
}

/** Otherwise the game would just turn into the waiting room. */
function useNoticeOfGivingUp(room: RoomProps): void {
  const { phase } = room.facts;
  const before = useRef(phase);
  useEffect(() => {
    if (before.current === "playing" && phase === "lobby" && !isLeader(room))
      notify("The leader has ended that match.");
    before.current = phase;
  }, [phase]);
}

function StatusBanner({ session }: { session: Session }): JSX.Element | null {
  const status = session.status.value;
  const halted = session.facts.value?.halted;
  if (status.is === "online" && halted) {
    return (
      <p class="banner" role="alert">
        {halted}
      </p>
    );
  }
  if (status.is === "online" || status.is === "stopped") return null;
  const banner =
    status.is === "offline" && askFeatures((feature) => feature.offlineBanner?.(session, status.why));
  if (banner) return banner;
  return (
    <p class="banner" role="status">
      {status.is === "connecting"
        ? "Connecting…"
        : `${status.why.message} Reconnecting…${session.seat === null ? "" : " Your seat and moves are safe."}`}
    </p>
  );
}

/** On a narrow screen the players and the chat slide over the game, so new lines are counted and shown here. */
function SideToggle({
  session,
  isOpen,
  toggle,
}: {
  session: Session;
  isOpen: boolean;
  toggle: () => void;
}): JSX.Element {
  const lines = session.chat.value;
  const last = lines.at(-1);
  const read = keptSeat(session.code)?.read ?? 0;
  useLayoutEffect(() => {
    if (last && (isOpen || matchMedia("(width > 900px)").matches)) noteRead(session.code, last.n);
  }, [isOpen, last]);
  const unread = isOpen ? 0 : lines.filter((line) => line.n > read && line.seat !== session.seat).length;
  return (
    <button
      type="button"
      class="square quiet side-toggle"
      aria-label="Players and chat"
      aria-expanded={isOpen}
      onClick={toggle}
    >
      <Icon name={isOpen ? "close" : "chat"} />
      {unread > 0 && <span class="unread">{unread}</span>}
    </button>
  );
}
