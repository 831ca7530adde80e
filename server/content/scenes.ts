import { hash } from "node:crypto";
import { refusal } from "../../shared/core/refusal.ts";
import { excerpt } from "../../shared/core/text.ts";
import { needsOf, type SceneBundle } from "../../shared/scenes/assets.ts";
import { decodeSource } from "../../shared/scenes/files/lines.ts";
import { faultInName, foldCase } from "../../shared/scenes/names.ts";
import { readScene } from "../../shared/scenes/read-scene.ts";
import type { Scene } from "../../shared/scenes/scene.ts";
import { islandScene } from "../../shared/scenes/terrain/island.ts";
import { ISLAND_PREFIX } from "../../shared/scenes/world-protocol.ts";
import { Failure } from "../failure.ts";
import { loadAssets } from "./assets.ts";
import type { ContentTree } from "./tree.ts";

const ISLANDS_KEPT = 16;

export interface LoadedScene {
  scene: Scene;
  bundle: SceneBundle;
}

/** A scene of the tree with all that it needs. Refuses a name that finds none. */
export async function loadScene(tree: ContentTree, name: string): Promise<LoadedScene> {
  const fault = faultInName(name);
  if (fault) throw refusal("bad-request", `A scene's name ${fault}.`);
  const found = await tree.find(["Scenes", name, "config.txt"]);
  if (!found && foldCase(name).startsWith(ISLAND_PREFIX)) return loadIsland(tree, foldCase(name));
  if (!found) throw refusal("not-found", `There is no scene "${excerpt(name, 100)}".`);
  return tree.remember(`scene:${found.path}`, async () => {
    const bytes = await tree.read(found).catch((error: unknown) => {
      throw error instanceof Failure ? refusal("not-found", error.message) : error;
    });
    return bundled(tree, found.names[1] as string, decodeSource(bytes));
  });
}

/** The newest few are kept, since each visit asks for its island several times. */
async function loadIsland(tree: ContentTree, name: string): Promise<LoadedScene> {
  const kept = await tree.remember("islands", () => Promise.resolve(new Map<string, Promise<LoadedScene>>()));
  const island = kept.get(name) ?? bundled(tree, name, islandScene(name.slice(ISLAND_PREFIX.length)));
  kept.delete(name);
  kept.set(name, island);
  for (const old of [...kept.keys()].slice(0, -ISLANDS_KEPT)) kept.delete(old);
  return island;
}

async function bundled(tree: ContentTree, name: string, text: string): Promise<LoadedScene> {
  const scene = readScene(text);
  const assets = await loadAssets(tree, needsOf(name, scene));
  const revision = hash("sha256", text + JSON.stringify(assets), "base64url").slice(0, 12);
  return { scene, bundle: { name, revision, text, assets } };
}
