import * as Phaser from "phaser";
import { AreaIndex } from "../../../shared/scenes/area-index.ts";
import type { BoundEvent } from "../../../shared/scenes/bound-watch.ts";
import type { Bound, Scene } from "../../../shared/scenes/scene.ts";
import { distance, grown, type Point } from "../../../shared/scenes/shapes.ts";
import type { StagedScene } from "../stage.ts";
import type { SceneContent } from "./content.ts";

/** How far a sprite's sound carries, in views. */
const EARSHOT = 0.8;

type Loop = Phaser.Sound.WebAudioSound;
type Source = Scene["soundSources"][number];

/** What the local player hears of a scene. Sounds load while it runs, and join in when they have. */
export class Soundscape {
  readonly #stage: StagedScene;
  /** By the line's kind, its sound and its place, so that a loop plays on through a change to other lines. */
  readonly #loops = new Map<string, Loop>();
  readonly #gameLoops = new Map<string, number>();
  /** How many sprites are in each looping zone. */
  readonly #occupied = new Map<Bound & { kind: "soundZone" }, number>();
  #content!: SceneContent;
  #sources!: AreaIndex<Source>;
  #listener: Point = { x: 0, y: 0 };

  constructor(stage: StagedScene) {
    this.#stage = stage;
  }

  set(content: SceneContent): void {
    this.#content = content;
    this.#occupied.clear();
    this.#sources = new AreaIndex(content.scene.soundSources, ({ x, y, range }) =>
      grown({ x, y, w: 0, h: 0 }, Math.abs(range)),
    );
    const { load, cache } = this.#stage;
    const wanted = content.assets.sounds.filter((url) => !cache.audio.exists(url));
    for (const url of wanted) load.audio(url, { url, type: "wav" });
    if (wanted.length > 0) load.once(Phaser.Loader.Events.COMPLETE, () => this.#stage.wake()).start();
  }

  /** Once. Volume is from 0 to 100. One that has a place is fainter the further that is. */
  play(name: string, volume = 100, at?: Point): void {
    const url = this.#content.assets.get("sounds", name);
    const heard = volume * (at ? this.#fading(at, this.#content.scene.view * EARSHOT) : 1);
    if (url !== undefined && heard > 0) this.#stage.playSound(url, { volume: heard / 100 });
  }

  /** Until it is called again with a volume of 0. */
  loop(name: string, volume: number): void {
    if (volume > 0) this.#gameLoops.set(name, volume);
    else this.#gameLoops.delete(name);
  }

  /** A sprite that `wasThere` when the scene began keeps a loop going, but sets nothing off. */
  hear({ type, bound }: Omit<BoundEvent<unknown>, "who">, wasThere = false): void {
    if (bound.kind !== "soundZone") return;
    if (bound.mode === "p")
      return type === "enter" && !wasThere ? this.play(bound.sound, bound.volume) : undefined;
    const count = (this.#occupied.get(bound) ?? 0) + (type === "enter" ? 1 : -1);
    if (count > 0) this.#occupied.set(bound, count);
    else this.#occupied.delete(bound);
  }

  update(listener: Point): void {
    this.#listener = listener;
    const { sound: mixer, cache } = this.#stage;
    const wanted = [
      ...this.#content.scene.backgroundSounds.map(({ sound, volume }) => ({ sound, volume, where: "" })),
      ...[...this.#gameLoops].map(([sound, volume]) => ({ sound, volume, where: "game" })),
      ...[...this.#occupied.keys()].map(({ sound, volume, x, y }) => ({
        sound,
        volume,
        where: `zone ${x},${y}`,
      })),
      ...this.#sources.in({ ...listener, w: 0, h: 0 }).map(({ sound, volume, range, x, y }) => ({
        sound,
        volume: volume * this.#fading({ x, y }, Math.abs(range)),
        where: `${x},${y}`,
      })),
    ];
    const playing = new Set<string>();
    for (const { sound, volume, where } of mixer.locked ? [] : wanted) {
      const url = this.#content.assets.get("sounds", sound);
      if (url === undefined || volume <= 0 || !cache.audio.exists(url)) continue;
      const key = `${url} ${where}`;
      const loop = this.#loops.get(key) ?? (mixer.add(url, { loop: true, volume: volume / 100 }) as Loop);
      if (!this.#loops.has(key)) loop.play();
      else if (Math.abs(loop.volume - volume / 100) > 0.002) loop.setVolume(volume / 100);
      this.#loops.set(key, loop);
      playing.add(key);
    }
    for (const key of this.#loops.keys()) if (!playing.has(key)) this.#stop(key);
  }

  destroy(): void {
    for (const key of this.#loops.keys()) this.#stop(key);
  }

  #stop(key: string): void {
    this.#loops.get(key)?.destroy();
    this.#loops.delete(key);
  }

  #fading(at: Point, range: number): number {
    return Math.max(0, 1 - distance(at, this.#listener) / range);
  }
}
