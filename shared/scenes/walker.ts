import type { SceneDeclaration } from "./files/scene-file.ts";
import type { Point } from "./shapes.ts";

/** The shipped player's sprite, for scenes that Parea makes itself. */
export const WALKER = {
  name: "walker",
  feet: { x: 3, y: 18, w: 10, h: 6 },
  looks: ["b", "c", "d", "e", "f", "g", "h"].map((letter) => `walker-${letter}`),
};

/** The lines that put the player's feet around a point, in layer 1. */
export function walkerAt({ x, y }: Point): SceneDeclaration[] {
  const { name, feet, looks } = WALKER;
  return [
    { kind: "animatedSprite", name, x: x - feet.x - feet.w / 2, y: y - feet.y - feet.h / 2, layer: 1 },
    { kind: "player", sprite: name },
    { kind: "spriteBound", sprite: name, ...feet },
    ...looks.map((look): SceneDeclaration => ({ kind: "look", name: look })),
  ];
}
