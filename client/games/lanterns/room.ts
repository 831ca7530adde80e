import { useComputed } from "@preact/signals";
import type { lanterns } from "../../../shared/games/lanterns/game.ts";
import type { NightView } from "../../../shared/games/lanterns/sight.ts";
import type { RoomProps } from "../../index.ts";

export type LanternsProps = RoomProps<typeof lanterns>;
export type LanternsSession = LanternsProps["session"];

/** A part of the view. The view changes with every tick, and the component is drawn again only when this part does. */
export function useSeen<Part>(session: LanternsSession, pick: (view: NightView) => Part): Part {
  return useComputed(() => pick(session.watch())).value;
}

/** A key for the picture. The first view can still be the waiting room's, which has other players at other hearths. */
export function useLineup(session: LanternsSession): string {
  return useSeen(session, ({ entrants }) =>
    JSON.stringify(entrants.map(({ seat, team, hearth }) => [seat, team, hearth.x, hearth.y])),
  );
}
