// Each event carries its results, so that a stored match folds without the formulas that gave them.
import type { GameTime, Seat } from "../../index.ts";
import type { Choice } from "./actions.ts";
import type { Element, Stat } from "./pack/pack.ts";
import type { Growth, Hero, Land, Monster, Omen, Party, Site } from "./party.ts";
import type { Square } from "./squares.ts";

export type PartyEvent =
  | { type: "sat"; seat: Seat; bot: boolean }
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
  | { type: "ambushed"; monsters: Monster[] }
  | { type: "round"; due: GameTime | null; omen: Omen | null }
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
