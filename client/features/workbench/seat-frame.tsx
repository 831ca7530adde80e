import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Inspected, LinkState, Past } from "../../../shared/features/workbench/protocol.ts";
import { api } from "../../ui/host.ts";
import { followLink, screenLink } from "../../ui/room/seat-link.ts";
import { compactJson } from "./compact-json.ts";
import { devApi, type Frame, isScreen } from "./table.ts";

const DELAYS_MS = [0, 100, 300, 1000];
/** A page is shrunk until it has at least this much room, in its own pixels. */
const LEAST_PAGE = { width: 360, height: 440 };
const LEAST_SCREEN = { width: 960, height: 540 };
const LARGEST_SCALE = 0.8;

function keepScaled(box: HTMLElement, least: typeof LEAST_PAGE): () => void {
  const observer = new ResizeObserver(() => {
    const scale = Math.min(LARGEST_SCALE, box.clientWidth / least.width, box.clientHeight / least.height);
    box.style.setProperty("--scale", String(scale));
  });
  observer.observe(box);
  return () => observer.disconnect();
}

interface SeatFrameProps {
  code: string;
  frame: Frame;
  match: Inspected | undefined;
  isPast: boolean;
}

/** One viewer's real page, its link, and its view. */
export function SeatFrame({ code, frame, match, isPast }: SeatFrameProps): JSX.Element {
  const { link, name, seat, token } = frame;
  const page = useRef<HTMLIFrameElement>(null);
  const [least, linkTo] = isScreen(frame) ? [LEAST_SCREEN, screenLink] : [LEAST_PAGE, followLink];
  useLayoutEffect(() => keepScaled(page.current?.parentElement as HTMLElement, least), []);
  const [state, setState] = useState<LinkState>({ isDropped: false, delayMs: 0 });
  useEffect(() => void devApi.post(`links/${link}`, state).catch(() => {}), [state]);

  const tell = (): void => {
    const past: Past =
      isPast && match ? { id: match.id, replay: match.replay, at: match.at, viewer: seat } : null;
    page.current?.contentWindow?.postMessage(past, location.origin);
  };
  useEffect(tell, [isPast && match?.at]);

  return (
    <section class={isScreen(frame) ? "seat double" : "seat"} aria-label={name}>
      <div class="row wrap">
        <b class="grow">{name}</b>
        <select
          aria-label={`Delay for ${name}`}
          onChange={(event) => setState({ ...state, delayMs: Number(event.currentTarget.value) })}
        >
          {DELAYS_MS.map((ms) => (
            <option key={ms} value={ms}>
              {ms === 0 ? "No delay" : `${ms} ms`}
            </option>
          ))}
        </select>
        <button
          type="button"
          aria-pressed={state.isDropped}
          onClick={() => setState({ ...state, isDropped: !state.isDropped })}
        >
          Drop link
        </button>
      </div>
      <div class="frame">
        <iframe
          ref={page}
          title={`${name}'s page`}
          src={linkTo(code, `${api.base}dev/seat/${link}/`, token)}
          onLoad={tell}
        />
      </div>
      <pre tabIndex={0} aria-label={`${name}'s view`}>
        {compactJson(match?.views[String(seat)])}
      </pre>
    </section>
  );
}
