import * as Phaser from "phaser";
import { around } from "../../../shared/scenes/area-index.ts";
import { type BoundEvent, BoundWatch } from "../../../shared/scenes/bound-watch.ts";
import { boundAt, Cast, type Figure } from "../../../shared/scenes/cast.ts";
import type { Controller } from "../../../shared/scenes/controller.ts";
import { Ground, UPDATE_MS } from "../../../shared/scenes/ground.ts";
import { hashOf, seedOf } from "../../../shared/scenes/noise.ts";
import { Pace } from "../../../shared/scenes/pace.ts";
import { PALETTE } from "../../../shared/scenes/palette.ts";
import type { ParticleSystem } from "../../../shared/scenes/particles.ts";
import { Role } from "../../../shared/scenes/role.ts";
import {
  type Bound,
  type Light,
  type SceneParticles,
  type SceneSprite,
  spriteById,
  spriteNamed,
} from "../../../shared/scenes/scene.ts";
import { type Box, middleOf, type Point } from "../../../shared/scenes/shapes.ts";
import type { StageSize } from "../../ui/framing.ts";
import { prefersStillness, StagedScene } from "../stage.ts";
import { Backdrop } from "./backdrop.ts";
import { Camera } from "./camera.ts";
import type { SceneContent } from "./content.ts";

import { Figures } from "./figures.ts";
import { type Lamp, Lighting } from "./lighting.ts";
import { Particles } from "./particles.ts";
import { Pictures } from "./pictures.ts";
import type { Eye } from "./sight.ts";
import { Soundscape } from "./soundscape.ts";
import { Tiles } from "./tiles.ts";

/** WebKit ignores `image-rendering` on a WebGL canvas (its bug 193895), so there the camera does the stretching. */
const BLURS_STRETCHED_CANVAS = navigator.vendor === "Apple Computer, Inc.";

export interface SceneEvents {
  /** Before anything else in a frame, with the browser's time. */
  frame: number;
  /** Sixty times a second, whatever the frame rate, with the room time. */
  update: number;
  /** Everything has its place for this frame. */
  drawn: number;
  /** A sprite has entered or left a bound. For a solid one, that is leaning on it. */
  bound: BoundEvent<Figure>;
  /** Other content is on show. */
  changed: SceneContent;
}

export interface SceneSetting {
  /** The room's public seed. */
  seed(): string;
  /** Room time, in milliseconds. */
  time(): number;
  /** Between frames while nobody has woken the scene. Without it, it runs at the screen's rate. */
  restMs?: number;
}

interface Running {
  content: SceneContent;
  ground: Ground;
  cast: Cast;
  watch: BoundWatch<Figure>;
  map: Phaser.Textures.Texture | undefined;
  tiles: Tiles;
  figures: Figures;
  lighting: Lighting;
}

/** Runs a scene of the content tree: draws it, lights it, plays its sounds and roles, and tells of its bounds. */
export class LiveScene extends StagedScene {
  readonly camera = new Camera();
  readonly sounds = new Soundscape(this);
  /** Whose ears the sound is heard with. Without one, the middle of the view. */
  listener: Figure | null = null;
  /** Lights of the game's own. The list and its lamps can be changed or replaced in any frame. */
  lamps: Lamp[] = [];
  /** With an eye, light falls only on what it can see. */
  eye: Eye | null = null;
  readonly #setting: SceneSetting;
  readonly #pictures = new Pictures(this);
  readonly #particles = new Particles(this);
  readonly #backdrop = new Backdrop(this);
  readonly #pace = new Pace();
  readonly #emitter = new Phaser.Events.EventEmitter();
  #noteCreated!: () => void;
  readonly #created = new Promise<void>((resolve) => (this.#noteCreated = resolve));
  readonly #isStill = prefersStillness();
  #running: Running | null = null;
  #wanted: SceneContent | null = null;
  #seed = 0;
  #updatedAt: number | null = null;
  #sizedFor = "";

  constructor(setting: SceneSetting) {
    super();
    this.#setting = setting;
  }

  get roomTime(): number {
    return this.#setting.time();
  }

  /** `null` until the first `show` is done. So are `cast` and `ground`. */
  get content(): SceneContent | null {
    return this.#running?.content ?? null;
  }

  get cast(): Cast | null {
    return this.#running?.cast ?? null;
  }

  get ground(): Ground | null {
    return this.#running?.ground ?? null;
  }

  /** Those in view, by their ids. */
  get particleSystems(): { id: string; system: ParticleSystem }[] {
    return this.#particles.shown;
  }

  /** Returns the function that stops listening. */
  on<Name extends keyof SceneEvents>(name: Name, listener: (event: SceneEvents[Name]) => void): () => void {
    this.#emitter.on(name, listener);
    return () => this.#emitter.off(name, listener);
  }

  /** Changes to other content once its pictures have loaded, or at once if they have. Sprites that joined stay. */
  async show(content: SceneContent): Promise<void> {
    this.#wanted = content;
    const { pictures } = content.assets;
    if (!this.#running || !this.#pictures.has(pictures))
      await Promise.all([this.#pictures.load(pictures), this.#created]);
    if (this.#wanted === content) this.#build(content);
  }

  /** Brings on a sprite that the scene's file does not place. Its name must be among the content's assets. */
  join(sprite: SceneSprite, controller: Controller): Figure {
    if (!this.#running) throw new Error("A sprite can join a scene only once that is on show.");
    const figure = this.#running.cast.add(sprite, controller);
    this.#arrive(this.#running.watch, figure);
    this.wake();
    return figure;
  }

  /** Brings on a sprite that follows a role, both by name. Without that role it stays where it is put. */
  enact(name: string, role: string, at: Point): Figure {
    const steps = this.content?.assets.get("roles", role) ?? [];
    return this.join(spriteNamed(name, { isAnimated: true, x: at.x, y: at.y }), new Role(steps, at));
  }

  dismiss(figure: Figure): void {
    this.#running?.cast.remove(figure);
    this.#running?.watch.remove(figure);
  }

  /** One of the sprites that the file places. */
  figure(id: string, layer?: number): Figure | undefined {
    return this.#running?.cast.of(spriteById(this.#running.content.scene, id, layer));
  }

  /**
   * Changes the place or size of one of the content's things, at the cost of that thing and not of the scene.
   * It is for the eye alone: collision and sound follow at the next `show`.
   */
  adjust(
    thing: SceneSprite | SceneParticles | Light | Bound,
    change: Partial<Box & { range: number }>,
  ): void {
    if (!this.#running) return;
    const { content, cast, figures, lighting } = this.#running;
    if ("isAnimated" in thing) {
      const before = content.assets.boxOf(thing);
      const figure = cast.restand(Object.assign(thing, change));
      if (figure) figures.refresh(figure, this.roomTime);
      lighting.repaint(around([before, content.assets.boxOf(thing)]));
    } else if ("shape" in thing) {
      const before = { ...thing };
      lighting.repaint(around([before, Object.assign(thing, change)]), thing);
    } else if ("range" in thing) lighting.refresh(Object.assign(thing, change));
    else this.#particles.move(thing.line, { x: 0, y: 0, ...change });
    this.wake();
  }

  /** Draws a canvas in place of the scene's `map.png`. Call it again whenever the canvas has changed. */
  showBackground(canvas: HTMLCanvasElement | null): void {
    this.#backdrop.show(canvas);
    if (!this.#running) return;
    this.#backdrop.draw(this.#running.map);
    this.wake();
  }

  /** One update's births of a particle system, at a point. The same `chance` gives the same particles. */
  burst(name: string, at: Point, chance: number): void {
    if (!this.#running || this.#isStill) return;
    this.#particles.burst(name, at, hashOf(this.#seed, chance), this.roomTime);
    this.wake();
  }

  create(): void {
    this.cameras.main.setOrigin(0, 0).setBackgroundColor(PALETTE.ink);
    const { restMs } = this.#setting;
    const resting =
      restMs === undefined ? undefined : setInterval(() => this.#isStill || this.wake(0), restMs);
    this.events.once(Phaser.Scenes.Events.SHUTDOWN, () => {
      clearInterval(resting);
      this.#clear();
      this.#running = this.#wanted = null;
      this.#particles.destroy();
      this.sounds.destroy();
      this.#pictures.keepOnly([]);
    });
    this.#noteCreated();
  }

  override resized(stage: StageSize): void {
    this.camera.stage = stage;
    this.#size();
  }

  override update(now: number, passedMs: number): void {
    this.#emitter.emit("frame", now);
    const ms = this.roomTime;
    for (let left = this.#pace.updatesAt(now); left > 0; left--) this.#step(ms - (left - 1) * UPDATE_MS);
    const isPanning = this.camera.update(passedMs);
    this.#draw(ms);
    const isBusy =
      isPanning || this.#particles.areBursting || this.tweens.getTweens().length > 0 || this.load.isLoading();
    if (isBusy || this.#setting.restMs === undefined) this.wake();
  }

  #build(content: SceneContent): void {
    const { name, scene, assets } = content;
    const earlier = this.#running;
    this.#clear();
    this.#pictures.keepOnly(assets.pictures);
    this.#seed = seedOf(this.#setting.seed());
    const ground = new Ground(scene, assets);
    const cast = new Cast(scene, assets, earlier?.cast);
    const watch = new BoundWatch<Figure>(ground, (event) => {
      this.sounds.hear(event);
      this.#emitter.emit("bound", event);
    });
    const map = assets.get("maps", name);
    this.#running = {
      content,
      ground,
      cast,
      watch,
      map: map && this.#pictures.textureOf(this.#pictures.imageOf(map)),
      tiles: new Tiles(this, content, this.#pictures),
      figures: new Figures(this, content, this.#pictures, cast),
      lighting: new Lighting(this, content, this.#pictures, ground, cast),
    };
    const [r, g, b] = scene.background ?? [];
    this.cameras.main.setBackgroundColor(scene.background ? { r, g, b } : PALETTE.ink);
    this.#backdrop.draw(this.#running.map);
    this.#particles.set(content, ground, this.#seed);
    this.sounds.set(content);
    for (const figure of cast.moving) this.#arrive(watch, figure);
    this.camera.area = { x: 0, y: 0, w: scene.width, h: scene.height };
    this.camera.span = scene.view;
    this.#emitter.emit("changed", content);
    this.wake();
  }

  #clear(): void {
    const { tiles, figures, lighting } = this.#running ?? {};
    for (const part of [this.#backdrop, tiles, figures, lighting]) part?.destroy();
  }

  #arrive(watch: BoundWatch<Figure>, figure: Figure): void {
    watch.arrive(figure, boundAt(figure, this.roomTime));
    for (const bound of watch.boundsOf(figure)) this.sounds.hear({ type: "enter", bound }, true);
  }

  #step(ms: number): void {
    if (!this.#running) return;
    const { cast, watch } = this.#running;
    // After a gap, such as a hidden tab, the sounds that were missed stay missed.
    const since = Math.max(this.#updatedAt ?? ms - UPDATE_MS, ms - 10 * UPDATE_MS);
    this.#updatedAt = ms;
    this.#emitter.emit("update", ms);
    for (const figure of cast.moving) {
      const bound = boundAt(figure, ms);
      watch.move(figure, bound);
      if (!(figure.controller instanceof Role)) continue;
      for (const sound of figure.controller.soundsBetween(since, ms))
        this.sounds.play(sound, 100, middleOf(bound));
    }
  }

  #draw(ms: number): void {
    if (!this.#running) return;
    const { tiles, figures, lighting } = this.#running;
    const { view, grain } = this.camera;
    this.#size();
    this.cameras.main.setScroll(view.x, view.y);
    tiles.draw(view, Math.min(1, grain), this.#isStill ? 0 : ms);
    figures.draw(view, ms);
    if (!this.#isStill) this.#particles.draw(view, ms);
    lighting.draw(view, ms, this.#isStill ? null : this.#seed, this.lamps, this.eye);
    this.sounds.update(middleOf(this.listener ? boundAt(this.listener, ms) : view));
    this.#emitter.emit("drawn", ms);
  }

  #size(): void {
    const { stage, grain } = this.camera;
    const size = JSON.stringify([stage, grain]);
    if (size === this.#sizedFor) return;
    this.#sizedFor = size;
    const stretch = BLURS_STRETCHED_CANVAS ? 1 : Math.max(1, grain);
    this.sizeCanvas(stage, stretch);
    this.cameras.main.setSize(this.game.canvas.width, this.game.canvas.height).setZoom(grain / stretch);
  }
}
