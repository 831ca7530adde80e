// Loads scenes and their assets from the host.
import {
  type AssetList,
  Assets,
  type ContentNews,
  type Needs,
  type SceneBundle,
} from "../../../shared/scenes/assets.ts";
import { remarkText } from "../../../shared/scenes/files/lines.ts";
import { readScene } from "../../../shared/scenes/read-scene.ts";
import type { Scene } from "../../../shared/scenes/scene.ts";
import type { Api } from "../../net/api.ts";

const NEWS_EVERY_MS = 1000;

/** All that the engine needs to run a scene. */
export interface SceneContent {
  name: string;
  scene: Scene;
  assets: Assets;
}

/** A scene as `fetchScene` gives it, with its text and its revision. */
export interface FetchedScene extends SceneContent {
  revision: string;
  /** Its `config.txt`. */
  text: string;
  /** What is wrong with its files, errors first. */
  faults: string[];
}

/** Loads a scene of the content tree, with all that it needs. */
export async function fetchScene(api: Api, name: string): Promise<FetchedScene> {
  const bundle = await api.get<SceneBundle>(`scenes/${encodeURIComponent(name)}`);
  const scene = readScene(bundle.text);
  const faults = (["errors", "warnings"] as const).flatMap((kind) => [
    ...scene[kind].map((remark) => `Scenes/${bundle.name}/config.txt, ${remarkText(remark)}`),
    ...bundle.assets[kind],
  ]);
  warnOf(faults);
  const { revision, text } = bundle;
  return { name: bundle.name, revision, text, scene, assets: new Assets(bundle.assets), faults };
}

/** Loads things that a scene's file does not name, such as those that a game brings on. */
export async function fetchAssets(api: Api, needs: Needs): Promise<AssetList> {
  const list = await api.post<AssetList>("assets", needs);
  warnOf([...list.errors, ...list.warnings]);
  return list;
}

/** Calls back when a file of the host's content tree changes. Returns the function that stops it. */
export function watchContent(api: Api, changed: () => void): () => void {
  let known: number | undefined;
  const ask = async (): Promise<void> => {
    const news = document.hidden ? null : await api.get<ContentNews>("content").catch(() => null);
    if (!news) return;
    if (!news.isWatched) return clearInterval(timer);
    if (known !== undefined && known !== news.changedAt) changed();
    known = news.changedAt;
  };
  const timer = setInterval(() => void ask(), NEWS_EVERY_MS);
  void ask();
  return () => clearInterval(timer);
}

function warnOf(faults: readonly string[]): void {
  for (const fault of faults.slice(0, 50)) console.warn(fault);
}
