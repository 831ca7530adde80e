import type { Seat } from "../../../shared/index.ts";
import type { RoomFacts } from "../../index.ts";
import type { QuestAction } from "../../../shared/games/quest/actions.ts";
import type { Party } from "../../../shared/games/quest/party.ts";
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
