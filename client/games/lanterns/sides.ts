// Who is who, in colours and signs.
import type { Team } from "../../../shared/games/lanterns/config.ts";
import type { NightView } from "../../../shared/games/lanterns/sight.ts";
import { areAllies, type Entrant } from "../../../shared/games/lanterns/state.ts";
import { type Colour, seatColour } from "../../engine/index.ts";

const TEAM_LOOKS: Record<Team, { sign: string; colour: Colour }> = {
  amber: { sign: "▲", colour: "orange" },
  blue: { sign: "●", colour: "sky" },
};

export function colourOf({ seat, team }: Entrant): Colour {
  return team ? TEAM_LOOKS[team].colour : seatColour(seat);
}

/** Sets `--seat`. */
export function sideStyle(entrant: Entrant): Record<string, string> {
  return { "--seat": `var(--${colourOf(entrant)})` };
}

/** With the team's sign, so that sides do not differ by colour alone. */
export function signed({ team }: Entrant, name: string): string {
  return team ? `${TEAM_LOOKS[team].sign} ${name}` : name;
}

export function ownEntrant({ entrants, viewer }: NightView): Entrant | undefined {
  return entrants.find(({ seat }) => seat === viewer);
}

/** Those at whose hearths the viewer can deliver. */
export function hostsOf(view: NightView): Entrant[] {
  const own = ownEntrant(view);
  return own ? view.entrants.filter((other) => areAllies(other, own)) : [];
}
