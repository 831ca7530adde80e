// Distances are pixels, speeds are pixels a tick, and times are ticks.
export const TICK_RATE = 30;
const SECOND = TICK_RATE;

export const LAST_CALL = 30 * SECOND;

/** What a dash spills is knocked ahead, to about where the dash ends. */
export const DASH = { speed: 7, lasts: 7, recharge: 3 * SECOND, reach: 12, knocks: 20 };

/** Whoever is hit stands dazed. For a little longer they cannot be hit, and no firefly comes to them. */
export const HIT = { dazed: 20, safe: 75 };

/** The rest stays in the lantern, so that no trip is for nothing. */
export function spillOf(carried: number): number {
  return Math.ceil((carried * 2) / 3);
}

/** A shut lantern is stuffy: this often, one firefly slips out. */
export const ESCAPE_EVERY = 45;

export const FIREFLIES = {
  least: 12,
  forEachPlayer: 4,
  hatchEvery: 10,
  drift: 0.375,
  drawn: 1.25,
  scattering: 2.25,
  /** How long one that has been spilled or has slipped out cannot be caught. */
  shy: 12,
  caughtWithin: 8,
};

export const SPIRITS = {
  speed: 0.75,
  chasingSpeed: 2,
  roams: 100,
  reach: 10,
  rests: 8 * SECOND,
  /** A lantern with fewer fireflies is too dim to tempt one. */
  leastLoad: 3,
};

/** Nobody can be spilled in the light of their own hearth. */
export const HEARTH_GLOW = 40;

/** A sound from an unseen place within this distance is heard, as coming from the middle of a square this large. */
export const EARSHOT = { range: 220, blur: 96 };

export function speedOf(carried: number): number {
  return Math.max(1.5, 2.5 - carried / 14);
}

/** How far an open lantern's light falls. */
export function glowOf(carried: number): number {
  return Math.min(110, 46 + 5 * carried);
}

/** How far its bearer sees what is lit. */
export function sightOf({ carried, isShut }: { carried: number; isShut: boolean }): number {
  return isShut ? 34 : glowOf(carried) + 54;
}

/** How far off an open lantern is seen. With one's own shut, that is less. */
export function seenFrom(carried: number, isViewerShut: boolean): number {
  return glowOf(carried) * (isViewerShut ? 1.5 : 2);
}
