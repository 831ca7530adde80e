// Turns a Tiled map into the files of a scene.
import { refusal } from "../../core/refusal.ts";
import { cleanText, excerpt } from "../../core/text.ts";
import { BadLine, MOST_LINES, type Remark, remarkText } from "../files/lines.ts";
import { LARGEST_SCENE, newSceneText, type SceneDeclaration } from "../files/scene-file.ts";
import { faultInName } from "../names.ts";
import { writePng } from "../png.ts";
import { type Box, moved, type Point } from "../shapes.ts";
import { filesOfSprite } from "../sheets/framed-sprite.ts";
import { type ReadSibling, refusalAt } from "../siblings.ts";
import { Budget } from "./budget.ts";
import { Layout } from "./layout.ts";
import { boxAround, cornersOf } from "./outlines.ts";
import { eachCell, type TiledMap } from "./read-map.ts";
import { walkingLines } from "./walking.ts";
import { TileSets, type Work } from "./tile-sets.ts";

/** It leaves room in a sprite's name for what is added to it. */
const LONGEST_SCENE_NAME = 80;

export interface ImportedScene {
  /** Its `config.txt`. */
  text: string;
  /** PNG files by sprite name. Each starts with the scene's name and `@`, so that no other scene has it. */
  sprites: Map<string, Uint8Array>;
  /** The files of each, by a name of the same kind. */
  animatedSprites: Map<string, Map<string, Uint8Array>>;
  /** How the map was understood: what is solid, what covers the player, and where the start is. */
  notes: string[];
  warnings: string[];
}

/** Throws a `Refusal` that names the line, and the file too if it is not the map. */
export async function importMap(map: TiledMap, name: string, read: ReadSibling): Promise<ImportedScene> {
  const fault =
    name.length > LONGEST_SCENE_NAME
      ? `can have at most ${LONGEST_SCENE_NAME} characters`
      : faultInName(name);
  if (fault) throw refusal("bad-request", `The scene's name ${fault}.`);
  const warnings = new Map<string, Remark>();
  const work: Work = {
    read,
    budget: new Budget(),
    warn: (line, message) => warnings.has(message) || warnings.set(message, { line, message }),
  };
  const tileSets = await TileSets.of(map, work);
  const area = areaOf(map);
  if (Math.max(area.w, area.h) > LARGEST_SCENE) {
    throw refusalAt(
      map.root.line,
      `The map is ${area.w}×${area.h} pixels, and a scene can be at most ${LARGEST_SCENE} a side.`,
    );
  }

  const layout = new Layout(map, area, name, tileSets, work);
  for (const layer of map.layers) await layout.add(layer);
  const { drawn, bounds, pictures, animatedSprites, start, notes } = layout.finish();
  const scene = { x: 0, y: 0, w: area.w, h: area.h };
  const shapes = bounds
    .filter((bound) => "shape" in bound)
    .filter((bound) => bound.kind === "solid" || (!start && bound.kind !== "mark"));
  const cell = Math.max(map.cellW, map.cellH);
  const { settings, player, isFree } = walkingLines(scene, cell, shapes, start, middleOf(map, area));
  if (start)
    notes.push(
      `The player starts at ${Math.round(start.x)},${Math.round(start.y)}, as the layer "${excerpt(start.layer.name)}" marks.`,
    );
  else {
    const how = 'To choose the place, add a point called "start".';
    work.warn(map.root.line, `No start was found, so the player begins near the middle. ${how}`);
  }
  if (!isFree) work.warn(start?.line ?? map.root.line, "The player starts inside a solid bound.");
  const title = cleanText(map.root.properties().text("title"))
    .replace(/\/{2,}/g, "/")
    .slice(0, 500);
  if (title !== "") settings.unshift({ kind: "title", text: title });
  const [r = 0, g = 0, b = 0, alpha = 0] = map.root.colour("backgroundcolor") ?? [];
  if (alpha > 0) settings.push({ kind: "backgroundColour", r, g, b });

  return {
    text: textOf(map, area, [...settings, ...player, ...drawn, ...bounds]),
    sprites: new Map([...pictures].map(([sprite, picture]) => [sprite, writePng(picture)])),
    animatedSprites: new Map([...animatedSprites].map(([sprite, framed]) => [sprite, filesOfSprite(framed)])),
    notes,
    warnings: [...warnings.values()].sort((a, b) => a.line - b.line).map(remarkText),
  };
}

/** In the map's pixels. As in Tiled's own pictures, it grows to hold shifted layers. */
function areaOf({ area, cellW, cellH, layers }: TiledMap): Box {
  const grid = { x: area.x * cellW, y: area.y * cellH, w: area.w * cellW, h: area.h * cellH };
  const boxes = layers.map(({ offset }) => moved(grid, offset));
  const { x, y, w, h } = boxAround([grid, ...boxes].flatMap(cornersOf));
  const [left, top] = [Math.floor(x), Math.floor(y)];
  return { x: left, y: top, w: Math.ceil(x + w) - left, h: Math.ceil(y + h) - top };
}

/** The middle of the tile nearest to the middle of them all, so that a player starts with something in view. */
function middleOf({ layers, cellW, cellH }: TiledMap, area: Box): Point {
  function eachTile(visit: (x: number, y: number) => void): void {
    for (const layer of layers.filter(({ isVisible }) => isVisible)) {
      const [left, top] = [layer.offset.x - area.x, layer.offset.y - area.y];
      eachCell(layer, (_, column, row) => visit(left + (column + 0.5) * cellW, top + (row + 0.5) * cellH));
    }
  }
  const sum = { x: 0, y: 0, count: 0 };
  eachTile((x, y) => Object.assign(sum, { x: sum.x + x, y: sum.y + y, count: sum.count + 1 }));
  let nearest = { x: area.w / 2, y: area.h / 2, distance: Infinity };
  eachTile((x, y) => {
    const distance = Math.abs(x - sum.x / sum.count) + Math.abs(y - sum.y / sum.count);
    if (distance < nearest.distance) nearest = { x, y, distance };
  });
  return nearest;
}

function textOf({ root }: TiledMap, { w, h }: Box, lines: SceneDeclaration[]): string {
  try {
    const text = lines.length < MOST_LINES ? newSceneText(w, h, lines) : undefined;
    if (text && text.split("\n").length <= MOST_LINES) return text;
  } catch (error) {
    throw error instanceof BadLine
      ? refusalAt(root.line, `A scene cannot hold this map. ${error.message}`)
      : error;
  }
  throw refusalAt(root.line, `The scene would have more than the limit of ${MOST_LINES} lines.`);
}
