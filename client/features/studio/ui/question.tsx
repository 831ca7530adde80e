import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Dialog } from "../../../ui/dialog.tsx";

const asked = signal<{ title: string; text: string; yes: string; answer: (isYes: boolean) => void } | null>(
  null,
);

/** Asks before something that cannot be undone. */
export function confirmed(title: string, text: string, yes: string): Promise<boolean> {
  asked.value?.answer(false);
  return new Promise((resolve) => {
    const answer = (isYes: boolean): void => {
      asked.value = null;
      resolve(isYes);
    };
    asked.value = { title, text, yes, answer };
  });
}

export function Question(): JSX.Element | null {
  if (!asked.value) return null;
  const { title, text, yes, answer } = asked.value;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      <p class="wraps">{text}</p>
      <div class="row">
        <button type="button" class="danger" onClick={() => answer(true)}>
          {yes}
        </button>
        <button type="button" onClick={() => answer(false)}>
          Cancel
        </button>
      </div>
    </Dialog>
  );
}
