import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LIMITS } from "../../../shared/core/limits.ts";
import { readLine } from "../../../shared/core/text.ts";
import { Icon } from "../../ui/icon.tsx";
import { notify } from "../../ui/notice.tsx";
import type { Commons } from "./commons.ts";

export function Chatter({
  commons,
  titleOf,
}: {
  commons: Commons;
  titleOf: (game: string) => string;
}): JSX.Element {
  const [draft, setDraft] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const lines = commons.lines.value;
  commons.onChat = () => field.current?.focus();
  useLayoutEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [lines]);

  /** Sending gives the keys back to walking. What cannot be sent stays in the field. */
  const send = (event: Event): void => {
    event.preventDefault();
    if (draft.trim() === "") return field.current?.blur();
    if (!commons.shown.peek()) return notify("Not connected. Send it when the scene is back.");
    try {
      commons.stroll.send("say", { text: readLine(draft, "A chat line", LIMITS.chatCharacters) });
      setDraft("");
      field.current?.blur();
    } catch (error) {
      notify((error as Error).message);
    }
  };

  return (
    <section class="chatter" aria-label="Chat">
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
      <form class="row" onSubmit={send}>
        <input
          ref={field}
          class="grow"
          type="text"
          aria-label="Message"
          autocomplete="off"
          enterkeyhint="send"
          placeholder="Say something"
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
        />
        <button type="submit" class="square" aria-label="Send">
          <Icon name="send" />
        </button>
      </form>
    </section>
  );
}
