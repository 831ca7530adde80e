// The words in the picture. They are moved by hand, since that is every frame.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Arena, clamp, contains, distance, middleOf } from "../../../shared/index.ts";
import { sightOf } from "../../../shared/games/lanterns/numbers.ts";
import { type Entrant, nearest } from "../../../shared/games/lanterns/state.ts";
import { nameOf, placeStyle } from "../../index.ts";
import type { LanternsProps } from "./room.ts";
import type { NightScene } from "./scene.ts";
import { hostsOf, ownEntrant, sideStyle, signed } from "./sides.ts";
import { CROWD } from "./walker.ts";

type TagsProps = LanternsProps & { scene: NightScene };

/** CSS pixels between the pointer home and the screen's edges, where the scores and the buttons are. */
const MARGIN = { x: 44, y: 110 };

function useEachFrame<Drawn extends HTMLElement>(
  scene: NightScene,
  update: (element: Drawn) => void,
): { current: Drawn | null } {
  const element = useRef<Drawn>(null);
  useLayoutEffect(() => scene.on("drawn", () => element.current && update(element.current)), []);
  return element;
}

function place({ style }: HTMLElement, values: Record<string, number | string>): void {
  for (const [name, value] of Object.entries(values)) style.setProperty(name, String(value));
}

export function Tags({ scene, session, facts }: TagsProps): JSX.Element {
  return (
    <>
      {session.view.entrants.map((entrant, index) => (
        <NameTag key={entrant.seat} {...{ scene, entrant, index }} name={nameOf(facts, entrant.seat)} />
      ))}
      <WayHome scene={scene} />
      <Floaters scene={scene} />
    </>
  );
}

function NameTag(props: { scene: NightScene; entrant: Entrant; index: number; name: string }): JSX.Element {
  const { scene, entrant, index, name } = props;
  const tag = useEachFrame<HTMLDivElement>(scene, (element) => {
    const walker = scene.walkers[index];
    element.hidden = !walker || walker.presence < 0.05;
    if (!walker || element.hidden) return;
    place(element, { ...placeStyle(walker), opacity: walker.presence.toFixed(1) });
    // Names would cover each other, so there the load alone, in its colour, says who is who.
    const isNear = (other: typeof walker): boolean =>
      other !== walker && other.presence > 0.5 && distance(other, walker) < CROWD;
    const isCrowded = scene.walkers.some(isNear);
    element.classList.toggle("crowded", isCrowded);
    const load = element.lastElementChild as HTMLElement;
    const count = walker.seen.carried > 0 ? String(walker.seen.carried) : "";
    const text = isCrowded ? signed(entrant, count || "0") : count;
    if (load.textContent !== text) load.textContent = text;
  });
  return (
    <div ref={tag} class="bearer-tag" style={sideStyle(entrant)} hidden>
      <bdi>{signed(entrant, name)}</bdi>
      <b />
    </div>
  );
}

/** It stands over the nearest own hearth while that is in the dark, and points the way while it is off the screen. */
function WayHome({ scene }: { scene: NightScene }): JSX.Element {
  const pointer = useEachFrame<HTMLDivElement>(scene, (element) => {
    const { shown: view, camera } = scene;
    const [me, own] = [view?.me, view && ownEntrant(view)];
    const home =
      view &&
      me &&
      nearest(
        hostsOf(view).map(({ hearth }) => middleOf(hearth)),
        me,
      );
    if (!home || !own) return void (element.hidden = true);
    // The place nearest to the hearth, along the way there, that is well on the screen.
    const { x, y, w, h } = camera.view;
    const [across, down] = [Math.min(w / 4, MARGIN.x / camera.zoom), Math.min(h / 4, MARGIN.y / camera.zoom)];
    const [dx, dy] = [home.x - me.x, home.y - me.y];
    const shareAlong = (from: number, by: number, least: number, most: number): number =>
      by === 0 ? 1 : clamp(((by < 0 ? least : most) - from) / by, 0, 1);
    const share = Math.min(
      shareAlong(me.x, dx, x + across, x + w - across),
      shareAlong(me.y, dy, y + down, y + h - down),
    );
    element.hidden = contains(camera.view, home) && Arena.of(view.plan).sees(me, home, sightOf(me));
    element.classList.toggle("urgent", me.carried > 0);
    element.classList.toggle("there", share === 1);
    place(element, {
      ...sideStyle(own),
      ...placeStyle({ x: me.x + dx * share, y: me.y + dy * share }),
      "--turn": `${Math.atan2(dy, dx).toFixed(2)}rad`,
    });
  });
  return (
    <div ref={pointer} class="way-home" hidden>
      <i />
      <svg viewBox="0 0 9 8" shape-rendering="crispEdges">
        <path d="M4 0h1v1h1v1h1v1h1v1h1v1H8v3H5.5V5h-2v3H1V5H0V4h1V3h1V2h1V1h1z" />
      </svg>
    </div>
  );
}

function Floaters({ scene }: { scene: NightScene }): JSX.Element {
  return (
    <>
      {scene.floaters.value.map(({ key, text, colour, ...at }) => (
        <span key={key} class="night-floater" style={{ ...placeStyle(at), color: `var(--${colour})` }}>
          {text}
        </span>
      ))}
    </>
  );
}
