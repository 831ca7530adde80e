import type { Party } from "../../../shared/games/quest/party.ts";
import type { Point } from "../../engine/viewport.ts";
import { QuestScene } from "./quest-scene.ts";

export class MarketScene extends QuestScene {
  override create(): void {
    this.add.image(0, 0, "market-backdrop").setOrigin(0);
    this.actor("merchant", { x: 200, y: 128 });
    super.create();
  }

  protected heroPlace(_party: Party, hero: number): Point {
    return { x: 150 - hero * 24, y: 140 + (hero % 2) * 4 };
  }

  sync(party: Party): void {
    if (this.castHeroes(party)) for (const hero of this.heroes) this.shade(hero);
  }
}
