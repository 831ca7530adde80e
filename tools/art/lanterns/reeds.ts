// The arena of long views: water stops feet but not eyes, and eight bridges lead to the island.
import { middleOf, type Shape } from "../../../shared/scenes/shapes.ts";
import { earth, lilyPads, ragged, turf } from "../commons/ground.ts";
import { PLANTS } from "../commons/plants.ts";
import { bake, noise, offPath, scatter, tone, weave } from "../commons/texture.ts";
import { Canvas, chance } from "../quest/brush.ts";
import { type Arena, heard, MIDDLE_SWARM, RIM, type Scenery } from "./arena.ts";
import { cobbles, flowers, offHearth, tufts } from "./floor.ts";
import { boxes, folded, MIDDLE, offShapes, ofQuarter, rounds, SIDE } from "./symmetry.ts";

const WATER = [
  ...RIM,
  ...boxes(0, 84, 52, 32),
  ...boxes(76, 84, 48, 32),
  ...rounds(96, 96, 64),
  ...rounds(202, 202, 76),
  ...rounds(0, 220, 76, 40),
];
const BRIDGES = boxes(39, 84, 26, 40);
const CLUMPS = [
  ...rounds(46, 146, 22),
  ...rounds(59, 59, 22),
  ...rounds(146, 146, 22),
  ...rounds(114, 182, 22),
  ...rounds(10, 89, 22),
];
const LAMPS = rounds(0, 66, 6);

/** The moat runs on under the bridges. */
const PAINTED = [...WATER, ...boxes(0, 84, 200, 32)];

/** Averaging rounds the corners off. The shore keeps within a few pixels of the bounds. */
function shoreline(): (x: number, y: number) => number {
  const off = new Float32Array(SIDE * SIDE).map((_, i) => offShapes(i % SIDE, Math.floor(i / SIDE), PAINTED));
  const at = (x: number, y: number): number => off[y * SIDE + x] ?? -9;
  return (x, y) => {
    if (folded(x, y)[1] > 232) return -9;
    const around = at(x - 4, y - 4) + at(x + 4, y - 4) + at(x - 4, y + 4) + at(x + 4, y + 4);
    return (around + at(x, y)) / 5 + (noise(x, y, 13) - 0.5) * 5 - 0.5;
  };
}

const offWater = shoreline();

function offTrail(x: number, y: number): number {
  const [across, out] = folded(x, y);
  const home = offPath(across, out, [17, 29, 28, 44, 39, 66, 39, 108, 62, 128, 72, 154, 76, 180]);
  return (
    Math.min(home - 4, offHearth(x, y) - 3, Math.abs(Math.hypot(across, out) - 33) - 4) + ragged(x, y) * 2.5
  );
}

function groundAt(x: number, y: number): string {
  const water = offWater(x, y);
  if (water < 0) {
    if (offWater(x, y - 3) >= 0) return offWater(x, y - 2) >= 0 ? "c" : "B";
    if (water > -1) return "y";
    if (offWater(x, y - 7) >= 0) return "N";
    return tone("bN", -water / 13 + (noise(x, y * 5, 18) - 0.5) * 0.9, x, y, 0.3);
  }
  if (water < 1.5) return "P";
  if (offHearth(x, y) + ragged(x, y) * 2 < -2) return cobbles("fmsB", x, y);
  const trail = offTrail(x, y);
  if (trail < 0) return earth("tcB", x, y, -trail);
  return turf(
    "GMP",
    x,
    y,
    Math.max(0, 16 - Math.min(water, offShapes(x, y, CLUMPS) * 1.5)) / 14 + (trail < 1 ? 0.8 : 0),
  );
}

function bridge(view: Canvas, { x, y, w, h }: Shape): void {
  const isUpright = h > w;
  const deck = new Canvas(w + 4, h + 6).layer((part) => {
    weave(part, 2, 2, w, h + 2, (u, v) => {
      if (v >= h) return "B";
      const [along, across] = isUpright ? [v, u] : [u, v];
      if (across < 2 || across > 23) return across % 2 ? "c" : "a";
      if (along % 5 === 4) return "B";
      const isWorn = chance(Math.floor(along / 5), x, y) < 0.3 || noise(across, along * 9, 8) > 0.8;
      return along % 5 === 0 && !isWorn ? "a" : isWorn ? "c" : "t";
    });
    for (const u of [1, w - 1]) for (const v of [1, h - 2]) part.put("eaat tttc cccB cccB cBBB", u, v);
  });
  view.put(deck, x - 2, y - 2);
}

/** Loose reeds at the very edge, where there is nothing behind them to hide. */
function fringe(view: Canvas): void {
  for (let i = 0; i < 5200; i++) {
    const [x, y] = [Math.floor(chance(i, 6) * SIDE), Math.floor((i / 5200) * (SIDE + 12))];
    if (folded(x, y - 4)[1] > 231 && noise(x, y, 26, 8) > 0.4) bake(view, PLANTS.reeds, x, y);
  }
}

function map(): Canvas {
  const view = new Canvas(SIDE, SIDE).paint(groundAt);
  const isGrass = (x: number, y: number): boolean =>
    Math.min(offWater(x + 2, y + 2), offTrail(x + 2, y + 2)) > 4;
  tufts(view, isGrass);
  flowers(view, ["r", "o", "v", "p"], isGrass);
  scatter(view, ["bbbb", "yy.yyy", ".bbb. b...b"], 700, (x, y) => offWater(x + 2, y) < -6);
  scatter(
    view,
    ["L...l .L.L. .GLG. ..M..", "l.. L.L GLG .M."],
    3000,
    (x, y) => Math.abs(offWater(x + 2, y + 3) - 1) < 2,
  );
  const pads = Array.from({ length: 420 }, (_, i) =>
    [chance(i, 3), chance(i, 4)].map((share) => Math.floor(share * SIDE)),
  );
  lilyPads(view, pads.filter(([x = 0, y = 0]) => offWater(x + 4, y + 2) < -8).flat());
  fringe(view);
  for (const bound of BRIDGES) bridge(view, bound);
  return view;
}

const reedsAt = (bound: Shape): Scenery =>
  ofQuarter<Scenery>(["bulrushes", "dry-reeds", "irises", "loosestrife"], middleOf(bound));

export const REEDS: Arena = {
  title: "The Reeds",
  map: map(),
  solids: { water: WATER, reeds: CLUMPS },
  low: ["water"],
  swarms: [...MIDDLE_SWARM, ...rounds(0, 134, 44)],
  spirits: boxes(0, 186, 12),
  lamps: LAMPS,
  standing: [
    ...CLUMPS.map((bound) => [reedsAt(bound), bound] as const),
    ...LAMPS.map((bound) => ["short-lamp", bound] as const),
  ],
  ambience: [
    heard("marsh", 30),
    { kind: "animatedSprite", name: "frog", x: MIDDLE + 96, y: MIDDLE - 108, layer: 1 },
    { kind: "animatedSprite", name: "duck", x: MIDDLE - 108, y: MIDDLE + 94, layer: 1 },
  ],
};
