import * as Phaser from "phaser";
import { groupBy } from "../../../shared/core/group-by.ts";
import { AreaIndex } from "../../../shared/scenes/area-index.ts";
import { type Cast, poseOf } from "../../../shared/scenes/cast.ts";
import type { Ground } from "../../../shared/scenes/ground.ts";
import { keyOf } from "../../../shared/scenes/names.ts";
import { drift } from "../../../shared/scenes/noise.ts";
import { type Bound, type Light, shadeAt } from "../../../shared/scenes/scene.ts";
import { type Box, grown, moved, type Point } from "../../../shared/scenes/shapes.ts";
import { newCanvas, newTexture } from "./canvas.ts";
import type { SceneContent } from "./content.ts";
import { LIGHT_DEPTH } from "./depth.ts";
import { appearanceOf } from "./figures.ts";
import { paintLight } from "./light-stamp.ts";
import type { Pictures } from "./pictures.ts";

const FLICKERS_A_SECOND = 9;
/** Light is soft, so on a larger canvas it is painted smaller and stretched. */
const MOST_PIXELS = 200_000;

const reachOf = ({ x, y }: Point, range: number): Box => grown({ x, y, w: 0, h: 0 }, range);

/** A canvas that lies over the whole view. */
interface Sheet {
  context: CanvasRenderingContext2D;
  object: Phaser.GameObjects.Image;
}

/**
 * The shade, cleared by the lights. A pixel under shade of opacity `a` and light `l` is multiplied by
 * `1 - a + a·l`, and then gains the shade's colour times `a` where no light falls. Each step is a sheet.
 */
export class Lighting {
  readonly #stage: Phaser.Scene;
  readonly #content: SceneContent;
  readonly #pictures: Pictures;
  readonly #ground: Ground;
  readonly #cast: Cast;
  readonly #fixed: AreaIndex<Light>;
  readonly #global: Light[];
  readonly #carried: Map<string | undefined, Light[]>;
  readonly #carriedRange: number;
  /** What each light in view was last painted for. */
  #stamps = new Map<Light, { circumstances: string; context: CanvasRenderingContext2D }>();
  #sheets: Sheet[] = [];
  /** Solid bounds that are no longer where the ground has them. */
  readonly #strays = new Set<Bound>();

  constructor(stage: Phaser.Scene, content: SceneContent, pictures: Pictures, ground: Ground, cast: Cast) {
    this.#stage = stage;
    this.#content = content;
    this.#pictures = pictures;
    this.#ground = ground;
    this.#cast = cast;
    const local = content.scene.lights.filter((light) => light.kind !== "globalLight" && light.range > 0);
    const carried = local.filter((light) => light.carrier);
    this.#global = content.scene.lights.filter((light) => light.kind === "globalLight");
    this.#fixed = new AreaIndex(
      local.filter((light) => !light.carrier),
      (light) => reachOf(light, light.range),
    );
    this.#carried = groupBy(carried, (light) => light.carrier?.id);
    this.#carriedRange = carried.reduce((most, light) => Math.max(most, light.range), 0);
  }

  /** With a `seed` of `null` nothing flickers. */
  draw(view: Box, ms: number, seed: number | null): void {
    const { shade } = this.#content.scene;
    const opacity = shadeAt(shade, ms) / 255;
    if (opacity === 0) return this.destroy();
    const shrink = Math.ceil(Math.sqrt((view.w * view.h) / MOST_PIXELS));
    const [dimming, tint] = this.#sheetsOf(
      Math.ceil(view.w / shrink),
      Math.ceil(view.h / shrink),
      shade.colour.some(Boolean),
    );
    const paint = (
      sheet: Sheet | undefined,
      operation: GlobalCompositeOperation,
      alpha: number,
      what: string | Box,
      stamp?: HTMLCanvasElement,
    ): void => {
      if (!sheet) return;
      const { context } = sheet;
      Object.assign(context, { globalCompositeOperation: operation, globalAlpha: alpha });
      if (typeof what === "string")
        Object.assign(context, { fillStyle: what }).fillRect(
          0,
          0,
          context.canvas.width,
          context.canvas.height,
        );
      else if (stamp)
        context.drawImage(
          stamp,
          (what.x - view.x) / shrink,
          (what.y - view.y) / shrink,
          what.w / shrink,
          what.h / shrink,
        );
    };
    const strengthOf = ({ flicker, line }: Light): number =>
      seed === null ? 1 : 1 - flicker * drift(seed, (ms * FLICKERS_A_SECOND) / 1000, line);

    const unlit = 255 * (1 - opacity);
    paint(dimming, "copy", 1, `rgb(${unlit} ${unlit} ${unlit})`);
    paint(tint, "copy", 1, `rgb(${shade.colour.join(" ")} / ${opacity})`);
    for (const light of this.#global) {
      paint(dimming, "lighter", opacity * strengthOf(light), `rgb(${light.colour.join(" ")})`);
      paint(tint, "destination-out", (strengthOf(light) * Math.max(...light.colour)) / 255, "black");
    }
    const stamps = this.#stamps;
    this.#stamps = new Map();
    for (const { light, at } of this.#lightsIn(view, ms)) {
      const stamp = this.#stamp(light, this.#stamps.get(light) ?? stamps.get(light), ms);
      paint(dimming, "lighter", opacity * strengthOf(light), reachOf(at, light.range), stamp);
      paint(tint, "destination-out", strengthOf(light), reachOf(at, light.range), stamp);
    }
    for (const { object } of this.#sheets) {
      object.setPosition(view.x, view.y).setScale(shrink).texture.source[0]?.update();
    }
  }

  /** A light has another place or range. */
  refresh(light: Light): void {
    this.#fixed.update(light);
    this.#stamps.delete(light);
  }

  /** Paints the lights that reach an area again, since something there has moved. A solid bound is followed from now on. */
  repaint(area: Box, bound?: Bound): void {
    if (bound?.kind === "solid") this.#strays.add(bound);
    for (const light of this.#fixed.in(area)) this.#stamps.delete(light);
  }

  destroy(): void {
    for (const { object } of this.#sheets.splice(0)) {
      const { texture } = object;
      object.destroy();
      this.#stage.textures.remove(texture);
    }
  }

  #lightsIn(view: Box, ms: number): { light: Light; at: Point }[] {
    const carriers = this.#carried.size === 0 ? [] : this.#cast.in(grown(view, this.#carriedRange), ms);
    return [
      ...this.#fixed.in(view).map((light) => ({ light, at: light })),
      ...carriers.flatMap((figure) =>
        (this.#carried.get(figure.sprite.id) ?? []).map((light) => {
          const [now, placed = light] = [poseOf(figure, ms), light.carrier];
          return {
            light,
            at: { x: light.x + Math.round(now.x) - placed.x, y: light.y + Math.round(now.y) - placed.y },
          };
        }),
      ),
    ];
  }

  /** Painted again only when something that casts a shadow in it has moved. A carried light casts none. */
  #stamp(
    light: Light,
    known: { circumstances: string; context: CanvasRenderingContext2D } | undefined,
    ms: number,
  ): HTMLCanvasElement {
    const { scene } = this.#content;
    const reach = reachOf(light, light.range);
    const near = light.carrier ? [] : this.#cast.in(reach, ms);
    const casters = near.filter(({ sprite }) => sprite.castsShadow);
    const looks = casters.map((figure) => ({
      figure,
      ...appearanceOf(figure, this.#content, this.#pictures, ms),
    }));
    const circumstances = looks
      .map(({ image, x, y, flipX }) => [this.#pictures.textureOf(image).key, x, y, flipX])
      .join();
    if (known?.circumstances !== circumstances) {
      const solids = light.carrier ? [] : [...new Set([...this.#ground.solidsIn(reach), ...this.#strays])];
      const blockers = [
        ...solids.filter((solid) => !("id" in solid && scene.shadowless.has(keyOf(solid.id ?? "")))),
        ...looks.map((look) => ({ ...moved(look.figure.bound, look), shape: "ellipse" as const })),
      ];
      const standing = near
        .filter(
          ({ sprite, controller }) =>
            sprite.castsShadow || (!controller && !sprite.isAnimated && scene.depthSorted.has(sprite.layer)),
        )
        .map((figure) => appearanceOf(figure, this.#content, this.#pictures, ms));
      known = { circumstances, context: paintLight(light, blockers, standing, known?.context) };
    }
    this.#stamps.set(light, known);
    return known.context.canvas;
  }

  #sheetsOf(width: number, height: number, isTinted: boolean): Sheet[] {
    const canvas = this.#sheets[0]?.context.canvas;
    if (canvas?.width === width && canvas.height === height) return this.#sheets;
    this.destroy();
    const { MULTIPLY, ADD } = Phaser.BlendModes;
    return (this.#sheets = (isTinted ? [MULTIPLY, ADD] : [MULTIPLY]).map((mode, i) => {
      const context = newCanvas(width, height);
      const object = this.#stage.add.image(0, 0, newTexture(this.#stage, context.canvas));
      return {
        context,
        object: object
          .setOrigin(0)
          .setBlendMode(mode)
          .setDepth(LIGHT_DEPTH + i),
      };
    }));
  }
}
