import { type Party, sideOf } from "../../../shared/games/quest/party.ts";
import type { Point } from "../../engine/index.ts";
import { QuestScene } from "./quest-scene.ts";

export class MarketScene extends QuestScene {
  protected override placeOf(): string {
    return "market";
  }

  protected heroPlace(party: Party, hero: number): Point {
    const before = party.heroes.filter(
      (_, other) => other < hero && sideOf(party, other) === sideOf(party, hero),
    );
    return { x: 150 - before.length * 24, y: 140 + (before.length % 2) * 4 };
  }

  /** In the arena each side has the market to itself. */
  protected arrange(party: Party): void {
    if (!this.castHeroes(party)) return;
    this.heroes.forEach((hero, i) => {
      if (sideOf(party, i) === this.around.side()) this.shade(hero);
      else hero.alpha = 0;
    });
  }
}
