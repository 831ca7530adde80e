import type * as Phaser from "phaser";
import { type Cast, type Figure, poseOf } from "../../../shared/scenes/cast.ts";
import { frameAt } from "../../../shared/scenes/frames.ts";
import { planeOf, planesOf, shiftOf } from "../../../shared/scenes/parallax.ts";
import { type Box, middleOf, moved, type Point } from "../../../shared/scenes/shapes.ts";
import type { SceneContent } from "./content.ts";
import { depthOf } from "./depth.ts";
import type { Drawable, Pictures } from "./pictures.ts";

/** How a sprite looks at one moment. The box is where its picture is, in whole pixels. */
export interface Appearance extends Box {
  image: Drawable;
  flipX: boolean;
  flipY: boolean;
  alpha: number;
  /** Where its bound ends. */
  bottom: number;
}

export function appearanceOf(
  figure: Figure,
  { assets }: SceneContent,
  pictures: Pictures,
  ms: number,
): Appearance {
  const { sprite, size, bound } = figure;
  const pose = poseOf(figure, ms);
  const animated = sprite.isAnimated ? assets.get("animatedSprites", sprite.name) : undefined;
  const shown = animated && frameAt(animated, pose, ms, sprite.animation);
  const picture = shown
    ? animated.frames[shown.frame]
    : sprite.isAnimated
      ? null
      : assets.get("sprites", sprite.name);
  return {
    image: pictures.imageOf(picture),
    x: Math.round(pose.x),
    y: Math.round(pose.y),
    // The frames of one sprite can differ in size.
    w: shown && picture ? picture.width : size.w,
    h: shown && picture ? picture.height : size.h,
    flipX: shown ? shown.isMirrored : (sprite.w ?? 0) < 0,
    flipY: (sprite.h ?? 0) < 0,
    alpha: pose.alpha ?? 1,
    bottom: pose.y + bound.y + bound.h,
  };
}

/** Draws the sprites that are in view. The others have no Phaser object at all. */
export class Figures {
  readonly #stage: Phaser.Scene;
  readonly #content: SceneContent;
  readonly #pictures: Pictures;
  readonly #cast: Cast;
  readonly #planes: Map<string, Point>;
  #shown = new Map<Figure, Phaser.GameObjects.Image>();

  constructor(stage: Phaser.Scene, content: SceneContent, pictures: Pictures, cast: Cast) {
    this.#stage = stage;
    this.#content = content;
    this.#pictures = pictures;
    this.#cast = cast;
    this.#planes = planesOf(content.scene.sprites);
  }

  draw(view: Box, ms: number): void {
    const shown = new Map<Figure, Phaser.GameObjects.Image>();
    for (const [plane, parallax] of this.#planes) {
      const shift = shiftOf(parallax, middleOf(view), this.#content.scene.parallaxOrigin);
      for (const figure of this.#cast.in(moved(view, { x: -shift.x, y: -shift.y }), ms)) {
        const { sprite, controller } = figure;
        if (this.#planes.size > 1 && planeOf(sprite) !== plane) continue;
        const known = this.#shown.get(figure);
        this.#shown.delete(figure);
        const isStill = known && !controller && !sprite.isAnimated && !sprite.parallax;
        const object = isStill ? known : this.#dress(figure, known, ms);
        if (sprite.parallax) object.setPosition(object.x + shift.x, object.y + shift.y);
        shown.set(figure, object);
      }
    }
    this.destroy();
    this.#shown = shown;
  }

  /** A still sprite is dressed once, unless this says that it has changed. */
  refresh(figure: Figure, ms: number): void {
    const known = this.#shown.get(figure);
    if (known) this.#dress(figure, known, ms);
  }

  destroy(): void {
    for (const object of this.#shown.values()) object.destroy();
  }

  #dress(figure: Figure, known: Phaser.GameObjects.Image | undefined, ms: number): Phaser.GameObjects.Image {
    const { image, x, y, w, h, flipX, flipY, alpha, bottom } = appearanceOf(
      figure,
      this.#content,
      this.#pictures,
      ms,
    );
    const texture = this.#pictures.textureOf(image);
    const object = known ?? this.#stage.add.image(0, 0, texture).setOrigin(0);
    if (object.texture !== texture) object.setTexture(texture.key);
    const depth = depthOf(this.#content.scene, figure.sprite, bottom);
    if (object.depth !== depth) object.setDepth(depth);
    return object.setPosition(x, y).setDisplaySize(w, h).setFlip(flipX, flipY).setAlpha(alpha);
  }
}
