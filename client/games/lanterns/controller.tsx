import "./shared-screen.css";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { counted } from "../../../shared/index.ts";
import type { NightView } from "../../../shared/games/lanterns/sight.ts";
import { contentUrl } from "../../engine/index.ts";
import { nameOf } from "../../index.ts";
import { Load } from "./hud.tsx";
import { isChased } from "./moments.ts";
import { Pad } from "./pad.tsx";
import { type LanternsProps, useSeen } from "./room.ts";
import { ownEntrant, sideStyle, signed } from "./sides.ts";
import { lookOf } from "./walker.ts";

/** Eyes are on the television, so the hand is told. */
const BUZZ_MS = { spilled: 200, banked: [30, 50, 30] };

function adviceFor(view: NightView): string {
  if (view.me?.dazed) return "Spilled!";
  if (view.me?.isShut) return "You are hidden, even from yourself.";
  return isChased(view) ? "A spirit is after you!" : "Look at the big screen.";
}

export function Controller(room: LanternsProps): JSX.Element | null {
  const { session, facts } = room;
  const own = useSeen(session, ownEntrant);
  const advice = useSeen(session, adviceFor);
  const isShut = useSeen(session, ({ me }) => me?.isShut);
  useEffect(
    () =>
      session.listen({
        event({ type, seat }) {
          const canBuzz = "vibrate" in navigator && navigator.userActivation.hasBeenActive;
          if (canBuzz && type !== "dashed" && seat === session.seat) navigator.vibrate(BUZZ_MS[type]);
        },
      }),
    [],
  );
  if (!own) return null;
  return (
    <div class={isShut ? "night-controller shut" : "night-controller"} style={sideStyle(own)}>
      <Pad session={session} isLarge />
      <div class="night-self">
        <img src={contentUrl(`AnimatedSprites/${lookOf(own.seat)}/8.png`)} alt="" />
        <div>
          <bdi>{signed(own, nameOf(facts, own.seat))}</bdi>
          {counted(own.points, "point")}
        </div>
        <Load {...room} />
        <p class="advice">{advice}</p>
      </div>
    </div>
  );
}
