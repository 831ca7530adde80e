// The Shore's map: everything that lies flat or out of reach.
import { Canvas, chance, inked } from "../quest/brush.ts";
import { earth, flowerBeds, lilyPads, ragged, turf } from "./ground.ts";
import { PLANTS } from "./plants.ts";
import { PROPS } from "./props.ts";
import { seaAt, toSea, toStream } from "./shore-water.ts";
import { bake, darken, each, noise, offPath, outside, scatter, stoneAt, tone, weave } from "./texture.ts";

const ROAD = [
  -10, 237, 70, 241, 140, 233, 220, 237, 290, 241, 392, 238, 470, 243, 560, 234, 606, 252, 632, 290, 646, 334,
  660, 356, 676, 357,
];
const LANES = [
  [392, 200, 392, 238],
  [466, 243, 470, 290],
  [566, 234, 568, 200],
];

const toRoad = (x: number, y: number): number =>
  Math.min(offPath(x, y, ROAD) - 10, ...LANES.map((lane) => offPath(x, y, lane) - 8)) + ragged(x, y) * 2.2;

/** The beach narrows to nothing at the cape. */
const toBeach = (x: number, y: number): number =>
  toSea(x, y) -
  66 +
  Math.min(56, Math.max(0, x - 520) * 0.5) +
  (noise(x, y, 36) - 0.5) * 16 +
  ragged(x, y) * 2;

const toTerrace = (x: number, y: number): number =>
  Math.max(Math.abs(x - 392) - 80, y - 221, 186 - y) + ragged(x, y) * 2;

const cliffFoot = (x: number): number =>
  160 - Math.max(0, Math.min(30, x - 322)) + Math.round(noise(x, 0, 12) * 5 - 3);
const cliffTop = (x: number): number =>
  cliffFoot(x) - 47 + Math.round((noise(x, 0, 34, 2) - 0.5) * Math.min(16, Math.abs(x - 226) * 0.3));

function cliffAt(x: number, y: number): string {
  const down = y - cliffTop(x);
  const fringe = 2 + noise(x, 0, 4) * 4 + chance(x) * 2;
  if (down < fringe) return tone("lGGM", (down / fringe) * 4);
  if (down < fringe + 1) return "P";
  const { luck, inset, facing } = stoneAt(x, y, 14, 19);
  if (inset < 0.09 || down < fringe + 3 || y === cliffFoot(x) - 1) return "B";
  if (Math.abs(x - 226) < 22 + ragged(x, y) * 5) return tone("msd", 1.3 + facing * 1.6);
  const isMoss = noise(x, y, 16, 7) > 0.7 && facing < -0.25;
  const strata = noise(x, y * 6, 10) > 0.75 ? 0.6 : 0;
  return isMoss
    ? tone("LM", 2.2 + facing * 2)
    : tone("atcB", 1.05 + facing * 1.3 + luck * 0.6 + down / 60 + strata, x, y, 0.2);
}

function sandAt(x: number, y: number, inland: number): string {
  if (inland < 11 + ragged(x, y) * 2) return inland < 8 || (x + y) % 2 ? "t" : "a";
  const ripple = (inland + noise(x, y, 16) * 12) % 9;
  if (ripple < 1.6 && noise(x, y, 14, 3) > 0.45) return "e";
  return chance(x, y) < 0.012 ? "t" : "a";
}

function groundAt(x: number, y: number): string {
  if (y >= cliffTop(x) && y < cliffFoot(x)) return cliffAt(x, y);
  const [sea, stream] = [toSea(x, y), toStream(x, y) + ragged(x, y)];
  if (sea < 0) return seaAt(x, y);
  const beach = toBeach(x, y);
  if (stream < 0)
    return y > 296
      ? tone("by", (y - 290) / 26, x, y, 0.6)
      : stream > -1.5
        ? "y"
        : tone("bN", y < 160 ? 0 : -stream / 15, x, y, 0.3);
  if (stream < 3) return beach < 0 ? "t" : stream < 1.2 ? "B" : stream < 2.2 ? "c" : "M";
  if (beach < 0) return toBeach(x, y - 2) >= 0 ? "t" : sandAt(x, y, sea);
  const paving = stoneAt(x, y, 10, 7);
  if (toTerrace(x, y) < 0)
    return paving.inset < 0.13
      ? noise(x, y, 9) > 0.68
        ? "M"
        : "c"
      : tone("eat", 0.9 + paving.luck + paving.facing);
  const road = toRoad(x, y);
  if (road < 0) return earth("atc", x, y, -road);
  return beach < 1.5 || road < 1 ? "M" : turf("LGM", x, y, Math.max(0, 90 - x) / 90);
}

const isLawn = (x: number, y: number): boolean =>
  (y > cliffFoot(x) + 2 || y < cliffTop(x) - 5) &&
  Math.min(toBeach(x, y), toRoad(x, y), toStream(x, y) - 3, toTerrace(x, y)) > 4;

function garden(view: Canvas): void {
  const crops = [
    ".llL. lLlLG LlLGM .GMM.",
    "l.L.l .LGL. .ooo. ..o..",
    "..LG. GrGMr MGrM. .MPM.",
    "..MG.. .gooc. goococ .oocc.",
  ];
  weave(
    view,
    530,
    150,
    76,
    44,
    (x, y) =>
      Math.min(x, y, 75 - x, 43 - y) + ragged(x, y) > 0.5 &&
      (y % 10 > 7 || chance(x >> 1, y) < 0.08 ? "B" : "c"),
  );
  for (const [row, crop] of crops.entries())
    for (let x = 535; x < 600; x += 9) view.put(inked(crop, "bark"), x - 1, 151 + row * 10);
}

function plateau(view: Canvas): void {
  const kinds = [PLANTS.pine, PLANTS.oak, PLANTS["dark-oak"], PLANTS.pine, PLANTS.oak];
  for (let y = 8; y < 112; y += 19) {
    for (let column = 0; column < 26; column++) {
      const [x, foot] = [column * 29 + (y % 2) * 14 + chance(column, y) * 12 - 8, y + chance(y, column) * 10];
      const isClear =
        toStream(x, foot) < 14 ||
        outside(x, foot, 400, 84, 84, 44) < 0 ||
        foot > cliffTop(x) - 4 ||
        outside(x, foot, 226, 108, 74, 20) < 0;
      if (!isClear) bake(view, kinds[Math.floor(chance(column, y, 1) * kinds.length)] ?? PLANTS.oak, x, foot);
    }
  }
  bake(view, PROPS.shrine, 396, 66);
  each([352, 68, 440, 64], (x, y) => bake(view, PROPS.column, x, y));
  bake(view, PLANTS.maple, 272, 108);
  bake(view, PLANTS["blossom-tree"], 176, 106);
}

export function shore(): Canvas {
  const view = new Canvas(720, 480).paint(groundAt);
  scatter(view, ["M.M .M.", "l.l.l .lGl.", "M...M .M.M. .M.M.", "l. .l", "..l l.L LML"], 2300, isLawn);
  scatter(
    view,
    ["wp. ppt", ".o. ooo o.o", "fm. mst", "ww. wft", "t.t"],
    700,
    (x, y) => toSea(x, y) > 10 && toBeach(x, y) < -6 && toStream(x, y) > 6,
  );
  scatter(
    view,
    ["ae. tcc", "fm ms"],
    900,
    (x, y) => toRoad(x, y) < -2 && Math.min(toStream(x, y), toBeach(x, y), toTerrace(x, y)) > 4,
  );
  flowerBeds(
    view,
    "wprvwy",
    [
      286, 206, 150, 200, 290, 180, 496, 176, 110, 268, 430, 262, 540, 262, 640, 220, 90, 190, 690, 270, 396,
      76, 166, 262, 610, 300, 266, 260, 660, 160,
    ],
    isLawn,
  );
  garden(view);
  darken(view, (x, y) => {
    const isUnderCliff = y >= cliffFoot(x) && y < cliffFoot(x) + 5 + ragged(x, y) * 2;
    const isByTavern = x > 326 && x < 472 && y > 140 && y < 200;
    const isUnderTrees =
      y < cliffTop(x) - 14 + ragged(x, y) * 6 && outside(x, y, 400, 80, 74, 40) + ragged(x, y) * 5 > 0;
    return (
      isUnderCliff || isByTavern || isUnderTrees || outside(x, y, 330, 294, 21, 10) + ((x + y) % 2) * 5 < 3
    );
  });
  for (const at of [70, 132, 166, 284, 304, 500, 590, 664]) {
    for (let i = 0; i < 4 + chance(at) * 7; i++)
      view.put(i % 2 ? "LG. .MP" : ".GL PM.", at + Math.sin(i) * 1.5, cliffTop(at) + 4 + i * 3);
  }
  plateau(view);
  lilyPads(view, [194, 178, 248, 182, 203, 187]);
  each([198, 168, 256, 168, 208, 114, 245, 113, 690, 432, 704, 438, 120, 424, 134, 430, 590, 410], (x, y) => {
    if (toSea(x, y) < 0) view.ball("y", x, y - 3, 14, 4).ball("w", x, y - 4, 12, 4);
    bake(view, PLANTS.rock, x, y);
  });
  return view;
}
