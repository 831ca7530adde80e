import "./shared-screen.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isOver } from "../../../shared/games/lanterns/rules.ts";
import { Stage } from "../../engine/index.ts";
import { nameOf } from "../../index.ts";
import { EndScreen, Standings } from "./end-screen.tsx";
import { Rules } from "./help.tsx";
import { Clock } from "./hud.tsx";
import { News } from "./news.tsx";
import { type LanternsProps, useLineup, useSeen } from "./room.ts";
import { NightScene } from "./scene.ts";
import { Tags } from "./tags.tsx";

export function Screen(room: LanternsProps): JSX.Element {
  return <SharedNight key={useLineup(room.session)} {...room} />;
}

function SharedNight(room: LanternsProps): JSX.Element {
  const { session, facts } = room;
  const [scene] = useState(() => new NightScene(room));
  const entrants = useSeen(session, (view) => view.entrants);
  const isDawn = useSeen(session, isOver) && facts.phase === "finished";
  return (
    <div class={isDawn ? "lanterns shared over" : "lanterns shared"}>
      {!isDawn && (
        <div class="night-wing">
          <Clock {...room} />
          <News {...room} scene={scene} />
          <Rules />
        </div>
      )}
      <div class="night">
        <Stage scene={() => scene} label={`${session.view.arena} by night, with lanterns and fireflies`}>
          <Tags {...room} scene={scene} />
        </Stage>
      </div>
      {isDawn ? (
        <EndScreen {...room} />
      ) : (
        <div class="night-wing">
          <Standings entrants={entrants} named={(seat) => nameOf(facts, seat)} />
        </div>
      )}
    </div>
  );
}
