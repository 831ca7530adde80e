// What stands in the arenas. Each fills the bound under it, and is low enough for a head to show behind it.
import { blossoms, foliage } from "../commons/plants.ts";
import { flame } from "../commons/props.ts";
import { each, frames, noise, outside, thing, tone, weave } from "../commons/texture.ts";
import type { Pixmap } from "../pixmap.ts";
import { type Animations, Canvas, chance, recoloured } from "../quest/brush.ts";

function fruitTree(shades: string, fruit: string): Canvas {
  return thing(30, 35, 12, (view) => {
    weave(view, 6, 16, 18, 17, (u, v) => {
      const across = (u - 8.5) / (4.2 + Math.max(0, v - 8) ** 2 / 14);
      const isSplit = v > 14 && Math.abs(Math.abs(across) - 0.42) < 0.14;
      const shade = 1.9 + across * 1.3 + (noise(u * 4, v, 5) - 0.5) * 2 + Math.max(0, 9 - v) * 0.4;
      return Math.abs(across) < 1 && !isSplit && tone("tccB", shade);
    });
    foliage(view, shades.slice(1), 15, 13, 14, 8, 3);
    foliage(view, shades, 14, 9, 11, 7, 3);
    blossoms(view, fruit, [6, 11, 11, 5, 18, 7, 14, 12, 22, 13, 9, 16, 18, 17]);
  });
}

const HAYSTACK = thing(22, 25, 10, (view) => {
  view.box("c", 10, 1, 1, 5);
  view.paint(
    (x, y) =>
      Math.min(outside(x, y, 10.5, 16, 8, 12) + (y > 18 ? 9 : 0), outside(x, y, 10.5, 18, 9, 5)) < 0 &&
      tone("eattc", x / 6 + y / 16 + chance(x, y >> 2) * 1.2 - 0.6),
  );
  view.line("B", [4, 12, 8, 14, 13, 14, 17, 12]);
});

const APPLE_TUB = thing(20, 21, 9, (view) => {
  weave(view, 2, 7, 16, 12, (u, v) => {
    const row = Math.floor(v - Math.sin((u / 15) * Math.PI) * 3);
    return (
      row < 9 && (row === 3 || row === 7 ? tone("fms", u / 5.5) : u % 4 === 3 ? "B" : tone("tcc", u / 5))
    );
  });
  view.ball("t", 10, 7, 8, 4.5).ball("B", 10, 7, 6.5, 3.4);
  each([7, 2, 11, 3, 4, 5, 8, 5, 13, 5, 6, 7, 10, 7], (x, y) => view.put("prr rrW .W.", x, y));
});

function column(height: number, ivy: number[]): Canvas {
  return thing(18, height + 12, 9, (view) => {
    view.ball("ms", 9, height + 6, 8, 4.5).ball("wf", 9, height + 4, 8, 4.5);
    weave(
      view,
      3,
      4,
      12,
      height + 3,
      (u, v) => v < height + Math.sin((u / 11) * Math.PI) * 3 && "wwfwwfwfmfmm".charAt(u),
    );
    view.ball("m", 9, 5, 6, 3.5).ball("wf", 9, 4, 6, 3).line("m", [8, 2, 10, 4, 9, 6]);
    blossoms(view, ".LG. LGMM .MP.", ivy);
  });
}

const AMPHORA = thing(18, 25, 8, (view) => {
  view.put("oo........cc o..........c o..........c .o........c.", 3, 5).box("c", 6, 4, 6, 5);
  view.ball("ooccB", 9, 15, 7.5, 8).ball("o", 9, 3.5, 4.5, 2.5).box("B", 7, 3, 4, 1);
  weave(view, 2, 12, 14, 5, (u, v) => ["####", "#...", "#.#.", "..#.", "####"][v]?.[u % 4] === "#" && "k");
});

function brazier(frame: number): Canvas {
  const view = thing(14, 22, 6, (bowl) =>
    bowl.put(
      "ggooooooocc. .oooooocccB. ..occcccBB.. ....ccBB.... ...c.cB.B... ..c..cB..B.. ..c......B.. .cc......BB.",
      1,
      12,
    ),
  );
  flame(view, 7, 13, 4, 13, frame);
  return view;
}

/** Rows of stalks on a round tussock, from back to front. Each row's outline parts it from the one behind. */
function reedBed(shades: string, head: string): Canvas {
  const view = new Canvas(32, 36).ball("_", 16, 26, 13, 10).ball("Pn", 16, 24, 10, 9);
  for (const foot of [18, 23, 28, 33]) {
    const half = Math.sqrt(121 - (foot - 24.5) ** 2);
    view.layer((row) => {
      for (let across = -half; across < half; across += 2.4) {
        const [x, luck] = [Math.round(16 + across), chance(Math.round(across), foot)];
        const [root, height] = [foot - Math.abs(across) / 4, 7 + luck * 7];
        const lean = across / 3.2 + chance(foot, x) * 3 - 1.5;
        const dark = 0.4 + across / 22 + chance(x, foot, 1) * 1.2;
        const [knee, tip] = [
          [x + lean / 3, root - height / 2],
          [x + lean, root - height],
        ];
        row.line(tone(shades, dark + 1.2), [x, root, ...knee]).line(tone(shades, dark), [...knee, ...tip]);
        row.line(tone(shades, dark + 2.2), [x + 1, root, x + 1, root - 2]);
        if (luck > 0.55) row.put(head, x + lean - 1, root - height - 2);
      }
    }, "pine");
  }
  return view;
}

export const SCENERY = {
  "apple-tree": fruitTree("lLGMP", "pr rW"),
  "cherry-tree": fruitTree("wppvs", "w"),
  "plum-tree": fruitTree("oorWW", "vN NN"),
  "olive-tree": fruitTree("LGMPP", "vs sd"),
  haystack: HAYSTACK,
  "apple-tub": APPLE_TUB,
  "broken-column": column(14, []),
  "ivy-column": column(16, [2, 8, 5, 11, 8, 14, 4, 17, 11, 18]),
  "sandstone-column": recoloured(column(11, []), "wfms", "eatc"),
  amphora: AMPHORA,
  "short-lamp": thing(12, 25, 4, (view) =>
    view
      .box("c", 5, 9, 1, 13)
      .box("B", 6, 9, 1, 13)
      .put(".mssd. msssdd", 3, 21)
      .put("...sd... .sssddd. .geeeeg. .gewweg. .gewweg. .oggggo. ..sddd..", 2, 2),
  ),
  bulrushes: reedBed("llLGM", ".t tc tB cB"),
  "dry-reeds": reedBed("aattc", ".w we ea"),
  irises: reedBed("lLLGM", ".p. vpv .v."),
  loosestrife: reedBed("llLGM", ".p pp pr .r"),
} satisfies Record<string, Pixmap>;

export const MOVING_SCENERY: Record<string, Animations> = { brazier: { Idle: frames(6, brazier) } };
