import type { Assets, Picture } from "../../../../shared/scenes/assets.ts";
import type { SceneDeclaration } from "../../../../shared/scenes/files/scene-file.ts";
import type { Point } from "../../../../shared/scenes/shapes.ts";
import type { Placed } from "../../../../shared/features/studio/scene/picking.ts";
import { newCanvas } from "../../../engine/scenes/canvas.ts";

/** A sprite no larger than this is picked anywhere in its box. */
const SMALL = 24;
/** How far from a painted pixel still counts. */
const NEAR = 2;

const images = new WeakMap<Picture, HTMLImageElement>();

export function pictureOf(said: SceneDeclaration | null, assets: Assets): Picture | undefined {
  if (said?.kind === "sprite" || said?.kind === "tileSet") return assets.get("sprites", said.name);
  if (said?.kind !== "animatedSprite" && said?.kind !== "look") return undefined;
  return assets.get("animatedSprites", said.name)?.frames.find(Boolean) ?? undefined;
}

/** `null` while it loads. */
export function imageOf(picture: Picture): HTMLImageElement | null {
  const image = images.get(picture) ?? Object.assign(new Image(), { src: picture.url });
  images.set(picture, image);
  return image.complete && image.naturalWidth > 0 ? image : null;
}

/** A click on a clear part of a sprite is meant for what shows through it. */
export function isPaintedAt({ said, outline }: Placed, point: Point, assets: Assets): boolean {
  const picture = pictureOf(said, assets);
  const image = picture && imageOf(picture);
  if (!image || Math.max(outline.w, outline.h) <= SMALL) return true;
  const side = 2 * NEAR + 1;
  const context = newCanvas(side, side);
  context.translate(
    outline.x + outline.w / 2 - point.x + side / 2,
    outline.y + outline.h / 2 - point.y + side / 2,
  );
  if (said.kind === "sprite") context.scale(Math.sign(said.w ?? 1), Math.sign(said.h ?? 1));
  context.drawImage(image, -outline.w / 2, -outline.h / 2, outline.w, outline.h);
  return context.getImageData(0, 0, side, side).data.some((value, i) => i % 4 === 3 && value > 0);
}
