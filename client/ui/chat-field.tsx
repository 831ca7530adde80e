import type { JSX, Ref } from "preact";
import { useRef } from "preact/hooks";
import { LIMITS } from "../../shared/core/limits.ts";
import { readLine } from "../../shared/core/text.ts";
import { drafts } from "./guest.ts";
import { Icon } from "./icon.tsx";
import { notify } from "./notice.tsx";

interface ChatFieldProps {
  /** What a half-typed line is kept under, for after a reload. */
  place: string;
  /** Rejects with the reason if the line was not taken. */
  send: (line: string) => Promise<unknown>;
  /** Why nothing can be written, if that is so. */
  closed?: string;
  fieldRef?: Ref<HTMLInputElement>;
  onType?: () => void;
  /** After Enter or Escape. */
  onDone?: () => void;
}

/** A line that cannot be sent, or is refused, is in the field again. */
export function ChatField({ place, send, closed, fieldRef, onType, onDone }: ChatFieldProps): JSX.Element {
  const sending = useRef<Promise<unknown>>(Promise.resolve());
  const draft = (): string => drafts.value[place] ?? "";
  const setDraft = (text: string): void => drafts.set({ ...drafts.value, [place]: text });

  const submit = (event: Event): void => {
    event.preventDefault();
    const typed = draft();
    onDone?.();
    if (typed.trim() === "") return;
    setDraft("");
    // One after another, so that lines keep their order.
    sending.current = sending.current
      .then(() => send(readLine(typed, "A chat line", LIMITS.chatCharacters)))
      .catch((error: Error) => {
        setDraft(`${typed} ${draft()}`.trim());
        notify(error.message);
      });
  };

  return (
    <form class="row" onSubmit={submit}>
      <input
        ref={fieldRef}
        class="grow"
        type="text"
        aria-label="Message"
        autocomplete="off"
        enterkeyhint="send"
        placeholder={closed ?? "Say something"}
        disabled={closed !== undefined}
        value={closed === undefined ? draft() : ""}
        onInput={(event) => {
          setDraft(event.currentTarget.value);
          onType?.();
        }}
        onKeyDown={(event) => event.key === "Escape" && onDone?.()}
      />
      <button type="submit" class="square" aria-label="Send" disabled={closed !== undefined}>
        <Icon name="send" />
      </button>
    </form>
  );
}
