import { type Party, sideOf } from "../../../shared/games/quest/party.ts";
import type { Point } from "../../engine/index.ts";
import { QuestScene } from "./quest-scene.ts";

/** The party before it sets out, and after the end. */
export class CampScene extends QuestScene {
  protected heroPlace(party: Party, hero: number): Point {
    const gap = party.heroes.length > 4 ? 26 : 36;
    const line = [...party.heroes.keys()].sort((a, b) => sideOf(party, a) - sideOf(party, b));
    return { x: 160 + (line.indexOf(hero) - (line.length - 1) / 2) * gap, y: 124 };
  }

  protected arrange(party: Party): void {
    if (!this.castHeroes(party)) return;
    const { result, winner } = party.end ?? {};
    this.heroes.forEach((hero, i) => {
      this.shade(hero);
      hero.facesLeft = sideOf(party, i) === 1;
      if (result === "won" && sideOf(party, i) === (winner ?? 0)) hero.loop("Cheer");
      else if (result === "won" || result === "lost") hero.perform("Faint");
    });
  }
}
