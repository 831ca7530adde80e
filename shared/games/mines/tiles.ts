/** The side of a cell in `Sprites/mines-tiles.png`. At 12, every level fits a 720-pixel screen at a whole zoom. */
export const TILE = 12;

/** Where each picture is in that sheet, counted in tiles from the left. A run of them starts at its entry. */
export const TILES = {
  /** Two, for a chequered lawn. */
  grass: 0,
  ground: 2,
  pressed: 4,
  /** What a covered cell casts on the open one below it, and on the one to its right. */
  shadeTop: 5,
  shadeLeft: 6,
  crater: 7,
  mine: 8,
  cross: 9,
  /** 1 to 8. */
  digits: 10,
  /** One for each seat colour. */
  flags: 18,
  /** Three of each. */
  tufts: 26,
  pebbles: 29,
  flowers: 32,
} as const;

export const TILE_COUNT = 35;
