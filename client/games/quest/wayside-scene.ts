import type { Random } from "../../../shared/index.ts";
import type { PartyEvent } from "../../../shared/games/quest/events.ts";
import type { Party } from "../../../shared/games/quest/party.ts";
import { eventHere } from "../../../shared/games/quest/road.ts";
import { Actor, type Point } from "../../engine/index.ts";
import { eventLook, type Look } from "./looks.ts";
import { QuestScene } from "./quest-scene.ts";

const SIGHT = { x: 204, y: 148 };

/** The party on the forking road, and whatever it has come upon. */
export class WaysideScene extends QuestScene {
  #sight: Actor | null = null;

  override after(party: Party, event: PartyEvent, random: Random): void {
    super.after(party, event, random);
    if (event.type === "moved") for (const hero of this.heroes) this.act(hero, "Walk");
  }

  protected override looks(party: Party): Look[] {
    const event = eventHere(party);
    return event ? [eventLook(event)] : [];
  }

  protected heroPlace(_party: Party, hero: number): Point {
    return { x: 156 - hero * 28, y: 150 - (hero % 2) * 3 };
  }

  protected arrange(party: Party): void {
    if (this.castHeroes(party)) for (const hero of this.heroes) this.shade(hero);
    const [sprite] = this.looks(party).map((look) => this.spriteOf(look));
    if (sprite === this.#sight?.figure.sprite.name) return;
    this.#sight?.leave();
    this.#sight = sprite === undefined ? null : new Actor(this, sprite, SIGHT).loop("Idle");
  }
}
