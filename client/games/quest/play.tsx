import "./quest.css";
import "./road.css";
import "./battle/battle.css";
import type { JSX } from "preact";
import type { Seat } from "../../../shared/index.ts";
import { describeParty } from "../../../shared/games/quest/describe.ts";
import type { PartyEvent } from "../../../shared/games/quest/events.ts";
import type { Party } from "../../../shared/games/quest/party.ts";
import { SIDE_NAMES } from "../../../shared/games/quest/tactics/words.ts";
import { type RoomProps, useFocusHome } from "../../index.ts";
import { Controls } from "./controls.tsx";
import { PartyCards } from "./party-cards.tsx";
import { SceneView } from "./scene-view.tsx";
import { Story } from "./story.tsx";
import { viewersSide } from "./table.ts";
import { TopLine } from "./top-line.tsx";
import { useQuest } from "./use-quest.ts";

export { Controller, isTurn, Screen } from "./game-night.tsx";

export function Play(room: RoomProps<Party, PartyEvent>): JSX.Element {
  const quest = useQuest(room);
  const { table, scene } = quest;
  return (
    <section ref={useFocusHome()} class="quest" data-scene={scene} aria-label="Quest" tabIndex={-1}>
      <SceneView quest={quest}>
        <TopLine {...table} />
      </SceneView>
      {scene !== "battle" && <PartyCards {...table} />}
      <Controls quest={quest} />
      <Story party={table.party} isFolded={scene === "battle"} />
      <pre class="unseen">{describeParty(table.party)}</pre>
    </section>
  );
}

/** In the list of players, whose hero is whose. */
export function SeatNote({ session, seat }: RoomProps<Party, PartyEvent> & { seat: Seat }): JSX.Element {
  const party = session.watch();
  const names = party.heroes.flatMap((hero) => (hero.seat === seat ? hero.name : []));
  const side = party.arena ? `${SIDE_NAMES[viewersSide({ party, seat })]},` : "";
  return (
    <small class="heroes-held">
      {names.length > 0 && (
        <bdi>
          {side} as {names.join(", ")}
        </bdi>
      )}
    </small>
  );
}
