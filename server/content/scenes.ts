import { hash } from "node:crypto";
import { refusal } from "../../shared/core/refusal.ts";
import { excerpt } from "../../shared/core/text.ts";
import { needsOf, type SceneBundle } from "../../shared/scenes/assets.ts";
import { decodeSource } from "../../shared/scenes/files/lines.ts";
import { faultInName } from "../../shared/scenes/names.ts";
import { readScene } from "../../shared/scenes/read-scene.ts";
import type { Scene } from "../../shared/scenes/scene.ts";
import { Failure } from "../failure.ts";
import { loadAssets } from "./assets.ts";
import type { ContentTree } from "./tree.ts";

export interface LoadedScene {
  scene: Scene;
  bundle: SceneBundle;
}

/** A scene of the tree with all that it needs. Refuses a name that finds none. */
export async function loadScene(tree: ContentTree, name: string): Promise<LoadedScene> {
  const fault = faultInName(name);
  if (fault) throw refusal("bad-request", `A scene's name ${fault}.`);
  const found = await tree.find(["Scenes", name, "config.txt"]);
  if (!found) throw refusal("not-found", `There is no scene "${excerpt(name, 100)}".`);
  return tree.remember(`scene:${found.path}`, async () => {
    const bytes = await tree.read(found).catch((error: unknown) => {
      throw error instanceof Failure ? refusal("not-found", error.message) : error;
    });
    return bundled(tree, found.names[1] as string, decodeSource(bytes));
  });
}

async function bundled(tree: ContentTree, name: string, text: string): Promise<LoadedScene> {
  const scene = readScene(text);
  const assets = await loadAssets(tree, needsOf(name, scene));
  const revision = hash("sha256", text + JSON.stringify(assets), "base64url").slice(0, 12);
  return { scene, bundle: { name, revision, text, assets } };
}
