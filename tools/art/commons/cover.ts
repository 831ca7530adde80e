// The picture on the lobby's card: friends round the fire, as the sun goes down.
import type { Pixmap } from "../pixmap.ts";
import { Canvas, chance, mirrored, recoloured } from "../quest/brush.ts";
import { cloud } from "../quest/landscape.ts";
import { BUILDINGS } from "./buildings.ts";
import { CREATURES } from "./creatures.ts";
import { PEOPLE } from "./people.ts";
import { PLANTS } from "./plants.ts";
import { MOVING_PROPS, PROPS } from "./props.ts";
import { bake, each, noise, outside, tone } from "./texture.ts";

const [HORIZON, BEACH] = [32, 46];

function still(name: string, animation = "Idle"): Pixmap {
  return { ...PEOPLE, ...CREATURES, ...MOVING_PROPS }[name]?.[animation]?.[0] ?? new Canvas(0, 0);
}

export function cover(): Canvas {
  const view = new Canvas(240, 72)
    .bands("Nsvpo", [0, 6, 14, 22, 29])
    .ball("g", 56, HORIZON, 11)
    .ball("e", 56, HORIZON, 8);
  cloud(view, "pv", 104, 17);
  each([12, 3, 48, 5, 74, 2, 92, 7, 126, 3], (x, y) => view.dot("w", x, y));
  view.paint((x, y) => {
    if (y < HORIZON) return false;
    const inland = y - BEACH + Math.sin(x / 13) * 1.5;
    if (inland >= 1)
      return tone(
        "atcs",
        2 + Math.min(outside(x, y, 94, 62, 46, 13), outside(x, y, 206, 66, 30, 7)) / 11,
        x,
        y,
        0.5,
      );
    if (inland >= 0) return "f";
    if (y % 2 === 0 && Math.abs(x - 56) < 4 + chance(y) * 12) return y < 38 ? "g" : "o";
    return noise(x, y * 9, 9) > 0.76 ? "v" : "N";
  });
  bake(view, recoloured(PLANTS.palm, "lLGMatc", "MMPPcBB"), 20, 64);
  view.stand(recoloured(BUILDINGS["tavern-front"], "wfm", "fms"), 206, 63);
  bake(view, PROPS.log, 96, 55);
  bake(view, still("walker-e", "IdleDown"), 106, 53);
  bake(view, still("walker-c"), 72, 61);
  bake(view, still("walker"), 58, 69);
  bake(view, still("bonfire"), 92, 70);
  bake(view, mirrored(still("walker-b")), 120, 68);
  bake(view, mirrored(still("cat")), 176, 70);
  each([88, 34, 95, 29, 91, 24], (x, y) => view.dot("g", x, y));
  return view;
}
