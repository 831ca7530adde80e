import { TILE, TILE_COUNT, TILES } from "../../shared/games/mines/tiles.ts";
import { type Colour, SEAT_COLOURS } from "../../shared/scenes/palette.ts";
import { Pixmap } from "./pixmap.ts";
import { melody, type Tone } from "./synth.ts";

const tile = (): Pixmap => new Pixmap(TILE, TILE);

const DIGITS: [Colour, string][] = [
  ["blue", "..##.. .###.. ####.. ..##.. ..##.. ..##.. ..##.. ######"],
  ["moss", ".####. ##..## ....## ...##. ..##.. .##... ##.... ######"],
  ["red", ".####. ##..## ....## ..###. ....## ....## ##..## .####."],
  ["navy", "...### ..#### .##.## ##..## ###### ....## ....## ....##"],
  ["wine", "###### ##.... ##.... #####. ....## ....## ##..## .####."],
  ["pine", ".####. ##.... ##.... #####. ##..## ##..## ##..## .####."],
  ["ink", "###### ....## ....## ...##. ...##. ..##.. ..##.. ..##.."],
  ["slate", ".####. ##..## ##..## .####. ##..## ##..## ##..## .####."],
];

const MINE = `
  ....kk.... .k.kkkk.k. ..kssskk.. .kswsskkk. kkssskkkkk
  kkkskkkkkk .kkkkkkkk. ..kkkkkk.. .k.kkkk.k. ....kk....`;

const CRATER = `
  rrrrrrrrrrrr rrorrggrrorr roorgggoroor rrgggggggorr rogggggggggr rggggggggggr
  rggggggggggr rggggggggorr rroggggggorr roorogggroor rrorrggrrorr rrrrrrrrrrrr`;

const FLAG = "pcc.... pccccc. pcccccc pccccc. pcc.... p...... p...... p......";
const CROSS = "#......# ##....## .##..##. ..####.. ..####.. .##..##. ##....## #......#";
const FLOWER = "..ppp.. .ppppp. ppcccpp ppcccpp .ppppp. ..ppp.. l..s..l .llsll.";
const TUFTS = ["l.l .l.", "m...m .m.m.", ".w. wgw .w."];
const PEBBLES = ["tt", "t..t", ".t tt"];

function grass(colour: Colour): Pixmap {
  return tile()
    .fill(colour)
    .fill("lime", 0, 0, TILE - 1, 1)
    .fill("moss", TILE - 1, 0, 1, TILE)
    .fill("moss", 0, TILE - 1, TILE, 1);
}

const PICTURES: Record<keyof typeof TILES, Pixmap[]> = {
  grass: [grass("leaf"), grass("grass")],
  ground: [tile().fill("cream"), tile().fill("sand")],
  pressed: [tile().fill("moss").fill("pine", 0, 0, TILE, 1).fill("pine", 0, 0, 1, TILE)],
  shadeTop: [tile().fill("clay", 0, 0, TILE, 1)],
  shadeLeft: [tile().fill("tan", 0, 0, 1, TILE)],
  crater: [tile().draw(CRATER, { r: "red", o: "orange", g: "gold" })],
  mine: [tile().draw(MINE, { k: "ink", s: "slate", w: "white" }, 1, 1)],
  cross: [tile().draw(CROSS, { "#": "red" }, 2, 2).outlined("white")],
  digits: DIGITS.map(([colour, rows]) => tile().draw(rows, { "#": colour }, 3, 2)),
  flags: SEAT_COLOURS.map((colour) => tile().draw(FLAG, { p: "cream", c: colour }, 3, 2).outlined()),
  tufts: TUFTS.map((rows, i) =>
    tile().draw(rows, { l: "lime", m: "moss", w: "lime", g: "gold" }, 2 + i * 2, 7 - i * 2),
  ),
  pebbles: PEBBLES.map((rows, i) => tile().draw(rows, { t: "tan" }, 3 + i * 2, 8 - i * 2)),
  flowers: (["white", "pink", "sky"] as const).map((petal) =>
    tile().draw(FLOWER, { p: petal, c: "gold", s: "lime", l: "lime" }, 2, 2).outlined("pine"),
  ),
};

function sheet(): Pixmap {
  const all = new Pixmap(TILE * TILE_COUNT, TILE);
  for (const [name, pictures] of Object.entries(PICTURES)) {
    pictures.forEach((picture, i) => all.stamp(picture, (TILES[name as keyof typeof TILES] + i) * TILE, 0));
  }
  return all;
}

/** A corner of a game for the lobby: a digit is an open cell, a letter a flag. */
function cover(): Pixmap {
  const rows = [".....a1000001b..", "....2210011222..", "...c100001a.....", "...21011112....."];
  const picture = new Pixmap(TILE * 16, TILE * rows.length);
  rows.forEach((row, y) =>
    Array.from(row).forEach((face, x) => {
      const put = (part: Pixmap | undefined): unknown => part && picture.stamp(part, x * TILE, y * TILE);
      const isOpen = /\d/.test(face);
      put(PICTURES[isOpen ? "ground" : "grass"][(x + y) % 2]);
      if (isOpen && !/\d/.test(rows[y - 1]?.[x] ?? "0")) put(PICTURES.shadeTop[0]);
      if (isOpen) put(PICTURES.digits[Number(face) - 1]);
      else put(face === "." ? PICTURES.tufts[(x * 7 + y * 3) % 11] : PICTURES.flags["abc".indexOf(face)]);
    }),
  );
  return picture;
}

export const MINES_SPRITES = { "mines-tiles": sheet(), "mines-cover": cover() };

export const MINES_SOUNDS: Record<string, Tone[]> = {
  dig: [
    { wave: "triangle", from: 520, to: 260, seconds: 0.07, volume: 0.6 },
    { wave: "noise", from: 3000, to: 900, seconds: 0.05, volume: 0.15 },
  ],
  sweep: [
    { wave: "noise", from: 1200, to: 5000, seconds: 0.25, volume: 0.12 },
    ...melody("triangle", "C5 E5 G5 C6", 0.05, 0.4),
  ],
  flag: [{ wave: "square", from: 500, to: 900, seconds: 0.08, volume: 0.18 }],
  unflag: [{ wave: "square", from: 700, to: 380, seconds: 0.08, volume: 0.15 }],
  boom: [
    { wave: "noise", from: 2400, to: 90, seconds: 0.8, volume: 0.55 },
    { wave: "triangle", from: 130, to: 32, seconds: 0.5, volume: 0.45 },
  ],
  ping: melody("triangle", "A5 E6", 0.09, 0.45),
  win: [
    ...melody("square", "C5 E5 G5 C6 - G5 C6 . . .", 0.1, 0.18),
    ...melody("triangle", "C3 . G3 . - E3 C4 . . .", 0.1, 0.5),
  ],
  lose: melody("triangle", "- - G4 F#4 F4 E4 . . .", 0.16, 0.55),
};
