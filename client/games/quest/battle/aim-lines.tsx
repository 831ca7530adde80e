import type { JSX } from "preact";
import type { Party } from "../../../../shared/games/quest/party.ts";
import { seatStyle } from "../../../index.ts";
import type { Outlook } from "./outlook.ts";
import { type Formation, placeOf } from "./places.ts";

interface AimLinesProps {
  party: Party;
  outlooks: Outlook[];
  formation: Formation;
}

/** An arc from each figure to the one that it aims at, in the scene's own pixels. */
export function AimLines({ party, outlooks, formation }: AimLinesProps): JSX.Element {
  return (
    <svg class="aim-lines" viewBox="0 0 320 200" aria-hidden="true">
      {outlooks.map(({ deed }, by) => {
        if (typeof deed?.on !== "number" || deed.on === by || deed.fate) return null;
        const [from, to] = [placeOf(party, by, formation), placeOf(party, deed.on, formation)];
        const [top, end] = [from.y - from.size / 2, to.y - to.size / 2];
        const hero = party.heroes[by];
        // Heroes' arcs bow one way and monsters' the other, so that two who aim at each other have one each.
        const bow = hero ? 14 : -22;
        const middle = `${(from.x + to.x) / 2 + (formation.isTall ? bow / 2 : 0)} ${(top + end) / 2 + bow}`;
        const side = formation.isTall ? 0 : Math.sign(from.x - to.x) * to.size * 0.4;
        const tip = { x: to.x + side, y: end };
        const path = `M${from.x} ${top}Q${middle} ${tip.x} ${tip.y}`;
        return (
          <g key={by} class={deed.isHelp ? "help" : ""} style={hero && seatStyle(hero.seat)}>
            <path class="edge" d={path} />
            <path d={path} />
            <circle cx={tip.x} cy={tip.y} r="1.6" />
          </g>
        );
      })}
    </svg>
  );
}
