import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { showScene } from "../../engine/index.ts";
import { placeStyle, PointerLayer, Pointers, showOrigin } from "../../index.ts";
import { BattleScene } from "./battle/battle-scene.ts";
import { Fighters } from "./battle/fighters.tsx";
import { isTall } from "./battle/places.ts";
import { CampScene } from "./camp-scene.ts";
import { SQUARE } from "./land-scene.ts";
import { MapScene } from "./map-scene.ts";
import { MarketScene } from "./market-scene.ts";
import { RoadMap } from "./road-map.tsx";
import { viewersSide } from "./table.ts";
import type { Quest } from "./use-quest.ts";
import { WaysideScene } from "./wayside-scene.ts";

const SCENES = {
  camp: CampScene,
  map: MapScene,
  road: WaysideScene,
  market: MarketScene,
  battle: BattleScene,
};
export type SceneName = keyof typeof SCENES;

export function SceneView({ quest, children }: { quest: Quest; children?: ComponentChildren }): JSX.Element {
  const { table, director, walker, plan, scene: name } = quest;
  const { party, session, facts, seat } = table;
  const element = useRef<HTMLDivElement>(null);
  const [standsTall, setStandsTall] = useState(false);
  const pointers = useMemo(() => new Pointers(session, () => director.scene?.sounds.play("ping")), []);
  useLayoutEffect(() => session.listen({ signal: (from, signal) => pointers.receive(from, signal) }), []);

  useLayoutEffect(() => {
    const stage = element.current as HTMLDivElement;
    setStandsTall(isTall(stage.getBoundingClientRect()));
    const scene = new SCENES[name]({
      party: () => director.playback.view,
      side: () => viewersSide({ party: director.playback.view, seat: session.seat }),
      commitment: director.commitment,
      scenery: director.scenery,
      ready: (ready) => director.setScene(ready),
      framed(framing) {
        showOrigin(stage, framing, 1);
        setStandsTall(isTall(framing.stage));
      },
      float: (at, text, colour) => director.float(at, text, colour),
    });
    const takeOff = showScene(stage, scene);
    return () => {
      director.setScene(null);
      takeOff();
      // The next scene is framed otherwise, and what stands on it must not show in the wrong place meanwhile.
      stage.style.removeProperty("--unit");
    };
  }, [name]);

  const pick = ({ clientX, clientY, shiftKey, target }: MouseEvent): void => {
    if ((target as Element).closest("button, dialog, .story")) return;
    const { left, top } = (element.current as HTMLDivElement).getBoundingClientRect();
    const square =
      director.scene instanceof MapScene && director.scene.squareAt({ x: clientX - left, y: clientY - top });
    if (!square) return director.playback.skip();
    if (party.guide === seat && !shiftKey) walker.walkTo(square);
    else pointers.ping({ x: (square.x + 0.5) * SQUARE, y: (square.y + 0.5) * SQUARE });
  };

  return (
    <div ref={element} class="scene" data-scene={name} data-tall={standsTall || undefined} onClick={pick}>
      {name === "map" && <PointerLayer pointers={pointers} facts={facts} />}
      {name === "road" && !party.road?.isAsking && <RoadMap {...table} />}
      {party.battle && (
        <Fighters table={table} plan={plan} formation={{ isTall: standsTall, side: viewersSide(table) }} />
      )}
      <div class="pointers" aria-hidden="true">
        {director.floaters.value.map(({ key, text, colour, ...at }) => (
          <span key={key} class="floater" style={{ ...placeStyle(at), color: `var(--${colour})` }}>
            {text}
          </span>
        ))}
      </div>
      {name === "map" && director.speech.value && <p class="speech">“{director.speech.value}”</p>}
      {director.headline.value && <p class="headline">{director.headline.value}</p>}
      {children}
    </div>
  );
}
