import type { Seat } from "../../../shared/index.ts";
import { nameOf, type RoomFacts } from "../../index.ts";
import type { QuestAction } from "../../../shared/games/quest/actions.ts";
import { isBotSeat, type Party, type Side, sideOfSeat } from "../../../shared/games/quest/party.ts";
import type { QuestSession } from "./director.ts";

/** What each of Quest's panels is given. */
export interface Table {
  session: QuestSession;
  facts: RoomFacts;
  /** As far as it has been played out on screen. */
  party: Party;
  seat: Seat | null;
  /** The heroes that this player holds. */
  own: number[];
  /** Says whether it was taken. A refusal has been shown to the player by then. */
  act: (action: QuestAction) => Promise<boolean>;
}

/** A spectator looks on from the first side. */
export function viewersSide({ party, seat }: Pick<Table, "party" | "seat">): Side {
  return sideOfSeat(party, seat) ?? 0;
}

/** A person goes by their own name, and a bot by its hero's. */
export function playerName({ party, facts }: Pick<Table, "party" | "facts">, seat: Seat): string {
  const hero = isBotSeat(party, seat) && party.heroes.find((each) => each.seat === seat);
  return hero ? `${hero.name} (bot)` : nameOf(facts, seat);
}
