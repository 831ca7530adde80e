import { type Animation, animationLine } from "../files/animations-file.ts";
import { textOf } from "../files/lines.ts";
import { type Pixels, writePng } from "../png.ts";

/** An animated sprite that an importer has made. */
export interface FramedSprite {
  frames: Pixels[];
  animations: Animation[];
}

export function animationsTextOf({ animations }: FramedSprite): string {
  return textOf(animations.map((animation) => animationLine(animation)));
}

/** What goes into its folder. */
export function filesOfSprite(sprite: FramedSprite): Map<string, Uint8Array> {
  const files = new Map(sprite.frames.map((frame, i) => [`${i}.png`, writePng(frame)]));
  return files.set("animations.txt", new TextEncoder().encode(animationsTextOf(sprite)));
}
