import type { Cast, Figure } from "../../../shared/scenes/cast.ts";
import type { Ground } from "../../../shared/scenes/ground.ts";
import { keyOf } from "../../../shared/scenes/names.ts";
import type { Bound } from "../../../shared/scenes/scene.ts";
import { type Box, contains, type Point } from "../../../shared/scenes/shapes.ts";
import type { SceneContent } from "./content.ts";
import { type Appearance, appearanceOf } from "./figures.ts";
import type { Pictures } from "./pictures.ts";

export interface Look extends Appearance {
  figure: Figure;
}

/** What stands in the way of light and of sight. */
export class Scenery {
  readonly #content: SceneContent;
  readonly #pictures: Pictures;
  readonly #ground: Ground;
  readonly #cast: Cast;
  /** Solid bounds that are no longer where the ground has them. */
  readonly strays: Set<Bound> = new Set();

  constructor(content: SceneContent, pictures: Pictures, ground: Ground, cast: Cast) {
    this.#content = content;
    this.#pictures = pictures;
    this.#ground = ground;
    this.#cast = cast;
  }

  /** The solid bounds in an area that cast a shadow from a point. One that the point is inside casts none. */
  wallsIn(area: Box, from: Point): Bound[] {
    const { shadowless } = this.#content.scene;
    return [...new Set([...this.#ground.solidsIn(area), ...this.strays])].filter(
      (solid) => !("id" in solid && shadowless.has(keyOf(solid.id ?? ""))) && !contains(solid, from),
    );
  }

  /** Whether it is a still picture that rises from the ground, as a tree does. */
  isUpright({ sprite, controller }: Figure): boolean {
    const { depthSorted } = this.#content.scene;
    return !controller && (sprite.castsShadow || (!sprite.isAnimated && depthSorted.has(sprite.layer)));
  }

  looksIn(area: Box, ms: number, isWanted: (figure: Figure) => boolean): Look[] {
    return this.#cast
      .in(area, ms)
      .filter(isWanted)
      .map((figure) => ({ figure, ...appearanceOf(figure, this.#content, this.#pictures, ms) }));
  }

  /** Differs whenever one of them has moved, or shows another frame. */
  describe(looks: readonly Look[]): string {
    return looks.map(({ image, x, y, flipX }) => [this.#pictures.textureOf(image).key, x, y, flipX]).join();
  }
}
