// The Forest's map, and the treetops that hang over it.
import { type Animations, Canvas, chance, inked, recoloured } from "../quest/brush.ts";
import { earth, flowerBeds, lilyPads, ragged, turf } from "./ground.ts";
import { PLANTS } from "./plants.ts";
import {
  bake,
  darken,
  each,
  frames,
  noise,
  offPath,
  outside,
  scatter,
  stoneAt,
  tone,
  TURN,
} from "./texture.ts";

const [WIDTH, HEIGHT] = [640, 480];
const TRAIL = [650, 277, 570, 279, 500, 262, 430, 236, 350, 222, 270, 232, 200, 262, 150, 300, 134, 320];
const SIDE_TRAIL = [500, 262, 476, 320, 430, 368, 340, 386, 270, 384, 200, 356, 160, 352];

/** Pixels to where one can walk: the wood, the way out and the hidden glade. Its config.txt has the same walls. */
function toClearing(x: number, y: number): number {
  const toBox = (left: number, top: number, right: number, bottom: number): number =>
    Math.max(left - x, x - right, top - y, y - bottom);
  return Math.min(toBox(48, 176, 592, 420), toBox(560, 256, 660, 298), toBox(130, 62, 250, 104));
}

const toPond = (x: number, y: number): number =>
  Math.min(outside(x, y, 330, 304, 76, 40), outside(x, y, 278, 330, 46, 28)) + (noise(x, y, 14) - 0.5) * 5;

const toTrail = (x: number, y: number): number =>
  Math.min(offPath(x, y, TRAIL) - 9, offPath(x, y, SIDE_TRAIL) - 5, outside(x, y, 526, 234, 48, 30)) +
  ragged(x, y) * 3;

function groundAt(x: number, y: number): string {
  const pond = toPond(x, y);
  if (pond < 0) {
    if (toPond(x, y - 4) >= 0) return toPond(x, y - 2) >= 0 ? "c" : "B";
    if (pond > -1.3) return "y";
    return toPond(x, y - 9) >= 0
      ? "N"
      : tone("bN", -pond / 20 + (noise(x, y * 5, 18) - 0.5) * 0.7, x, y, 0.3);
  }
  if (pond < 1.5) return "P";
  const paving = stoneAt(x, y, 10, 7);
  if (outside(x, y, 190, 78, 44, 20) + paving.luck * 14 < 4 && paving.inset > 0.18)
    return tone("fms", 1.2 + paving.facing * 1.6);
  const trail = toTrail(x, y);
  if (trail < 0) return earth("atc", x, y, -trail);
  return turf(
    "GMP",
    x,
    y,
    Math.max(0, toClearing(x, y) + 26) / 30 + (trail < 1 ? 0.8 : Math.min(trail, pond, 30) / 70 - 0.25),
  );
}

const isFloor = (x: number, y: number): boolean =>
  Math.min(toPond(x, y), toTrail(x, y)) > 5 && outside(x, y, 190, 78, 44, 20) > 0;

/** The wall of trees, from back to front. Those to the south stand off, so that their crowns hide little. */
function thicket(): { x: number; y: number; tree: Canvas }[] {
  const kinds = [PLANTS["dark-oak"], PLANTS.pine, PLANTS["dark-oak"], PLANTS.oak, PLANTS.pine];
  const trees = [];
  for (let row = 0; row < 28; row++) {
    for (let column = 0; column < 24; column++) {
      const x = Math.round(column * 28 + (row % 2) * 14 + chance(column, row) * 8 - 10);
      const y = Math.round(row * 19 + chance(row, column) * 6);
      const isClear = toClearing(x, y) < 3 || toClearing(x, y - 22) < 6 || toClearing(x, y - 40) < 0;
      if (!isClear && !(Math.abs(x - 190) < 16 && y > 150 && y < 200))
        trees.push({ x, y, tree: kinds[Math.floor(chance(column, row, 1) * kinds.length)] ?? PLANTS.pine });
    }
  }
  return trees.toSorted((a, b) => a.y - b.y);
}

const isOverPassage = (x: number, y: number): boolean => Math.abs(x - 190) < 40 && y > 104 && y < 176;

export function forest(): Canvas {
  const view = new Canvas(WIDTH, HEIGHT).paint(groundAt);
  scatter(
    view,
    ["P.P .P.", "G.G.G .GMG.", "P...P .P.P. .P.P.", "L. .G", "..L L.G GPG", "G.G .G."],
    2600,
    isFloor,
  );
  scatter(
    view,
    ["L..L..L .G.G.G. LGGMGGL ..MPM..", "cc.. ..cB", "oc", ".LL. LGGL .LP.", "fm. msP"],
    520,
    isFloor,
  );
  scatter(
    view,
    ["oo .c", "go", "r. rW"],
    5000,
    (x, y) => Math.min(outside(x, y, 452, 212, 36, 16), outside(x, y, 196, 392, 36, 16)) < 0,
  );
  flowerBeds(
    view,
    "yvwp",
    [
      540, 236, 390, 254, 250, 204, 430, 330, 220, 290, 520, 380, 300, 372, 148, 84, 234, 84, 90, 230, 546,
      310,
    ],
    isFloor,
  );
  darken(view, (x, y) => toClearing(x, y) + ragged(x, y) * 7 + ((x + y) % 2) * 9 > 26);
  scatter(
    view,
    ["G..G..G .M.M.M. GMMPMMG", "M.M .M."],
    3000,
    (x, y) => toClearing(x, y) > -12 && isFloor(x, y),
  );
  lilyPads(view, [282, 292, 296, 284, 372, 312, 360, 324, 256, 330, 270, 342, 384, 294, 318, 328]);
  for (let i = 0; i < 14; i++)
    view.put(
      inked(".wyy. wyyyb ..w.. ..f..", "navy"),
      117 + Math.cos((i / 14) * TURN) * 30,
      350 + Math.sin((i / 14) * TURN) * 18,
    );
  for (const { x, y, tree } of thicket()) bake(view, tree, x, y);
  for (let x = 54; x < 600; x += 8 + chance(x) * 14) {
    const plant = chance(x, 2) < 0.45 ? PLANTS.fern : recoloured(PLANTS.bush, "lLG", "LGM");
    if (Math.abs(x - 190) > 20) bake(view, plant, x, 168 + chance(x, 1) * 12);
  }
  return view;
}

/** Drawn over the players: the parts of the map's trees that they can be behind. */
export function canopy(map: Canvas): Canvas {
  const view = new Canvas(WIDTH, HEIGHT);

  for (const { x, y, tree } of thicket()) {
    const canHide =
      x < 50 ||
      [-28, 0, 28].some((aside) => toClearing(x + aside, y - 50) < 0 || toClearing(x + aside, y - 24) < 0);
    const rows = isOverPassage(x, y) ? tree.height : canHide ? tree.height - 20 : 0;
    for (let v = 0; v < rows; v++) {
      for (let u = 0; u < tree.width; u++) {
        const [left, top] = [x - tree.width / 2 + u, y - tree.height + v];
        if (tree.get(u, v)) view.set(left, top, map.get(left, top));
      }
    }
  }
  return view;
}

export const FOREST_WATER: Record<string, Animations> = {
  ripples: {
    Idle: frames(16, (frame) => {
      const view = new Canvas(150, 70);
      each([40, 44, 96, 18, 122, 36, 20, 56, 74, 46], (cx, cy, i) => {
        const size = 1 + ((frame + i * 7) % 16);
        if (size < 11)
          view.paint(
            (x, y) =>
              Math.abs(outside(x, y, cx, cy, size, size / 2)) < 0.5 && (size < 7 || (x + y) % 2 === 0) && "y",
          );
      });
      return view;
    }).flatMap((frame) => [frame, frame]),
  },
};
