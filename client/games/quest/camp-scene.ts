import type { Party } from "../../../shared/games/quest/party.ts";
import type { Point } from "../../engine/index.ts";
import { QuestScene } from "./quest-scene.ts";

/** The party before it sets out, and after the end. */
export class CampScene extends QuestScene {
  protected heroPlace(party: Party, hero: number): Point {
    return { x: 160 + (hero - (party.heroes.length - 1) / 2) * 36, y: 124 };
  }

  protected arrange(party: Party): void {
    if (!this.castHeroes(party)) return;
    for (const hero of this.heroes) {
      this.shade(hero);
      if (party.end?.result === "won") hero.loop("Cheer");
      if (party.end?.result === "lost") hero.perform("Faint");
    }
  }
}
