import type { Party } from "../../../shared/games/quest/party.ts";
import type { Point } from "../../engine/index.ts";
import { QuestScene } from "./quest-scene.ts";

export class MarketScene extends QuestScene {
  protected override placeOf(): string {
    return "market";
  }

  protected heroPlace(_party: Party, hero: number): Point {
    return { x: 150 - hero * 24, y: 140 + (hero % 2) * 4 };
  }

  protected arrange(party: Party): void {
    if (this.castHeroes(party)) for (const hero of this.heroes) this.shade(hero);
  }
}
