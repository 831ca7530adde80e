// With a shared screen in the room, that has the picture, and each phone has its own heroes' choices.
import "./game-night.css";
import type { JSX } from "preact";
import type { Seat } from "../../../shared/index.ts";
import type { PartyEvent } from "../../../shared/games/quest/events.ts";
import {
  heroAt,
  heroesOf,
  isStanding,
  type Party,
  seatsWithoutHero,
} from "../../../shared/games/quest/party.ts";
import { seatsToVote } from "../../../shared/games/quest/poll.ts";
import { seatsShopping } from "../../../shared/games/quest/rules/bout.ts";
import { type RoomProps, useFocusHome } from "../../index.ts";
import { Fighters } from "./battle/fighters.tsx";
import { Controls } from "./controls.tsx";
import { PartyCards } from "./party-cards.tsx";
import { SceneView } from "./scene-view.tsx";
import { Story } from "./story.tsx";
import { viewersSide } from "./table.ts";
import { TopLine } from "./top-line.tsx";
import { useQuest } from "./use-quest.ts";

export function Screen(room: RoomProps<Party, PartyEvent>): JSX.Element {
  const quest = useQuest(room);
  const { table, scene } = quest;
  return (
    <div class="quest on-screen" data-scene={scene}>
      <SceneView quest={quest}>
        <TopLine {...table} />
      </SceneView>
      {scene !== "battle" && <PartyCards {...table} />}
      <Controls quest={quest} />
      {scene !== "battle" && <Story party={table.party} isFolded={false} />}
    </div>
  );
}

export function Controller(room: RoomProps<Party, PartyEvent>): JSX.Element {
  const quest = useQuest(room);
  const { table, plan } = quest;
  return (
    <section ref={useFocusHome()} class="quest in-hand" aria-label="Quest" tabIndex={-1}>
      <TopLine {...table} />
      {table.party.battle ? (
        <Fighters table={table} plan={plan} formation={{ isTall: true, side: viewersSide(table) }} isBare />
      ) : (
        <PartyCards {...table} />
      )}
      <Controls quest={quest} />
      <Story party={table.party} isFolded />
    </section>
  );
}

export function isTurn(party: Party, seat: Seat): boolean {
  const { battle } = party;
  if (battle)
    return heroesOf(party, seat).some((hero) => isStanding(heroAt(party, hero)) && !battle.choices[hero]);
  if (party.stage === "muster") return seatsWithoutHero(party).includes(seat);
  if (party.stage === "over") return false;
  if (party.arena) return seatsShopping(party).includes(seat);
  return party.road ? seatsToVote(party).includes(seat) : party.guide === seat;
}
