import type { AnimatedSprite } from "./assets.ts";
import type { Pose } from "./controller.ts";
import type { Animation } from "./files/animations-file.ts";
import { foldCase } from "./names.ts";

export const FRAME_MS = 125;

const byName = new WeakMap<AnimatedSprite, Map<string, Animation>>();

export function animationOf(sprite: AnimatedSprite, name: string | undefined): Animation | undefined {
  if (name === undefined) return undefined;
  if (!byName.has(sprite))
    byName.set(sprite, new Map(sprite.animations.map((each) => [foldCase(each.name), each])));
  return byName.get(sprite)?.get(foldCase(name));
}

/** Which frame a sprite shows at a room time. `resting` is what it plays in place of `Idle`. */
export function frameAt(
  sprite: AnimatedSprite,
  pose: Pose,
  ms: number,
  resting?: string,
): { frame: number; isMirrored: boolean } {
  const chosen =
    animationOf(sprite, pose.animation) ?? (pose.isMoving ? undefined : animationOf(sprite, resting));
  const gait = pose.isMoving ? "walk" : "idle";
  const directed = chosen ? undefined : animationOf(sprite, gait + pose.facing);
  const {
    name = "",
    frames = [0],
    ms: pace = FRAME_MS,
  } = chosen ??
  directed ??
  animationOf(sprite, gait) ??
  animationOf(sprite, resting) ??
  animationOf(sprite, "idle") ??
  sprite.animations[0] ??
  {};
  const shown = Math.max(0, Math.floor((ms - (pose.animation === undefined ? 0 : (pose.since ?? 0))) / pace));
  return {
    frame: frames[pose.playsOnce ? Math.min(shown, frames.length - 1) : shown % frames.length] ?? 0,
    isMirrored: pose.facing === "left" && !/left$/i.test(name),
  };
}

/** Which of the frames of a loop shows at a time, when each has its own length. */
export function frameOfLoop<Frame extends { ms: number }>(frames: readonly Frame[], ms: number): Frame {
  const length = frames.reduce((sum, frame) => sum + frame.ms, 0);
  let left = ms - Math.floor(ms / length) * length;
  return (frames.find((frame) => (left -= frame.ms) < 0) ?? frames[0]) as Frame;
}
