import { Random } from "../../core/random.ts";
import { seedFromText } from "../../core/seed.ts";
import { excerpt } from "../../core/text.ts";
import { newSceneText, type SceneDeclaration } from "../files/scene-file.ts";
import { runsOf } from "../files/tile-runs.ts";
import { mergeBoxes } from "../merge-boxes.ts";
import { walkerAt } from "../walker.ts";
import { inhabit } from "./inhabitants.ts";
import { boxOf, COLUMNS, JETTY_CELLS, type Land, landOf, ROWS } from "./land.ts";
import {
  ALL_CORNERS,
  type Detail,
  detailTile,
  type Ground,
  GROUNDS,
  groundTile,
  TILE,
  VARIANTS,
} from "./sheet.ts";

const DUSK: SceneDeclaration[] = [
  { kind: "plain", plain: false },
  { kind: "shadeOpacity", opacity: 85 },
  { kind: "shadeColour", r: 34, g: 20, b: 72 },
  { kind: "shadePace", steps: 0.3 },
  { kind: "leastShade", opacity: 40 },
  { kind: "mostShade", opacity: 150 },
];

const SOLID_GROUNDS: Record<string, readonly Ground[]> = {
  water: ["deep", "sea", "shallows"],
  cliff: ["rock", "peak"],
};

/** One cell in seven has one of its ground's. */
const LITTER: Partial<Record<Ground, Detail[]>> = {
  beach: ["shell", "starfish", "pebbles"],
  grass: ["daisies", "daisies", "poppies", "tuft", "tuft", "tuft", "pebbles"],
  woods: ["fern", "fern", "toadstools", "bluebells"],
};

/** The `config.txt` of the island of a seed. It uses only shipped content. */
export function islandScene(seed: string): string {
  const land = landOf(seed);
  const random = new Random(seedFromText(seed), "island");
  const jetty = Array.from({ length: JETTY_CELLS + 1 }, (_, i) => land.landing + i * COLUMNS);
  const [landing, end] = [boxOf(land.landing), boxOf(land.landing + JETTY_CELLS * COLUMNS)];
  return newSceneText(COLUMNS * TILE, ROWS * TILE, [
    ...DUSK,
    { kind: "title", text: `Island ${excerpt(seed).replace(/\/{2,}/g, "/")}` },
    { kind: "depthSort", layer: 1 },
    { kind: "backgroundSound", sound: "waves", volume: 35 },
    ...walkerAt({ x: landing.x + TILE / 2, y: landing.y + TILE / 2 }),
    { kind: "entrance", scene: "Shore", shape: "rectangle", ...end },
    { kind: "animatedSprite", name: "moored-boat", x: end.x + TILE, y: end.y - 44, layer: 1 },
    { kind: "pointLight", id: "jetty", r: 255, g: 214, b: 150, x: end.x + TILE, y: end.y - TILE, range: 80 },
    ...inhabit(land, random),
    ...solids(land, jetty),
    { kind: "tileSet", name: "terrain", first: 1, tileW: TILE, tileH: TILE },
    ...GROUNDS.flatMap((ground) => groundLayer(land, ground, random)),
    ...detailLayer(land, jetty, random),
  ]);
}

function solids({ grounds }: Land, jetty: readonly number[]): SceneDeclaration[] {
  return Object.entries(SOLID_GROUNDS).flatMap(([id, solid]): SceneDeclaration[] => {
    const cells = [...grounds.keys()].filter(
      (cell) => solid.includes(grounds[cell] as Ground) && !jetty.includes(cell),
    );
    const bounds = mergeBoxes(cells.map(boxOf)).map(
      (box) => ({ kind: "solid", id, shape: "rectangle", ...box }) as const,
    );
    return [{ kind: "noShadow", id }, ...bounds];
  });
}

/** Its tiles lie half a cell off, so that each joins the middles of four cells and an edge can curve between them. */
function groundLayer({ ranks }: Land, ground: Ground, random: Random): SceneDeclaration[] {
  const rank = GROUNDS.indexOf(ground);
  return tileLayer(ground, -TILE / 2, COLUMNS + 1, ROWS + 1, (column, row) => {
    let [corners, hidden] = [0, 0];
    for (let corner = 0; corner < 4; corner++) {
      const x = Math.min(COLUMNS - 1, Math.max(0, column - 1 + (corner & 1)));
      const own = ranks[(row - 1 + (corner >> 1)) * COLUMNS + x] ?? 0;
      if (own >= rank) corners |= 1 << corner;
      if (own > rank) hidden |= 1 << corner;
    }
    if (corners === 0 || hidden === ALL_CORNERS) return 0;
    return groundTile(ground, corners, random.below(VARIANTS));
  });
}

function detailLayer({ grounds }: Land, jetty: readonly number[], random: Random): SceneDeclaration[] {
  return tileLayer("details", 0, COLUMNS, ROWS, (column, row) => {
    const cell = row * COLUMNS + column;
    if (jetty.includes(cell)) return detailTile(cell === jetty.at(-1) ? "jettyEnd" : "planks");
    const ground = grounds[cell] as Ground;
    const litter = LITTER[ground];
    const isInside = litter && [-COLUMNS, -1, 1, COLUMNS].every((step) => grounds[cell + step] === ground);
    return isInside && random.below(7) === 0 ? detailTile(random.pick(litter)) : 0;
  });
}

function tileLayer(
  id: string,
  corner: number,
  columns: number,
  rows: number,
  tileAt: (column: number, row: number) => number,
): SceneDeclaration[] {
  const lines: SceneDeclaration[] = [
    { kind: "tileLayer", id, x: corner, y: corner, cellW: TILE, cellH: TILE, layer: 0 },
  ];
  for (let row = 0; row < rows; row++) {
    const cells = [];
    for (let column = 0; column < columns; column++) cells.push({ tile: tileAt(column, row) });
    const [first, last] = [cells.findIndex(({ tile }) => tile), cells.findLastIndex(({ tile }) => tile)];
    if (first >= 0)
      lines.push({ kind: "tileRow", id, column: first, row, tiles: runsOf(cells.slice(first, last + 1)) });
  }
  return lines;
}
