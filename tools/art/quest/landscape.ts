// Sky, hills and ground cover, from which the wide pictures are composed.
import type { Pixmap } from "../pixmap.ts";
import { Canvas, chance } from "./brush.ts";

export const HORIZON = 72;
export const scene = (): Canvas => new Canvas(320, 200);

/** The waves fit the picture's width, so that its two ends meet. */
export function hills(
  view: Canvas,
  [rim = "", body = ""]: string,
  level: number,
  height: number,
  phase: number,
  foot: number,
): void {
  view.paint((x, y) => {
    const turn = (x / view.width) * Math.PI * 2;
    const top = level - height * (Math.sin(turn * 3 + phase) * 0.7 + Math.sin(turn * 7 + phase * 2) * 0.3);
    return y >= top && y < foot && (y < top + 1 ? rim : body);
  });
}

export function cloud(view: Canvas, [light = "", shade = ""]: string, x: number, y: number): void {
  view
    .ball(shade, x, y + 2, 16, 2.5)
    .ball(light, x - 7, y, 7, 3)
    .ball(light, x, y - 2, 7, 5)
    .ball(light, x + 8, y, 6, 3);
}

export function strew(view: Canvas, details: string[], count: number, top: number, bottom: number): void {
  for (let i = 0; i < count; i++)
    view.put(
      details[i % details.length] ?? "",
      chance(i, top, 1) * view.width,
      top + chance(i, top, 2) * (bottom - top),
    );
}

/** Stands a prop at each x, y pair. */
export function plant(view: Canvas, prop: Pixmap, shadow: string, places: number[]): void {
  for (let i = 0; i < places.length; i += 2) {
    const [x = 0, y = 0] = places.slice(i, i + 2);
    view.ball(shadow, x + 2, y - 2, prop.width / 2, 2.5).stand(prop, x, y);
  }
}

/** A flat patch with a ragged, dithered edge. */
export function patch(view: Canvas, letter: string, cx: number, cy: number, rx: number, ry: number): void {
  view.paint((x, y) => {
    const out = Math.hypot((x - cx) / rx, (y - cy) / ry) + (chance(x >> 3, y >> 1) - 0.5) * 0.14;
    return (out < 0.93 || (out < 1 && (x + y) % 2 === 0)) && letter;
  });
}

export function summerSky(): Canvas {
  const view = scene().bands("bye", [0, 16, 58]);
  view.ball("e", 62, 30, 12).ball("g", 62, 30, 10).ball("w", 62, 30, 8);
  for (const [x, y] of [
    [20, 46],
    [112, 50],
    [150, 28],
    [240, 48],
    [290, 26],
  ] as const)
    cloud(view, "wf", x, y);
  hills(view, "fm", 63, 6, 0.2, HORIZON);
  view.box("b", 0, 65, 320, 8);
  strew(view, ["yyy", "w"], 40, 65, 70);
  return view.put("..w. .ww. www. ..f. cccB", 134, 62).put("s.s .s.", 150, 50).put("s.s .s.", 158, 47);
}
