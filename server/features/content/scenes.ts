import { hash } from "node:crypto";
import { refusal } from "../../../shared/core/refusal.ts";
import { excerpt } from "../../../shared/core/text.ts";
import { type LoadedScene, needsOf } from "../../../shared/scenes/assets.ts";
import { decodeSource } from "../../../shared/scenes/files/decode-source.ts";
import { faultInName, foldCase, ISLAND_PREFIX } from "../../../shared/scenes/names.ts";
import { readScene } from "../../../shared/scenes/read-scene.ts";
import { Failure } from "../../base/failure.ts";
import type { Services } from "../../rooms/services.ts";
import { AddressQueue } from "../../base/address-queue.ts";
import { loadAssets } from "./assets.ts";
import { type DrawIsland, drawIsland, drawOnThread } from "./island.ts";
import type { ContentTree } from "../../base/content-tree.ts";

const ISLANDS_KEPT = 16;

const drawings = new AddressQueue(3);

/** A tree's scenes on a server. Islands are drawn on a worker thread, and an address takes no more than a quarter of one. */
export function scenesOf(
  tree: ContentTree,
  { workers }: Services,
): { load(name: string, address: string): Promise<LoadedScene>; onChange(listener: () => void): void } {
  return {
    load: (name, address) =>
      loadScene(tree, name, (island) => drawings.take(address, () => drawOnThread(workers, island))),
    onChange: (listener) => tree.onChange(listener),
  };
}

/** A scene of the tree with all that it needs. Refuses a name that finds none. */
export async function loadScene(
  tree: ContentTree,
  name: string,
  draw: DrawIsland = drawIsland,
): Promise<LoadedScene> {
  const fault = faultInName(name);
  if (fault) throw refusal("bad-request", `A scene's name ${fault}.`);
  const found = await tree.find(["Scenes", name, "config.txt"]);
  if (!found && foldCase(name).startsWith(ISLAND_PREFIX)) return loadIsland(tree, foldCase(name), draw);
  if (!found) throw refusal("not-found", `There is no scene "${excerpt(name, 100)}".`);
  return tree.remember(`scene:${found.path}`, async () => {
    const bytes = await tree.read(found).catch((error: unknown) => {
      throw error instanceof Failure ? refusal("not-found", error.message) : error;
    });
    return bundled(tree, found.names[1] as string, decodeSource(bytes));
  });
}

/** The newest few are kept, since each visit asks for its island several times. */
async function loadIsland(tree: ContentTree, name: string, draw: DrawIsland): Promise<LoadedScene> {
  const kept = await tree.remember("islands", () => Promise.resolve(new Map<string, Promise<LoadedScene>>()));
  const make = async (): Promise<LoadedScene> => {
    const { text, scene, needs } = await draw(name);
    return bundled(tree, name, text, scene, needs);
  };
  const island = kept.get(name) ?? make();
  island.catch(() => kept.delete(name));
  kept.delete(name);
  kept.set(name, island);
  for (const old of [...kept.keys()].slice(0, -ISLANDS_KEPT)) kept.delete(old);
  return island;
}

async function bundled(
  tree: ContentTree,
  name: string,
  text: string,
  scene = readScene(text),
  needs = needsOf(name, scene),
): Promise<LoadedScene> {
  const assets = await loadAssets(tree, needs);
  const revision = hash("sha256", text + JSON.stringify(assets), "base64url").slice(0, 12);
  return { scene, bundle: { name, revision, text, assets } };
}
