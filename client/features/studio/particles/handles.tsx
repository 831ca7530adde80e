// What can be dragged over the preview.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Box, distance, middleOf, type Point } from "../../../../shared/scenes/shapes.ts";
import type { System } from "./system.ts";

/** On the screen. A target nearer than this is drawn further along its line, where it can be taken hold of. */
const LEAST_REACH = 64;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

type Framing = Point & { zoom: number };

const onScreen = ({ x, y }: Point, framing: Framing): Point => ({
  x: (x - framing.x) * framing.zoom,
  y: (y - framing.y) * framing.zoom,
});

interface HandleProps {
  label: string;
  look: string;
  at: Point;
  /** With a size it is a box from its corner. */
  size?: { w: number; h: number };
  framing: Framing;
  onMove: (to: Point, isAlt: boolean) => void;
}

function Handle({ label, look, at, size, framing, onMove }: HandleProps): JSX.Element {
  const grip = useRef<{ pointer: Point; at: Point } | null>(null);
  const { x, y } = onScreen(at, framing);
  const { zoom } = framing;
  const moveTo = (from: Point, dx: number, dy: number, isAlt: boolean): void =>
    onMove({ x: Math.round(from.x + dx), y: Math.round(from.y + dy) }, isAlt);
  return (
    <div
      class={`particle-handle ${look}`}
      role="button"
      tabIndex={0}
      aria-label={label}
      style={{
        left: `${x}px`,
        top: `${y}px`,
        ...(size && { width: `${size.w * zoom}px`, height: `${size.h * zoom}px` }),
      }}
      onPointerDown={(event) => {
        event.stopPropagation();
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = { pointer: { x: event.clientX, y: event.clientY }, at };
      }}
      onPointerMove={({ clientX, clientY, altKey }) => {
        const held = grip.current;
        if (held)
          moveTo(held.at, (clientX - held.pointer.x) / zoom, (clientY - held.pointer.y) / zoom, altKey);
      }}
      onLostPointerCapture={() => (grip.current = null)}
      onKeyDown={(event) => {
        const [way, step] = [ARROWS[event.key], event.shiftKey ? 8 : 1];
        if (!way) return;
        event.preventDefault();
        moveTo(at, way.x * step, way.y * step, event.altKey);
      }}
    >
      {look !== "corner" && <span>{label}</span>}
    </div>
  );
}

function BoxHandles({
  label,
  look,
  box,
  framing,
  onChange,
}: {
  label: string;
  look: string;
  box: Box;
  framing: Framing;
  onChange: (box: Partial<Box>) => void;
}): JSX.Element {
  return (
    <>
      <Handle label={label} look={look} at={box} size={box} framing={framing} onMove={(to) => onChange(to)} />
      <Handle
        label={`Size of ${label}`}
        look="corner"
        at={{ x: box.x + box.w, y: box.y + box.h }}
        framing={framing}
        onMove={({ x, y }) => onChange({ w: Math.max(1, x - box.x), h: Math.max(1, y - box.y) })}
      />
    </>
  );
}

interface HandlesProps {
  system: System;
  framing: Framing;
  wall: Box | null;
  onWall: (wall: Box) => void;
}

export function Handles({ system, framing, wall, onWall }: HandlesProps): JSX.Element {
  const { source, target, area, spread, regions } = system.plan;
  const { zoom } = framing;
  const isAimed = distance(source, target) > 0;
  const angle = isAimed ? Math.atan2(target.y - source.y, target.x - source.x) : 0;
  const reach = Math.max(distance(source, target), LEAST_REACH / zoom);
  const along = (from: Point, turn: number, length: number): Point => ({
    x: from.x + Math.cos(turn) * length,
    y: from.y + Math.sin(turn) * length,
  });
  const path = (...points: Point[]): string =>
    `M${points.map((point) => Object.values(onScreen(point, framing)).join(",")).join(" ")}`;
  const fan = (spread * Math.PI) / 360;
  const [middle, corner] = [
    source,
    { x: source.x - Math.abs(area.w) / 2, y: source.y - Math.abs(area.h) / 2 },
  ].map((point) => onScreen(point, framing)) as [Point, Point];
  return (
    <>
      <svg class="particle-guides" aria-hidden="true">
        <rect {...corner} width={Math.abs(area.w) * zoom} height={Math.abs(area.h) * zoom} />
        {isAimed ? (
          <path
            d={
              path(along(source, angle - fan, reach), source, along(source, angle + fan, reach)) +
              path(source, along(source, angle, reach))
            }
          />
        ) : (
          <circle cx={middle.x} cy={middle.y} r={LEAST_REACH} />
        )}
        {regions.map((region, i) => {
          if (region.push.x === 0 && region.push.y === 0) return null;
          const turn = Math.atan2(region.push.y, region.push.x);
          const [tail, tip] = [-14, 14].map((length) => along(middleOf(region), turn, length / zoom)) as [
            Point,
            Point,
          ];
          return (
            <path
              key={i}
              class="push"
              d={
                path(tail, tip) +
                path(along(tip, turn + 2.5, 9 / zoom), tip, along(tip, turn - 2.5, 9 / zoom))
              }
            />
          );
        })}
      </svg>
      {system.all("region").map(({ id }, i) => (
        <BoxHandles
          key={id}
          label={`Region ${i + 1}`}
          look="region"
          box={regions[i] as Box}
          framing={framing}
          onChange={(change) => system.lines.update(id, change)}
        />
      ))}
      {wall && (
        <BoxHandles
          label="Test wall"
          look="wall"
          box={wall}
          framing={framing}
          onChange={(change) => onWall({ ...wall, ...change })}
        />
      )}
      <Handle
        label="Target"
        look={isAimed ? "target" : "target idle"}
        at={along(source, angle, reach)}
        framing={framing}
        onMove={(to) => system.lines.put({ kind: "target", ...to })}
      />
      <Handle
        label="Source"
        look="source"
        at={source}
        framing={framing}
        onMove={(to, isAlt) => system.moveSource(to, !isAlt)}
      />
    </>
  );
}
