import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted } from "../../../../shared/core/text.ts";
import type { Colour } from "../../../../shared/scenes/palette.ts";
import { type Box, distance, type Point } from "../../../../shared/scenes/shapes.ts";
import { showScene } from "../../../engine/stage.ts";
import * as icons from "../icons.ts";
import type { Session } from "../session.ts";
import { ToolButton } from "../ui/buttons.tsx";
import { SelectField } from "../ui/fields.tsx";
import { Cursors } from "../ui/cursors.tsx";
import { useShortcuts } from "../ui/shortcuts.ts";
import { Handles } from "./handles.tsx";
import { PreviewScene } from "./preview-scene.ts";
import type { System } from "./system.ts";

const BACKDROPS: { value: Colour; label: string }[] = [
  { value: "ink", label: "Night" },
  { value: "moss", label: "Grass" },
  { value: "sand", label: "Sand" },
  { value: "blue", label: "Water" },
];
const WHEEL_STEP = 50;
const PINCH_STEP = 1.25;

export function Stage({ session, system }: { session: Session; system: System }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const scene = useMemo(() => new PreviewScene(), []);
  const fingers = useMemo(() => new Map<number, Point>(), []);
  const gesture = useRef({ wheel: 0, span: 0 });
  const [backdrop, setBackdrop] = useState<Colour>("ink");
  const { source, bounce } = system.plan;
  const [movedWall, setWall] = useState<Box>();
  const wall = useMemo(
    () => (bounce === null ? null : (movedWall ?? { x: source.x - 48, y: source.y + 16, w: 96, h: 8 })),
    [bounce === null, movedWall],
  );
  useLayoutEffect(() => scene.show(system.settings, wall), [system, wall]);
  useLayoutEffect(() => showScene(element.current as HTMLElement, scene), []);

  const framing = scene.framing.value;
  const isPlaying = scene.isPlaying.value;
  const zoom = (direction: 1 | -1, around?: Point): void => {
    if (framing) scene.look((camera) => camera.zoomStep(direction, around));
  };
  const fit = (): void => (framing ? scene.fit() : undefined);
  useShortcuts("Particles", [
    { keys: "Space", does: "Play or pause", run: () => scene.play(!isPlaying) },
    { keys: "+", does: "Zoom in", run: () => zoom(1) },
    { keys: "=", does: "Zoom in", run: () => zoom(1) },
    { keys: "-", does: "Zoom out", run: () => zoom(-1) },
    { keys: "0", does: "Fit", run: fit },
    { keys: "Alt+Drag", does: "Move the source without its target" },
    { keys: "Arrows", does: "Nudge the handle that has the focus" },
  ]);

  const placeOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = (element.current as HTMLElement).getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const move = (event: PointerEvent): void => {
    const [at, before] = [placeOf(event), fingers.get(event.pointerId)];
    if (!framing) return;
    session.show({ cursor: scene.camera.toScene(at) });
    if (!before) return;
    fingers.set(event.pointerId, at);
    const share = framing.zoom * fingers.size;
    scene.look((camera) => camera.moveBy((before.x - at.x) / share, (before.y - at.y) / share));
    const [a, b] = fingers.values();
    if (!a || !b) return;
    const growth = distance(a, b) / (gesture.current.span ||= distance(a, b));
    if (Math.max(growth, 1 / growth) < PINCH_STEP) return;
    gesture.current.span = 0;
    zoom(growth > 1 ? 1 : -1, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  };
  const lift = ({ pointerId }: PointerEvent): void => {
    fingers.delete(pointerId);
    gesture.current.span = 0;
  };
  const roll = (event: WheelEvent): void => {
    event.preventDefault();
    if (Math.abs((gesture.current.wheel += event.deltaY)) < WHEEL_STEP) return;
    zoom(gesture.current.wheel < 0 ? 1 : -1, placeOf(event));
    gesture.current.wheel = 0;
  };

  return (
    <div class="particle-view">
      <div
        ref={element}
        class="editor-stage particle-stage"
        role="application"
        aria-label="Particles"
        style={{ background: `var(--${backdrop})` }}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          fingers.set(event.pointerId, placeOf(event));
        }}
        onPointerMove={move}
        onPointerUp={lift}
        onPointerCancel={lift}
        onPointerLeave={() => session.show({ cursor: null })}
        onWheel={roll}
      >
        <div>
          {framing && <Handles system={system} framing={framing} wall={wall} onWall={setWall} />}
          <Cursors session={session} toScreen={(cursor) => framing && scene.camera.toScreen(cursor)} />
        </div>
      </div>
      <div class="editor-bar">
        <ToolButton
          icon={isPlaying ? icons.pause : icons.play}
          label={isPlaying ? "Pause" : "Play"}
          keys="Space"
          onClick={() => scene.play(!isPlaying)}
        />
        <ToolButton icon={icons.zoomOut} label="Zoom out" keys="-" onClick={() => zoom(-1)} />
        <ToolButton icon={icons.zoomIn} label="Zoom in" keys="+" onClick={() => zoom(1)} />
        <ToolButton icon={icons.fit} label="Fit" keys="0" onClick={fit} />
        <Count scene={scene} />
        <SelectField label="Behind" value={backdrop} choices={BACKDROPS} onChange={setBackdrop} />
      </div>
    </div>
  );
}

function Count({ scene }: { scene: PreviewScene }): JSX.Element {
  return <span class="grow soft particle-count">{counted(scene.count.value, "particle")}</span>;
}
