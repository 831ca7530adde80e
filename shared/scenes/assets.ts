// What a scene needs from the content tree, and the one reply that brings it all.
import type { Animation } from "./files/animations-file.ts";
import type { ParticleSetting } from "./files/particle-file.ts";
import type { RoleStep } from "./files/role-file.ts";
import { keyOf } from "./names.ts";
import { playerOf, type Scene, type SceneSprite } from "./scene.ts";
import type { Box } from "./shapes.ts";

export const LARGEST_PICTURE = 8192;
/** The side of the chequer that stands for a missing picture. */
export const PLACEHOLDER_SIDE = 16;

export interface Picture {
  width: number;
  height: number;
  /** A data URL, or an address under the host's base that changes when the file does. */
  url: string;
}

export interface AnimatedSprite {
  /** By number. One that is missing is `null`. */
  frames: (Picture | null)[];
  animations: Animation[];
}

interface AssetKinds {
  /** A scene's `map.png`, by the scene's name. */
  maps: Picture;
  sprites: Picture;
  animatedSprites: AnimatedSprite;
  /** The address of each. */
  sounds: string;
  roles: RoleStep[];
  particles: ParticleSetting[];
}

export type AssetKind = keyof AssetKinds;
/** The names of the assets to load, by their kind. */
export type Needs = Partial<Record<AssetKind, readonly string[]>>;

/** Assets as the host sends them. What the tree lacks is left out, and named in the warnings. */
export type AssetList = { [Kind in AssetKind]: [name: string, asset: AssetKinds[Kind]][] } & {
  warnings: string[];
  errors: string[];
};

/** The reply to `GET /api/scenes/:name`. */
export interface SceneBundle {
  name: string;
  /** Changes when the text or any asset does. */
  revision: string;
  text: string;
  assets: AssetList;
}

/** The reply to `GET /api/content`. */
export interface ContentNews {
  /** Whether files can change while the server runs. */
  isWatched: boolean;
  changedAt: number;
}

export const ASSET_KINDS = ["maps", "sprites", "animatedSprites", "sounds", "roles", "particles"] as const;

export function needsOf(name: string, scene: Scene): Needs {
  const sprites = [...scene.sprites, playerOf(scene)];
  const named = (isAnimated: boolean): string[] =>
    sprites.filter((sprite) => sprite.isAnimated === isAnimated).map((sprite) => sprite.name);
  const once = (names: string[]): string[] => [...new Set(names)];
  const zones = scene.bounds.filter((bound) => bound.kind === "soundZone");
  return {
    maps: [name],
    sprites: once([...named(false), ...scene.tileSets.map((set) => set.name)]),
    animatedSprites: once([...named(true), ...scene.looks]),
    sounds: once([...scene.backgroundSounds, ...scene.soundSources, ...zones].map(({ sound }) => sound)),
    roles: once(scene.sprites.flatMap((sprite) => sprite.role ?? [])),
    particles: once(scene.particles.map((system) => system.name)),
  };
}

/** Loaded things, by name in any spelling. */
export class Assets {
  readonly #byKey = new Map<string, unknown>();

  constructor(...lists: Partial<AssetList>[]) {
    for (const list of lists) this.add(list);
  }

  /** What comes later replaces what came before. */
  add(list: Partial<AssetList>): void {
    for (const kind of ASSET_KINDS) {
      for (const [name, asset] of list[kind] ?? []) this.#byKey.set(`${kind}/${keyOf(name)}`, asset);
    }
  }

  get<Kind extends AssetKind>(kind: Kind, name: string): AssetKinds[Kind] | undefined {
    return this.#byKey.get(`${kind}/${keyOf(name)}`) as AssetKinds[Kind] | undefined;
  }

  get pictures(): Picture[] {
    return [...this.#byKey].flatMap(([key, asset]) => {
      if (key.startsWith("animatedSprites/"))
        return (asset as AnimatedSprite).frames.flatMap((frame) => frame ?? []);
      return /^(?:maps|sprites)\//.test(key) ? [asset as Picture] : [];
    });
  }

  get sounds(): string[] {
    return [...this.#byKey].flatMap(([key, url]) => (key.startsWith("sounds/") ? [url as string] : []));
  }

  /** Where a sprite is placed, at its size. */
  boxOf({
    name,
    isAnimated,
    x,
    y,
    w,
    h,
  }: Pick<SceneSprite, "name" | "isAnimated" | "x" | "y" | "w" | "h">): Box {
    const picture = isAnimated
      ? this.get("animatedSprites", name)?.frames.find(Boolean)
      : this.get("sprites", name);
    return {
      x,
      y,
      w: Math.abs(w ?? picture?.width ?? PLACEHOLDER_SIDE),
      h: Math.abs(h ?? picture?.height ?? PLACEHOLDER_SIDE),
    };
  }

  /** A sprite's bound, from its own corner. */
  boundOf(sprite: SceneSprite): Box {
    return sprite.bound ?? { ...this.boxOf(sprite), x: 0, y: 0 };
  }
}

/** A scene that has been read, with what a page is sent of it. */
export interface LoadedScene {
  scene: Scene;
  bundle: SceneBundle;
}
