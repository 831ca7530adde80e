// Only x 80–240 and y 44–156 are sure to be seen, so each landmark sits low and near the middle.
import type { Pixmap } from "../pixmap.ts";
import { type Animations, Canvas, chance, inked, recoloured } from "./brush.ts";
import { HEROES } from "./heroes.ts";
import { MONSTERS } from "./monsters.ts";
import { AMPHORA, boulders, COLUMN, CRAG, CYPRESS, DEAD_TREE, OLIVE, REEDS, TEMPLE } from "./props.ts";

const HORIZON = 72;
const scene = (): Canvas => new Canvas(320, 200);

/** The waves fit the picture's width, so that its two ends meet. */
function hills(
  view: Canvas,
  [rim = "", body = ""]: string,
  level: number,
  height: number,
  phase: number,
  foot: number,
): void {
  view.paint((x, y) => {
    const turn = (x / view.width) * Math.PI * 2;
    const top = level - height * (Math.sin(turn * 3 + phase) * 0.7 + Math.sin(turn * 7 + phase * 2) * 0.3);
    return y >= top && y < foot && (y < top + 1 ? rim : body);
  });
}

function cloud(view: Canvas, [light = "", shade = ""]: string, x: number, y: number): void {
  view
    .ball(shade, x, y + 2, 16, 2.5)
    .ball(light, x - 7, y, 7, 3)
    .ball(light, x, y - 2, 7, 5)
    .ball(light, x + 8, y, 6, 3);
}

function strew(view: Canvas, details: string[], count: number, top: number, bottom: number): void {
  for (let i = 0; i < count; i++)
    view.put(
      details[i % details.length] ?? "",
      chance(i, top, 1) * view.width,
      top + chance(i, top, 2) * (bottom - top),
    );
}

/** Stands a prop at each x, y pair. */
function plant(view: Canvas, prop: Pixmap, shadow: string, places: number[]): void {
  for (let i = 0; i < places.length; i += 2) {
    const [x = 0, y = 0] = places.slice(i, i + 2);
    view.ball(shadow, x + 2, y - 2, prop.width / 2, 2.5).stand(prop, x, y);
  }
}

/** A flat patch with a ragged, dithered edge. */
function patch(view: Canvas, letter: string, cx: number, cy: number, rx: number, ry: number): void {
  view.paint((x, y) => {
    const out = Math.hypot((x - cx) / rx, (y - cy) / ry) + (chance(x >> 3, y >> 1) - 0.5) * 0.14;
    return (out < 0.93 || (out < 1 && (x + y) % 2 === 0)) && letter;
  });
}

function summerSky(): Canvas {
  const view = scene().bands("bye", [0, 16, 58]);
  view.ball("e", 62, 30, 12).ball("wwg", 62, 30, 9);
  for (const [x, y] of [
    [20, 46],
    [112, 50],
    [150, 28],
    [240, 48],
    [290, 26],
  ] as const)
    cloud(view, "wf", x, y);
  hills(view, "fm", 63, 6, 0.2, HORIZON);
  view.box("b", 0, 65, 320, 8);
  strew(view, ["yyy", "w"], 40, 65, 70);
  return view.put("..w. .ww. www. ..f. cccB", 134, 62).put("s.s .s.", 150, 50).put("s.s .s.", 158, 47);
}

function meadow(): Pixmap {
  const view = summerSky();
  view
    .ball("GGM", 196, 76, 46, 13)
    .ball("GGM", 60, 78, 56, 15)
    .ball("GGM", 300, 77, 44, 14)
    .stand(TEMPLE, 192, 68);
  hills(view, "lL", HORIZON + 1, 1.5, 0, 200);
  view.bands("LG", [150, 176]);
  patch(view, "G", 20, 120, 50, 12);
  patch(view, "G", 300, 110, 44, 10);
  strew(view, ["G.G .G.", "l.l .l.", "GG", "G...G .G.G.", "ll"], 170, 78, 170);
  patch(view, "t", 161, 122, 84, 33);
  patch(view, "a", 160, 121, 80, 30);
  for (let i = 0; i < 26; i++)
    view.put(i % 3 ? "ee" : "w. tt", 102 + chance(i) * 116, 102 + chance(i, 1) * 40);
  strew(view, [".r. rkr .r. .M.", "M.M .M.", ".w. wgw .w. .M.", "M...M .M.M."], 70, 157, 198);
  plant(view, CYPRESS, "M", [168, 74, 216, 73, 225, 76, 52, 74, 276, 76, 285, 79]);
  plant(view, OLIVE, "G", [88, 76, 24, 82, 250, 82, 62, 98, 306, 96, 30, 142, 284, 152]);
  plant(view, COLUMN, "G", [262, 118, 56, 166]);
  return view;
}

function marsh(): Pixmap {
  const view = scene().bands("ndsvp", [0, 14, 34, 52, 63]);
  strew(view, ["f", "w", "m"], 50, 0, 42);
  view.ball("wwea", 176, 54, 8).put("aa.... aa.... .....a ...a..", 173, 51);
  for (const [x, y] of [
    [116, 52],
    [208, 50],
    [40, 40],
    [286, 44],
  ] as const)
    cloud(view, "sm", x, y);
  hills(view, "ss", 65, 4, 2, HORIZON);
  hills(view, "dd", 68, 2, 4, HORIZON);
  view.stand(recoloured(TEMPLE, "watc", "mssd"), 140, 72).box("N", 0, 70, 320, 14);
  strew(view, ["bbbb", "vvv", "ddddd"], 70, 71, 80);
  view.put("eeeeeeeee ......... ..eeeee.. ......... .ppp.ppp. ......... ...ppp...", 172, 71);
  hills(view, "MP", 80, 2, 1, 200);
  patch(view, "M", 160, 122, 82, 31);
  strew(view, ["M.M .M.", "P.P .P.", "dd", "M...M .M.M.", "PP"], 190, 84, 198);
  for (const [x, y, r] of [
    [34, 120, 34],
    [290, 136, 36],
    [150, 182, 56],
  ] as const) {
    view
      .ball("n", x, y - 1, r + 1, 11)
      .ball("N", x, y, r, 10)
      .put("bbbbb...... ........... .......bbbb", x - 14, y - 3)
      .put("..p.. .pwp. LLGGM .GMM.", x + 8, y - 2);
    plant(view, REEDS, ".", [x - r + 4, y + 4, x + r - 6, y + 8, x + r, y + 3]);
  }
  plant(view, DEAD_TREE, "n", [88, 80, 232, 80, 30, 88, 280, 94, 50, 170]);
  plant(view, REEDS, ".", [108, 81, 160, 82, 206, 80, 250, 86, 64, 84, 8, 84, 304, 84, 260, 180]);
  strew(view, ["l", "g", ".M. MlM .M."], 26, 62, 110);
  return view;
}

function peaks(): Pixmap {
  const view = scene().bands("knWro", [0, 10, 30, 56, 67]);
  for (const [x, y] of [
    [170, 40],
    [188, 31],
    [214, 24],
    [60, 36],
    [280, 44],
    [104, 48],
  ] as const)
    cloud(view, "dr", x, y);
  for (const [x, top] of [
    [10, 44],
    [56, 50],
    [100, 55],
    [222, 53],
    [262, 42],
    [308, 52],
  ] as const) {
    view
      .shape("d", [x - 34, 76, x - 10, top + 8, x, top, x + 32, 76])
      .shape("n", [x, top, x + 32, 76, x - 2, 76, x + 4, top + 11]);
  }
  view
    .shape("d", [112, 76, 140, 62, 152, 49, 168, 49, 180, 62, 210, 76])
    .shape("n", [163, 49, 168, 49, 180, 62, 210, 76, 170, 76]);
  view
    .ball("o", 160, 49, 8, 2)
    .ball("g", 160, 48, 5, 2)
    .line("r", [157, 51, 153, 59, 156, 64, 148, 73], 2)
    .line("o", [157, 51, 153, 59, 156, 64, 148, 73])
    .line("r", [164, 51, 167, 58, 174, 66]);
  view.box("r", 0, 73, 320, 6).box("o", 0, 74, 320, 2);
  strew(view, ["gggg", "WWW"], 40, 73, 76);
  hills(view, "ms", 78, 1.5, 3, 200);
  view.bands("sd", [150, 172]);
  strew(view, ["dd... ..dd. ....d", "mm dd", "ddd", "d", "m"], 170, 82, 196);
  for (const [x, y] of [
    [8, 112],
    [252, 128],
    [96, 174],
    [196, 184],
    [20, 186],
  ] as const) {
    const crack = [x, y, x + 12, y + 3, x + 20, y, x + 33, y + 6, x + 48, y + 4];
    view
      .line(
        "n",
        crack.map((n) => n - 1),
        4,
      )
      .line("r", crack, 2)
      .line("g", crack.slice(2, 8));
  }
  plant(view, CRAG, "d", [84, 84, 238, 84, 30, 94, 290, 102, 56, 152, 276, 174]);
  plant(view, boulders("tcBBn"), "d", [260, 94, 14, 146]);
  strew(view, ["o", "g", "r"], 60, 20, 90);
  return view;
}

function house(view: Canvas, x: number, top: number, width: number, domed: boolean): void {
  view.layer((walls) => {
    if (domed) walls.ball("ybbN", x + width / 2 - 2, top, 10).put(".g. ggg .g.", x + width / 2 - 3, top - 13);
    walls
      .box("w", x, top, width, 92 - top)
      .box("f", x + width - 5, top, 5, 92 - top)
      .box("f", x, top + 2, width, 1);
    if (!domed) walls.box("o", x - 1, top - 3, width + 2, 3).box("c", x - 1, top, width + 2, 1);
    walls
      .ball("b", x + 9, 82, 4)
      .box("b", x + 5, 82, 8, 10)
      .box("N", x + 9, 79, 1, 13)
      .put("bNNb bNNb bNNb bNNb pMpM cccc", x + width - 13, top + 7);
  }, "slate");
}

function stall(view: Canvas): void {
  view.ball("t", 204, 124, 46, 7);
  view.layer((frame) => {
    frame
      .box("B", 168, 84, 68, 30)
      .paint((x, y) => x > 167 && x < 236 && y > 88 && y < 114 && x % 6 === 0 && "c");
    frame.box("t", 168, 101, 68, 2);
    for (const x of [165, 236]) frame.box("t", x, 80, 2, 44).box("c", x + 2, 80, 1, 44);
  });
  for (const [i, shades] of ["rW", "yb", "lG"].entries())
    view.put(recoloured(inked(".t. .f. wrr rrW rWW"), "rW", shades), 169 + i * 6, 94);
  view
    .put(inked(".w. .w. .w. .w. .f. ggo .c."), 215, 92)
    .put(inked(".gggo. grrrro grwwro grwrWc orWWWc .occc."), 224, 93);
  view.layer((counter) => {
    counter.box("a", 166, 112, 72, 2).box("b", 167, 114, 70, 8).box("N", 167, 122, 70, 1);
    for (let x = 168; x < 234; x += 6) counter.put("wwww.. w..w.. w.ww.. w..... wwwwww", x, 115);
  });
  view
    .put(inked("...oo.... .oogoro.. ogoroogo. ttttttttc .tctctcB."), 169, 106)
    .put(inked("..vl.v... .vsvlLl.. vsvsLlLM. ttttttttc .tctctcB."), 222, 106);
  view.layer((awning) =>
    awning.paint((x, y) => {
      const half = Math.min(42, 33 + (y - 68) * 0.65);
      const across = ((x - 201.5) / half) * 5.5 + 5.5;
      const hem = 86 + Math.sin((across % 1) * Math.PI) * 3;
      return (
        y >= 68 &&
        y < hem &&
        across > 0 &&
        across < 11 &&
        (Math.floor(across) % 2 ? "wa" : "rW")[y > 82 ? 1 : 0]
      );
    }),
  );
  plant(view, AMPHORA, "t", [160, 124, 232, 134, 241, 131, 252, 112]);
}

function market(): Pixmap {
  const view = summerSky()
    .box("a", 0, 90, 320, 110)
    .box("w", 0, 82, 320, 8)
    .box("f", 0, 89, 320, 2)
    .box("b", 0, 73, 320, 9);
  for (let y = 94; y < 200; y += 7) {
    for (let x = (y % 2) * 8 - 8; x < 320; x += 16)
      if (chance(x, y) < 0.6) view.box("e", x, y, 13, 5).box("t", x + 2, y + 5, chance(y, x) * 9, 1);
  }
  for (const [x, top, width] of [
    [4, 60, 36],
    [44, 68, 32],
    [84, 62, 38],
    [246, 58, 38],
    [288, 68, 34],
  ] as const)
    house(view, x, top, width, top < 64);
  view.ball("ppprW", 120, 68, 7, 5, 0.8).ball("ppprW", 123, 76, 4, 6, 0.8);
  plant(view, CYPRESS, "t", [79, 96, 152, 94]);
  plant(view, OLIVE, "t", [30, 124, 290, 140]);
  plant(view, AMPHORA, "t", [128, 98, 52, 160, 61, 164]);
  for (let x = 123; x < 170; x++) {
    const y = 63 + (x - 123) * 0.1 + Math.sin(((x - 123) / 47) * Math.PI) * 5;
    view.dot("B", x, y);
    if (x % 7 === 0)
      view.put("##### .###. .###. ..#..".replaceAll("#", "rgwp".charAt((x / 7) % 4)), x - 2, y + 1);
  }
  stall(view);
  return view;
}

function cover(): Pixmap {
  const view = new Canvas(192, 48).bands("ye", [0, 19]);
  for (const [x, y] of [
    [22, 8],
    [72, 6],
    [170, 7],
  ] as const)
    cloud(view, "wf", x, y);
  hills(view, "fm", 21, 4, 1, 48);
  hills(view, "GM", 26, 3, 3, 48);
  view.stand(TEMPLE, 96, 26);
  hills(view, "lL", 29, 1, 0, 48);
  strew(view, ["G.G .G.", "l.l .l.", "r M", "GG", "w M"], 44, 32, 46);
  plant(view, OLIVE, "G", [14, 36, 179, 38]);
  plant(view, CYPRESS, "G", [30, 33, 164, 32]);
  const cast: [Animations, number, number][] = [
    [HEROES.sorcerer, 45, 43],
    [HEROES.paladin, 63, 40],
    [HEROES.warrior, 80, 46],
    [MONSTERS.spirit, 143, 33],
    [MONSTERS.dragon, 114, 44],
    [MONSTERS.exoskeleton, 141, 48],
  ];
  for (const [{ Idle: [frame] = [] }, x, y] of cast)
    if (frame) view.ball("M", x, y - 1, 8, 2).stand(frame, x, y);
  return view;
}

export const BACKDROPS: Record<string, Pixmap> = {
  "meadow-backdrop": meadow(),
  "marsh-backdrop": marsh(),
  "peaks-backdrop": peaks(),
  "market-backdrop": market(),
  "quest-cover": cover(),
};
