// Day and night as a clock on the wall: the least darkness is noon, and the greatest is midnight.
import type { Shade } from "../../../scenes/scene.ts";
import { clamp } from "../../../scenes/shapes.ts";

/** 0 if the darkness never changes. */
export function dayMsOf({ isOn, least, most, stepsASecond }: Shade): number {
  return isOn && stepsASecond !== 0 && most > least ? (2000 * (most - least)) / Math.abs(stepsASecond) : 0;
}

/** From 0 to 24. */
export function hourAt(shade: Shade, ms: number): number {
  const { opacity, least, most, stepsASecond } = shade;
  const sinceNoon = 12 * clamp((opacity - least) / (most - least), 0, 1) * Math.sign(stepsASecond);
  return (12 + sinceNoon + (24 * ms) / dayMsOf(shade)) % 24;
}

/** The first room time at which it is that hour. */
export function msAtHour(shade: Shade, hour: number): number {
  return (((hour - hourAt(shade, 0) + 24) % 24) / 24) * dayMsOf(shade);
}
