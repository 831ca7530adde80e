import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { problemOf } from "../net/api.ts";

const SHOWN_MS = 3500;

const shown = signal("");
const spoken = signal("");
let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows the player a short message. */
export function notify(text: string): void {
  shown.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => (shown.value = ""), SHOWN_MS);
}

export function notifyFailure(error: unknown): void {
  notify(problemOf(error).message);
}

/** For screen readers alone: what the picture has just shown. */
export function announce(text: string): void {
  spoken.value = text;
}

export function Notices(): JSX.Element {
  return (
    <>
      <div class="notices" role="status">
        {shown.value && <p>{shown.value}</p>}
      </div>
      <div class="unseen" aria-live="polite">
        {spoken.value}
      </div>
    </>
  );
}

/** An error's message. It brings itself into view when it appears. */
export function ErrorText({ text }: { text: string | undefined }): JSX.Element | null {
  const element = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    element.current?.scrollIntoView({ block: "nearest" });
  }, [text]);
  return text ? (
    <p ref={element} class="error" role="alert">
      {text}
    </p>
  ) : null;
}
