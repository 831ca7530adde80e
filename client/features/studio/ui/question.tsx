import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Dialog } from "../../../ui/dialog.tsx";

interface Asking {
  title: string;
  /** A paragraph each. */
  text: string[];
  answers: string[];
  /** Whether the answers destroy something. */
  isGrave: boolean;
}

const asked = signal<(Asking & { answer: (chosen: string | null) => void }) | null>(null);

/** Gives the answer that is pressed, or `null` for none. */
export function ask(asking: Asking): Promise<string | null> {
  asked.value?.answer(null);
  return new Promise((resolve) => {
    const answer = (chosen: string | null): void => {
      asked.value = null;
      resolve(chosen);
    };
    asked.value = { ...asking, answer };
  });
}

/** Asks before something that cannot be undone. */
export async function confirmed(title: string, text: string, yes: string): Promise<boolean> {
  return (await ask({ title, text: [text], answers: [yes], isGrave: true })) !== null;
}

export function Question(): JSX.Element | null {
  if (!asked.value) return null;
  const { title, text, answers, isGrave, answer } = asked.value;
  return (
    <Dialog title={title} onClose={() => answer(null)}>
      {text.map((paragraph) => (
        <p key={paragraph} class="wraps">
          {paragraph}
        </p>
      ))}
      <div class="row wrap">
        {answers.map((each) => (
          <button key={each} type="button" class={isGrave ? "danger" : ""} onClick={() => answer(each)}>
            {each}
          </button>
        ))}
        <button type="button" onClick={() => answer(null)}>
          Cancel
        </button>
      </div>
    </Dialog>
  );
}
