import * as Phaser from "phaser";
import type { Rgb } from "../../../shared/scenes/scene.ts";
import type { Box } from "../../../shared/scenes/shapes.ts";
import { newCanvas, newTexture } from "./canvas.ts";
import { LIGHT_DEPTH } from "./depth.ts";
import { lightStyle, sideOf } from "./light-stamp.ts";

/** Light is soft, so on a larger canvas it is painted smaller and stretched. */
const MOST_PIXELS = 200_000;

/** A canvas that lies over the whole view. */
interface Sheet {
  context: CanvasRenderingContext2D;
  object: Phaser.GameObjects.Image;
}

/** A light in one frame: its stamp over an area, or one colour everywhere. */
export type Shine = { strength: number } & ({ stamp: HTMLCanvasElement; area: Box } | { colour: Rgb });

/** How many of the scene's pixels one of a sheet's covers. */
export const shrinkOf = (view: Box): number => Math.ceil(Math.sqrt((view.w * view.h) / MOST_PIXELS));

/**
 * The shade, cleared by the lights. A pixel under shade of opacity `a` and light `l` is multiplied by
 * `1 - a + a·l`, and then gains the shade's colour times `a` where no light falls. Each step is a sheet.
 */
export class LightSheets {
  readonly #stage: Phaser.Scene;
  #sheets: Sheet[] = [];

  constructor(stage: Phaser.Scene) {
    this.#stage = stage;
  }

  /** With a `mask`, which is as large as a sheet, light falls only where that is solid. */
  draw(view: Box, colour: Rgb, opacity: number, shines: Shine[], mask: HTMLCanvasElement | null): void {
    const shrink = shrinkOf(view);
    const [width, height] = [Math.ceil(view.w / shrink), Math.ceil(view.h / shrink)];
    const [dimming, tint] = this.#sheetsOf(width, height, colour.some(Boolean));
    const gather = (
      context: CanvasRenderingContext2D,
      operation: GlobalCompositeOperation,
      alpha: number,
    ): void => {
      context.clearRect(0, 0, width, height);
      context.globalCompositeOperation = operation;
      for (const shine of shines) {
        context.globalAlpha = alpha * shine.strength;
        if ("colour" in shine) fill(context, lightStyle(shine.colour));
        else {
          const { x, y, w, h } = shine.area;
          const side = sideOf(w / 2);
          context.drawImage(
            shine.stamp,
            0,
            0,
            side,
            side,
            (x - view.x) / shrink,
            (y - view.y) / shrink,
            w / shrink,
            h / shrink,
          );
        }
      }
      context.globalAlpha = 1;
      if (!mask) return;
      context.globalCompositeOperation = "destination-in";
      context.drawImage(mask, 0, 0);
    };

    // The lights come first and the shade last, so that the mask takes away only light.
    if (dimming) {
      const unlit = 255 * (1 - opacity);
      gather(dimming.context, "lighter", opacity);
      dimming.context.globalCompositeOperation = "lighter";
      fill(dimming.context, `rgb(${unlit} ${unlit} ${unlit})`);
    }
    if (tint) {
      gather(tint.context, "source-over", 1);
      // An opaque colour is left by `xor` just where there was no light.
      tint.context.globalCompositeOperation = "xor";
      fill(tint.context, `rgb(${colour.map((part) => part * opacity).join(" ")})`);
    }
    for (const { object } of this.#sheets) {
      object.setPosition(view.x, view.y).setScale(shrink).texture.source[0]?.update();
    }
  }

  destroy(): void {
    for (const { object } of this.#sheets.splice(0)) {
      const { texture } = object;
      object.destroy();
      this.#stage.textures.remove(texture);
    }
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

function fill(context: CanvasRenderingContext2D, style: string): void {
  context.fillStyle = style;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}
