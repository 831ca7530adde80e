// Text that is being typed. A field hands it to the draft on Enter or on losing the focus, and here when the page goes.
import { signal } from "@preact/signals";

/** The field whose text the draft lacks. A number takes effect as it is typed, unless it is out of range. */
export const typedField = signal<HTMLInputElement | null>(null);

export function finishTyping(): void {
  const field = document.activeElement;
  if (field === typedField.peek() || field?.matches("input[type=number]"))
    field?.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Returns the function that stops it. */
export function followTyping(): () => void {
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  const note = ({ target }: Event): void => {
    if (target instanceof HTMLInputElement && target.matches(".studio-main [data-edits]:not(dialog *)"))
      typedField.value = target;
  };
  const forget = (): void => void (typedField.value = null);
  addEventListener("input", note, options);
  for (const type of ["change", "focusout"]) addEventListener(type, forget, options);
  for (const type of ["beforeunload", "visibilitychange", "popstate"])
    addEventListener(type, finishTyping, options);
  return () => {
    stop.abort();
    forget();
  };
}
