// The open arena: round trunks to dodge about, and a few hedges.
import { middleOf, type Shape } from "../../../shared/scenes/shapes.ts";
import { earth, ragged, turf } from "../commons/ground.ts";
import { blossoms, foliage, PLANTS } from "../commons/plants.ts";
import { bake, darken, offPath, scatter, thing } from "../commons/texture.ts";
import { Canvas, chance } from "../quest/brush.ts";
import { type Arena, heard, MIDDLE_SWARM, RIM, type Scenery } from "./arena.ts";
import { cobbles, flowers, offHearth, shadeBeside, tufts } from "./floor.ts";
import { boxes, folded, offShapes, ofQuarter, rounds, SIDE } from "./symmetry.ts";

const TREES = [
  ...rounds(30, 70, 16),
  ...rounds(62, 112, 16),
  ...rounds(126, 190, 16),
  ...rounds(192, 192, 16),
];
const STORES = [...rounds(0, 190, 16), ...rounds(46, 216, 16)];
const HEDGES = [...boxes(36, 160, 14, 36), ...boxes(108, 147, 32, 14)];
const LAMPS = rounds(80, 80, 6);

function offTrail(x: number, y: number): number {
  const [across, out] = folded(x, y);
  const ring = Math.abs(Math.hypot(across, out) - 50);
  const home = offPath(across, out, [36, 36, 62, 62, 66, 84, 82, 108, 78, 134, 72, 156, 76, 180]);
  return Math.min(ring - 4, home - 5, offHearth(x, y) - 3) + ragged(x, y) * 2;
}

function groundAt(x: number, y: number): string {
  if (offHearth(x, y) + ragged(x, y) * 2 < -2) return cobbles("fmsc", x, y);
  const trail = offTrail(x, y);
  if (trail < 0) return earth("atc", x, y, -trail);
  const nearRim = Math.max(0, folded(x, y)[1] - 180) / 36;
  return turf("GMP", x, y, nearRim + (trail < 1 ? 0.8 : Math.min(trail, 30) / 70 - 0.4));
}

/** Bushes that grow into each other, from back to front, within a bound. */
function hedge(view: Canvas, { x, y, w, h }: Shape, shades: string, flower: string): void {
  const [half, length] = [Math.min(w, h) / 2, Math.abs(w - h)];
  const count = Math.ceil(length / 8);
  const part = new Canvas(w + 8, h + 10).layer((bushes) => {
    bushes.box("n", 5, 8, w - 2, h - 2);
    for (let i = 0; i <= count; i++) {
      const along = Math.round((length * i) / count);
      const [u, v] = [4 + half + (w > h ? along : 0), 4 + half + (w > h ? 0 : along)];
      foliage(bushes, shades, u, v, half + 2, half + 2, 3);
      blossoms(bushes, flower, [u - 5 + chance(i, x) * 7, v - 6 + chance(i, y) * 7]);
    }
  });
  view.put(part, x - 4, y - 6);
}

/** The rim: two rows of bushes of mixed kinds, from back to front. */
function thicket(view: Canvas): void {
  const kinds = ["GMMPn", "LGMPn", "GMPPn", "LGMMP"].map((shades, i) =>
    thing(24, 22, 0, (bush) => foliage(bush, shades, 12, 11, 10 + (i % 2), 9, 3)),
  );
  for (const { x, y, w, h } of RIM) view.box("n", x + 2, y + 2, w - 4, h - 4);
  const places = [0, 10, SIDE - 9, SIDE + 2].flatMap((line) =>
    Array.from({ length: 38 }, (_, i) => {
      const [along, out] = [i * 13 + chance(i, line) * 6 - 3, line + chance(line, i) * 3 - 1.5];
      return [
        { x: along, y: out },
        { x: out, y: along },
      ];
    }).flat(),
  );
  for (const [i, { x, y }] of places.toSorted((a, b) => a.y - b.y).entries())
    bake(view, kinds[Math.floor(chance(i, 5) * kinds.length)] ?? PLANTS.bush, x, y + 10);
}

function map(): Canvas {
  const view = new Canvas(SIDE, SIDE).paint(groundAt);
  const isGrass = (x: number, y: number): boolean => offTrail(x + 2, y + 2) > 4;
  tufts(view, isGrass);
  flowers(view, ["r", "p", "o", "v"], isGrass);
  darken(view, (x, y) => offShapes(x - 2, y - 3, TREES) + ragged(x, y) * 3 + ((x + y) % 2) * 3 < 7);
  const windfalls = [
    ["pr rW", 0],
    ["pp .v", 1],
    ["or .W", 2],
    ["cc .B", 3],
  ] as const;
  for (const [fallen, quarter] of windfalls)
    scatter(
      view,
      [fallen],
      2400 + quarter,
      (x, y) => ofQuarter([0, 1, 2, 3], { x, y }) === quarter && offShapes(x, y, TREES) < 14,
    );
  const isUnderRim = (x: number, y: number): boolean => folded(x, y)[1] > 208 && isGrass(x, y);
  scatter(view, ["G..G..G .M.M.M. GMMPMMG", "L...L .G.G. .MGM."], 2200, isUnderRim);
  shadeBeside(view, [...HEDGES, ...RIM]);
  for (const bound of HEDGES)
    hedge(
      view,
      bound,
      "lLGMP",
      ofQuarter([".r. rpr .W.", ".p. pwp .r.", "oo oc", ".v. vpv .N."], middleOf(bound)),
    );
  thicket(view);
  return view;
}

const treeAt = (bound: Shape): Scenery =>
  ofQuarter<Scenery>(["apple-tree", "cherry-tree", "plum-tree", "olive-tree"], middleOf(bound));

export const ORCHARD: Arena = {
  title: "The Orchard",
  map: map(),
  solids: { rim: RIM, hedge: HEDGES, tree: TREES, store: STORES },
  low: ["rim"],
  swarms: [...MIDDLE_SWARM, ...rounds(0, 108, 44)],
  spirits: boxes(162, 162, 12),
  lamps: LAMPS,
  standing: [
    ...TREES.map((bound) => [treeAt(bound), bound] as const),
    ...STORES.map((bound, i) => [i % 3 === 0 ? "apple-tub" : "haystack", bound] as const),
    ...LAMPS.map((bound) => ["short-lamp", bound] as const),
  ],
  ambience: [heard("forest", 30)],
};
