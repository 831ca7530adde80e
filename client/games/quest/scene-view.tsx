import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Battle, isStanding, type Party } from "../../../shared/games/quest/party.ts";
import type { Square } from "../../../shared/games/quest/squares.ts";
import { KIND_NAMES } from "../../../shared/games/quest/words.ts";
import { showScene } from "../../engine/index.ts";
import { placeStyle, PointerLayer, Pointers, seatStyle, showOrigin } from "../../index.ts";
import { BattleScene } from "./battle-scene.ts";
import { CampScene } from "./camp-scene.ts";
import type { Director } from "./director.ts";
import { SQUARE } from "./land-scene.ts";
import { MapScene } from "./map-scene.ts";
import { MarketScene } from "./market-scene.ts";
import type { Orders } from "./orders.tsx";
import { Bar, Glyph } from "./parts.tsx";
import { heroPlace, monsterPlace } from "./places.ts";
import type { Table } from "./table.ts";

const SCENES = { camp: CampScene, map: MapScene, market: MarketScene, battle: BattleScene };
export type SceneName = keyof typeof SCENES;

interface SceneViewProps extends Table {
  name: SceneName;
  director: Director;
  orders: Orders | null;
  walkTo: (square: Square) => void;
}

export function SceneView({
  name,
  director,
  orders,
  walkTo,
  party,
  session,
  facts,
  seat,
}: SceneViewProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const pointers = useMemo(() => new Pointers(session, () => director.scene?.sounds.play("ping")), []);
  useLayoutEffect(() => session.listen({ signal: (from, signal) => pointers.receive(from, signal) }), []);

  useLayoutEffect(() => {
    const scene = new SCENES[name]({
      party: () => director.playback.view,
      commitment: director.commitment,
      scenery: director.scenery,
      ready: (ready) => director.setScene(ready),
      framed: (framing) => showOrigin(element.current, framing, 1),
      float: (at, text, colour) => director.float(at, text, colour),
    });
    const takeOff = showScene(element.current as HTMLDivElement, scene);
    return () => {
      director.setScene(null);
      takeOff();
    };
  }, [name]);

  const pick = ({ clientX, clientY, shiftKey }: MouseEvent): void => {
    const { left, top } = (element.current as HTMLDivElement).getBoundingClientRect();
    const square =
      director.scene instanceof MapScene && director.scene.squareAt({ x: clientX - left, y: clientY - top });
    if (!square) return director.playback.skip();
    if (party.guide === seat && !shiftKey) walkTo(square);
    else pointers.ping({ x: (square.x + 0.5) * SQUARE, y: (square.y + 0.5) * SQUARE });
  };

  return (
    <div ref={element} class="scene" data-scene={name} onClick={pick}>
      {name === "map" && <PointerLayer pointers={pointers} facts={facts} />}
      <div class="pointers" aria-hidden="true">
        {name === "battle" && party.battle && <Tags party={party} battle={party.battle} orders={orders} />}
        {director.floaters.value.map(({ key, text, colour, ...at }) => (
          <span key={key} class="floater" style={{ ...placeStyle(at), color: `var(--${colour})` }}>
            {text}
          </span>
        ))}
      </div>
      {name === "map" && director.speech.value && <p class="speech">“{director.speech.value}”</p>}
      {director.headline.value && <p class="headline">{director.headline.value}</p>}
    </div>
  );
}

/** Over each monster: its health, what weakens it and for how long, and which heroes have picked it. */
function Tags({
  party,
  battle,
  orders,
}: {
  party: Party;
  battle: Battle;
  orders: Orders | null;
}): JSX.Element {
  const marked = battle.omen?.move === "crush" && heroPlace(party, battle.omen.hero);
  return (
    <>
      {battle.monsters.map((monster, i) => {
        const place = monsterPlace(party, i);
        return (
          isStanding(monster) && (
            <div
              key={i}
              class={orders ? "tag aimable" : "tag"}
              style={{ ...placeStyle(place), "--height": place.height }}
              title={KIND_NAMES[monster.kind]}
              data-tap
              onClick={() => orders?.give(orders.aimAt(i))}
            >
              <span class="aims">
                {battle.choices.map(
                  (choice, hero) =>
                    choice &&
                    "target" in choice &&
                    choice.target === i && <span style={seatStyle(party.heroes[hero]?.seat ?? 0)}>▶</span>,
                )}
              </span>
              <Bar kind="health" now={monster.health} most={monster.maxHealth} />
              <span class="weakened">
                {Object.entries(monster.weakened).map(([element, { rounds }]) => (
                  <span key={element}>
                    <Glyph name={element} label={element} />
                    {rounds}
                  </span>
                ))}
              </span>
            </div>
          )
        );
      })}
      {marked && (
        <span class="marked" style={placeStyle({ x: marked.x, y: marked.y - 30 })}>
          !
        </span>
      )}
    </>
  );
}
