import { LARGEST_PICTURE } from "../../../scenes/assets.ts";
import { blank, type Pixels } from "../../../scenes/png.ts";
import { paste } from "../pictures/marks.ts";
import type { Size } from "./frames.ts";

/** What holds any of the frames. */
export function cellOf(frames: (Pixels | null)[]): Size {
  const most = (side: keyof Size): number =>
    frames.reduce((found, frame) => Math.max(found, frame?.[side] ?? 0), 1);
  return { width: most("width"), height: most("height") };
}

/** The frames in a row, or in several where one would be wider than a picture can be. */
export function sheetOf(frames: (Pixels | null)[]): Pixels {
  const { width, height } = cellOf(frames);
  const columns = Math.min(frames.length, Math.floor(LARGEST_PICTURE / width));
  const sheet = blank(columns * width, Math.ceil(frames.length / columns) * height);
  frames.forEach(
    (frame, i) => frame && paste(sheet, frame, (i % columns) * width, Math.floor(i / columns) * height),
  );
  return sheet;
}
