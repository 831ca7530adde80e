import { type Needs, needsOf } from "../../../shared/scenes/assets.ts";
import { readScene } from "../../../shared/scenes/read-scene.ts";
import type { Scene } from "../../../shared/scenes/scene.ts";
import { islandScene } from "../../../shared/scenes/terrain/island.ts";
import { ISLAND_PREFIX } from "../../../shared/scenes/names.ts";
import type { WorkerPool } from "../../base/worker-pool.ts";

export interface Island {
  text: string;
  needs: Needs;
  /** Without its tiles, which only a browser needs and which are slow to cross between threads. */
  scene: Scene;
}

export type DrawIsland = (name: string) => Island | Promise<Island>;

/** It takes a tenth of a second. */
export function drawOnThread(workers: WorkerPool, name: string): Promise<Island> {
  return workers.run(import.meta.url, drawIsland, name);
}

export function drawIsland(name: string): Island {
  const text = islandScene(name.slice(ISLAND_PREFIX.length));
  const scene = readScene(text);
  return { text, needs: needsOf(name, scene), scene: { ...scene, tileLayers: [] } };
}
