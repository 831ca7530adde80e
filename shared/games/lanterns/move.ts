import { type Arena, hypot } from "../../index.ts";
import { FULL_PUSH, type LanternsInput } from "./config.ts";
import { DASH, speedOf } from "./numbers.ts";
import type { Bearer } from "./state.ts";

const COUNTS = ["dashing", "recharge", "dazed", "safe"] as const;

/** All that a player's own controls do to their figure in one tick. Their device runs this too, ahead of the server. */
export function move(bearer: Bearer, input: Readonly<LanternsInput>, arena: Arena): void {
  for (const count of COUNTS) if (bearer[count] > 0) bearer[count]--;
  if (bearer.dazed > 0) return;

  const isPushing = input.x !== 0 || input.y !== 0;
  if (isPushing && bearer.dashing === 0) bearer.facing = [input.x, input.y];
  if (input.dash && bearer.recharge === 0)
    Object.assign(bearer, { dashing: DASH.lasts, recharge: DASH.recharge });
  // Nobody can dash in the dark.
  bearer.isShut = input.shutter === 1 && bearer.dashing === 0;

  if (bearer.dashing > 0) {
    const [x, y] = bearer.facing;
    Object.assign(bearer, arena.walk(bearer, { x: x / hypot(x, y), y: y / hypot(x, y) }, DASH.speed));
  } else if (isPushing) {
    Object.assign(
      bearer,
      arena.walk(bearer, { x: input.x / FULL_PUSH, y: input.y / FULL_PUSH }, speedOf(bearer.carried)),
    );
  }
}

/** Whether its lantern gives light. */
export function isBurning({ isShut, dazed }: Pick<Bearer, "isShut" | "dazed">): boolean {
  return !isShut && dazed === 0;
}
