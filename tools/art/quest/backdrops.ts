// Only x 80–240 and y 44–156 are sure to be seen, so each landmark sits low and near the middle.
import type { Pixmap } from "../pixmap.ts";
import { type Animations, Canvas, chance, recoloured } from "./brush.ts";
import { HEROES } from "./heroes.ts";
import { cloud, hills, HORIZON, patch, plant, scene, strew, summerSky } from "./landscape.ts";
import { market } from "./market.ts";
import { MONSTERS } from "./monsters.ts";
import { boulders, COLUMN, CRAG, CYPRESS, DEAD_TREE, OLIVE, REEDS, TEMPLE } from "./props.ts";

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
    [104, 46],
    [214, 45],
    [40, 34],
    [286, 38],
  ] as const)
    cloud(view, "mv", x, y);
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
    const crack = [0, 1, 2, 3, 4, 5, 6].flatMap((i) => [x + i * 8, y + Math.floor(chance(i, x) * 9)]);
    view
      .line(
        "n",
        crack.map((n) => n - 1),
        4,
      )
      .line("r", crack, 2)
      .line("o", crack.slice(2, 12))
      .line("g", crack.slice(4, 8));
  }
  plant(view, CRAG, "d", [84, 84, 238, 84, 30, 94, 290, 102, 56, 152, 276, 174]);
  plant(view, boulders("tcBBn"), "d", [260, 94, 14, 146]);
  strew(view, ["o", "g", "r"], 60, 20, 90);
  return view;
}

function cover(): Pixmap {
  const view = new Canvas(192, 48).bands("ye", [0, 19]);
  for (const [x, y] of [
    [22, 8],
    [54, 7],
    [170, 7],
  ] as const)
    cloud(view, "wf", x, y);
  hills(view, "fm", 21, 4, 1, 48);
  hills(view, "GM", 26, 3, 3, 48);
  view.stand(TEMPLE, 84, 24);
  hills(view, "lL", 29, 1, 0, 48);
  strew(view, ["G.G .G.", "l.l .l.", "r M", "GG", "w M"], 44, 32, 46);
  plant(view, OLIVE, "G", [14, 36, 179, 38]);
  plant(view, CYPRESS, "G", [30, 33, 164, 32]);
  const cast: [Animations, number, number][] = [
    [HEROES.sorcerer, 44, 45],
    [HEROES.paladin, 62, 42],
    [HEROES.warrior, 80, 47],
    [MONSTERS.spirit, 118, 31],
    [MONSTERS.dragon, 141, 43],
    [MONSTERS.exoskeleton, 110, 47],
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
