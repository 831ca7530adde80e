// Each event carries its results, so that a stored match folds without the formulas that gave them.
import type { GameTime, Seat } from "../../index.ts";
import type { Choice } from "./actions.ts";
import type { Element, Stat } from "./pack/pack.ts";
import type { Figure, Growth, Hero, Intent, Land, Monster, Omen, Party, Side, Site } from "./party.ts";
import type { Band, Stop } from "./road.ts";
import type { Square } from "./squares.ts";
import type { Beat, Condition } from "./tactics/field.ts";

/** What only a game with tables has. */
export type TablesEvent =
  | Beat
  /** Each figure's condition at the end of a round, or each hero's at the end of a battle. */
  | { type: "recovered"; conditions: Condition[] }
  | { type: "suggested"; seat: Seat; on: Figure | null }
  | { type: "learned"; hero: number; skill: number }
  | { type: "paved"; legs: Stop[][] }
  | { type: "voted"; seat: Seat; option: number | null }
  /** At this stop of the next leg. */
  | { type: "arrived"; stop: number }
  /** The event at the party's stop, with this option. */
  | { type: "answered"; option: number }
  | { type: "changed"; hero: number; values: Partial<Growth & Pick<Hero, "health" | "mana" | "rubles">> }
  /** The arena's muster or market lasts until then. */
  | { type: "timed"; due: GameTime }
  | { type: "readied"; seat: Seat; on: boolean }
  /** The arena's battle begins: the heroes, as far as the viewer may know them. */
  | { type: "unveiled"; heroes: Hero[] }
  /** What the arena's other side sees of `chose`. */
  | { type: "decided"; hero: number; on: boolean };

export type PartyEvent =
  | TablesEvent
  | { type: "sat"; seat: Seat; bot: boolean; side?: Side }
  | { type: "left"; seat: Seat }
  | { type: "away"; seat: Seat; away: boolean }
  | { type: "guided"; seat: Seat }
  | { type: "recruited"; hero: Hero }
  | { type: "dismissed"; hero: number }
  | { type: "handed"; hero: number; seat: Seat }
  | { type: "entered"; land: Land; at: Square }
  | { type: "revealed"; squares: [x: number, y: number, ground: string][]; sites: Site[] }
  | { type: "moved"; to: Square; isRetreat?: true }
  | { type: "visited"; site: Site; words?: string }
  | { type: "rested" }
  | { type: "browsing"; seat: Seat; on: boolean }
  | { type: "bought" | "sold"; hero: number; item: number; rubles: number }
  | { type: "equipped" | "unequipped"; hero: number; item: number }
  | { type: "drank"; hero: number; item: number; stat: Stat; value: number }
  | { type: "gave"; hero: number; to: number; item: number }
  | { type: "paid"; hero: number; to: number; rubles: number }
  | { type: "found"; rubles: number }
  | { type: "ambushed"; monsters: Monster[]; band?: Band }
  | { type: "round"; due: GameTime | null; omen: Omen | null; intents?: (Intent | null)[] }
  | { type: "chose"; hero: number; choice: Choice | null }
  | { type: "late" }
  /** A `damage` of `null` was dodged. */
  | {
      type: "struck";
      hero: number;
      monster: number;
      damage: number | null;
      spell?: { item: number; mana: number };
    }
  | { type: "weakened"; monster: number; element: Element; reduction: number; rounds: number }
  | { type: "guarded"; hero: number }
  | { type: "cornered"; hero: number }
  | { type: "hit"; monster: number; hero: number; damage: number | null }
  /** The boss's gathering ends: with `health` gained, or broken by a spell with `null`. */
  | { type: "gathered"; monster: number; health: number | null }
  /** The end of a round: what each hero and each monster regains. Weakenings have a round less to run. */
  | { type: "regained"; heroes: [health: number, mana: number][]; monsters: number[] }
  | { type: "fought"; result: "victory" | "defeat" | "flight" }
  | { type: "rewarded"; hero: number; experience: number; rubles: number }
  | { type: "robbed"; hero: number; rubles: number }
  | { type: "revived"; hero: number; health: number }
  | { type: "grew"; hero: number; growth: Growth }
  | { type: "ended"; end: NonNullable<Party["end"]> };

export type QuestEvent = PartyEvent | { type: "charted"; land: Land };
