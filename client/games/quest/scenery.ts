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
  animatedSprites: [
    ...CLASSES,
    ...KINDS,
    ...BLOWS,
    "boss",
    "villager",
    "sparkle",
    "shield",
    "blast",
    "fumes",
  ],
  particles: [...BLOWS.map((blow) => `hit-${blow}`), "level-up"],
  sounds:
    "step hit miss hurt faint ice fire lightning drink equip coins level-up encounter victory defeat flee roar choose ping combo blast hex".split(
      " ",
    ),
};

/** Quest's scenes from the content tree, each fetched once until a file changes. A failure is not kept. */
export class Scenery {
  readonly #props = new Map<string, Promise<AssetList>>();
  readonly #scenes = new Map<string, Promise<FetchedScene>>();

  /** A region's scene, or the market's, with these animated sprites besides the usual. */
  async of(place: string, sprites: string[]): Promise<SceneContent> {
    const scene = this.#scenes.get(place) ?? fetchScene(api, `Quest ${place}`);
    this.#scenes.set(place, scene);
    const needs = sprites.length > 0 ? [PROPS, { animatedSprites: sprites }] : [PROPS];
    try {
      const [content, ...lists] = await Promise.all([scene, ...needs.map((each) => this.#fetch(each))]);
      for (const list of lists) content.assets.add(list);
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

  #fetch(needs: Needs): Promise<AssetList> {
    const key = JSON.stringify(needs);
    const list = this.#props.get(key) ?? fetchAssets(api, needs);
    this.#props.set(key, list);
    return list;
  }

  #forget(): void {
    this.#props.clear();
    this.#scenes.clear();
  }
}
