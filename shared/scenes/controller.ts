import type { Point } from "./shapes.ts";

export type Facing = "left" | "right" | "up" | "down";

/** Where a sprite's top left corner is, and what it is doing. */
export interface Pose extends Point {
  facing: Facing;
  isMoving: boolean;
  /** An animation to play instead of walking or idling. */
  animation?: string;
  /** The room time at which that animation began. */
  since?: number;
  /** It stays on its last frame. */
  playsOnce?: boolean;
  /** From 0 to 1. */
  alpha?: number;
}

/** What drives a sprite: a role, a player here or far away, a bot, or a game's own code. */
export interface Controller {
  poseAt(ms: number): Pose;
}

export function facingOf(dx: number, dy: number, otherwise: Facing): Facing {
  if (dx === 0 && dy === 0) return otherwise;
  // A diagonal counts as sideways, with a margin so that rounding cannot make it flicker.
  if (Math.abs(dy) > Math.abs(dx) * 1.5) return dy < 0 ? "up" : "down";
  return dx < 0 ? "left" : "right";
}

/** A frame can fall between two steps, which is no reason to stop the legs. */
const STRIDE_MS = 90;

/** A controller for anything that only knows where it is. Its facing and its gait follow from how that changes. */
export function following(where: () => Point): Controller {
  let last: Point | undefined;
  let facing: Facing = "down";
  let movedAt = -Infinity;
  return {
    poseAt(ms) {
      const { x, y } = where();
      last ??= { x, y };
      if (Math.abs(x - last.x) + Math.abs(y - last.y) > 0.2) {
        facing = facingOf(x - last.x, y - last.y, facing);
        [last, movedAt] = [{ x, y }, ms];
      }
      return { x, y, facing, isMoving: ms - movedAt < STRIDE_MS };
    },
  };
}
