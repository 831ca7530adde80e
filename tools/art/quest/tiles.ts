import type { Pixmap } from "../pixmap.ts";
import { Canvas, chance, inked } from "./brush.ts";
import { boulders, CRAG, CYPRESS, DEAD_TREE, OLIVE, REEDS } from "./props.ts";

const SIZE = 24;
const tile = (): Canvas => new Canvas(SIZE, SIZE);
const filled = (letter: string): Canvas => tile().box(letter, 0, 0, SIZE, SIZE);

/** The dotted edge lets squares be counted without caging them. */
function ground(base: string, edge: string, ...details: [rows: string, x: number, y: number][]): Canvas {
  const square = filled(base).paint(
    (x, y) => (x === SIZE - 1 || y === SIZE - 1) && (x + y) % 2 === 0 && edge,
  );
  for (const detail of details) square.put(...detail);
  return square;
}

const meadow = (variant: number): Canvas =>
  [
    ground("L", "M", ["G.G .G.", 4, 6], ["l.l .l.", 15, 15], ["GG", 17, 4]),
    ground("L", "M", ["G...G .G.G.", 12, 7], ["l", 5, 4], ["..G G.G .G.", 4, 16], ["l", 18, 18]),
    ground("L", "M", [".w. wgw .w. .G.", 15, 4], ["G.G .G.", 13, 17], ["r G", 5, 13], ["l.l .l.", 3, 4]),
  ][variant] as Canvas;

const marsh = (variant: number): Canvas =>
  [
    ground("P", "n", ["M.M .M.", 4, 6], ["M...M .M.M.", 14, 15], ["dd", 17, 4]),
    ground("P", "n", ["..M M.M .M.", 14, 5], [".ddd. ddsdd .dd..", 4, 15], ["M", 5, 5]),
    ground("P", "n", [".vv. vvvs .f..", 15, 14], ["M.M .M.", 5, 17], ["M...M .M.M.", 6, 5]),
  ][variant] as Canvas;

const peaks = (variant: number): Canvas =>
  [
    ground("s", "n", ["mm dd", 5, 6], ["dd.. ..dd", 14, 16], ["d", 18, 5]),
    ground("s", "n", ["d.... .dd.. ...d. ...dd", 12, 5], ["m d", 5, 16], ["d", 17, 18]),
    ground("s", "n", ["dd... ..Wo. ....W", 5, 14], [".m. mmd .dd", 16, 5], ["d", 5, 5]),
  ][variant] as Canvas;

/** A pool that fills its square but for a ragged shore. */
function pool(shore: Canvas, shades: string): Canvas {
  return shore.paint((x, y) => {
    const out =
      Math.abs((x - 11.5) / 11.6) ** 4 + Math.abs((y - 11.5) / 11.6) ** 4 + chance(x >> 1, y >> 1) * 0.14;
    return out < 1 && shades[out > 0.74 ? 0 : out > 0.45 ? 1 : 2];
  });
}

const water = (): Canvas => pool(marsh(0), "kNN").put("bbbb", 5, 6).put(".yb bb.", 15, 10).put("bbb", 7, 18);

/** Plates of crust, drifting on the melt. */
function lava(): Pixmap {
  const melt = pool(peaks(0), "nWr").ball("o", 12, 12, 9, 8.5);
  melt.line("g", [5, 13, 10, 11, 13, 13, 18, 11]).line("g", [12, 5, 11, 11]).line("g", [13, 13, 12, 18]);
  for (const [x, y, rx, ry] of [
    [7, 7.5, 3, 2],
    [17, 16, 2.5, 2],
    [7.5, 17, 2, 1.5],
  ] as const) {
    melt.layer((crust) => crust.ball("cBn", x, y, rx, ry), "red");
  }
  return melt.put(".gg. gwwg rggr", 14, 6);
}

const BLOCKED: Record<string, Pixmap[]> = {
  meadow: [
    meadow(0).ball("M", 13, 20, 10, 3).put(OLIVE),
    meadow(0).ball("M", 12, 21, 11, 3).put(CYPRESS, 8, -1).put(CYPRESS, 0, 2).put(CYPRESS, 15, 2),
    meadow(0)
      .ball("M", 12, 20, 11, 4)
      .put(boulders("wffms"))
      .put(".lG.. GGMM. .M..M", 9, 5)
      .put("lG GM", 3, 15),
  ],
  marsh: [
    water().put(inked(".LLG. LG.GM .GMM.", "night"), 5, 9).put("p.p pwp", 7, 8).put("LG GM", 16, 16),
    water().put(REEDS, 2, 3).put(REEDS, 12, 8),
    pool(marsh(0), "kNN").put("bbb", 3, 17).put("bb", 18, 16).put(DEAD_TREE, 0, -1),
  ],
  peaks: [
    peaks(0).ball("d", 12, 21, 12, 3).put(CRAG),
    lava(),
    peaks(0).ball("d", 12, 20, 12, 4).put(boulders("tcBBn")).put("o.. .r. .og r..", 13, 8),
  ],
};

/** Each billow is repeated a square away on every side, so that it carries on across the edge. */
function fog(): Pixmap {
  const cloud = filled("n");
  for (const dy of [-SIZE, 0, SIZE]) {
    for (const [x, y, r] of [
      [5, 4, 7],
      [16, 8, 8],
      [3, 16, 6],
      [13, 20, 7],
    ] as const) {
      for (const dx of [-SIZE, 0, SIZE])
        cloud.ball("d", x + dx, y + dy, r, r - 2).ball("n", x + dx + 1, y + dy + 2, r, r - 2);
    }
  }
  return cloud;
}

const market = tile()
  .layer((stall) => {
    stall
      .box("B", 4, 9, 16, 8)
      .box("t", 3, 9, 1, 13)
      .box("c", 20, 9, 1, 13)
      .box("a", 2, 16, 20, 1)
      .box("c", 3, 17, 18, 5);
    stall
      .put("tttttBtttttBtttt ................ cccBcccccccBcccc BBBBBBBBBBBBBBBB", 4, 18)
      .put(".o....l....yy. ogo..lLl..vyb. ooor.LLMM.vbb.", 5, 13);
  })
  .layer((awning) =>
    awning.paint(
      (x, y) =>
        y > 1 &&
        y < 11 &&
        Math.abs(x - 11.5) < Math.min(11, 6 + y) &&
        (y < 10 || x % 3 === 1) &&
        (Math.floor(x / 3) % 2 ? "rW" : "wa")[y > 7 ? 1 : 0],
    ),
  );

const gate = tile().layer((arch) => {
  arch.paint((x, y) => y > 7 && y < 23 && x > 6 && x < 17 && (y < 14 ? "y" : y < 18 ? "w" : "g"));
  for (const x of [2, 17])
    arch.put("wwwat .wat. .wat. .wat. .wat. .wtt. .wat. .wat. .wat. .Mat. .wMt. .wat. wwwat aattc", x, 9);
  arch
    .put("c.......c", 7, 9)
    .put("ccc....ccc cc......cc c........c", 7, 9)
    .shape("w", [0, 7, 12, 0, 24, 7])
    .shape("b", [6, 6, 12, 3, 18, 6])
    .box("a", 2, 7, 20, 1)
    .box("t", 2, 8, 20, 1)
    .put("gg", 11, 4);
});

const lair = tile().layer((cave) => {
  cave.shape("c", [1, 23, 2, 12, 4, 4, 7, 7, 12, 0, 17, 7, 20, 4, 22, 13, 23, 23]);
  cave.shape("B", [12, 0, 17, 7, 20, 4, 22, 13, 23, 23, 15, 23, 14, 8]);
  cave.line("t", [11, 2, 8, 7]).line("t", [4, 6, 2, 13, 2, 17]).line("o", [19, 9, 20, 13, 19, 15]);
  cave.paint((x, y) => {
    const out = Math.hypot((x - 11.5) / 7, (y - 22) / 11);
    return y < 23 && out < 1 && (out > 0.86 ? "r" : out > 0.72 ? "W" : "k");
  });
  cave.put("g....g go..og", 9, 17).put("..WWWW.. WrroorrW", 8, 21).put(".wwf. wkwkf wwwff .w.f.", 9, 6);
});

const CHEST_BODY = "gttgtttttgcco gccgcgggcgcBo gccgcgkocgcBo gccgccoccgBBo ooooooooooooc";
const chest = tile().put(
  inked(`.ggtttttttgo. gwtgtttttgcco gttgcccccgcco gccgcccccgcBo kkkkkgggkkkkk ${CHEST_BODY}`),
  4,
  9,
);
const openChest = tile()
  .put(
    inked(
      `.ggcccccccgo. gBBBBBBBBBBBo gBWWWWWWWWWBo gBWWWWWWWWWBo .kWWgwgWWWWk. .kggggogygok. ggggggggggggo ${CHEST_BODY}`,
    ),
    4,
    7,
  )
  .put(".g. gwg .g.", 17, 3);

export const TILES: Record<string, Pixmap> = {
  ...Object.fromEntries(
    Object.entries({ meadow, marsh, peaks }).flatMap(([region, walkable]) =>
      (BLOCKED[region] ?? []).flatMap((blocked, i) => [
        [`${region}-ground-${i}`, walkable(i)],
        [`${region}-blocked-${i}`, blocked],
      ]),
    ),
  ),
  fog: fog(),
  market,
  gate,
  lair,
  chest,
  "chest-open": openChest,
  shadow: new Canvas(16, 5).ball("k", 8, 2.5, 8, 2.5),
};
