import { signal } from "@preact/signals";
import type { Figure } from "../../../shared/scenes/cast.ts";
import { following } from "../../../shared/scenes/controller.ts";
import { keyOf } from "../../../shared/scenes/names.ts";
import { playerOf, type Scene, type SceneSprite } from "../../../shared/scenes/scene.ts";
import type { Point } from "../../../shared/scenes/shapes.ts";
import type { LiveScene } from "../../engine/scenes/live-scene.ts";
import type { Visit } from "./visit.ts";

export interface Member {
  id: string;
  person: string;
  name: string;
  look: number;
  isMe: boolean;
  figure: Figure;
  place(): Point;
}

export function looksOf(scene: Scene): SceneSprite[] {
  const player = playerOf(scene);
  const others = scene.looks.filter((name) => keyOf(name) !== keyOf(player.name));
  return [player, ...others.map((name) => ({ ...player, name, isAnimated: true }))];
}

/** Keeps a sprite on the scene for each walker in the room. */
export class Company {
  readonly members = signal<readonly Member[]>([]);
  readonly #scene: LiveScene;

  constructor(scene: LiveScene) {
    this.#scene = scene;
  }

  sync(visit: Visit): void {
    const { walkers } = visit.state;
    const before = this.members.peek();
    const kept = before.filter(({ id, look }) => walkers.get(id)?.look === look);
    if (kept.length === before.length && kept.length === walkers.size) return;
    for (const member of before) if (!kept.includes(member)) this.#scene.dismiss(member.figure);
    const looks = looksOf(visit.content.scene);
    this.members.value = [...walkers.entries()].map(([id, walker]) => {
      const known = kept.find((member) => member.id === id);
      if (known) return known;
      const { person, name, look } = walker;
      const place = (): Point => visit.placeOf(id);
      const figure = this.#scene.join(looks[look % looks.length] as SceneSprite, following(place));
      if (walker === visit.me) this.#scene.listener = figure;
      return { id, person, name, look, isMe: walker === visit.me, figure, place };
    });
  }

  clear(): void {
    for (const { figure } of this.members.peek()) this.#scene.dismiss(figure);
    this.#scene.listener = null;
    this.members.value = [];
  }
}
