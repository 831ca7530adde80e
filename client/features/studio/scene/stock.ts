// The content tree's things, as the scene editor has loaded them.
import { computed, effect, signal } from "@preact/signals";
import { type AssetList, type Needs, needsOf } from "../../../../shared/scenes/assets.ts";
import { keyOf } from "../../../../shared/scenes/names.ts";
import type { Scene } from "../../../../shared/scenes/scene.ts";
import { KIND_ON_SHELF, type Shelf } from "../../../../shared/features/studio/scene/missing.ts";
import { api } from "../../../ui/host.ts";
import { listing } from "../workspace.ts";
import { track } from "./track.ts";

const RETRY_MS = 3000;
const MOST_NAMES = 2000;

/** The names of all that the tree has of a kind. */
export function namesOn(shelf: Shelf): string[] {
  const { things, sounds } = listing.value;
  if (shelf === "sounds") return sounds;
  return things
    .filter(
      ({ kind, isAnimated }) =>
        kind === KIND_ON_SHELF[shelf] &&
        (kind !== "sprite" || Boolean(isAnimated) === (shelf === "animatedSprites")),
    )
    .map(({ name }) => name);
}

/** Everything is loaded in one request, and again when a file changes, so that placing a thing waits for nothing. */
export class Stock {
  /** `null` until the first reply. */
  readonly list = signal<AssetList | null>(null);
  readonly #tries = signal(0);

  /** Returns the function that stops it. */
  follow(name: string, scene: () => Scene): () => void {
    const wanted = computed(() =>
      JSON.stringify([listing.value.changedAt, everything(needsOf(name, scene()))]),
    );
    return effect(() => {
      track(this.#tries);
      let isWanted = true;
      let retry: ReturnType<typeof setTimeout> | undefined;
      api.post<AssetList>("assets", (JSON.parse(wanted.value) as [number, Needs])[1]).then(
        (list) => isWanted && (this.list.value = list),
        () => isWanted && (retry = setTimeout(() => this.#tries.value++, RETRY_MS)),
      );
      return () => {
        isWanted = false;
        clearTimeout(retry);
      };
    });
  }
}

/** What the scene names comes first, in case the tree has more than one request can ask for. */
function everything(needs: Needs): Needs {
  const shelves = ["sprites", "animatedSprites", "sounds", "roles", "particles"] as const;
  const names = (shelf: (typeof shelves)[number]): string[] =>
    [...new Set([...(needs[shelf] ?? []), ...namesOn(shelf)].map(keyOf))].slice(0, MOST_NAMES).sort();
  return { maps: needs.maps, ...Object.fromEntries(shelves.map((shelf) => [shelf, names(shelf)])) };
}
