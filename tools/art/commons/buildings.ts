// The tavern's front, and the Shore's woodwork.
import type { Pixmap } from "../pixmap.ts";
import { Canvas, chance } from "../quest/brush.ts";
import { blossoms, foliage } from "./plants.ts";
import { LANTERN } from "./props.ts";
import { each, noise, outside, stoneAt, thing, tone, weave, write } from "./texture.ts";

function litWindow(view: Canvas, x: number, y: number): void {
  view.layer((part) => {
    weave(part, x, y, 14, 15, (u, v) =>
      u === 6 || u === 7 || v === 6 ? "c" : tone("ego", Math.hypot(u - 6.5, v - 8) / 4.2),
    );
    for (const left of [x - 6, x + 15])
      weave(part, left, y, 5, 15, (u, v) => (v % 3 === 2 && u % 4 > 0 ? "N" : "b"));
    part.box("c", x - 2, y + 16, 18, 2).box("B", x - 2, y + 18, 18, 1);
  }, "dusk");
  view.put(".r...G.p...r..G.p. rwrGMpwpMGrwrGMpwp MrMPMMpMPMMrMPMMpM", x - 2, y + 13);
}

function roof(view: Canvas): void {
  weave(view, 1, 12, 150, 40, (u, v) => {
    const margin = Math.min(u, 149 - u) - (39 - v) * 0.36;
    if (margin < 0 || (v === 39 && u % 6 > 3)) return false;
    if (v < 3 || margin < 3)
      return v === 2 || Math.floor(margin) === 2
        ? "W"
        : (v < 3 ? u : v) % 6 === 0
          ? "c"
          : u > 140 - (39 - v) * 0.36
            ? "o"
            : "g";
    const [across, down] = [u % 6, (v + 2) % 7];
    const age = chance(Math.floor(u / 6), Math.floor((v + 2) / 7));
    if (across === 5 || (down === 6 && across % 4 === 0) || down === 0)
      return down === 0 && across % 5 > 0 ? "c" : "W";
    return (age < 0.13 ? "tattc" : age < 0.3 ? "roorr" : down > 3 ? "ogoor" : "oooor").charAt(across);
  });
}

const TAVERN_FRONT = thing(152, 104, 0, (view) => {
  weave(view, 7, 50, 138, 52, (u, v) => {
    const stone = stoneAt(u, v, 8, 5);
    if (v > 43 || (noise(u, v, 11, 3) > 0.8 && v > 8))
      return stone.inset < 0.16 ? (v > 43 ? "s" : "t") : tone(v > 43 ? "fm" : "ea", 1 + stone.facing * 2);
    return v < 5 ? "m" : tone("fw", Math.min(v / 9, (137 - u) / 4), u, v, 0.4);
  });
  for (let x = 11; x < 144; x += 14) view.put("cB BB", x, 53);
  view.layer(roof, "bark");
  view.layer((stack) => {
    weave(stack, 112, 4, 13, 20, (u, v) => (v < 3 ? "oorW".charAt(v) : u > 9 || v === 3 ? "f" : "w"));
    stack.put("kk.kk.kk kk.kk.kk", 114, 9);
  }, "bark");
  view.layer((gable) => {
    gable.shape("w", [54, 53, 76, 29, 98, 53]).box("w", 57, 52, 38, 10);
    gable
      .line("f", [55, 53, 75, 32, 95, 53], 2)
      .line("r", [51, 52, 75, 27, 99, 52], 3)
      .line("o", [51, 51, 75, 26, 99, 51], 2);
    gable.ball("c", 76, 45, 6).ball("ego", 76, 45, 4.5).box("c", 76, 40, 1, 10).box("c", 71, 45, 10, 1);
  }, "bark");
  view.layer((sign) => {
    sign.box("t", 56, 56, 40, 11).box("N", 57, 57, 38, 9);
    write(sign, "TAVERNA", "e", 62, 59);
  }, "bark");
  weave(view, 62, 70, 28, 32, (u, v) => {
    const out = v < 12 ? outside(u, v, 13.5, 12, 10, 9) : Math.abs(u - 13.5) - 10;
    if (out > 0) return out < 3.5 && (out < 1 || out > 2.8 ? "N" : "b");
    return tone("Bcoge", v / 7.5 + 0.7 - Math.abs(u - 13.5) / 11, u, v, 0.5);
  });
  for (const x of [26, 112]) litWindow(view, x, 68);
  for (const x of [53, 94]) view.put("ddd ..d", x, 70).put(LANTERN, x, 72);
  view.line("B", [9, 101, 11, 88, 8, 76, 11, 60], 2);
  each([10, 70, 9, 58, 18, 52, 31, 52, 42, 51], (x, y, i) => {
    foliage(view, "GMP", x + 1, y + 2, 9 - i * 0.6, 7 - i * 0.5, 2.5);
    blossoms(view, ".pp pwp WpW", [x - 5, y - 2, x + 1, y - 3, x - 2, y + 2, x + 4, y + 1, x - 6, y + 4]);
  });
});

/** Boards that are `size` wide along `at`, with a little grain. */
function plank(at: number, along: number, size: number): string {
  const board = Math.floor(at / size);
  if (at % size === size - 1) return "B";
  if (at % size === 0 && chance(board) > 0.3) return "a";
  return chance(at, Math.floor(along / 5)) < 0.14 ? "c" : "t";
}

const arch = (x: number): number => Math.round(Math.sin((x / 45) * Math.PI) * 4);

function railing(view: Canvas, top: number): void {
  view.layer((rail) => {
    for (let x = 0; x < 46; x++) rail.put("y b", x + 1, top + 6 - arch(x));
    for (const x of [0, 14, 29, 43]) rail.put(`wwf ${"bbN ".repeat(9)}`, x + 1, top + 4 - arch(x + 1));
  }, "bark");
}

const BRIDGE = new Canvas(48, 44).box("_", 8, 34, 34, 8).layer((view) => {
  for (let x = 0; x < 46; x++)
    weave(view, x + 1, 13 - arch(x), 1, 26, (_, y) => (y > 22 ? "B" : plank(x, y, 5)));
  railing(view, 0);
}, "bark");

const JETTY = new Canvas(40, 104).box("_", 8, 22, 30, 80).layer((view) => {
  weave(view, 4, 1, 28, 92, (x, y) =>
    y > 88 ? "B" : (x === 2 || x === 25) && y % 5 === 2 ? "c" : plank(y, x, 5),
  );
  for (const y of [22, 54, 86])
    for (const x of [1, 31])
      view.layer(
        (post) => post.put(`.aa. aaat ${"tccB ".repeat(2)} eaat ${"tccB ".repeat(5)}`, x, y),
        "bark",
      );
}, "bark");

/** Bulbs on a sagging wire between two poles. */
const FESTOON = new Canvas(112, 40).layer((view) => {
  for (const x of [1, 109]) view.box("t", x, 1, 1, 37).box("c", x + 1, 1, 1, 37);
});
for (let x = 3; x < 109; x++) {
  const y = 3 + Math.sin(((x - 3) / 106) * Math.PI) * 9;
  FESTOON.dot("B", x, y);
  if (x % 12 === 8)
    FESTOON.put(".B. ### #w# ### .#.".replaceAll("#", "gpoy".charAt(Math.floor(x / 12) % 4)), x - 1, y + 1);
}

export const BUILDINGS = {
  "tavern-front": TAVERN_FRONT,
  bridge: BRIDGE,
  "bridge-rail": thing(48, 16, 0, (view) => railing(view, 0)),
  jetty: JETTY,
  festoon: FESTOON,
  fence: thing(34, 14, 0, (view) => {
    view.box("t", 1, 4, 32, 1).box("c", 1, 5, 32, 1).box("c", 1, 9, 32, 1);
    for (let x = 2; x < 32; x += 7) view.put(`w. ${"wf ".repeat(10)}`, x, 1);
  }),
  "cafe-table": thing(44, 24, 20, (view) => {
    const chair = [
      "b..... b..... b..... b..... b..... b..... baaaat btttt. bbbbbb N....N NNNNNN N....N N....N",
      ".....b .....b .....b .....b .....b .....b taaaab .ttttb bbbbbb N....N NNNNNN N....N N....N",
    ];
    view
      .put(chair[0] ?? "", 2, 7)
      .put(chair[1] ?? "", 36, 7)
      .box("N", 14, 14, 2, 8)
      .box("N", 28, 14, 2, 8);
    weave(view, 11, 6, 22, 11, (x, y) => tone(y > 7 ? "fmN" : "wyb", ((x >> 1) % 2) + ((y >> 1) % 2)));
    view.put(".g. .o. .w. .w. tcc", 17, 4).put(".M. .M. GMP GMP GMP", 25, 4);
  }),
} satisfies Record<string, Pixmap>;
