// The close arena: a courtyard, a corridor round it, and a room in each corner.
import { middleOf, type Shape } from "../../../shared/scenes/shapes.ts";
import { earth, ragged, turf } from "../commons/ground.ts";
import { noise, scatter, tone } from "../commons/texture.ts";
import { Canvas, chance } from "../quest/brush.ts";
import { type Arena, heard, MIDDLE_SWARM, RIM, type Scenery } from "./arena.ts";
import { cobbles, flowers, offHearth, shadeBeside, tufts } from "./floor.ts";
import { bearingOf, boxes, folded, offShapes, ofQuarter, rounds, SIDE } from "./symmetry.ts";

const WALLS = [
  ...boxes(34, 78, 40, 14),
  ...boxes(0, 124, 112, 14),
  ...boxes(0, 161, 14, 60),
  ...boxes(127, 150, 60, 14),
  ...boxes(124, 177, 14, 40),
];
const COLUMNS = [...rounds(37, 170, 14), ...rounds(192, 192, 14)];
const BRAZIERS = boxes(0, 113, 8);

/** How many rows of a wall's bound show its face. The rest show its top. */
const FACE = 9;
/** Stone from lightest to darkest. */
const MASONRY = ["wfmsd", "eatcB", "wfmPn", "atcWB"] as const;

function mosaicAt(x: number, y: number, far: number): string {
  const turn = bearingOf({ x: x + 0.5, y: y + 0.5 });
  if (far > 44) return far > 51 || far < 45.5 ? "d" : Math.floor(turn * 64) % 2 ? "t" : "W";
  const ray = Math.abs(((turn * 8 + 0.5) % 1) - 0.5);
  if (far < 8) return far < 6 ? "t" : "B";
  if (far < 42 - ray * 62) return (turn * 8) % 1 < 0.5 ? "t" : "c";
  return x % 3 === 0 || y % 3 === 0 ? "N" : chance(Math.floor(x / 3), Math.floor(y / 3)) < 0.3 ? "b" : "N";
}

/** Flagstones, more of which are missing further out. */
function pavingAt(x: number, y: number): string | false {
  const row = Math.floor(y / 9);
  const along = x + (row % 2) * 6;
  const column = Math.floor(along / 12);
  const [, out] = folded(column * 12 + 6 - (row % 2) * 6, row * 9 + 4);
  const luck = chance(column, row, 6);
  if (noise(column * 12, row * 9, 34, 3) + luck * 0.3 < (out < 118 ? 0.36 : 0.74)) return false;
  if (along % 12 === 11 || y % 9 === 8) return noise(x, y, 12, 7) > 0.55 ? "P" : "d";
  if (luck > 0.85 && (along % 12) - 2 === (y % 9) + (y % 3 === 0 ? 1 : 0)) return "d";
  return y % 9 === 0 || along % 12 === 0 || chance(x, y) < 0.03 ? "m" : "s";
}

function groundAt(x: number, y: number): string {
  const far = Math.hypot(...folded(x, y));
  if (far < 53 && noise(x, y, 13, 9) + chance(x >> 1, y >> 1) * 0.1 < 0.82) return mosaicAt(x, y, far);
  const hearth = offHearth(x, y) + ragged(x, y) * 2;
  if (hearth < -1) return cobbles("atcB", x, y);
  if (hearth < 1 || far < 53) return earth("tcB", x, y, 2);
  return pavingAt(x, y) || turf("GMP", x, y, 0.3);
}

/** All the walls as one mass, so that those which meet have no seam. */
function masonry(walls: Shape[]): Canvas {
  const plan = new Canvas(SIDE, SIDE);
  for (const { x, y, w, h } of walls) plan.box("k", x, y - 1, w, h);
  const isPlanned = (x: number, y: number): boolean => y >= SIDE || plan.get(x, y) !== null;
  // The outline takes the outermost pixel on each side.
  const isWall = (x: number, y: number): boolean => isPlanned(x - 1, y) && isPlanned(x + 1, y);
  const isTop = (x: number, y: number): boolean => isWall(x, y) && isWall(x, y + FACE);
  return new Canvas(SIDE, SIDE).layer((view) =>
    view.paint((x, y) => {
      if (!isWall(x, y)) return false;
      const isFace = !isTop(x, y);
      const row = Math.floor(y / (isFace ? 3 : 7));
      const along = x + (row % 2) * 4;
      const block = Math.floor(along / 8);
      const shades = ofQuarter(MASONRY, {
        x: block * 8 + (chance(row, block) - 0.5) * 24,
        y: row * (isFace ? 3 : 7),
      });
      const ivy = noise(x, y, 11, 5) + chance(x >> 1, y >> 1) * 0.22;
      if (ivy > 0.88) return tone("LGMP", (isFace ? 2 : 0) + chance(x >> 1, y, 3) * 2.4);
      const isJoint = along % 8 === 7 || (isFace ? y % 3 === 2 : y % 7 === 6);
      if (isFace) return shades.charAt(isJoint || isTop(x, y - 1) ? 4 : chance(block, row) < 0.6 ? 2 : 3);
      const isEdge = !isTop(x - 1, y) || !isTop(x, y - 1) || !isTop(x, y + 1);
      // A capstone that has fallen leaves a hollow.
      if (chance(block, row, 4) < 0.06)
        return shades.charAt(y % 7 < 2 || along % 8 === 0 ? 4 : chance(x, y) < 0.2 ? 2 : 3);
      if (!isEdge && chance(x >> 1, y, 2) < 0.06) return shades.charAt(2);
      return shades.charAt(isEdge ? 0 : isJoint || !isTop(x + 1, y) ? 2 : 1);
    }),
  );
}

function map(): Canvas {
  const view = new Canvas(SIDE, SIDE).paint(groundAt);
  const isGrass = (x: number, y: number): boolean =>
    Math.hypot(...folded(x, y)) > 58 && offHearth(x, y) > 5 && !pavingAt(x + 1, y + 2);
  tufts(view, isGrass);
  flowers(view, ["v", "r", "p", "b"], isGrass);
  scatter(view, [".ff. fmms .ssd", "fm sd", "ffm.. mmsfm .ddsd"], 900, (x, y) => offShapes(x, y, WALLS) < 6);
  scatter(
    view,
    ["L..L..L .G.G.G. LGGMGGL", ".L. LGM"],
    1500,
    (x, y) => offShapes(x + 2, y, [...WALLS, ...RIM]) < 3,
  );
  shadeBeside(view, [...WALLS, ...RIM]);
  return view.put(masonry([...WALLS, ...RIM]));
}

const columnAt = (bound: Shape): Scenery =>
  ofQuarter<Scenery>(["broken-column", "sandstone-column", "ivy-column", "amphora"], middleOf(bound));

export const RUINS: Arena = {
  title: "The Ruins",
  map: map(),
  solids: { rim: RIM, wall: WALLS, column: COLUMNS },
  low: ["rim"],
  swarms: [...MIDDLE_SWARM, ...rounds(104, 104, 44)],
  spirits: boxes(172, 172, 12),
  lamps: BRAZIERS,
  standing: COLUMNS.map((bound) => [columnAt(bound), bound] as const),
  ambience: [
    heard("wind", 22),
    ...BRAZIERS.map(({ x, y }) => ({
      kind: "animatedSprite" as const,
      name: "brazier",
      x: x - 3,
      y: y - 13,
      layer: 1,
    })),
    ...BRAZIERS.map((bound) => ({
      kind: "soundSource" as const,
      sound: "crackle",
      volume: 30,
      ...middleOf(bound),
      range: 70,
    })),
  ],
};
