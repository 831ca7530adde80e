import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Seat } from "../../../shared/core/game.ts";
import { type ChatLine, SPECTATORS_SEAT } from "../../../shared/core/protocol.ts";
import type { Session } from "../../net/session.ts";
import { ChatField } from "../chat-field.tsx";
import { Icon } from "../icon.tsx";
import type { RoomProps } from "./room-props.ts";
import { nameOf, SeatName } from "./seat-name.tsx";

const TYPING_MS = 2000;

function useTypist(session: Session): Seat | null {
  const [typist, setTypist] = useState<Seat | null>(null);
  useEffect(() => setTypist(null), [session.chat.value]);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = session.listen({
      signal(seat, { kind }) {
        if (kind !== "typing") return;
        setTypist(seat);
        clearTimeout(timer);
        timer = setTimeout(() => setTypist(null), TYPING_MS * 1.5);
      },
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  return typist;
}

function whyClosed({ session, facts }: RoomProps): string | undefined {
  if (session.seat === null) return facts.spectatorChat ? undefined : "Spectators' chat is off";
  return facts.seats.find(({ seat }) => seat === session.seat)?.muted
    ? "The leader has muted you"
    : undefined;
}

export function Chat(room: RoomProps): JSX.Element {
  const { session, facts } = room;
  const lines = session.chat.value;
  const typist = useTypist(session);
  const log = useRef<HTMLDivElement>(null);
  const typedAt = useRef(-Infinity);
  useLayoutEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [lines]);

  const showTyping = (): void => {
    if (performance.now() - typedAt.current < TYPING_MS) return;
    typedAt.current = performance.now();
    session.signal({ kind: "typing" });
  };

  /** Over HTTP, where each line has its own answer. */
  const send = async (text: string): Promise<void> => {
    if (!session.isOnline) throw new Error("Not connected. Send it when the room is back.");
    await session.command("chat", { text });
  };

  return (
    <section class="chat" aria-label="Chat">
      <div ref={log} class="chat-log" role="log" aria-label="Chat lines" tabIndex={0}>
        {lines.length === 0 && <p class="soft">No messages yet.</p>}
        {lines.map((line) => (
          <p key={line.n}>
            <Speaker {...line} /> {line.limited && <Icon name="lock" label="Not everybody hears this" />}{" "}
            <bdi>{line.text}</bdi>
          </p>
        ))}
      </div>
      <small class="typing soft">{typist !== null && <bdi>{nameOf(facts, typist)} is typing…</bdi>}</small>
      <ChatField place={session.code} send={send} closed={whyClosed(room)} onType={showTyping} />
    </section>
  );
}

function Speaker({ seat, name }: ChatLine): JSX.Element {
  if (seat !== SPECTATORS_SEAT) return <SeatName seat={seat} name={name} />;
  return (
    <i class="soft">
      <bdi>{name}</bdi> (watching)
    </i>
  );
}
