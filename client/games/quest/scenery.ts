import { CLASSES } from "../../../shared/games/quest/classes.ts";
import { KINDS } from "../../../shared/games/quest/party.ts";
import {
  type AssetList,
  fetchAssets,
  type FetchedScene,
  fetchScene,
  type Needs,
  type SceneContent,
  watchContent,
} from "../../engine/index.ts";
import { api } from "../../index.ts";

export const REGIONS = ["meadow", "marsh", "peaks"];
export const BLOWS = ["slash", "ice", "fire", "lightning"];
export const TILES = [
  ...REGIONS.flatMap((region) =>
    [0, 1, 2].flatMap((i) => [`${region}-ground-${i}`, `${region}-blocked-${i}`]),
  ),
  "fog",
];

/** What the game brings onto its scenes. */
const PROPS: Needs = {
  sprites: [...TILES, ..."market gate lair chest chest-open shadow".split(" ")],
  animatedSprites: [...CLASSES, ...KINDS, ...BLOWS, "boss", "villager", "sparkle", "shield"],
  particles: [...BLOWS.map((blow) => `hit-${blow}`), "level-up"],
  sounds:
    "step hit miss hurt faint ice fire lightning drink equip coins level-up encounter victory defeat flee roar choose ping".split(
      " ",
    ),
};

/** Quest's scenes from the content tree, each fetched once until a file changes. A failure is not kept. */
export class Scenery {
  #props: Promise<AssetList> | undefined;
  readonly #scenes = new Map<string, Promise<FetchedScene>>();

  /** A region's scene, or the market's. */
  async of(place: string): Promise<SceneContent> {
    const scene = this.#scenes.get(place) ?? fetchScene(api, `Quest ${place}`);
    this.#scenes.set(place, scene);
    try {
      const [content, props] = await Promise.all([scene, (this.#props ??= fetchAssets(api, PROPS))]);
      content.assets.add(props);
      return content;
    } catch (error) {
      this.#forget();
      throw error;
    }
  }

  /** Returns the function that stops it. */
  watch(changed: () => void): () => void {
    return watchContent(api, () => {
      this.#forget();
      changed();
    });
  }

  #forget(): void {
    this.#props = undefined;
    this.#scenes.clear();
  }
}
