import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ChatField } from "../../ui/chat-field.tsx";
import type { Commons } from "./commons.ts";

interface ChatterProps {
  commons: Commons;
  titleOf: (game: string) => string;
  /** It stands between the lines and the field, so that it covers neither. */
  children: ComponentChildren;
}

export function Chatter({ commons, titleOf, children }: ChatterProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const lines = commons.chat.lines.value;
  commons.onChat = () => field.current?.focus();
  useLayoutEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [lines]);

  return (
    <div class="chatter">
      <div
        ref={log}
        class="chatter-log"
        role="log"
        aria-label="Chat lines"
        tabIndex={lines.length > 0 ? 0 : -1}
      >
        {lines.map(({ key, name, text, game }) => (
          <p key={key}>
            <bdi class="speaker">{name}</bdi>{" "}
            {game === undefined ? <bdi>{text}</bdi> : <i>sits down to {titleOf(game)}.</i>}
          </p>
        ))}
      </div>
      {children}
      {/* Sending gives the keys back to walking. */}
      <ChatField
        place="commons"
        send={(text) => commons.chat.say(text)}
        fieldRef={field}
        onDone={() => field.current?.blur()}
      />
    </div>
  );
}
