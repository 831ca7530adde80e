import type * as Phaser from "phaser";
import type { Random } from "../../../shared/core/random.ts";
import { CLASSES } from "../../../shared/games/quest/classes.ts";
import type { PartyEvent } from "../../../shared/games/quest/events.ts";
import { KINDS, type Party } from "../../../shared/games/quest/party.ts";
import type { Colour } from "../../../shared/scenes/palette.ts";
import { Actor, loadAnimatedSprites, loadSounds, loadSprites } from "../../engine/content.ts";
import { Sparks } from "../../engine/sparks.ts";
import { prefersStillness, StagedScene, type StageSize } from "../../engine/stage.ts";
import type { Framing, Point } from "../../engine/viewport.ts";

export const REGIONS = ["meadow", "marsh", "peaks"];

/** The middle of a 320×200 backdrop, which is in view on every screen. */
const SAFE = { x: 160, y: 100, width: 160, height: 112 };
const IDLE_FRAME_MS = 125;

const ANIMATED = [
  ...CLASSES,
  ...KINDS,
  "boss",
  "merchant",
  "villager",
  "slash",
  "ice",
  "fire",
  "lightning",
  "sparkle",
  "shield",
];
const SPRITES = [
  ...REGIONS.flatMap((region) => [
    `${region}-backdrop`,
    ...[0, 1, 2].flatMap((i) => [`${region}-ground-${i}`, `${region}-blocked-${i}`]),
  ]),
  ..."market-backdrop fog market gate lair chest chest-open shadow".split(" "),
];
const SOUNDS =
  "step hit miss hurt faint ice fire lightning drink equip coins level-up encounter victory defeat flee roar choose ping".split(
    " ",
  );

/** How a scene reaches the page around it. */
export interface Surroundings {
  party(): Party;
  commitment: string;
  ready(scene: QuestScene): void;
  framed(framing: Framing): void;
  /** A word or a number that rises from a point of the scene. */
  float(at: Point, text: string, colour: Colour): void;
}

/** What the map, the market and the battle have in common: their content, the heroes, and effects. */
export abstract class QuestScene extends StagedScene {
  protected readonly around: Surroundings;
  protected heroes: Actor[] = [];
  protected sparks!: Sparks;
  #cast = "";

  constructor(around: Surroundings) {
    super();
    this.around = around;
  }

  /** Where a hero's feet are. */
  protected abstract heroPlace(party: Party, hero: number): Point;

  /** Makes the picture match the party, with no show. */
  abstract sync(party: Party): void;

  before(_party: Party, _event: PartyEvent): void {}

  after(party: Party, event: PartyEvent, _random: Random): void {
    this.sync(party);
    if (!("hero" in event) || typeof event.hero !== "number" || !this.heroes[event.hero]) return;
    const { x, y } = this.heroPlace(party, event.hero);
    const head = { x, y: y - 24 };
    if (event.type === "rewarded") this.around.float(head, `+${event.experience} XP`, "lime");
    if (event.type === "grew") this.around.float(head, `Level ${event.growth.level}!`, "gold");
    if (event.type === "grew" || event.type === "drank") this.effect("sparkle", { x, y: y - 12 });
    if (event.type === "grew" || event.type === "bought") this.act(this.heroes[event.hero], "Cheer");
  }

  preload(): void {
    loadAnimatedSprites(this, ANIMATED);
    loadSprites(this, SPRITES);
    loadSounds(this, SOUNDS);
  }

  create(): void {
    this.cameras.main.setOrigin(0, 0);
    this.sparks = new Sparks(this, 140);
    this.sync(this.around.party());
    // Idle animations change eight times a second, so that is how often a quiet scene is drawn.
    const idle = setInterval(() => prefersStillness() || this.wake(0), IDLE_FRAME_MS);
    this.events.once("shutdown", () => clearInterval(idle));
    this.around.ready(this);
  }

  override update(): void {
    if (this.sparks.areFlying || this.tweens.getTweens().length > 0) this.wake();
  }

  /** Fills the canvas with a backdrop, around its safe middle. */
  resized(stage: StageSize): void {
    const zoom = Math.max(1, Math.floor(Math.min(stage.width / SAFE.width, stage.height / SAFE.height)));
    this.frame({
      x: Math.round(stage.width / 2 - SAFE.x * zoom),
      y: Math.round(stage.height / 2 - SAFE.y * zoom),
      zoom,
      stage,
    });
  }

  rouse(): void {
    this.wake(300);
  }

  protected frame(framing: Framing): void {
    const { x, y, zoom, stage } = framing;
    this.cameras.main
      .setSize(stage.width, stage.height)
      .setZoom(zoom)
      .setScroll(-x / zoom, -y / zoom);
    this.around.framed(framing);
    this.wake();
  }

  /** Makes the heroes' actors anew when the party's make-up has changed. Says whether it has. */
  protected castHeroes(party: Party): boolean {
    const cast = party.heroes.map((hero) => hero.class).join();
    if (cast === this.#cast) return false;
    this.#cast = cast;
    for (const actor of this.heroes) actor.destroy();
    this.heroes = party.heroes.map((hero, i) => this.actor(hero.class, this.heroPlace(party, i)));
    return true;
  }

  protected actor(name: string, { x, y }: Point): Actor {
    return new Actor(this, name, x, y).setDepth(10 + y / 1000).loop("Idle");
  }

  protected shade(actor: Actor): Phaser.GameObjects.Image {
    const shadow = this.add
      .image(actor.x, actor.y - 1, "shadow")
      .setAlpha(0.3)
      .setDepth(5)
      .setScale(Math.ceil(actor.width / 32), 1);
    actor.once("destroy", () => shadow.destroy());
    return shadow;
  }

  protected act(actor: Actor | undefined, animation: string): void {
    actor?.perform(animation, () => actor.loop("Idle"));
  }

  protected effect(name: string, { x, y }: Point): void {
    if (prefersStillness()) return;
    const effect = new Actor(this, name, x, y).setOrigin(0.5).setDepth(50);
    effect.perform("Play", () => effect.destroy());
  }
}
