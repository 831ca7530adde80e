import { signal } from "@preact/signals";
import { Assets } from "../../../../shared/scenes/assets.ts";
import type { ParticleSetting } from "../../../../shared/scenes/files/particle-file.ts";
import { LARGEST_SCENE, newSceneText } from "../../../../shared/scenes/files/scene-file.ts";
import { Ground } from "../../../../shared/scenes/ground.ts";
import { planOf } from "../../../../shared/scenes/particle-plan.ts";
import { ParticleSystem } from "../../../../shared/scenes/particles.ts";
import { readScene } from "../../../../shared/scenes/read-scene.ts";
import { around } from "../../../../shared/scenes/area-index.ts";
import { type Box, middleOf, type Point } from "../../../../shared/scenes/shapes.ts";
import { Camera } from "../../../engine/scenes/camera.ts";
import { Particles } from "../../../engine/scenes/particles.ts";
import { prefersStillness, StagedScene } from "../../../engine/stage.ts";
import type { StageSize } from "../../../ui/framing.ts";

const NAME = "preview";
const SEED = 1;
const LEAST_SIDE = 96;
const LONGEST_FRAME_MS = 250;

/** One particle system, drawn by the game's own code, on a clock that can stop. */
export class PreviewScene extends StagedScene {
  /** `null` until it is on the page. */
  readonly framing = signal<(Point & { zoom: number }) | null>(null);
  readonly isPlaying = signal(!prefersStillness());
  readonly count = signal(0);
  readonly camera = new Camera();
  readonly #particles = new Particles(this);
  #settings: ParticleSetting[] = [];
  #wall: Box | null = null;
  #isStale = true;
  #ms = 0;
  /** Particles end at a scene's edge, so the system is put in the middle of the largest. This is how far it went. */
  #shift: Point = { x: 0, y: 0 };

  /** `wall` is something to bounce off. */
  show(settings: ParticleSetting[], wall: Box | null): void {
    this.#settings = settings;
    this.#wall = wall;
    this.#isStale = true;
    if (this.framing.peek()) this.wake();
  }

  play(isPlaying: boolean): void {
    this.isPlaying.value = isPlaying;
    if (this.framing.peek()) this.wake();
  }

  /** Moves the camera. */
  look(move: (camera: Camera) => void): void {
    move(this.camera);
    const { stage, grain, view, zoom } = this.camera;
    this.sizeCanvas(stage, Math.max(1, grain));
    this.cameras.main.setSize(this.game.canvas.width, this.game.canvas.height).setZoom(Math.min(1, grain));
    this.framing.value = { x: view.x, y: view.y, zoom };
    this.wake();
  }

  /** Brings all the particles into view. */
  fit(): void {
    const system = new ParticleSystem(planOf(this.#settings), SEED);
    const points: Point[] = [system.plan.source, system.plan.target];
    for (let ms = 0; ms < 2000; ms += 130) {
      system.showAt(ms);
      points.push(...system.particles.map(({ x, y }) => ({ x, y })));
    }
    const box = around(points.map((point) => ({ ...point, w: 0, h: 0 })));
    const { width, height, ratio } = this.camera.stage;
    const grain = 0.8 * Math.min(width / Math.max(LEAST_SIDE, box.w), height / Math.max(LEAST_SIDE, box.h));
    this.look((camera) => {
      camera.lookAt(middleOf(box));
      camera.zoomTo((grain > 0.8 ? Math.max(1, Math.floor(grain)) : grain) / ratio);
    });
  }

  create(): void {
    this.cameras.main.setOrigin(0, 0);
    this.events.once("shutdown", () => {
      this.framing.value = null;
      this.#particles.destroy();
    });
  }

  override resized(stage: StageSize): void {
    this.camera.stage = stage;
    if (this.framing.peek()) this.look(() => {});
    else this.fit();
  }

  override update(_now: number, passedMs: number): void {
    if (this.#isStale) this.#build();
    if (this.isPlaying.peek()) {
      this.#ms += Math.min(passedMs, LONGEST_FRAME_MS);
      this.wake();
    }
    const view = this.#shifted(this.camera.view);
    this.cameras.main.setScroll(view.x, view.y);
    this.#particles.draw(view, this.#ms);
    this.count.value = this.#particles.shown[0]?.system.particles.length ?? 0;
  }

  #shifted<Place extends Point>(place: Place): Place {
    return { ...place, x: place.x + this.#shift.x, y: place.y + this.#shift.y };
  }

  #build(): void {
    this.#isStale = false;
    const { source } = planOf(this.#settings);
    this.#shift = {
      x: LARGEST_SCENE / 2 - Math.round(source.x),
      y: LARGEST_SCENE / 2 - Math.round(source.y),
    };
    const walls = this.#wall
      ? [{ kind: "solid", shape: "rectangle", ...this.#shifted(this.#wall) } as const]
      : [];
    const scene = readScene(
      newSceneText(LARGEST_SCENE, LARGEST_SCENE, [
        { kind: "particles", name: NAME, ...this.#shifted(source) },
        ...walls,
      ]),
    );
    const assets = new Assets({ particles: [[NAME, this.#settings]] });
    this.#particles.set({ name: NAME, scene, assets }, new Ground(scene, assets), SEED);
  }
}
