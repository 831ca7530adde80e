// A match keeps its own plan of its arena, and the picture must never show other walls than those.
import { Assets, type Picture } from "../../../shared/scenes/assets.ts";
import { planOf } from "../../../shared/scenes/arena.ts";
import { PALETTE } from "../../../shared/scenes/palette.ts";
import { readScene } from "../../../shared/scenes/read-scene.ts";
import type { Scene } from "../../../shared/scenes/scene.ts";
import type { Shape } from "../../../shared/scenes/shapes.ts";
import { type Api, problemOf } from "../../net/api.ts";
import { newCanvas } from "./canvas.ts";
import { fetchScene, type SceneContent } from "./content.ts";

const LARGEST_SIDE = 4096;
const TILE = 16;
/** The height of a wall's front. */
const FACE = 4;

/** The scene as long as it has this plan, and else the plan alone. One with no ground is given grass and stone. */
export async function fetchArena(api: Api, name: string, plan: string): Promise<SceneContent> {
  const found = await fetchScene(api, name).catch((error: unknown) => {
    if (problemOf(error).code !== "not-found") throw error;
  });
  const content =
    found && planOf(found.text) === plan ? found : { name, scene: readScene(plan), assets: new Assets() };
  if (!content.assets.get("maps", content.name) && content.scene.tileLayers.length === 0)
    content.assets.add({ maps: [[content.name, groundOf(content.scene)]] });
  return content;
}

function groundOf(scene: Scene): Picture {
  const [width, height] = [Math.min(LARGEST_SIDE, scene.width), Math.min(LARGEST_SIDE, scene.height)];
  const context = newCanvas(width, height);
  context.fillStyle = grass(context);
  context.fillRect(0, 0, width, height);
  const walls = scene.bounds.filter((bound) => bound.kind === "solid");
  for (const [colour, inset, lift] of [
    [PALETTE.ink, 0, 0],
    [PALETTE.slate, 1, 0],
    [PALETTE.mist, 1, FACE],
  ] as const) {
    context.fillStyle = colour;
    for (const { shape, x, y, w, h } of walls)
      fillRows(context, { shape, x: x + inset, y: y + inset, w: w - 2 * inset, h: h - 2 * inset - lift });
  }
  return { width, height, url: context.canvas.toDataURL() };
}

function grass(context: CanvasRenderingContext2D): CanvasPattern {
  const tile = newCanvas(2 * TILE, 2 * TILE);
  tile.fillStyle = PALETTE.moss;
  tile.fillRect(0, 0, 2 * TILE, 2 * TILE);
  for (const [colour, x, y] of [
    [PALETTE.grass, 4, 6],
    [PALETTE.pine, 21, 11],
    [PALETTE.grass, 14, 25],
  ] as const) {
    tile.fillStyle = colour;
    tile.fillRect(x, y, 1, 2);
    tile.fillRect(x + 2, y - 1, 1, 3);
  }
  return context.createPattern(tile.canvas, "repeat") as CanvasPattern;
}

/** Row by row, since a canvas would blur an ellipse's edge. */
function fillRows(context: CanvasRenderingContext2D, { shape, x, y, w, h }: Shape): void {
  for (let row = 0; row < Math.min(h, LARGEST_SIDE); row++) {
    const share = shape === "ellipse" ? Math.sqrt(Math.max(0, 1 - ((2 * row + 1) / h - 1) ** 2)) : 1;
    context.fillRect(Math.round(x + (w * (1 - share)) / 2), Math.round(y + row), Math.round(w * share), 1);
  }
}
