// What stands in the Tavern.
import type { Pixmap } from "../pixmap.ts";
import { type Animations, Canvas, hold, inked } from "../quest/brush.ts";
import { foliage } from "./plants.ts";
import { flame } from "./props.ts";
import { each, frames, noise, thing, weave } from "./texture.ts";

const CANDLE = inked("g o w w f", "bark");
const MUG = inked("www. ggot ggot ggo.", "bark");

function table(dress: (view: Canvas) => unknown): Pixmap {
  return new Canvas(60, 42).box("_", 2, 32, 58, 9).layer((view) => {
    for (const x of [4, 52]) view.box("c", x, 32, 2, 7).box("B", x + 2, 32, 2, 7);
    weave(view, 1, 4, 58, 30, (x, y) =>
      y > 25
        ? "accB".charAt(y - 26)
        : y === 0 || x === 0
          ? "a"
          : y % 7 === 6 || noise(x, y * 9, 10) > 0.86
            ? "c"
            : "t",
    );
    dress(view);
  });
}

const CELLS: Record<string, string> = {
  "#": "llllG lLLLG lLLLG lLLLG MMMMM",
  ".": "eeeea eeeea eeeea eeeea aaaaa",
  "1": "eebea ebbea eebea eebea aaaaa",
  "2": "eMMea eeMea eMeea eMMMa aaaaa",
  F: "lrrrG LrrGG LwLGG LwGGG MMMMM",
  "*": "rkrkr kkkkk rkwkr kkkkk rkrkr",
};

const MINES_TABLE = table((view) => {
  view.box("B", 9, 6, 42, 22);
  for (const [y, row] of ["#F1..1##", "##2..2F#", "###11###", "#*##F###"].entries())
    for (let x = 0; x < row.length; x++) view.put(CELLS[row.charAt(x)] ?? "", 10 + x * 5, 7 + y * 5);
  view.put(CANDLE, 53, 2).put(MUG, 2, 18);
});

const QUEST_TABLE = table((view) => {
  view.layer((chart) => {
    chart.box("e", 9, 8, 40, 19).box("a", 8, 7, 3, 21).box("w", 47, 7, 3, 21);
    chart.ball("LG", 20, 20, 8, 5).ball("y", 32, 23, 5, 2).put("...m...m... ..mms.mms.. .mmssmmsss.", 25, 10);
    each([24, 18, 27, 17, 30, 17, 33, 18, 36, 19, 39, 20], (x, y) => chart.dot("r", x, y));
    chart.put("r.r .r. r.r", 42, 21);
  }, "bark");
  view
    .put(inked(".rr.w ggg.w gaa.w .bbgg bbb.. b.b.."), 14, 10)
    .put(inked("o...rr. oo.rrgr .oorr.. r.rrrr. .rrWr.."), 37, 6);
  view.put(CANDLE, 3, 2).put(inked("kww wkw wwk", "bark"), 52, 20).put("gg. ogg .oo", 53, 13);
});

const LANTERNS_TABLE = table((view) => {
  view.layer((board) => {
    board.box("n", 9, 7, 42, 20).ball("LGMP", 22, 18, 10, 7);
    each([14, 9, 35, 20, 41, 11], (x, y) => board.put("mmmmmm ssssss dddddd", x, y));
    each([30, 10, 33, 15, 28, 23, 46, 18, 12, 23, 37, 9], (x, y) => board.dot("g", x, y));
  }, "bark");
  view.put(inked("..t.. .t.c. atttc ggego gewgo gewgo oggoo tcccB"), 18, 11);
  view.put(inked(".v. vvv .s. sss"), 43, 19).put(CANDLE, 53, 2).put(MUG, 2, 8);
});

const BAR = new Canvas(132, 32).box("_", 2, 24, 130, 8).layer((view) => {
  weave(view, 1, 6, 130, 23, (x, y) => {
    if (y < 10) return y === 0 || y === 8 ? "a" : y === 9 ? "B" : noise(x, y * 9, 12) > 0.8 ? "c" : "t";
    return y > 20 || y === 10 ? "n" : x % 16 < 2 || y === 11 ? "b" : "N";
  });
  view.put(MUG, 22, 6).put(MUG, 92, 7).put(MUG, 100, 5).put(CANDLE, 46, 3).put(CANDLE, 76, 3);
  view.put(inked("..ol.r.. .ogLvrr. wwwwwwwf .ffffff.", "bark"), 6, 6);
});

function sign(icon: Pixmap): Animations {
  return { Idle: [0, 1, 2, 1].flatMap((dip) => hold(new Canvas(19, 21).put(icon, 1, dip), 3)) };
}

const badge = (draw: (view: Canvas) => unknown): Pixmap => new Canvas(17, 17).layer(draw, "cream");

export const FURNITURE = {
  "mines-table": MINES_TABLE,
  "quest-table": QUEST_TABLE,
  "lanterns-table": LANTERNS_TABLE,
  bar: BAR,
  "supper-table": thing(38, 32, 17, (view) => {
    view
      .box("B", 16, 20, 6, 7)
      .box("c", 11, 27, 16, 2)
      .ball("c", 19, 14, 17, 10)
      .ball("attt", 19, 12, 17, 9.5);
    view
      .ball("wf", 12, 13, 6, 3.5)
      .put("y.bbb. .bbbkb y.yyy.", 9, 11)
      .put(inked(".oto. ooooc", "bark"), 21, 13)
      .put(CANDLE, 18, 1)
      .put(MUG, 26, 5);
  }),
  stool: thing(12, 14, 5, (view) =>
    view.put("c....B c....B cccccB c....B c....B", 3, 7).ball("W", 6, 6, 5, 3).ball("orr", 6, 4.5, 5, 3),
  ),
  pillar: thing(16, 54, 8, (view) => {
    weave(view, 3, 5, 10, 42, (x, y) => (x > 1 && noise(x * 8, y, 9) > 0.78 ? "B" : "attttcccBB".charAt(x)));
    view
      .box("a", 1, 1, 14, 2)
      .box("c", 1, 3, 14, 2)
      .box("B", 3, 5, 10, 1)
      .box("f", 1, 45, 14, 2)
      .box("m", 1, 47, 14, 3)
      .box("s", 1, 50, 14, 2);
  }),
  "potted-tree": thing(22, 32, 7, (view) => {
    view
      .box("c", 10, 14, 2, 8)
      .put("ggoooooocc .oooooocc. .oBoBoBcB. .oooooocc. ..oooocc.. ..oooocc.. ..cccccB..", 6, 22);
    foliage(view, "lLGMP", 11, 10, 9, 8, 3);
    each([6, 8, 13, 5, 14, 12], (x, y) => view.put("eg gg", x, y));
  }),
} satisfies Record<string, Pixmap>;

export const MOVING_FURNITURE: Record<string, Animations> = {
  torch: {
    Idle: frames(6, (i) => {
      const view = new Canvas(11, 22).put(inked("msssd .ssd. ..c.. ..c.. .sss. ..B.."), 2, 11);
      flame(view, 5, 12, 3, 11, i);
      return view;
    }),
  },
  "hearth-fire": {
    Idle: frames(6, (i) => {
      const view = new Canvas(32, 24);
      flame(view, 9, 24, 5, 15, i + 2);
      flame(view, 23, 24, 5, 17, i + 4);
      flame(view, 16, 24, 7, 23, i);
      return view;
    }),
  },
  "mines-sign": sign(
    badge((view) =>
      view
        .box("k", 8, 1, 1, 15)
        .box("k", 1, 8, 15, 1)
        .line("k", [3, 3, 13, 13])
        .line("k", [13, 3, 3, 13])
        .ball("sdk", 8.5, 8.5, 5.5)
        .put("ww wf", 6, 6)
        .dot("r", 10, 10),
    ),
  ),
  "lanterns-sign": sign(
    badge((view) =>
      view.put(
        inked(
          "...ttc... ..t...c.. ..attcc.. aattttccB .tggeggB. .tgewegB. .tgewegB. .tgwwwgB. .toggooB. .toooooB. aattttccB .ccccBBB.",
        ),
        3,
        1,
      ),
    ),
  ),
  "quest-sign": sign(
    badge((view) =>
      view.put(
        inked(
          "...........ww ..........wwf .........wwf. ........wwf.. .......wwf... ......wwf.... ..g..wwf..... ..ggwwf...... ...ggf....... ...cgo....... ..cB.oo...... gcB.......... oo...........",
        ),
        1,
        1,
      ),
    ),
  ),
};
