// The draft, running in the game's engine.
import { computed, effect, signal, untracked } from "@preact/signals";
import { type AssetList, Assets, needsOf } from "../../../../shared/scenes/assets.ts";

import type { SceneDeclaration } from "../../../../shared/scenes/files/scene-file.ts";
import type { Scene } from "../../../../shared/scenes/scene.ts";
import { type Box, middleOf } from "../../../../shared/scenes/shapes.ts";
import { faultOf } from "../../../../shared/features/studio/pictures/picture.ts";
import { backgroundOf } from "../../../../shared/features/studio/scene/codec.ts";
import { outlineOf } from "../../../../shared/features/studio/scene/geometry.ts";
import { LiveScene } from "../../../engine/scenes/live-scene.ts";
import { prefersStillness, showScene } from "../../../engine/stage.ts";

import { showPixels } from "../sprite/show-pixels.ts";
import { Clock } from "./clock.ts";
import type { Editing, Sight } from "./editing.ts";
import { OpenRoles } from "./open-roles.tsx";
import { friendsDrags } from "./presence.ts";
import { Stock } from "./stock.ts";
import { track } from "./track.ts";

/** Lines as they would be if a drag ended now, by their rows. */
export type Proposal = ReadonlyMap<string, SceneDeclaration>;
type Thing = Parameters<LiveScene["adjust"]>[0];

export const NOTHING: Proposal = new Map();
const REST_MS = 60_000;

export class Preview {
  readonly clock = new Clock();
  readonly stock = new Stock();
  readonly live = new LiveScene({ seed: () => "studio", time: () => this.clock.ms, restMs: REST_MS });
  /** This editor's drag. It reaches the document when it ends, and until then nothing is built again. */
  readonly drag = signal(NOTHING);
  readonly roles = new OpenRoles();
  readonly isShown = signal(false);
  readonly #editing: Editing;
  /** This editor's and friends'. */
  readonly drags = computed(
    (): Proposal => new Map([...friendsDrags(this.#editing.session), ...this.drag.value]),
  );
  #things = new Map<number, Thing>();
  #adjusted = NOTHING;

  constructor(editing: Editing) {
    this.#editing = editing;
    this.clock.isRunning.value = !prefersStillness();
  }

  /** Returns the function that stops it. */
  start(element: HTMLElement): () => void {
    const { live, clock, stock } = this;
    const { session, draft, assets } = this.#editing;
    const stops = [
      showScene(element, live),
      stock.follow(session.thing.name, () => draft.value.scene),
      effect(() => {
        assets.value = new Assets(stock.list.value ?? {}, {
          roles: [...this.roles.all.value].map(([name, { steps }]) => [name, steps]),
        });
      }),
      effect(() => this.#show()),
      effect(() => this.#adjust(this.drags.value)),
      this.#followBackground(),
      clock.isRunning.subscribe(() => this.wake()),
      live.on("frame", (now) => {
        clock.frame(now);
        if (clock.isRunning.peek()) live.wake();
      }),
      live.on("changed", () => {
        live.camera.area = null;
        this.#adjusted = NOTHING;
        this.#adjust(this.drags.peek());
      }),
      live.on("frame", () => {
        if (this.isShown.peek() || !live.content || live.camera.stage.width === 1) return;
        this.isShown.value = true;
        this.fit();
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  wake(): void {
    if (this.live.content) this.live.wake();
  }

  seek(ms: number): void {
    this.clock.seek(ms);
    this.wake();
  }

  /** Shows the whole scene. */
  fit(): void {
    const { camera } = this.live;
    const { width, height } = this.#editing.draft.peek().scene;
    const grain = Math.min(camera.stage.width / width, camera.stage.height / height) * 0.96;
    camera.leastZoom = Math.min(0.1, grain / camera.stage.ratio);
    camera.zoomTo((grain < 1 ? grain : Math.floor(grain)) / camera.stage.ratio);
    this.lookAt({ x: 0, y: 0, w: width, h: height });
  }

  lookAt(box: Box): void {
    this.live.camera.lookAt(middleOf(box));
    this.wake();
  }

  #show(): void {
    const { session, draft, assets, hidden } = this.#editing;
    const list = this.stock.list.value;
    if (!list) return;
    const { name } = session.thing;
    const scene = staged(draft.value.scene, assets.value, hidden.value);
    const needs = needsOf(name, scene);
    const roleSounds = (needs.roles ?? []).flatMap((role) =>
      (assets.value.get("roles", role) ?? []).flatMap((step) => (step.kind === "sound" ? step.sound : [])),
    );
    const sounds = hidden.value.has("sound") ? [] : [...(needs.sounds ?? []), ...roleSounds];
    // A background that can be painted comes from the document.
    const maps = faultOf(backgroundOf(session.doc)) ? needs.maps : [];
    const used = Object.entries({ ...needs, sounds, maps }).map(([kind, names = []]) => [
      kind,
      names.flatMap((each) => {
        const asset = assets.value.get(kind as keyof typeof needs, each);
        return asset === undefined ? [] : [[each, asset]];
      }),
    ]);
    const { sprites, particles, lights, bounds } = scene;
    this.#things = new Map(
      [...sprites, ...particles, ...lights, ...bounds].map((thing) => [thing.line, thing]),
    );
    const content = { name, scene, assets: new Assets(Object.fromEntries(used) as Partial<AssetList>) };
    untracked(() => void this.live.show(content));
  }

  /** Moves what is being dragged, and puts back what no longer is. */
  #adjust(drags: Proposal): void {
    const draft = this.#editing.draft.peek();
    for (const id of new Set([...this.#adjusted.keys(), ...drags.keys()])) {
      const said = drags.get(id) ?? draft.row(id)?.declaration ?? null;
      const [thing, outline] = [
        this.#things.get(draft.lineOf(id)),
        outlineOf(said, this.#editing.assets.peek()),
      ];
      if (!said || !thing || !outline || said === this.#adjusted.get(id)) continue;
      const { x, y } = outline;
      if (said.kind === "sprite") this.live.adjust(thing, { x, y, w: said.w, h: said.h });
      else
        this.live.adjust(
          thing,
          "range" in said ? { x, y, range: Math.abs(said.range) } : "shape" in said ? outline : { x, y },
        );
    }
    const dropped = [...this.#adjusted.keys()].filter((id) => !drags.has(id));
    this.#adjusted = drags;
    // A sprite that was held has left its role, and takes it up again.
    if (dropped.some((id) => draft.attachedTo(id).some((row) => row.declaration?.kind === "role")))
      untracked(() => this.#show());
    this.wake();
  }

  #followBackground(): () => void {
    const { session, painter, paintings } = this.#editing;
    const canvas = document.createElement("canvas");
    return effect(() => {
      track(paintings);
      const pixels = painter.shown(backgroundOf(session.doc));
      if (pixels) showPixels(canvas, pixels);
      this.live.showBackground(pixels && canvas);
    });
  }
}

/**
 * A copy for the engine to keep, less what is hidden. The player is an ordinary sprite in it, and nothing has
 * parallax, so that things are where their outlines are.
 */
function staged(scene: Scene, assets: Assets, hidden: ReadonlySet<Sight>): Scene {
  const isShown = ({ layer }: { layer: number }): boolean => !hidden.has(layer as Sight);
  const sprites = new Map(scene.sprites.map((sprite) => [sprite, { ...sprite, parallax: undefined }]));
  const layerOf = (name: string): number =>
    assets.get("particles", name)?.findLast((setting) => setting.kind === "layer")?.layer ?? 2;
  return {
    ...scene,
    player: undefined,
    looks: [],
    shade: { ...scene.shade, isOn: scene.shade.isOn && !hidden.has("lighting") },
    sprites: [...sprites.values()].filter(isShown),
    tileLayers: scene.tileLayers.filter(isShown).map((layer) => ({ ...layer, parallax: undefined })),
    particles: scene.particles.filter(({ name }) => isShown({ layer: layerOf(name) })),
    bounds: scene.bounds.map((bound) => ({ ...bound })),
    lights: scene.lights.map((light) => ({ ...light, carrier: light.carrier && sprites.get(light.carrier) })),
  };
}
