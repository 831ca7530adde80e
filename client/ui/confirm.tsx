import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "./dialog.tsx";

export interface Question {
  title: string;
  /** What will come of it. */
  text: string;
  /** The label of the button that goes ahead. */
  yes: string;
}

interface ConfirmProps {
  class?: string;
  title?: string;
  "aria-label"?: string;
  /** Without one it acts at once. */
  question: Question | undefined;
  onConfirm: () => unknown;
  children: ComponentChildren;
}

/** A button for what cannot be undone. It asks first. */
export function ConfirmButton({ question, onConfirm, children, ...button }: ConfirmProps): JSX.Element {
  const [isAsking, setIsAsking] = useState(false);
  const close = (): void => setIsAsking(false);
  const goAhead = (): void => {
    close();
    onConfirm();
  };
  return (
    <>
      <button type="button" {...button} onClick={question ? () => setIsAsking(true) : goAhead}>
        {children}
      </button>
      {isAsking && question && (
        <Dialog title={question.title} onClose={close}>
          <p>{question.text}</p>
          <div class="row wrap">
            <button type="button" class="grow" autofocus onClick={close}>
              Cancel
            </button>
            <button type="button" class="grow danger" onClick={goAhead}>
              {question.yes}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
