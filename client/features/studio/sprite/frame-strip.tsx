import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { moveFrame } from "../../../../shared/features/studio/sprite/frames.ts";
import type { Easel } from "./easel.ts";
import { PixelView, zoomToFit } from "./pixel-view.tsx";

const THUMB_SIDE = 48;

/** The image set. A frame is chosen with a click, and moved by dragging it onto another. */
export function FrameStrip({ easel }: { easel: Easel }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const [dragged, setDragged] = useState<string | null>(null);
  const { frame, frames } = easel;
  useEffect(() => {
    const strip = list.current as HTMLElement;
    const { offsetLeft = 0, offsetWidth = 0 } = strip.querySelector<HTMLElement>("[aria-current=true]") ?? {};
    // Not scrollIntoView, which would also move the page under a finger.
    strip.scrollLeft = Math.min(
      offsetLeft,
      Math.max(strip.scrollLeft, offsetLeft + offsetWidth - strip.clientWidth),
    );
  }, [frame, easel.number]);
  return (
    <ol class="sprite-frames" aria-label="Frames" ref={list}>
      {frames.map((id, number) => (
        <li
          key={id}
          draggable
          class={id === dragged ? "dragged" : undefined}
          onDragStart={() => setDragged(id)}
          onDragEnd={() => setDragged(null)}
          onDragOver={(event) => dragged !== null && event.preventDefault()}
          onDrop={() => dragged !== null && easel.edit(() => moveFrame(easel.doc, dragged, number))}
        >
          <button
            type="button"
            class="chequer"
            aria-label={`Frame ${number}`}
            aria-current={id === frame}
            onClick={() => easel.choose(id)}
          >
            <Thumb easel={easel} number={number} />
            <b>{number}</b>
            <Visitors easel={easel} id={id} />
          </button>
        </li>
      ))}
    </ol>
  );
}

function Thumb({ easel, number }: { easel: Easel; number: number }): JSX.Element {
  const pixels = easel.shown(number);
  return pixels ? <PixelView pixels={pixels} zoom={zoomToFit(pixels, THUMB_SIDE, THUMB_SIDE)} /> : <>?</>;
}

/** The friends who have this frame on their stage. */
function Visitors({ easel, id }: { easel: Easel; id: string }): JSX.Element {
  return (
    <span class="sprite-visitors">
      {easel.session.peers.value
        .filter((peer) => peer.presence.frame === id)
        .map((peer) => (
          <i key={peer.id} title={peer.name} style={{ background: peer.colour }} />
        ))}
    </span>
  );
}
