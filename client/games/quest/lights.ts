import type { Light, Point, Rgb, SceneSprite } from "../../engine/index.ts";

/** With a carrier, it goes with each sprite of that id, this far from its corner. */
export function pointLight(colour: Rgb, { x, y }: Point, range: number, carrier?: SceneSprite): Light {
  return {
    kind: "pointLight",
    id: "",
    line: x + y,
    colour,
    x,
    y,
    range,
    direction: 0,
    cone: 360,
    flicker: 0.1,
    carrier,
  };
}
