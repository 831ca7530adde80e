import type { Pixmap } from "../pixmap.ts";
import { Canvas, chance, inked, recoloured } from "../quest/brush.ts";
import { each, noise, thing, tone, weave } from "./texture.ts";

/** A crown of leaf clumps. Each clump is lit by its place in the crown, and overhangs the ones below it. */
export function foliage(
  view: Canvas,
  shades: string,
  cx: number,
  cy: number,
  rx: number,
  ry: number,
  size = 4,
): void {
  view.ball(shades.slice(-1), cx, cy + 1, rx - 2, ry - 2);
  for (let row = Math.ceil(ry / size); row >= -ry / size; row--) {
    for (let column = -Math.ceil(rx / size); column <= rx / size; column++) {
      const dx = (column + (row % 2) * 0.5 + (chance(column, row, cx) - 0.5) * 0.6) * size * 1.4;
      const dy = (row + (chance(row, column, cy) - 0.5) * 0.6) * size;
      if (Math.hypot(dx / (rx - size * 0.6), dy / (ry - size * 0.6)) > 1) continue;
      const dark = (Math.hypot(dx / rx + 0.35, dy / ry + 0.6) / 1.55) * (shades.length - 1);
      const [x, y] = [Math.round(cx + dx), Math.round(cy + dy)];
      view.ball(tone(shades, dark + 1.2), x, y + 1, size, size * 0.85);
      view.ball(tone(shades, dark + 0.2), x - 0.5, y - 0.5, size - 0.5, size * 0.7);
      view.put("##. ..#".replaceAll("#", tone(shades, dark - 0.8)), x - 2, y - 2);
      view.put("#.# .#.".replaceAll("#", tone(shades, dark + 0.2)), x - 1, y + size / 2);
    }
  }
}

function trunk(view: Canvas, x: number, foot: number, half: number, height: number): void {
  weave(view, x - half - 4, foot - height, half * 2 + 8, height, (u, v) => {
    const across = (u - half - 3.5) / (half + Math.max(0, v - height + 6) ** 2 / 7);
    const isSplit = v > height - 3 && Math.abs(Math.abs(across) - 0.45) < 0.13;
    return (
      Math.abs(across) < 1 &&
      !isSplit &&
      tone("tccB", 2.2 + across * 1.3 + (noise(u * 4, v, 5) - 0.5) * 2 + Math.max(0, height - 9 - v) * 0.3)
    );
  });
}

function oak(shades: string): Canvas {
  return thing(48, 58, 18, (view) => {
    trunk(view, 24, 55, 4, 24);
    const lower = shades.slice(1);
    foliage(view, lower, 24, 25, 18, 16);
    foliage(view, lower, 35, 30, 11, 10, 3.5);
    foliage(view, shades, 13, 29, 11, 10, 3.5);
    foliage(view, lower, 32, 18, 12, 10, 3.5);
    foliage(view, shades, 21, 14, 15, 12, 3.5);
  });
}

const PINE = thing(34, 58, 13, (view) => {
  trunk(view, 17, 55, 2, 14);
  for (let tier = 4; tier >= 0; tier--) {
    const [top, half, height] = [1 + tier * 7, 6 + tier * 2.4, 12 + tier * 1.5];
    view.paint((x, y) => {
      const across = (x - 16.5) / half;
      const hem = top + height - across * across * 4 - Math.abs((x % 4) - 1.5) * 1.4;
      const down = (y - top) / (height - 4);
      if (y < top || Math.abs(across) > Math.min(1, down + 0.1) || y > hem + 2) return false;
      return y > hem
        ? Math.abs(across) < 0.75 && tier < 4 && "n"
        : tone("GMPP", 2.6 + across * 1.2 - down * 1.1 + chance(x, y >> 2) * 0.6);
    });
  }
});

const PALM = thing(48, 58, 12, (view) => {
  for (let y = 16; y < 55; y++)
    view.put(y % 4 === 0 ? "cccBB" : "atttc", 22 + Math.sin((y - 16) / 12.5) * -3, y);
  each([-11, -13, 12, -12, -20, -4, 20, -3, -17, 9, 18, 10, -7, 13, 7, 12], (dx, dy, i) =>
    view.layer((frond) => {
      for (let t = 0; t <= 1; t += 0.04) {
        const [x, y] = [24 + dx * t, 16 + dy * t - Math.sin(t * Math.PI) * 5];
        const droop = Math.sin(t * 2.7) * (Math.round(x) % 2 ? 5 : 3);
        frond.line(i % 2 ? "M" : "G", [x, y, x + Math.sign(dx), y + droop]).dot(i % 2 ? "L" : "l", x, y);
      }
    }, "pine"),
  );
  view.ball("tcB", 22, 18, 2.5).ball("tcB", 26, 19, 2.5);
});

const BUSH = thing(24, 20, 11, (view) => foliage(view, "lLGMP", 12, 9, 10, 7.5, 3));

export function blossoms(view: Canvas, flower: string, places: number[]): Canvas {
  each(places, (x, y) => view.put(flower, x, y));
  return view;
}

function toadstool(view: Canvas, shades: string, x: number, foot: number, size: number): void {
  view.layer((part) => {
    part.box("w", x - 1, foot - size - 1, 2, size + 1).box("f", x, foot - size - 1, 1, size + 1);
    part.put(
      new Canvas(size * 2 + 2, size + 1).ball(shades, size + 1, size + 1, size + 1),
      x - size - 1,
      foot - size * 2 - 1,
    );
    part.dot("w", x - 2, foot - size * 2 + 1).dot("w", x + 1, foot - size - 2);
  }, "night");
}

function toadstools(shades: string): Canvas {
  const view = new Canvas(20, 16).ball("_", 10, 14, 9, 2);
  toadstool(view, shades, 8, 13, 5);
  toadstool(view, shades, 15, 14, 2);
  return view;
}

const TREES = {
  oak: oak("lLGMP"),
  "dark-oak": oak("GMMPn"),
  maple: oak("goorW"),
  "blossom-tree": oak("wppvs"),
  pine: PINE,
  cypress: thing(18, 50, 8, (view) => {
    trunk(view, 9, 47, 1, 7);
    view.paint((x, y) => {
      const half = Math.sin((y / 44) ** 1.25 * 2.7) * 6.5 + chance(y >> 1, x > 8 ? 1 : 0) * 1.2;
      return (
        y > 0 &&
        y < 43 &&
        Math.abs(x - 8.5) < half &&
        tone("GMPP", 1.9 + ((x - 8.5) / half) * 1.2 + (noise(x * 2.5, y, 4) - 0.5) * 2)
      );
    });
  }),
};

export const PLANTS = {
  ...TREES,
  "orange-tree": blossoms(
    oak("LGMPP"),
    "go oc",
    [12, 16, 24, 10, 33, 18, 20, 24, 9, 27, 29, 30, 37, 26, 18, 33],
  ),
  palm: PALM,
  bush: BUSH,
  "rose-bush": blossoms(recoloured(BUSH, "lLG", "LGM"), ".p. pwp .r.", [5, 5, 12, 3, 16, 8, 9, 10]),
  rock: thing(22, 18, 11, (view) =>
    view
      .shape("s", [1, 12, 4, 5, 9, 1, 15, 2, 20, 8, 21, 13, 16, 16, 5, 16])
      .shape("m", [1, 12, 4, 5, 9, 1, 15, 2, 17, 7, 13, 13, 5, 14])
      .shape("f", [4, 6, 9, 1, 15, 2, 13, 6, 7, 8])
      .line("s", [9, 9, 10, 11, 9, 13])
      .put("ww", 8, 3)
      .put(".GG.. GMMG. MMPMM", 2, 13),
  ),
  "blue-toadstools": toadstools("wyyb"),
  "violet-toadstools": toadstools("wpvv"),
  "red-toadstools": toadstools("orrW"),
  reeds: inked(
    "...t...... ...c...t.. ...c...c.. t..l...c.. c..l...l.. c..l.l.L.. l..L.l.L.l .l.L.L.G.l .L.G.L.GL. .LlG.GG.G. ..LGGMGM.. ..GMGMMM..",
    "pine",
  ),
  fern: inked(
    "......l...... .ll...L...lL. l.Ll.lLG.LG.G ...LL.L.LG... .llLLGLGGGLG. lL..LGGGM..GM L..lLMMMGG..M ...L.....M...",
    "pine",
  ),
} satisfies Record<string, Pixmap>;
