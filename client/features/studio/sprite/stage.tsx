import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "../../../../shared/scenes/shapes.ts";
import { faultOf } from "../../../../shared/features/studio/pictures/picture.ts";
import { nibOf } from "../../../../shared/features/studio/pictures/tools.ts";
import { Cursors } from "../ui/cursors.tsx";
import type { Easel } from "./easel.ts";
import type { Lens } from "./lens.ts";
import { PixelView } from "./pixel-view.tsx";
import { listenToStage } from "./stage-input.ts";

const LEAST_GRID_ZOOM = 6;

interface StageProps {
  easel: Easel;
  lens: Lens;
}

/** The chosen frame, large, over its guide. */
export function Stage({ easel, lens }: StageProps): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  const hover = useSignal<Point | null>(null);
  const { width, height } = easel.size;
  useLayoutEffect(() => listenToStage(stage.current as HTMLElement, easel, lens, hover), [easel]);
  useLayoutEffect(() => {
    const element = stage.current as HTMLElement;
    const measure = (): void =>
      lens.measure({ width: element.clientWidth, height: element.clientHeight }, { width, height });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [width, height]);
  useSignalEffect(() => easel.session.show({ cursor: hover.value, frame: easel.frame }));

  const [{ x, y }, { zoom }] = [lens.corner, lens.view.value];
  const pixels = easel.shown(easel.number);
  const place = { left: `${x}px`, top: `${y}px`, width: `${width * zoom}px`, height: `${height * zoom}px` };
  return (
    <div class="sprite-stage" ref={stage}>
      <div
        class="sprite-paper chequer"
        role="img"
        aria-label={`Frame ${easel.number}, ${width}×${height}`}
        style={{ ...place, "--zoom": `${zoom}px` }}
      >
        <Guide easel={easel} zoom={zoom} />
        <PixelView pixels={pixels} zoom={zoom} />
        {easel.hasGrid.value && zoom >= LEAST_GRID_ZOOM && <div class="sprite-grid" />}
      </div>
      <Nib easel={easel} lens={lens} hover={hover} />
      {!pixels && (
        <p class="sprite-fault error" role="status">
          {faultOf(easel.picture) ?? "This frame's file is missing. Paint here to make it."}
        </p>
      )}
      <Cursors
        session={easel.session}
        toScreen={(cursor, peer) => (peer.presence.frame === easel.frame ? lens.toStage(cursor) : null)}
      />
    </div>
  );
}

function Guide({ easel, zoom }: { easel: Easel; zoom: number }): JSX.Element | null {
  const [url, opacity, count] = [easel.guideUrl.value, easel.guideStrength.value / 100, easel.frames.length];
  if (easel.guide.value === "picture" && url)
    return <img src={url} alt="" draggable={false} style={{ opacity }} />;
  if (easel.guide.value !== "previous" || count < 2) return null;
  return <PixelView pixels={easel.shown((easel.number + count - 1) % count)} zoom={zoom} opacity={opacity} />;
}

/** What a press would touch, and where that is. */
function Nib({ easel, lens, hover }: StageProps & { hover: Signal<Point | null> }): JSX.Element {
  const [{ width, height }, { pen }, { zoom }] = [easel.size, easel.painter, lens.view.value];
  const [x, y] = [Math.floor(hover.value?.x ?? -1), Math.floor(hover.value?.y ?? -1)];
  const isInside = x >= 0 && y >= 0 && x < width && y < height;
  const nib = nibOf(pen.tool === "rectangle" || pen.tool === "ellipse" ? { ...pen, size: 1 } : pen);
  const corner = lens.toStage({ x: x + nib.x, y: y + nib.y });
  const style = {
    translate: `${corner.x}px ${corner.y}px`,
    width: `${nib.w * zoom}px`,
    borderRadius: pen.tool === "brush" ? "50%" : "0",
  };
  return (
    <>
      {isInside && <div class="sprite-nib" style={style} />}
      <p class="sprite-readout wide-only" aria-hidden="true">
        {isInside && `${x}, ${y} · `}
        {width}×{height} · {zoom * 100}%
      </p>
    </>
  );
}
