import type * as Phaser from "phaser";
import type { Random } from "../../../shared/core/random.ts";
import { publicRandom } from "../../../shared/core/seed.ts";
import type { PartyEvent } from "../../../shared/games/quest/events.ts";
import { isWayOut, type Party, type Site } from "../../../shared/games/quest/party.ts";
import { BLOCKED, FOG, groundAt, isSame, MARKET, type Square } from "../../../shared/games/quest/squares.ts";
import { prefersStillness, type StageSize } from "../../engine/stage.ts";
import { type Point, Viewport } from "../../engine/viewport.ts";
import { QuestScene, REGIONS } from "./quest-scene.ts";

export const SQUARE = 24;
export const STEP_MS = 220;

/** Only squares this near to the party have objects, so a 128×128 map costs what a small one does. */
const DRAWN_REACH = 16;
const VARIANTS = 97;
const HUDDLES = [[0], [5, -5], [7, 0, -7]];

export class MapScene extends QuestScene {
  #viewport: Viewport | null = null;
  #stage: StageSize | null = null;
  readonly #drawn = new Map<string, { look: string; objects: Phaser.GameObjects.GameObject[] }>();
  #variants: number[] = [];
  #at: Square | null = null;
  #region = -1;

  protected heroPlace(party: Party, hero: number): Point {
    const x = (party.at.x + 0.5) * SQUARE + (HUDDLES[party.heroes.length - 1]?.[hero] ?? 0);
    return { x, y: (party.at.y + 1) * SQUARE - (hero === 1 && party.heroes.length > 1 ? 5 : 1) };
  }

  sync(party: Party): void {
    const { land, at } = party;
    if (this.#region !== land.region) {
      const random = publicRandom(this.around.commitment, land.region, "tiles");
      this.#region = land.region;
      this.#variants = Array.from({ length: VARIANTS }, () => random.below(3));
      this.#viewport = new Viewport((land.rows[0]?.length ?? 1) * SQUARE, land.rows.length * SQUARE, {
        least: 1,
        most: 5,
        comfortable: 1.5,
        margin: 0,
      });
      this.#at = null;
    }
    this.#drawSquares(party);
    this.castHeroes(party);
    if (!this.#at || !isSame(this.#at, at)) this.#walk(party, this.#at);
  }

  override after(party: Party, event: PartyEvent, random: Random): void {
    super.after(party, event, random);
    const { x, y } = this.heroPlace(party, 0);
    if (event.type === "found") this.around.float({ x, y: y - SQUARE }, `+${event.rubles}`, "gold");
    if (event.type === "found" || event.type === "rested") this.effect("sparkle", { x, y: y - SQUARE / 2 });
  }

  override resized(stage: StageSize): void {
    this.#stage = stage;
    this.#follow();
  }

  squareAt(point: Point): Square | null {
    const art = this.#viewport?.toArt(point);
    return art ? { x: Math.floor(art.x / SQUARE), y: Math.floor(art.y / SQUARE) } : null;
  }

  #follow(): void {
    if (!this.#viewport || !this.#stage || !this.#at) return;
    this.#viewport.resize(this.#stage);
    this.#viewport.reveal({ x: (this.#at.x + 0.5) * SQUARE, y: (this.#at.y + 0.5) * SQUARE }, SQUARE * 2.5);
    this.frame(this.#viewport);
  }

  #walk(party: Party, from: Square | null): void {
    const isStep = from !== null && Math.abs(from.x - party.at.x) + Math.abs(from.y - party.at.y) === 1;
    this.#at = party.at;
    this.heroes.forEach((actor, i) => {
      const to = this.heroPlace(party, i);
      this.tweens.killTweensOf(actor);
      actor.setDepth(10 + to.y / 1000);
      if (from && from.x !== party.at.x) actor.setFlipX(party.at.x < from.x);
      if (!isStep || prefersStillness()) return actor.setPosition(to.x, to.y);
      return this.tweens.add({
        targets: actor.loop("Walk"),
        ...to,
        duration: STEP_MS,
        onComplete: () => actor.loop("Idle"),
      });
    });
    this.#follow();
  }

  #drawSquares({ land, at }: Party): void {
    const wanted = new Set<string>();
    const [width, height] = [land.rows[0]?.length ?? 0, land.rows.length];
    for (let y = Math.max(0, at.y - DRAWN_REACH); y < Math.min(height, at.y + DRAWN_REACH); y++) {
      for (let x = Math.max(0, at.x - DRAWN_REACH); x < Math.min(width, at.x + DRAWN_REACH); x++) {
        const key = `${x},${y}`;
        const site = land.sites.find((each) => isSame(each, { x, y }));
        const looks = this.#looksOf(
          groundAt(land.rows, { x, y }),
          site,
          this.#variants[(y * 13 + x) % VARIANTS] ?? 0,
        );
        wanted.add(key);
        if (this.#drawn.get(key)?.look === looks.join()) continue;
        this.#erase(key);
        this.#drawn.set(key, {
          look: looks.join(),
          objects: looks.map((look, depth) => this.#draw(look, { x, y }, depth)),
        });
      }
    }
    for (const key of this.#drawn.keys()) if (!wanted.has(key)) this.#erase(key);
  }

  #looksOf(ground: string, site: Site | undefined, variant: number): string[] {
    const tile =
      ground === FOG
        ? "fog"
        : `${REGIONS[this.#region]}-${ground === BLOCKED ? "blocked" : "ground"}-${variant}`;
    const looks = ground === MARKET ? [tile, "market"] : [tile];
    if (site && isWayOut(site)) looks.push(site.kind);
    else if (site?.kind === "chest") looks.push(site.visited ? "chest-open" : "chest");
    else if (site && !site.visited) looks.push("villager");
    return looks;
  }

  #draw(look: string, { x, y }: Square, depth: number): Phaser.GameObjects.GameObject {
    if (look === "villager")
      return this.actor(look, { x: (x + 0.5) * SQUARE, y: (y + 1) * SQUARE - 1 }).setDepth(depth);
    return this.add
      .image(x * SQUARE, y * SQUARE, look)
      .setOrigin(0)
      .setDepth(depth);
  }

  #erase(key: string): void {
    for (const object of this.#drawn.get(key)?.objects ?? []) object.destroy();
    this.#drawn.delete(key);
  }
}
