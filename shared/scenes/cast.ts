import { AreaIndex, around } from "./area-index.ts";
import type { Assets } from "./assets.ts";
import type { Controller, Pose } from "./controller.ts";
import { Role } from "./role.ts";
import type { Scene, SceneSprite } from "./scene.ts";
import { type Box, moved, overlaps } from "./shapes.ts";

/** A sprite in a running scene. */
export interface Figure {
  readonly sprite: SceneSprite;
  readonly size: { w: number; h: number };
  /** From its own corner. */
  readonly bound: Box;
  /** Without one it stays where it was placed. */
  readonly controller?: Controller;
}

export function poseOf({ sprite, controller }: Figure, ms: number): Pose {
  return controller?.poseAt(ms) ?? { x: sprite.x, y: sprite.y, facing: "right", isMoving: false };
}

export function boundAt(figure: Figure, ms: number): Box {
  return moved(figure.bound, poseOf(figure, ms));
}

/** Every sprite in a scene: those that its file places, and those that join it, such as players. */
export class Cast {
  /** Those that a role or anything else drives. */
  readonly moving = new Set<Figure>();
  readonly #joined = new Set<Figure>();
  readonly #assets: Assets;
  readonly #bySprite = new Map<SceneSprite, Figure>();
  readonly #placed: AreaIndex<Figure>;

  /** Those who had joined the scene's `earlier` cast stay, with the sizes that they have now. */
  constructor(scene: Scene, assets: Assets, earlier?: Cast) {
    this.#assets = assets;
    for (const figure of earlier ? earlier.#joined : [])
      this.#join(Object.assign(figure, this.#figure(figure.sprite, figure.controller)));
    for (const sprite of scene.sprites) {
      if (sprite === scene.player) continue;
      const steps = sprite.role === undefined ? undefined : assets.get("roles", sprite.role);
      const figure = this.#figure(sprite, steps && new Role(steps, sprite));
      this.#bySprite.set(sprite, figure);
      if (figure.controller) this.moving.add(figure);
    }
    this.#placed = new AreaIndex([...this.#bySprite.values()], (figure) => {
      const { sprite, controller } = figure;
      const route = controller instanceof Role ? controller.route : { x: sprite.x, y: sprite.y, w: 0, h: 0 };
      const { x, y, w, h } = extentOf(figure);
      return { x: route.x + x, y: route.y + y, w: route.w + w, h: route.h + h };
    });
  }

  of(sprite: SceneSprite | undefined): Figure | undefined {
    return sprite && this.#bySprite.get(sprite);
  }

  /** A placed sprite has another place or size. It stands there from now on, whatever its role. */
  restand(sprite: SceneSprite): Figure | undefined {
    const figure = this.of(sprite);
    if (!figure) return undefined;
    this.moving.delete(figure);
    this.#placed.update(Object.assign(figure, this.#figure(sprite, undefined)));
    return figure;
  }

  add(sprite: SceneSprite, controller: Controller): Figure {
    return this.#join(this.#figure(sprite, controller));
  }

  remove(figure: Figure): void {
    this.#joined.delete(figure);
    this.moving.delete(figure);
  }

  /** Those whose picture or bound reaches into the area at that time. */
  in(area: Box, ms: number): Figure[] {
    return [...this.#placed.in(area), ...this.#joined].filter(
      (figure) => !figure.controller || overlaps(moved(extentOf(figure), poseOf(figure, ms)), area),
    );
  }

  /** The others whose bounds overlap this one's. */
  overlapping(figure: Figure, ms: number): Figure[] {
    const bound = boundAt(figure, ms);
    return this.in(bound, ms).filter((other) => other !== figure && overlaps(boundAt(other, ms), bound));
  }

  #join(figure: Figure): Figure {
    this.#joined.add(figure);
    this.moving.add(figure);
    return figure;
  }

  #figure(sprite: SceneSprite, controller: Controller | undefined): Figure {
    const { w, h } = this.#assets.boxOf(sprite);
    return { sprite, controller, size: { w, h }, bound: this.#assets.boundOf(sprite) };
  }
}

function extentOf({ size, bound }: Figure): Box {
  return around([{ x: 0, y: 0, ...size }, bound]);
}
