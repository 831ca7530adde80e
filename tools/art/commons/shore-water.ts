// The Shore's sea and stream. Its config.txt has solid bounds of the same shapes.
import { type Animations, Canvas, chance } from "../quest/brush.ts";
import { frames, noise, outside, tone, TURN } from "./texture.ts";

const FALL = { x: 226, top: 112, foot: 164 };

/** The least of two distances, with the corner between them rounded off. */
const joined = (a: number, b: number, by: number): number =>
  Math.min(a, b) - Math.max(0, by - Math.abs(a - b)) ** 2 / (4 * by);

/** Pixels to the sea; below 0 in it. */
export function toSea(x: number, y: number): number {
  const across = x < 256 ? x - 256 : Math.max(0, x - 566);
  const bay = outside(across, Math.min(y, 400), 0, 420, x < 566 ? 200 : 90, 85) - Math.max(0, y - 400);
  return joined(bay, 382 - y, 12) + Math.sin(x / 23) * 1.5 + Math.sin(x / 9.3) * 0.6;
}

const streamAt = (y: number): number =>
  y < 180
    ? FALL.x + Math.sin((y - FALL.top) / 26) * Math.max(0, FALL.top - y) * 0.2
    : FALL.x - (y - 190) * 0.12 + Math.sin(y / 19) * 4;

/** Pixels to the stream or its pool. */
export function toStream(x: number, y: number): number {
  const stream = Math.abs(x - streamAt(y)) - 12 - Math.max(0, y - 310) ** 2 / 110;
  return y < 158 ? stream : joined(stream, outside(x, y, FALL.x, 176, 40, 21), 8);
}

export function seaAt(x: number, y: number): string {
  const depth = -toSea(x, y) + (noise(x, y * 4, 30) - 0.5) * 12;
  if (depth < 22) return tone("yb", depth / 15, x, y, 0.5);
  const crest = Math.abs(noise(x, y * 4, 22, 3) - 0.5) < 0.025 && noise(x, y, 12, 6) > 0.55;
  const shade = tone("bN", depth / 78, x, y, 0.22);
  return crest ? (shade === "b" ? "y" : "b") : shade;
}

const SURF_TOP = 318;
const SURF_FRAMES = 16;

/** Each wave gathers offshore, runs up the sand and sinks back under the next. */
function surf(frame: number): Canvas {
  return new Canvas(720, 104).paint((x, row) => {
    const y = row + SURF_TOP;
    const inland = toSea(x, y);
    if (inland > 10 || inland < -34) return false;
    const time = (frame / SURF_FRAMES + x / 520) % 1;
    const scallop = Math.abs(Math.sin(x / 11 + noise(x, 0, 30) * 3)) * -2.5;
    const behind = 3 + Math.sin(time * TURN) * 5 + scallop - inland + 2;
    if (behind < 0) return false;
    const isMouth = toStream(x, y) < -2;
    if (behind < 2.2 + Math.cos(time * TURN) && !isMouth) return "w";
    if (behind < 8 && Math.abs(noise(x, behind * 2, 5) - 0.5) < 0.09 - behind * 0.008) return "w";
    const swell = inland + 30 - time * 29 + scallop;
    if (Math.abs(swell) < 0.5 + time * 0.5 && noise(x, 0, 14, 8) < time * 1.1) return time < 0.45 ? "y" : "w";
    return inland > -3 && "y";
  });
}

const STREAM_LEFT = 180;
const STREAM_FRAMES = 8;

function fall(x: number, y: number, frame: number): string | false {
  const across = Math.abs(x - FALL.x + 0.5);
  if (across > 13 + (y - FALL.top) / 26) return false;
  const streak = (((y - frame * 4 + chance(x >> 1) * 32) % 32) + 32) % 32;
  if (y < FALL.top + 2 + chance(x, frame) * 3) return y < FALL.top + 1 ? "y" : "w";
  if (streak < 5 + (y - FALL.top) / 6) return "w";
  return streak > 23 - across * 0.4 && y < FALL.foot - 14 ? "b" : "y";
}

function stream(frame: number): Canvas {
  const time = frame / STREAM_FRAMES;
  const view = new Canvas(92, 330).paint((column, y) => {
    const x = column + STREAM_LEFT;
    if (y >= FALL.top && y < FALL.foot) return fall(x, y, frame);
    if (toStream(x, y) > -2) return false;
    const fromFall = Math.hypot(x - FALL.x, (y - FALL.foot) * 1.7);
    if (y >= FALL.foot && y < 196)
      return (
        (fromFall / 11 - time + 1) % 1 < 0.16 && noise(x, y, 5) > fromFall / 70 && (fromFall < 28 ? "w" : "y")
      );
    const lane = Math.round(x - streamAt(y));
    const along = (y - frame * 2 + Math.floor(chance(lane) * 16) + 16) % 16;
    return lane % 3 === 0 && along < 4 && noise(x, y, 12) > 0.35 && (along === 3 ? "w" : "y");
  });
  for (let i = 0; i < 9; i++) {
    const size = 4 + Math.sin((time * 2 + chance(i)) * TURN) * 1.4;
    view.ball("wwwy", FALL.x - STREAM_LEFT - 16 + i * 4, FALL.foot + (i % 2) * 3 - 1, size);
  }
  return view;
}

export const SHORE_WATER: Record<string, Animations> = {
  surf: { Idle: frames(SURF_FRAMES, surf).flatMap((frame) => [frame, frame]) },
  stream: { Idle: frames(STREAM_FRAMES, stream) },
};
