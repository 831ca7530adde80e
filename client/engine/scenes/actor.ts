import type { Figure } from "../../../shared/scenes/cast.ts";
import type { Controller, Pose } from "../../../shared/scenes/controller.ts";
import { animationOf, FRAME_MS } from "../../../shared/scenes/frames.ts";
import { type SceneSprite, spriteNamed } from "../../../shared/scenes/scene.ts";
import type { Point } from "../../../shared/scenes/shapes.ts";
import type { LiveScene } from "./live-scene.ts";

/** A sprite that a game's own code moves, by setting or tweening `x`, `y` and `alpha`. Its place is where its feet are. */
export class Actor implements Controller, Point {
  x: number;
  y: number;
  alpha = 1;
  facesLeft = false;
  readonly figure: Figure;
  readonly #scene: LiveScene;
  #playing: Pick<Pose, "animation" | "since" | "playsOnce"> = {};
  #next: ReturnType<typeof setTimeout> | undefined;

  /** It is an animated sprite in layer 1, unless `more` says otherwise. */
  constructor(scene: LiveScene, name: string, { x, y }: Point, more: Partial<SceneSprite> = {}) {
    this.#scene = scene;
    this.x = x;
    this.y = y;
    this.figure = scene.join(spriteNamed(name, { isAnimated: true, ...more }), this);
  }

  poseAt(): Pose {
    // The scene asks once while it is joining.
    const { w, h } = (this.figure as Figure | undefined)?.size ?? { w: 0, h: 0 };
    const facing = this.facesLeft ? "left" : "right";
    return { x: this.x - w / 2, y: this.y - h, alpha: this.alpha, facing, isMoving: false, ...this.#playing };
  }

  loop(animation: string): this {
    clearTimeout(this.#next);
    if (this.#playing.animation !== animation || this.#playing.playsOnce)
      this.#playing = { animation, since: this.#scene.roomTime };
    this.#scene.wake();
    return this;
  }

  /** Plays an animation once. Without `next` it stays on the last frame. */
  perform(animation: string, next?: () => void): this {
    const sprite = this.#scene.content?.assets.get("animatedSprites", this.figure.sprite.name);
    const played = sprite && animationOf(sprite, animation);
    const ms = played ? played.frames.length * (played.ms ?? FRAME_MS) : 0;
    clearTimeout(this.#next);
    this.#playing = { animation, since: this.#scene.roomTime, playsOnce: true };
    if (next) this.#next = setTimeout(() => this.#scene.content && next(), ms);
    this.#scene.wake(ms);
    return this;
  }

  leave(): void {
    clearTimeout(this.#next);
    this.#scene.dismiss(this.figure);
    this.#scene.wake();
  }
}
