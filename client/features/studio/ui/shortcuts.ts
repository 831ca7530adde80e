import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface Shortcut {
  /** Such as `B`, `Mod+Shift+Z` or `ArrowUp`. `Mod` is Ctrl, or Command on a Mac. */
  keys: string;
  does: string;
  /** Without it the shortcut is only listed, as a gesture is. */
  run?: (event: KeyboardEvent) => void;
  /** Works while a field has the focus too. */
  isGlobal?: boolean;
}

export const shortcutGroups = signal<{ title: string; shortcuts: { current: readonly Shortcut[] } }[]>([]);

export function keysText(keys: string): string {
  return keys.replace("Mod", /Mac|iP/.test(navigator.userAgent) ? "⌘" : "Ctrl").replace("Arrow", "");
}

function matches(keys: string, event: KeyboardEvent): boolean {
  const parts = keys.split(/\+(?!$)/);
  const key = (parts.pop() ?? "").toLowerCase();
  // On a Greek keyboard a letter is known by its place.
  const typed = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace(/^Key/, "");
  // Whether a sign needs Shift depends on the keyboard.
  const isSign = /^[^a-z]$/.test(key) && !parts.includes("Shift");
  return (
    (typed === " " ? "space" : typed.toLowerCase()) === key &&
    parts.includes("Mod") === (event.ctrlKey || event.metaKey) &&
    parts.includes("Alt") === event.altKey &&
    (isSign || parts.includes("Shift") === event.shiftKey)
  );
}

/** Whether the focused control has its own use for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (
    target.matches("textarea, select, input:not([type=range], [type=checkbox], [type=color], [type=radio])")
  )
    return true;
  if (target.matches("input") && /^(?:Arrow|Home|End|Page| )/.test(key)) return true;
  return target.matches("button:focus-visible, a, summary") && (key === "Enter" || key === " ");
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !event.key || document.querySelector("dialog[open]")) return;
  const shortcut = shortcutGroups.value
    .flatMap((group) => group.shortcuts.current)
    .findLast(({ keys, run, isGlobal }) => run && matches(keys, event) && (isGlobal || !isTaken(event)));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run?.(event);
});

/** They work, and are listed, while the component lives. */
export function useShortcuts(title: string, list: readonly Shortcut[]): void {
  const shortcuts = useRef(list);
  shortcuts.current = list;
  useLayoutEffect(() => {
    const group = { title, shortcuts };
    shortcutGroups.value = [...shortcutGroups.peek(), group];
    return () => void (shortcutGroups.value = shortcutGroups.peek().filter((other) => other !== group));
  }, [title]);
}
