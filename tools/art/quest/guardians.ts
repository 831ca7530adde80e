// The guardians of the first two regions. The third's is in boss.ts.
import { bent, Canvas } from "./brush.ts";
import { by, family, type Monster } from "./moods.ts";

/** A stag beetle so old that a thicket has grown on it. */
const bramblehorn: Monster = (mood, beat) => {
  const y = 42 + (beat === 2 ? 1 : 0) + by(mood, 2, -1);
  const [hx, hy] = [20 + by(mood, 2, -2, 3), y + 4 + by(mood, 3, -4, -2)];
  const tilt = by(mood, 9, -3, -2) + beat;
  const frame = new Canvas(64, 64);
  const leg = (hip: number, reach: number, shades: string): Canvas =>
    frame.layer((part) =>
      part
        .tube(shades, [hip, y + 8, hip + reach, 55], 2.8, 2.4)
        .tube(shades, [hip + reach, 55, hip + reach - 1, 61], 2.4, 1.4)
        .put("eea", hip + reach - 4, 62),
    );
  const antler = (dx: number, shades: string): Canvas =>
    frame.layer((part) => {
      const [x, top] = [hx + dx, hy - 32 + tilt];
      part.tube(shades, [x, hy - 4, x - 15, hy - 12, x - 14, top + 6, x - 5, top], 3.4, 1);
      part.tube(shades, [x - 9, hy - 13, x - 3, hy - 18 + tilt / 2], 2, 0.8);
      part.tube(shades, [x - 11, top + 11, x - 4, top + 8], 1.8, 0.8);
    });
  for (const hip of [27, 38, 49]) leg(hip, -1, "dn");
  antler(7, "atc");
  frame.layer((shell) => {
    shell.ball("tccBB", 44, y, 18, 13, 0.1).line("B", [28, y + 5, 44, y + 8, 60, y + 4]);
  });
  frame.layer((thicket) => {
    for (const [x, rise, radius] of [
      [36, 12, 7],
      [54, 9, 7],
      [45, 15, 8],
      [46, 7, 8],
    ] as const) {
      for (const turn of [-1, -0.2, 0.6]) {
        const [dx, dy] = [Math.sin(turn), -Math.cos(turn)];
        const reach = radius + 4 + by(mood, 2, 1);
        thicket.shape("e", [x - 3, y - rise, x + dx * reach, y - rise + dy * reach, x + 3, y - rise]);
      }
      thicket.ball("lGMMP", x, y - rise, radius, radius - 1.5, 0.4);
    }
    for (const [x, rise] of [
      [35, 13],
      [44, 17],
      [53, 11],
      [43, 8],
      [49, 5],
    ] as const)
      thicket.put("pr rW", x, y - rise);
  });
  frame.layer((collar) => collar.ball("tccB", 29, y + 2, 7, 10).put("GM.. .GM. ..M.", 28, y - 7));
  for (const [hip, reach] of [
    [30, -4],
    [42, 0],
    [53, 5],
  ] as const)
    leg(hip, reach, "tcB");
  frame.layer((head) => {
    head.ball("tccB", hx, hy, 9, 7).put("wwff.... wfwfm... w.wfm... ..wf.... ..w.....", hx - 6, hy + 5);
    head.put(
      mood === "hurt" ? "kk..kk ..kk.. kk..kk" : "..wwwww wwwwff. kgggk.. kgkrk.. .kkk...",
      hx - 2,
      hy - 4,
    );
  });
  return antler(-2, "weat");
};

const queen: Monster = (mood, beat) => {
  const [x, y] = [32 + by(mood, 2, -4, 4), 17 + beat];
  const hand = y + 14 + by(mood, -16, -4, -6);
  const frame = new Canvas(64, 64);
  const veil = new Canvas(64, 64);
  for (const [i, reach] of [-12, 17, -8, 12].entries())
    veil.tube(
      i < 2 ? "MP" : "GM",
      [x + reach / 3, y - 3, x + reach, y + 6, x + reach * 0.7, y + 16, x + reach * 1.2, y + 27],
      4,
      1.4,
    );
  frame.put(bent(veil, (row) => (row > y + 8 ? Math.sin(row / 4 + beat * 2) : 0)).outlined());
  frame.layer((gown) => {
    gown.shape("y", [x - 5, y + 9, x + 5, y + 9, x + 4, y + 19, 49, 58, 15, 58, x - 4, y + 19]);
    gown.shape("b", [x + 2, y + 9, x + 5, y + 9, x + 4, y + 19, 49, 58, 38, 58, x + 1, y + 19]);
    gown
      .line("w", [x - 3, y + 21, 21, 55])
      .line("b", [x - 1, y + 24, 28, 57])
      .line("N", [x + 3, y + 22, 44, 57]);
    gown.put("ggggpgggo ...gog... ....o....", x - 4, y + 18).put("w.....w .w.w.w. ..www..", x - 4, y + 10);
  }, "navy");
  for (const side of [-1, 1]) {
    frame.layer((arm) => {
      const [wrist, height] = [x + side * 19, side < 0 ? hand : hand + 3 - beat];
      arm.tube("wfm", [x + side * 5, y + 11, x + side * 12, y + 18, wrist, height], 2, 1.4);
      arm.put("w.w.w wwwwf .wff.", wrist - 2, height - 3);
    });
  }
  frame.layer((orb) => orb.flame("Pll", x - 19, hand - 7, 3.5 + by(mood, 1, 2), 8 + beat));
  frame.layer((head) => {
    head
      .ball("wwffm", x - 0.5, y + 1, 5.5, 7)
      .put(".GGGGMMMM. GGM.G..MMP GM......MP M........P", x - 5, y - 6);
    head.put(mood === "hurt" ? "....... kkk.kkk" : "kk...kk klk.klk .k...k. .y...y.", x - 5, y - 1);
    head.put(mood === "calm" ? "NNN" : "NNN NkN .N.", x - 3, y + 4);
  });
  frame.layer((crown) =>
    crown.put(".....c..... ..c..c..c.. t.c..g..c.t c.g..g..g.c g.g.ggg.g.o gggggpggooo", x - 6, y - 12),
  );
  return frame.layer((waves) => {
    for (let i = 0; i < 7; i++) {
      const swell = 3 + ((i + beat) % 3) + by(mood, 3, 1);
      waves.ball("wybbN", 9 + i * 7.6, 62 - swell, 5.5, swell);
    }
  }, "navy");
};

export const GUARDIANS = family({ "monster-old-bramblehorn": bramblehorn, "monster-drowned-queen": queen });
