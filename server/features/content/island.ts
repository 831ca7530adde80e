import { type Needs, needsOf } from "../../../shared/scenes/assets.ts";
import { readScene } from "../../../shared/scenes/read-scene.ts";
import type { Scene } from "../../../shared/scenes/scene.ts";
import { islandScene } from "../../../shared/scenes/terrain/island.ts";
import { ISLAND_PREFIX } from "../../../shared/scenes/names.ts";

export interface Island {
  text: string;
  needs: Needs;
  /** Without its tiles, which only a browser needs and which are slow to cross between threads. */
  scene: Scene;
}

export type DrawIsland = (name: string) => Island | Promise<Island>;

/** Takes a tenth of a second, so a server does it on a worker thread. */
export function drawIsland(name: string): Island {
  const text = islandScene(name.slice(ISLAND_PREFIX.length));
  const scene = readScene(text);
  return { text, needs: needsOf(name, scene), scene: { ...scene, tileLayers: [] } };
}
