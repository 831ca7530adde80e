import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Cursors } from "../ui/cursors.tsx";
import type { Commands } from "./commands.ts";
import type { Editing, Tool } from "./editing.ts";
import { Gestures } from "./gestures.ts";
import { useSceneKeys } from "./keys.ts";
import { Overlay } from "./overlay.ts";
import { Pointing } from "./pointing.ts";
import type { Preview } from "./preview.ts";
import { track } from "./track.ts";

interface StageProps {
  editing: Editing;
  preview: Preview;
  commands: Commands;
}

function hintOf(tool: Tool): string | null {
  if (tool.kind === "point") return tool.hint;
  if (tool.kind === "start") return "Click where players should start.";
  if (tool.kind !== "place") return null;
  if ("shape" in tool.said) return "Drag to draw it.";
  return "range" in tool.said ? "Click to place it, or drag out its range." : "Click to place it.";
}

export function StageView({ editing, preview, commands }: StageProps): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  const pointing = useRef<Pointing | null>(null);
  const framings = useSignal(0);
  useSceneKeys(editing, preview, commands, pointing);
  useEffect(() => {
    const element = stage.current;
    if (!element) return undefined;
    const gestures = new Gestures(editing, preview);
    const pointer = (pointing.current = new Pointing(element, editing, preview, gestures));
    const stops = [
      preview.start(element),
      editing.tool.subscribe(() => gestures.clear()),
      new Overlay(element, editing, preview, gestures).start(() => {
        const { view, zoom } = preview.live.camera;
        element.dataset.view = `${view.x} ${view.y} ${zoom}`;
        framings.value++;
      }),
      () => pointer.stop(),
    ];
    return () => stops.forEach((stop) => stop());
  }, [editing]);
  const hint = hintOf(editing.tool.value);
  return (
    <div class="scene-stage">
      <div
        ref={stage}
        class="scene-view"
        role="application"
        aria-label="Scene"
        tabIndex={0}
        aria-busy={!preview.isShown.value}
      >
        <canvas class="scene-overlay" />
        <canvas class="scene-overlay" />
      </div>
      <Cursors
        session={editing.session}
        toScreen={(cursor) => {
          track(framings);
          return preview.live.camera.toScreen(cursor);
        }}
      />
      {!preview.isShown.value && <p class="scene-hint">Loading the scene…</p>}
      {hint && (
        <p class="scene-hint">
          {hint} <span class="wide-only">Escape stops.</span>
        </p>
      )}
    </div>
  );
}
