// The tiles of a generated island, and a small sheet to paint with. shared/scenes/terrain/sheet.ts places the former.
import { Random } from "../../shared/core/random.ts";
import { seedFromText } from "../../shared/core/seed.ts";
import type { Colour } from "../../shared/scenes/palette.ts";
import {
  ALL_CORNERS,
  type Detail,
  DETAILS,
  detailTile,
  type Ground,
  GROUNDS,
  groundTile,
  TILE,
  VARIANTS,
} from "../../shared/scenes/terrain/sheet.ts";
import { type Legend, Pixmap } from "./pixmap.ts";

const LEGEND: Legend = {
  s: "slate",
  m: "mist",
  f: "fog",
  w: "white",
  P: "pine",
  M: "moss",
  G: "grass",
  L: "leaf",
  l: "lime",
  B: "bark",
  C: "clay",
  T: "tan",
  c: "cream",
  r: "red",
  R: "wine",
  o: "orange",
  g: "gold",
  n: "navy",
  b: "blue",
  y: "sky",
  v: "violet",
  p: "pink",
};

/** How far a pixel is inside the ground's edge, in about pixels; below 0 it is outside. `down` looks lower. */
type Depth = (down?: number) => number;

interface Look {
  fill: Colour;
  /** Small drawings, scattered over a whole tile. */
  marks: string[];
  /** The colour of a pixel near the edge, `null` for none, and `undefined` for the fill. */
  edge(depth: Depth, x: number, y: number): Colour | null | undefined;
}

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
const dither = (x: number, y: number): number => ((BAYER[(y % 4) * 4 + (x % 4)] ?? 0) + 0.5) / 16;
const fading =
  (width: number): Look["edge"] =>
  (depth, x, y) =>
    depth() < (dither(x, y) - 0.5) * width ? null : undefined;

/** A level top with a wall below it, lit from the upper left. */
const cliff =
  (rim: Colour, wall: Colour, crack: Colour): Look["edge"] =>
  (depth, x, y) => {
    if (depth(3) >= 0 && depth() >= 0)
      return Math.min(depth(4), depth(-1), depth() - 1) < 0 ? rim : undefined;
    if (depth(-3) < 0 && depth() < 0) return depth() > -1.1 || depth(-4) >= 0 ? "dusk" : null;
    return (x + (y >> 2) * 3) % 5 === 0 || (depth(-2) < 0 && depth() < 0) ? crack : wall;
  };

const LOOKS: Record<Ground, Look> = {
  deep: { fill: "navy", marks: ["b..b .bb.", "bbb"], edge: () => undefined },
  sea: { fill: "blue", marks: ["y..y .yy.", "nnn", "yy"], edge: fading(13) },
  shallows: { fill: "sky", marks: ["w..w .ww.", "ww"], edge: fading(11) },
  beach: {
    fill: "sand",
    marks: ["T", "cc", "c.. .cc", "T"],
    edge(depth, x, y) {
      if (depth() < -3.2) return depth() > -5.6 && depth() < -4.6 && (x + y) % 8 < 5 ? "white" : null;
      if (depth() < -1.6) return "white";
      return depth() < dither(x, y) * 2.6 - 0.6 ? "tan" : undefined;
    },
  },
  grass: {
    fill: "grass",
    marks: ["L.L .L.", "M.M .M.", "L L", "LL"],
    edge(depth, x, y) {
      const blade = (x * 7 + y * 3) % 5 === 0 ? 1.2 : 0;
      if (depth() + blade < 0) return depth(-1) >= 0 ? "tan" : null;
      if (depth(1) < 0) return "moss";
      return depth() < 1.2 ? "leaf" : undefined;
    },
  },
  woods: { fill: "moss", marks: ["P.P .P.", "G.G .G.", "P P", "GG", "C"], edge: fading(9) },
  rock: { fill: "mist", marks: ["ss. ..s", "ff ss", "MG. .MM", "s"], edge: cliff("fog", "slate", "dusk") },
  peak: { fill: "fog", marks: ["mm. ..m", "ww mm", "w"], edge: cliff("white", "mist", "slate") },
};

/** Blends the four corners, with a ripple that repeats each tile so that neighbours meet. */
function depthAt(corners: number, variant: number, x: number, y: number): number {
  const along = (pixel: number): number => Math.min(1, Math.max(0, (pixel + 0.5) / TILE));
  const [u, v] = [along(x), along(y)];
  const weights = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v];
  const share = weights.reduce((sum, weight, corner) => sum + weight * ((corners >> corner) & 1), 0);
  const swell = Math.sin(Math.PI * u) * Math.sin(Math.PI * v) * (variant - 1) * 1.3;
  const ripple = 0.5 * (Math.sin(2 * Math.PI * u) + Math.sin(2 * Math.PI * v + 1));
  return (share - 0.47) * TILE + (swell + ripple) * 4 * share * (1 - share);
}

function groundPicture(ground: Ground, corners: number, variant: number): Pixmap {
  const look = LOOKS[ground];
  const random = new Random(seedFromText(ground), `${corners}/${variant}`);
  const tile = new Pixmap(TILE, TILE).fill(look.fill);
  const isWater = GROUNDS.indexOf(ground) < GROUNDS.indexOf("beach");
  // Most water is calm, or the sea would look like wallpaper.
  const marks = isWater ? Number(variant === 2) : 1 + variant;
  for (let i = 0; i < marks; i++) {
    tile.draw(random.pick(look.marks), LEGEND, random.below(TILE - 3), random.below(TILE - 1));
  }
  for (let y = 0; y < TILE && corners !== ALL_CORNERS; y++) {
    for (let x = 0; x < TILE; x++) {
      const colour = look.edge((down = 0) => depthAt(corners, variant, x, y + down), x, y);
      if (colour !== undefined) tile.set(x, y, colour);
    }
  }
  return tile;
}

const flowers = (petal: string): string =>
  `.X........ XgX.....X. .X.....XgX .M......X. ....X...M. ...XgX.... ....X..... ....M.....`.replaceAll(
    "X",
    petal,
  );
const PLANK = "BTTTTTTTTTTTTTTB BTCTTTTTTTTTTCTB BCCCCCCCCCCCCCCB BBBBBBBBBBBBBBBB ";

const DRAWINGS: Record<Detail, string> = {
  planks: PLANK.repeat(4),
  jettyEnd: `${PLANK.repeat(2)} BcTBTTTTTTTTBcTB BTCBTTTTTTTTBTCB BCCBCCCCCCCCBCCB BCCBBBBBBBBBBCCB
    BCBBnnnnnnnnBCBB BCBB........BCBB wBBw........wBBw .ww..........ww.`,
  daisies: flowers("w"),
  poppies: flowers("r"),
  bluebells: flowers("v"),
  tuft: "..l...l l.L.l.L L.L.L.M M.M.MM. .MMMM..",
  toadstools: ".rrr..... rwrrr.... Rrrwr.rr. ..c..rwrr ..c...c.. .PPP..c..",
  fern: "L...l...L .G..G..G. ..G.G.G.. LG.GGG.GL ..GPPPG..",
  shell: ".www. wpwpw wpwpw .TwT.",
  starfish: "..o.. ooooo .ogo. .o.o. .T.T.",
  pebbles: ".ff.... fmms... .ss..f. ....fms .....s.",
};

function sheet(): Pixmap {
  const columns = ALL_CORNERS + 1;
  const picture = new Pixmap(columns * TILE, (GROUNDS.length * VARIANTS + 1) * TILE);
  const put = (tile: number, drawn: Pixmap): Pixmap =>
    picture.stamp(drawn, ((tile - 1) % columns) * TILE, Math.floor((tile - 1) / columns) * TILE);
  for (const ground of GROUNDS) {
    for (let variant = 0; variant < VARIANTS; variant++) {
      for (let corners = 1; corners <= ALL_CORNERS; corners++) {
        put(groundTile(ground, corners, variant), groundPicture(ground, corners, variant));
      }
    }
  }
  for (const detail of DETAILS) put(detailTile(detail), detailPicture(detail));
  return picture;
}

function detailPicture(detail: Detail): Pixmap {
  const rows = DRAWINGS[detail].trim().split(/\s+/);
  const [left, top] = [(TILE - (rows[0]?.length ?? 0)) >> 1, (TILE - rows.length) >> 1];
  return new Pixmap(TILE, TILE).draw(DRAWINGS[detail], LEGEND, left, top);
}

/** Stones in staggered courses, lit from above. */
function masonry(stone: Colour, light: Colour, joint: Colour, height: number): Pixmap {
  const tile = new Pixmap(TILE, TILE).fill(joint);
  for (let top = 0; top < TILE; top += height) {
    for (let left = (top / height) % 2 ? -4 : 0; left < TILE; left += 8)
      tile.fill(stone, left, top, 7, height - 1).fill(light, left, top, 6, 1);
  }
  return tile;
}

/** Whole grounds, then floors and walls, then small things for a layer above those. */
function paintersSheet(): Pixmap {
  const grounds = ["beach", "grass", "woods", "rock", "peak", "shallows", "sea", "deep"] as const;
  const tiles = [
    ...grounds.flatMap((ground) => [0, 1, 2].map((variant) => groundPicture(ground, ALL_CORNERS, variant))),
    masonry("mist", "fog", "slate", 8),
    masonry("tan", "sand", "clay", 8),
    masonry("slate", "mist", "dusk", 8),
    masonry("slate", "mist", "night", 4),
    masonry("clay", "tan", "bark", 4),
    masonry("wine", "red", "bark", 4),
    ...DETAILS.map(detailPicture),
  ];
  const columns = 6;
  const picture = new Pixmap(columns * TILE, Math.ceil(tiles.length / columns) * TILE);
  tiles.forEach((tile, i) => picture.stamp(tile, (i % columns) * TILE, Math.floor(i / columns) * TILE));
  return picture;
}

export const TERRAIN = { terrain: sheet(), "ground-tiles": paintersSheet() };
