import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { displayCode } from "../../../shared/core/invite-code.ts";
import type { RoomFacts } from "../../../shared/core/protocol.ts";
import type { Session } from "../../net/session.ts";
import { Slot } from "../slot.tsx";
import { useAttention } from "./attention.ts";
import { Chat } from "./chat.tsx";
import { Countdown } from "./countdown.tsx";
import { Dialog } from "../dialog.tsx";
import { keepSeat, keptSeat, noteRead } from "../guest.ts";
import { follow, wayBack } from "../host.ts";
import { Icon } from "../icon.tsx";
import { Invite } from "./invite.tsx";
import { notify } from "../notice.tsx";
import { OriginNote } from "./origin-note.tsx";
import { Players } from "./players.tsx";
import { RoomControls } from "./room-controls.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";
import { SoundSwitch } from "../sound-switch.tsx";
import { Ballot } from "./next-game.tsx";
import { useHasScreen } from "./screens.tsx";
import { StatusBanner } from "./status-banner.tsx";
import { GamePart, useGameUi } from "./use-game-ui.tsx";
import { type PageProps, useSession } from "./use-session.ts";
import { WaitingRoom } from "./waiting-room.tsx";

export { ScreenPage } from "./screen-page.tsx";

export function RoomPage(props: PageProps): JSX.Element {
  const { code, token, game } = props;
  const session = useSession(props);
  const facts = session?.facts.value;
  const [isInviting, setIsInviting] = useState(false);
  const [isSideOpen, setIsSideOpen] = useState(false);

  useEffect(() => {
    if (!facts || !session?.isOnline) return;
    const others = facts.seats
      .filter(({ seat, gone }) => seat !== session.seat && !gone)
      .map(({ name }) => name);
    const { summary, phase } = facts;
    if (token !== undefined)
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
  props: PageProps & { session: Session; facts: RoomFacts; isSideOpen: boolean },
): JSX.Element | null {
  const { session, facts, game } = props;
  const room = { session, facts };
  const { ui, match, hasFailed } = useGameUi(room);
  const hasScreen = useHasScreen(facts);
  const [wantsWhole, setWantsWhole] = useState(false);
  useNoticeOfGivingUp(room);
  useAttention(room, game.title, ui);
  if (match === "") return null;
  const canControl = ui?.Controller && hasScreen && session.seat !== null && facts.phase === "playing";

  return (
    <>
      <main class="stage">
        {session.seat === null && (
          <p class="watching row">
            <Icon name="eye" /> You are watching{session.role === "waiting" && ", and in line for a seat"}.
            {facts.vacancy && !facts.locked && (
              <button type="button" onClick={props.onWantsSeat}>
                Take a seat
              </button>
            )}
          </p>
        )}
        <Slot name="StageNote" session={session} facts={facts} />
        {facts.phase === "lobby" ? (
          <WaitingRoom {...room} game={game} />
        ) : (
          <GamePart
            {...room}
            match={match}
            hasFailed={hasFailed}
            Part={canControl && !wantsWhole ? ui.Controller : ui?.Play}
          />
        )}
        {canControl && (
          <button type="button" class="quiet whole-game" onClick={() => setWantsWhole(!wantsWhole)}>
            <Icon name="screen" /> {wantsWhole ? "Play by the big screen" : "Show the whole game here"}
          </button>
        )}
        <Countdown session={session} />
        <Ballot {...room} games={props.games} />
      </main>
      <aside class={props.isSideOpen ? "side open" : "side"} aria-label="Players and chat">
        <Players
          game={game}
          session={session}
          facts={facts}
          SeatNote={facts.phase === "lobby" ? undefined : ui?.SeatNote}
        />
        {facts.from && facts.phase !== "lobby" && <OriginNote from={facts.from} />}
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
