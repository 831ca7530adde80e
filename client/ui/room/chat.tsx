import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Seat } from "../../../shared/core/game.ts";
import { LIMITS } from "../../../shared/core/limits.ts";
import { readLine } from "../../../shared/core/text.ts";
import type { Session } from "../../net/session.ts";
import { Icon } from "../icon.tsx";
import { notify } from "../notice.tsx";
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

export function Chat({ session, facts }: RoomProps): JSX.Element {
  const lines = session.chat.value;
  const own = facts.seats.find(({ seat }) => seat === session.seat);
  const typist = useTypist(session);
  const [draft, setDraft] = useState("");
  const log = useRef<HTMLDivElement>(null);
  const typedAt = useRef(-Infinity);
  useLayoutEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [lines]);

  const type = (text: string): void => {
    setDraft(text);
    if (performance.now() - typedAt.current < TYPING_MS) return;
    typedAt.current = performance.now();
    session.signal({ kind: "typing" });
  };

  /** What cannot be sent stays in the field. */
  const send = (event: Event): void => {
    event.preventDefault();
    if (draft.trim() === "") return;
    if (!session.isOnline) return notify("Not connected. Send it when the room is back.");
    try {
      session.say(readLine(draft, "A chat line", LIMITS.chatCharacters));
      setDraft("");
    } catch (error) {
      notify((error as Error).message);
    }
  };

  return (
    <section class="chat" aria-label="Chat">
      <div ref={log} class="chat-log" role="log" aria-label="Chat lines" tabIndex={0}>
        {lines.length === 0 && <p class="soft">No messages yet.</p>}
        {lines.map(({ n, seat, name, text }) => (
          <p key={n}>
            <SeatName seat={seat} name={name} /> <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      <small class="typing soft">{typist !== null && <bdi>{nameOf(facts, typist)} is typing…</bdi>}</small>
      {own && (
        <form class="row" onSubmit={send}>
          <input
            class="grow"
            type="text"
            aria-label="Message"
            autocomplete="off"
            enterkeyhint="send"
            placeholder={own.muted ? "The leader has muted you" : "Say something"}
            disabled={own.muted}
            value={draft}
            onInput={(event) => type(event.currentTarget.value)}
          />
          <button type="submit" class="square" aria-label="Send" disabled={own.muted}>
            <Icon name="send" />
          </button>
        </form>
      )}
    </section>
  );
}
