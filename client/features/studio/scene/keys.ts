import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import { useShortcuts } from "../ui/shortcuts.ts";
import { TOOLS } from "./bars.tsx";
import type { Commands } from "./commands.ts";
import { type Editing, SELECT, type Sight } from "./editing.ts";
import type { Pointing } from "./pointing.ts";
import type { Preview } from "./preview.ts";

const WAYS = { Left: { x: -1, y: 0 }, Right: { x: 1, y: 0 }, Up: { x: 0, y: -1 }, Down: { x: 0, y: 1 } };

const isTyping = ({ target }: Event): boolean =>
  target instanceof Element && target.closest("input, textarea, select, dialog") !== null;

export function useSceneKeys(
  editing: Editing,
  preview: Preview,
  commands: Commands,
  pointing: RefObject<Pointing | null>,
): void {
  const { tool, snaps, hidden } = editing;
  const flip = (sight: Sight): void => editing.show(sight, hidden.peek().has(sight));
  const escape = (): void => {
    if (pointing.current?.cancel()) return;
    if (tool.peek().kind === "select") editing.select([]);
    tool.value = SELECT;
  };
  useShortcuts("Scene", [
    ...TOOLS.map(({ kind, keys, label }) => ({ keys, does: label, run: () => (tool.value = { kind }) })),
    { keys: "Escape", does: "Stop, or select nothing", run: escape },
    { keys: "Mod+A", does: "Select all that is shown", run: () => commands.selectAll() },
    { keys: "Mod+D", does: "Duplicate", run: () => commands.duplicate() },
    ...["Delete", "Backspace"].map((keys) => ({ keys, does: "Delete", run: () => commands.remove() })),
    ...Object.entries(WAYS).flatMap(([name, way]) => [
      { keys: `Arrow${name}`, does: "Nudge", run: () => commands.nudge(way, false) },
      { keys: `Shift+Arrow${name}`, does: "Nudge by the grid", run: () => commands.nudge(way, true) },
    ]),
    { keys: "Home", does: "Bring to front", run: () => commands.arrange("front") },
    { keys: "PageUp", does: "Bring forward", run: () => commands.arrange("forward") },
    { keys: "PageDown", does: "Send backward", run: () => commands.arrange("backward") },
    { keys: "End", does: "Send to back", run: () => commands.arrange("back") },
    { keys: "X", does: "Mirror", run: () => commands.mirror("w") },
    { keys: "Y", does: "Turn over", run: () => commands.mirror("h") },
    { keys: "O", does: "Show bounds", run: () => flip("bounds") },
    { keys: "G", does: "Show the grid", run: () => flip("grid") },
    { keys: "N", does: "Snap to the grid", run: () => (snaps.value = !snaps.value) },
    {
      keys: "K",
      does: "Play or pause",
      run: () => (preview.clock.isRunning.value = !preview.clock.isRunning.value),
    },
    ...["+", "="].map((keys) => ({ keys, does: "Zoom in", run: () => commands.zoom(1) })),
    { keys: "-", does: "Zoom out", run: () => commands.zoom(-1) },
    { keys: "0", does: "Show the whole scene", run: () => preview.fit() },
    { keys: "Mod+C", does: "Copy" },
    { keys: "Mod+X", does: "Cut" },
    { keys: "Mod+V", does: "Paste at the pointer" },
    { keys: "Shift+click", does: "Add to the selection" },
    { keys: "Alt+click", does: "Select what is underneath" },
    { keys: "Shift+drag", does: "Move along one axis, or resize in proportion" },
    { keys: "Mod+drag", does: "Snap, or do not" },
    { keys: "Space+drag", does: "Pan" },
    { keys: "Mod+wheel", does: "Zoom" },
  ]);

  // The clipboard's events work on plain HTTP, where `navigator.clipboard` does not exist.
  useEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal };
    const copy = (event: ClipboardEvent): void => {
      const text = isTyping(event) ? "" : commands.copy();
      if (text === "") return;
      event.preventDefault();
      event.clipboardData?.setData("text/plain", text);
      if (event.type === "cut") commands.remove();
    };
    const paste = (event: ClipboardEvent): void => {
      if (!isTyping(event))
        commands.paste(event.clipboardData?.getData("text/plain") ?? "", pointing.current?.at ?? null);
    };

    document.addEventListener("copy", copy, options);
    document.addEventListener("cut", copy, options);
    document.addEventListener("paste", paste, options);

    return () => stop.abort();
  }, [editing]);
}
