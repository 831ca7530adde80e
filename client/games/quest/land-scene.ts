// The party's map, as a scene for the engine.
import { publicRandom } from "../../../shared/index.ts";
import { isWayOut, type Party } from "../../../shared/games/quest/party.ts";
import { BLOCKED, FOG, groundAt, MARKET, type Square } from "../../../shared/games/quest/squares.ts";
import { runsOf, type Scene, type SceneDeclaration, sceneOf, spriteNamed } from "../../engine/index.ts";
import { pointLight } from "./lights.ts";
import { REGIONS, TILES } from "./scenery.ts";

export const SQUARE = 24;

/** Only squares this near to the party are in it, so a 128×128 map costs what a small one does. */
const DRAWN_REACH = 20;
const VARIANTS = 97;
const LAMP = [255, 214, 150] as const;

/** It has the shade, the sound and the weather of `region`, the scene that the battles there are fought on. */
export function landScene({ land, at }: Party, region: Scene, commitment: string): Scene {
  const random = publicRandom(commitment, land.region, "tiles");
  const variants = Array.from({ length: VARIANTS }, () => random.below(3));
  const [width, height] = [land.rows[0]?.length ?? 1, land.rows.length];
  const near = (middle: number, length: number): number[] =>
    Array.from({ length: 2 * DRAWN_REACH + 1 }, (_, i) => middle - DRAWN_REACH + i).filter(
      (i) => i >= 0 && i < length,
    );
  const [columns, rows] = [near(at.x, width), near(at.y, height)];
  const tileAt = (square: Square): { tile: number } => {
    const ground = groundAt(land.rows, square);
    const variant = variants[(square.y * 13 + square.x) % VARIANTS];
    const name =
      ground === FOG
        ? "fog"
        : `${REGIONS[land.region]}-${ground === BLOCKED ? "blocked" : "ground"}-${variant}`;
    return { tile: TILES.indexOf(name) + 1 };
  };
  const markets = rows.flatMap((y) =>
    columns.filter((x) => groundAt(land.rows, { x, y }) === MARKET).map((x) => ({ x, y })),
  );
  const placed = (name: string, { x, y }: Square): SceneDeclaration => ({
    kind: name === "villager" ? "animatedSprite" : "sprite",
    name,
    x: x * SQUARE,
    y: y * SQUARE,
    layer: 0,
  });

  const declarations: SceneDeclaration[] = [
    { kind: "width", width: width * SQUARE },
    { kind: "height", height: height * SQUARE },
    { kind: "depthSort", layer: 1 },
    ...TILES.map((name, i) => ({
      kind: "tileSet" as const,
      name,
      first: i + 1,
      tileW: SQUARE,
      tileH: SQUARE,
    })),
    { kind: "tileLayer", id: "land", x: 0, y: 0, cellW: SQUARE, cellH: SQUARE, layer: 0 },
    ...rows.map((y) => ({
      kind: "tileRow" as const,
      id: "land",
      column: columns[0] ?? 0,
      row: y,
      tiles: runsOf(columns.map((x) => tileAt({ x, y }))),
    })),
    ...markets.map((square) => placed("market", square)),
    ...land.sites.flatMap((site) => {
      if (isWayOut(site)) return placed(site.kind, site);
      if (site.kind === "chest") return placed(site.visited ? "chest-open" : "chest", site);
      return site.visited ? [] : placed("villager", site);
    }),
  ];
  const scene = sceneOf({
    lines: declarations.map((declaration) => ({ text: "", end: "", declaration })),
    errors: [],
    warnings: [],
  });
  const middle = ({ x, y }: Square): Square => ({ x: (x + 0.5) * SQUARE, y: (y + 0.5) * SQUARE });
  return {
    ...scene,
    shade: region.shade,
    backgroundSounds: region.backgroundSounds,
    lights: [
      pointLight(LAMP, { x: SQUARE / 2, y: SQUARE / 2 }, 4 * SQUARE, spriteNamed("hero-0")),
      ...[...markets, ...land.sites.filter(isWayOut)].map((square) =>
        pointLight(LAMP, middle(square), 1.5 * SQUARE),
      ),
    ],
    particles: weather(region, columns, rows),
  };
}

/** The region's particles, repeated over the squares like wallpaper. */
function weather({ particles, width, height }: Scene, columns: number[], rows: number[]): Scene["particles"] {
  const starts = (squares: number[], side: number): number[] => [
    ...new Set(squares.map((square) => Math.floor((square * SQUARE) / side) * side)),
  ];
  return starts(rows, height).flatMap((y) =>
    starts(columns, width).flatMap((x) =>
      particles.map((system) => ({
        ...system,
        id: `${system.id} ${x},${y}`,
        at: { x: x + (system.at?.x ?? width / 2), y: y + (system.at?.y ?? height / 2) },
      })),
    ),
  );
}
