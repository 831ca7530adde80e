// What people have left about outdoors.
import type { Pixmap } from "../pixmap.ts";
import { type Animations, Canvas, chance, hold } from "../quest/brush.ts";
import { each, frames, noise, outside, thing, tone, TURN, weave } from "./texture.ts";

/** Frame `i` of six, of a flame that stands on a point. */
export function flame(view: Canvas, x: number, foot: number, half: number, height: number, i: number): void {
  const turn = (i / 6) * TURN;
  weave(view, x - half - 2, foot - height, half * 2 + 5, height, (u, v) => {
    const up = 1 - v / height;
    const across = (u - half - 2 + Math.sin(up * 5 - turn) * up * half * 0.35) / half;
    const tongues = Math.sin(across * 6 + turn) * Math.sin(up * 4 - turn * 2) * 0.3 * up;
    const heat = 1 - Math.hypot(across * (0.9 + up * 0.7), (up - 0.2) * 1.25) + tongues;
    return heat > 0 && tone("rogew", heat * 5);
  });
}

export const LANTERN = "..d.. .ddd. dgggd dgwgd dgwgd doood .ddd.";

export function barrel(view: Canvas, x: number, y: number): void {
  view.layer((part) => {
    weave(part, x, y + 2, 14, 15, (u, v) => {
      const row = v - Math.sin((u / 13) * Math.PI) * 2;
      if (row > 12.5 || (u % 13 === 0 && (v < 2 || v > 10))) return false;
      return Math.floor(row) === 3 || Math.floor(row) === 9
        ? tone("fmss", u / 3.5)
        : u % 4 === 3
          ? "B"
          : tone("tccB", u / 3.8);
    });
    part
      .ball("B", x + 7, y + 3, 6, 3)
      .ball("at", x + 7, y + 2.5, 5.5, 2.5)
      .box("c", x + 3, y + 2, 8, 1);
  });
}

const BOAT = thing(52, 54, 0, (view) => {
  view
    .ball("w", 25, 42, 23, 7)
    .ball("B", 25, 42, 20, 5)
    .box("c", 10, 42, 30, 3)
    .box("t", 13, 38, 4, 8)
    .box("t", 34, 38, 4, 8);
  weave(view, 2, 36, 48, 17, (u, v) => {
    const curve = Math.sqrt(Math.max(0, 1 - ((u - 23.5) / 24) ** 2));
    const down = v - 2 - curve * 7;
    return down >= 0 && down < 4 + curve * 3.5 && tone("wrbbbNN", down);
  });
  view
    .put("w w r b", 49, 35)
    .put(".ww. wkww .ww.", 40, 45)
    .box("t", 24, 2, 1, 42)
    .box("c", 25, 2, 1, 42)
    .put("rrrrr rrW.. r....", 26, 1);
  view.layer(
    (sail) =>
      weave(
        sail,
        27,
        6,
        20,
        28,
        (u, v) =>
          u < Math.sin((v / 28) * 1.75) * 18 + 1 &&
          v < 27 - u / 7 &&
          (v > 17 && v < 21 ? "o" : tone("aeww", u / 2)),
      ),
    "bark",
  );
  view.shape("e", [22, 9, 22, 33, 7, 34]).line("a", [21, 14, 21, 32]);
});

const LOG = thing(34, 14, 16, (view) => {
  weave(view, 3, 2, 28, 9, (u, v) => tone("tccB", v / 2.6 + (noise(u, v * 5, 6) - 0.5) * 1.6));
  view.ball("c", 4, 6.5, 3, 4.5).ball("a", 4, 6.5, 2.4, 3.6).put("t t t", 4, 5).put(".GG.. GMMGM", 20, 1);
});

const NOTICE_BOARD = thing(38, 38, 17, (view) => {
  for (const x of [4, 31]) view.box("c", x, 8, 2, 27).box("B", x + 2, 8, 1, 27);
  view.box("B", 4, 8, 30, 20).box("c", 6, 10, 26, 16).box("t", 4, 27, 30, 1);
  weave(view, 1, 2, 36, 6, (u, v) => (v === 5 ? "W" : u % 4 === 3 ? "r" : v === 0 ? "g" : "o"));
  view
    .put("wwrwww wwwwww wmmmmw wwwwww wmmmww wwwwww wmmwww wwwwwf", 7, 12)
    .put("eebee eeeee eccce eeeee eccee eeeea", 26, 15);
  view.put("..ggggo.. gggwggooo g.gwggo.o .gggggoo. ...ggo... ....g.... ....o.... ..ggggo..", 15, 13);
});

const LIGHTHOUSE = thing(40, 100, 19, (view) => {
  weave(view, 2, 30, 36, 67, (u, v) => {
    const across = (u - 17.5) / (10 + v / 12);
    const row = v - Math.sqrt(Math.max(0, 1 - across * across)) * 3;
    return (
      Math.abs(across) < 1 &&
      row < 63 &&
      tone(row > 55 ? "fmms" : Math.floor(row / 14) % 2 ? "rrrW" : "wwfm", 1.9 + across * 1.7, u, v, 0.4)
    );
  });
  view
    .ball("b", 19, 85, 4)
    .box("b", 15, 85, 8, 11)
    .box("N", 19, 82, 1, 14)
    .dot("g", 21, 90)
    .put(".N. NgN NgN NNN", 18, 62)
    .put(".N. NgN NgN NNN", 18, 38);
  view
    .ball("ms", 20, 30, 14, 4)
    .box("g", 13, 15, 14, 13)
    .ball("w", 20, 21, 4)
    .put(new Canvas(20, 10).ball("ybbN", 10, 10, 10), 10, 5)
    .put("gg go", 19, 3);
  for (const x of [12, 16, 23, 27]) view.box("d", x, 15, 1, 13);
  weave(view, 7, 25, 26, 5, (u, v) => (v === 0 || u % 5 === 0) && "s");
});

const WELL = thing(32, 40, 15, (view) => {
  weave(view, 4, 25, 24, 13, (u, v) => {
    const row = Math.round(v - Math.sin((u / 23) * Math.PI) * 3);
    return row < 9 && (row % 3 === 2 || (u + Math.floor(row / 3) * 3) % 6 === 0 ? "s" : tone("fmm", u / 8));
  });
  view.ball("wf", 16, 25, 12, 5).ball("n", 16, 25, 8, 3).put("bby", 14, 26);
  for (const x of [4, 26]) view.box("c", x, 10, 2, 16);
  view.box("B", 4, 14, 24, 2).put(".aa. .aa. ..a. ..a. mffm tccB tccB", 14, 14);
  weave(
    view,
    1,
    2,
    30,
    10,
    (u, v) => Math.abs(u - 14.5) < 10 + v / 2 && (v % 3 === 2 ? "N" : (u + v) % 5 === 0 ? "y" : "b"),
  );
});

const TENT = thing(48, 38, 23, (view) => {
  view
    .shape("o", [16, 5, 36, 3, 47, 30, 30, 35])
    .shape("r", [25, 26, 43, 22, 47, 30, 30, 35])
    .shape("e", [16, 5, 30, 35, 1, 33]);
  view
    .shape("B", [16, 13, 23, 34, 9, 34])
    .shape("g", [16, 24, 19, 34, 13, 34])
    .line("t", [15, 13, 8, 33])
    .line("a", [17, 13, 24, 33]);
  view
    .line("g", [17, 5, 35, 3])
    .line("c", [26, 5, 38, 31])
    .box("c", 15, 1, 2, 5)
    .put("aaaa atta aaaa", 31, 12);
});

export const PROPS = {
  tent: TENT,
  boat: BOAT,
  log: LOG,
  "notice-board": NOTICE_BOARD,
  lighthouse: LIGHTHOUSE,
  well: WELL,
  barrel: thing(16, 21, 8, (view) => barrel(view, 1, 2)),
  stump: thing(16, 15, 8, (view) =>
    view
      .box("c", 2, 5, 12, 6)
      .ball("cB", 8, 10, 7, 3)
      .box("B", 11, 6, 3, 5)
      .box("B", 5, 8, 1, 4)
      .ball("a", 8, 5, 6, 3.5)
      .put(".tttt. t.tt.t .tttt.", 5, 3),
  ),
  signpost: thing(22, 26, 6, (view) =>
    view
      .box("c", 10, 2, 2, 22)
      .box("B", 12, 2, 1, 22)
      .put("...aaaaaaaaaaaaa ..atBBtBtBBBttt. .attttttttttttt. ..ccccccccccccc.", 0, 4)
      .put("aaaaaaaaaaaaa.. ttBBBtBBtBBtta. tttttttttttttta cccccccccccccc.", 6, 11),
  ),
  "lamp-post": thing(14, 36, 5, (view) =>
    view
      .box("s", 6, 10, 1, 22)
      .box("d", 7, 10, 1, 22)
      .put(".ssdd. sssddd", 4, 32)
      .put("...sd... ..ssdd.. ssssdddd .geeeeg. .gewweg. .gewweg. .oggggo. ..sddd..", 3, 2),
  ),
  beehive: thing(16, 20, 7, (view) => {
    view.box("c", 3, 14, 2, 4).box("B", 11, 14, 2, 4);
    weave(
      view,
      2,
      2,
      12,
      11,
      (u, v) => outside(u, v, 5.5, 10, 6.5, 10.5) < 0 && tone(v % 3 === 2 ? "oc" : "ggo", u / 4.5),
    );
    view.box("t", 1, 13, 14, 2).put(".B. BBB", 6, 11);
  }),
  sandcastle: thing(22, 20, 10, (view) =>
    view.put(
      ".........rr....... .........rrr...... .........B........ ......e.eae.t..... ......eeaaatt..... e.e.t.eeacatte.a.t eeatt.eeaaatteeatt eeattaaaaaaaaeeatt ecattaaaccaaaeectt eeattaaaccaaaeeatt eeattaaaccaaaeeatt",
      2,
      6,
    ),
  ),
  column: thing(16, 36, 8, (view) => {
    weave(view, 3, 2, 10, 28, (u, v) => v > Math.abs(u - 3) * 0.7 && "wwfwwfwfmm".charAt(u));
    view
      .box("w", 1, 30, 14, 2)
      .box("m", 1, 32, 14, 2)
      .put("..G.. .GM.. ..MG. ...M. .GMG. GM... .MG.. GMMG.", 4, 20);
  }),
  shrine: thing(56, 58, 27, (view) => {
    view
      .box("d", 8, 20, 40, 27)
      .box("f", 4, 46, 48, 3)
      .box("m", 4, 49, 48, 2)
      .box("f", 1, 51, 54, 2)
      .box("m", 1, 53, 54, 2);
    for (const x of [6, 15, 35, 44]) weave(view, x, 20, 6, 26, (u, v) => (v < 2 ? "m" : "wwfwfm".charAt(u)));
    view
      .shape("w", [1, 16, 28, 2, 55, 16])
      .shape("m", [11, 14, 28, 6, 45, 14])
      .box("f", 2, 16, 52, 4)
      .put(".g. ggg .g.", 27, 9);
    weave(view, 4, 17, 48, 2, (u) => u % 4 < 2 && "m");
    view.box("f", 24, 39, 8, 7).box("w", 23, 38, 10, 2).ball("wyyb", 28, 32, 4);
    each([3, 13, 8, 10, 44, 11, 49, 15, 46, 19, 6, 38, 45, 42, 2, 48], (x, y) =>
      view.put(".LG.. LGMG. .GMMP ..MP. ..M..", x, y),
    );
  }),
} satisfies Record<string, Pixmap>;

const FIRE_PIT = thing(30, 32, 14, (view) => {
  view.ball("nB", 15, 24, 11, 5);
  for (let i = 0; i < 11; i++) {
    const angle = (i / 11) * TURN;
    view.layer(
      (stone) =>
        stone.ball("fms", 15 + Math.cos(angle) * 11, 24 + Math.sin(angle) * 4.5, 2.5 + chance(i) * 0.6, 2),
      "dusk",
    );
  }
  view.line("c", [8, 24, 19, 20], 2).line("c", [10, 20, 20, 24], 2);
});

export const MOVING_PROPS: Record<string, Animations> = {
  bonfire: {
    Idle: frames(6, (i) => {
      const view = new Canvas(30, 32).put(FIRE_PIT);
      flame(view, 15, 25, 7, 22, i);
      return view;
    }),
  },
  "moored-boat": {
    Idle: [0, 1].flatMap((dip) =>
      hold(
        new Canvas(56, 58)
          .ball("_", 28, 52, 25, 5)
          .put(dip ? "ww....www" : "..www..ww", 4, 53)
          .put(dip ? "www..ww" : "w..wwww", 44, 53)
          .put(BOAT, 2, dip),
        8,
      ),
    ),
  },
};
