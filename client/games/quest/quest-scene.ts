import type { Random } from "../../../shared/index.ts";
import type { PartyEvent } from "../../../shared/games/quest/events.ts";
import { type Party, type Side, skillAt } from "../../../shared/games/quest/party.ts";
import {
  Actor,
  type Colour,
  type Framing,
  LiveScene,
  type Point,
  prefersStillness,
  type SceneContent,
  type StageSize,
} from "../../engine/index.ts";
import type { Look } from "./looks.ts";
import { REGIONS, type Scenery } from "./scenery.ts";

/** The middle of a 320×200 scene, which is in view on every screen. */
const SAFE = { x: 160, y: 100, width: 160, height: 112 };
/** Enough for drifting pollen, and kinder to a battery than the screen's rate. */
const REST_MS = 62;
const RETRY_MS = 2000;

/** How a scene reaches the page around it. */
export interface Surroundings {
  party(): Party;
  /** The viewer's. */
  side(): Side;
  commitment: string;
  scenery: Scenery;
  ready(scene: QuestScene): void;
  framed(framing: Framing): void;
  /** A word or a number that rises from a point of the scene. */
  float(at: Point, text: string, colour: Colour): void;
}

/** What the map, the market and the battle have in common: a scene of the content tree, the heroes, and effects. */
export abstract class QuestScene extends LiveScene {
  protected readonly around: Surroundings;
  protected heroes: Actor[] = [];
  /** The scene's files, once they have come. */
  protected files: SceneContent | null = null;
  #party = "";
  #place = "";
  /** The sprites that were fetched besides the usual. */
  #sprites: string[] = [];
  #isLoading = false;
  readonly #shadows = new Map<Actor, Actor>();

  constructor(around: Surroundings) {
    // Devices' clocks agree well enough for the same leaves to fall on each.
    super({
      seed: () => around.commitment,
      time: () => performance.timeOrigin + performance.now(),
      restMs: REST_MS,
    });
    this.around = around;
  }

  /** Where a hero's feet are. */
  protected abstract heroPlace(party: Party, hero: number): Point;

  /** Makes the picture match the party. The scene is on show. */
  protected abstract arrange(party: Party): void;

  /** With no show. */
  sync(party: Party): void {
    const lacksSprites = this.looks(party).some(({ sprite }) => !this.#sprites.includes(sprite));
    if (this.placeOf(party) !== this.#place || lacksSprites) this.reload();
    else if (!this.#isLoading) this.arrange(party);
  }

  before(_party: Party, _event: PartyEvent): void {}

  after(party: Party, event: PartyEvent, random: Random): void {
    this.sync(party);
    if (!("hero" in event) || typeof event.hero !== "number" || !this.heroes[event.hero]) return;
    const { x, y } = this.heroPlace(party, event.hero);
    const head = { x, y: y - 24 };
    if (event.type === "rewarded") this.around.float(head, `+${event.experience} XP`, "lime");
    if (event.type === "learned") this.around.float(head, skillAt(party, event.skill).name, "gold");
    if (event.type === "grew") this.around.float(head, `Level ${event.growth.level}!`, "gold");
    if (event.type === "grew") this.burst("level-up", { x, y: y - 12 }, random.word());
    if (["grew", "drank", "changed"].includes(event.type)) this.effect("sparkle", { x, y: y - 12 });
    if (event.type === "grew" || event.type === "bought") this.act(this.heroes[event.hero], "Cheer");
  }

  override create(): void {
    super.create();
    this.on("drawn", () => this.around.framed(this.camera.framing));
    this.reload();
  }

  /** Fetches the scene for where the party is, and tries until the host answers. */
  reload(): void {
    const place = (this.#place = this.placeOf(this.around.party()));
    const sprites = (this.#sprites = this.looks(this.around.party()).map(({ sprite }) => sprite));
    const isWanted = (): boolean => sprites === this.#sprites && this.sys.isActive();
    this.#isLoading = true;
    const open = async (files: SceneContent): Promise<void> => {
      if (isWanted()) await this.show(this.dressed((this.files = files), this.around.party()));
      if (!isWanted() || !this.content) return;
      this.#isLoading = false;
      this.aim();
      this.around.ready(this);
      this.sync(this.around.party());
    };
    void this.around.scenery
      .of(place, sprites)
      .then(open, () => setTimeout(() => isWanted() && this.reload(), RETRY_MS));
  }

  override resized(stage: StageSize): void {
    this.camera.stage = stage;
    this.aim();
    if (this.content) this.sync(this.around.party());
    super.resized(stage);
  }

  rouse(): void {
    this.wake(300);
  }

  /** Which of Quest's scenes this is played on. */
  protected placeOf(party: Party): string {
    return REGIONS[party.land.region] ?? "meadow";
  }

  /** What is shown of the scene's files. */
  protected dressed(files: SceneContent, _party: Party): SceneContent {
    return files;
  }

  /** The sprites that it needs besides the usual. */
  protected looks(_party: Party): Look[] {
    return [];
  }

  protected spriteOf({ sprite, fallback }: Look): string {
    return this.content?.assets.get("animatedSprites", sprite) ? sprite : fallback;
  }

  protected aim(): void {
    this.frame(SAFE);
  }

  /** Fills the canvas, with this part of the scene in view. */
  protected frame(part: typeof SAFE): void {
    const { width, height, ratio } = this.camera.stage;
    this.camera.zoomTo(Math.max(1, Math.floor(Math.min(width / part.width, height / part.height))) / ratio);
    this.camera.lookAt(part);
  }

  /** Makes the heroes' actors anew when the party's make-up has changed. Says whether it has. */
  protected castHeroes(party: Party): boolean {
    const classes = party.heroes.map((hero) => hero.class).join();
    if (classes === this.#party) return false;
    this.#party = classes;
    for (const actor of this.heroes) this.exit(actor);
    this.heroes = party.heroes.map((hero, i) =>
      new Actor(this, hero.class, this.heroPlace(party, i), { id: `hero-${i}` }).loop("Idle"),
    );
    return true;
  }

  protected shade(actor: Actor): void {
    const w =
      Math.ceil(actor.figure.size.w / 32) * (this.content?.assets.get("sprites", "shadow")?.width ?? 0);
    const shadow = new Actor(this, "shadow", actor, { isAnimated: false, layer: 0, w });
    shadow.y += shadow.figure.size.h / 2 - 1;
    shadow.alpha = 0.3;
    this.#shadows.set(actor, shadow);
  }

  protected withShadow(actor: Actor): Actor[] {
    return [actor, this.#shadows.get(actor) ?? []].flat();
  }

  protected exit(actor: Actor): void {
    for (const each of this.withShadow(actor)) each.leave();
    this.#shadows.delete(actor);
  }

  protected act(actor: Actor | undefined, animation: string): void {
    actor?.perform(animation, () => actor.loop("Idle"));
  }

  protected effect(name: string, at: Point): void {
    if (prefersStillness() || !this.content) return;
    const effect = new Actor(this, name, at, { layer: 2 });
    effect.y += effect.figure.size.h / 2;
    effect.perform("Play", () => effect.leave());
  }
}
