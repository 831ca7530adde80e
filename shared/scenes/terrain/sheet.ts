// The layout of `Sprites/terrain.png`, which the art draws and an island reads.

export const TILE = 16;
export const VARIANTS = 3;

/** From the lowest. Each is drawn over the one before it. */
export const GROUNDS = ["deep", "sea", "shallows", "beach", "grass", "woods", "rock", "peak"] as const;
export type Ground = (typeof GROUNDS)[number];

/** A tile for each set of its corners that the ground covers: 1 top left, 2 top right, 4 and 8 below them. */
export const ALL_CORNERS = 15;

/** Each ground has a row for each variant. */
export function groundTile(ground: Ground, corners: number, variant: number): number {
  return 1 + (GROUNDS.indexOf(ground) * VARIANTS + variant) * (ALL_CORNERS + 1) + corners;
}

/** The last row: small things that lie on the ground. */
export const DETAILS = [
  "planks",
  "jettyEnd",
  "daisies",
  "poppies",
  "bluebells",
  "tuft",
  "toadstools",
  "fern",
  "shell",
  "starfish",
  "pebbles",
] as const;
export type Detail = (typeof DETAILS)[number];

export function detailTile(detail: Detail): number {
  return 1 + GROUNDS.length * VARIANTS * (ALL_CORNERS + 1) + DETAILS.indexOf(detail);
}
