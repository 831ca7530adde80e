// The picture on the lobby's card: a bright carrier on the way home, and somebody waiting in the dark.
import { PEOPLE } from "../commons/people.ts";
import { PLANTS } from "../commons/plants.ts";
import { bake, each, noise, outside, tone } from "../commons/texture.ts";
import type { Pixmap } from "../pixmap.ts";
import { Canvas, mirrored, recoloured } from "../quest/brush.ts";
import { FIGURES } from "./figures.ts";
import { SCENERY } from "./scenery.ts";

const HORIZON = 25;

const first = (frames: Pixmap[] = []): Pixmap => frames[0] ?? new Canvas(0, 0);
const unlit = (picture: Pixmap): Canvas =>
  recoloured(picture, "lLGMPweatcBfrWogbyvp", "ssddnmmssdnmsdsmNsss");

export function cover(): Canvas {
  const view = new Canvas(192, 48).bands("knN", [0, 7, 19]);
  each([9, 4, 37, 7, 58, 2, 112, 4, 141, 3, 183, 6], (x, y) => view.dot("m", x, y));
  view.put("..ww. .wf.. wf... wf... wwf.. .wwff", 152, 3);
  view.paint((x, y) => {
    if (y < HORIZON) return y > HORIZON - 2 - noise(x, 0, 6) * 8 && "k";
    const off = Math.min(outside(x, y, 92, 38, 40, 13), outside(x, y, 128, 40, 24, 8));
    return tone("lLGMPnn", 4.4 + off / 3.2, x, y, 0.7);
  });
  each([12, 40, 178, 38], (x, y) => bake(view, unlit(SCENERY["apple-tree"]), x, y));
  bake(view, unlit(PLANTS.bush), 160, 52);
  bake(view, unlit(first(PEOPLE["walker-c"]?.Idle)), 42, 44);
  bake(view, first(FIGURES.lantern.Shut), 34, 43);
  bake(view, SCENERY["apple-tree"], 60, 41);
  bake(view, first(PEOPLE.walker?.Walk), 90, 42);
  bake(view, first(FIGURES.lantern.Open), 99, 39);
  bake(view, first(FIGURES.hearth.Idle), 128, 45);
  bake(view, mirrored(first(FIGURES["will-o-wisp"].Idle)), 158, 34);
  each([80, 14, 103, 17, 110, 24, 95, 9, 118, 12, 76, 25, 27, 12, 133, 15], (x, y, i) =>
    view.put(i % 3 === 2 ? "g" : ".g. gwg .g.", x, y),
  );
  return view;
}
