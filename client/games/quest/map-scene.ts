import type { Random } from "../../../shared/index.ts";
import type { PartyEvent } from "../../../shared/games/quest/events.ts";
import type { Party } from "../../../shared/games/quest/party.ts";
import { isSame, type Square } from "../../../shared/games/quest/squares.ts";
import { clamp, type Point, prefersStillness, type SceneContent } from "../../engine/index.ts";
import { landScene, SQUARE } from "./land-scene.ts";
import { QuestScene } from "./quest-scene.ts";

export const STEP_MS = 220;

const HUDDLES = [[0], [5, -5], [7, 0, -7]];
/** CSS pixels for one of the map's. */
const ZOOM = { least: 1.5, most: 5 };

export class MapScene extends QuestScene {
  #at: Square | null = null;
  #drawn = "";

  override after(party: Party, event: PartyEvent, random: Random): void {
    super.after(party, event, random);
    const { x, y } = this.heroPlace(party, 0);
    if (event.type === "found") this.around.float({ x, y: y - SQUARE }, `+${event.rubles}`, "gold");
    if (event.type === "found" || event.type === "rested") this.effect("sparkle", { x, y: y - SQUARE / 2 });
  }

  squareAt(point: Point): Square {
    const { x, y } = this.camera.toScene(point);
    return { x: Math.floor(x / SQUARE), y: Math.floor(y / SQUARE) };
  }

  protected heroPlace(party: Party, hero: number): Point {
    const x = (party.at.x + 0.5) * SQUARE + (HUDDLES[party.heroes.length - 1]?.[hero] ?? 0);
    return { x, y: (party.at.y + 1) * SQUARE - (hero === 1 && party.heroes.length > 1 ? 5 : 1) };
  }

  protected override dressed(files: SceneContent, party: Party): SceneContent {
    this.#drawn = JSON.stringify([party.land, party.at]);
    return { name: "", assets: files.assets, scene: landScene(party, files.scene, this.around.commitment) };
  }

  /** The whole map where it fits at a pleasant size, and otherwise the part around the party. */
  protected override aim(): void {
    const { stage, area } = this.camera;
    if (!area) return;
    const fitting = Math.floor(Math.min(stage.width / area.w, stage.height / area.h)) / stage.ratio;
    this.camera.zoomTo(clamp(fitting, ZOOM.least, ZOOM.most));
    this.camera.follow(() => this.heroes[0] ?? this.heroPlace(this.around.party(), 0));
  }

  protected arrange(party: Party): void {
    if (this.files && this.#drawn !== JSON.stringify([party.land, party.at]))
      void this.show(this.dressed(this.files, party));
    this.castHeroes(party);
    if (!this.#at || !isSame(this.#at, party.at)) this.#walk(party, this.#at);
  }

  #walk(party: Party, from: Square | null): void {
    const isStep = from !== null && Math.abs(from.x - party.at.x) + Math.abs(from.y - party.at.y) === 1;
    this.#at = party.at;
    this.heroes.forEach((actor, i) => {
      const to = this.heroPlace(party, i);
      this.tweens.killTweensOf(actor);
      if (from && from.x !== party.at.x) actor.facesLeft = party.at.x < from.x;
      if (!isStep || prefersStillness()) return Object.assign(actor.loop("Idle"), to);
      return this.tweens.add({
        targets: actor.loop("Walk"),
        ...to,
        duration: STEP_MS,
        onComplete: () => actor.loop("Idle"),
      });
    });
  }
}
