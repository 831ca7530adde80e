import "./lanterns.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted, type Seat } from "../../../shared/index.ts";
import { lanterns } from "../../../shared/games/lanterns/game.ts";
import { isOver } from "../../../shared/games/lanterns/rules.ts";
import { Stage } from "../../engine/index.ts";
import { EndScreen } from "./end-screen.tsx";
import { Help } from "./help.tsx";
import { Clock, Load, Scores } from "./hud.tsx";
import { News } from "./news.tsx";
import { Pad } from "./pad.tsx";
import { type LanternsProps, useLineup, useSeen } from "./room.ts";
import { NightScene } from "./scene.ts";
import { signed } from "./sides.ts";
import { Tags } from "./tags.tsx";

export { Controller } from "./controller.tsx";
export { Screen } from "./screen.tsx";

export function Play(room: LanternsProps): JSX.Element {
  return <Night key={useLineup(room.session)} {...room} />;
}

function Night(room: LanternsProps): JSX.Element {
  const { session, facts } = room;
  const [scene] = useState(() => new NightScene(room));
  const isDawn = useSeen(session, isOver) && facts.phase === "finished";
  return (
    <div class={isDawn ? "lanterns over" : "lanterns"}>
      <div class="night">
        <Stage scene={() => scene} label={`${session.view.arena} by night, with lanterns and fireflies`}>
          <Tags {...room} scene={scene} />
        </Stage>
        {!isDawn && session.seat !== null && <Pad session={session} />}
        {!isDawn && (
          <div class="night-hud">
            <Load {...room} />
            <Clock {...room} />
            <Scores {...room} />
            <News {...room} scene={scene} />
            <Help {...room} />
            {session.seat === null && session.code !== "" && <Delay {...room} />}
          </div>
        )}
      </div>
      {isDawn && <EndScreen {...room} />}
    </div>
  );
}

function Delay({ session }: LanternsProps): JSX.Element {
  const isWhole = useSeen(session, (view) => view.isWhole);
  const delay = counted((lanterns.realtime?.rules.watchDelayMs ?? 0) / 1000, "second");
  return (
    <p class="night-delay" role="status">
      {isWhole
        ? `You see everything, ${delay} late.`
        : `The players appear after ${delay}. You watch that far behind, so that nobody can be told who hides where.`}
    </p>
  );
}

export function SeatNote({ session, seat }: LanternsProps & { seat: Seat }): JSX.Element | null {
  const entrant = useSeen(session, ({ entrants }) => entrants.find((each) => each.seat === seat));
  if (!entrant) return null;
  const points = counted(entrant.points, "point");
  return <small class="tally">{signed(entrant, points)}</small>;
}
