import { useEffect, useRef } from "preact/hooks";

/** Calls back for a key, by its `key` in lower case, unless the player is typing or a dialog is open. */
export function useKeys(bindings: Record<string, () => unknown>): void {
  const latest = useRef(bindings);
  latest.current = bindings;
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      const isElsewhere = (event.target as Element).closest("input, textarea, select, dialog");
      const isPressing =
        [" ", "enter"].includes(key) && (event.target as Element).closest("button, a, summary");
      if (isElsewhere || isPressing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      // A letter is also found by its place, for keyboards with other alphabets.
      const place = /^[a-z]$/.test(key) ? "" : /^Key([A-Z])$/.exec(event.code)?.[1]?.toLowerCase();
      const run = latest.current[key] ?? latest.current[place ?? ""];
      if (!run) return;
      event.preventDefault();
      run();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
