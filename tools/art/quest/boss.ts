// The Ash Colossus: bronze armour on a body of cinders, with a furnace for a heart.
import type { Pixmap } from "../pixmap.ts";
import {
  type Animations,
  Canvas,
  chance,
  flashed,
  hold,
  type Point,
  mirrored,
  recoloured,
  sketch,
  turnedRight,
} from "./brush.ts";

const BRONZE = "attccB";
const ASH = "fmssd";

const FIST = `
  ..fffmmms.. .ffmmmmmss. fmmmmmmsssd fmmrmmssrsd mmoommoosod fmkfmkmskss fmkfmkmsksd mskmsksdksd
  mskmsksdkdd .d.sd.dd.d.`;

const HELM = `
  .....aattttc.... ...aaeattttccc.. ..aaeattttttccB. .aaaattttttcccB. .aatttttttccccBB .gggggggoooooccB
  .kkktckkkkkcccBB .gwktckwggkcccBB .kgktckggkccccBB .tkktckkkcccccBB .ttkcBkkttccccBB .ttkkkkttcccBBBB
  .ttkorkttcccBBB. .tckrokttccBBB.. .tckkkktccBBB... ..ck..ktcBB..... ..c....cB.......`;

interface Pose {
  sink?: number;
  lean?: number;
  /** The elbow and the fist of the leading arm, then of the other. */
  arms?: [Point, Point, Point, Point];
  flicker: number;
  heat?: number;
}

function arm(frame: Canvas, shoulder: Point, elbow: Point, [x, y]: Point): void {
  frame.layer((part) => {
    for (const t of [0, 0.5, 1])
      part.ball(
        ASH,
        shoulder[0] + (elbow[0] - shoulder[0]) * t,
        shoulder[1] + (elbow[1] - shoulder[1]) * t,
        4.5,
      );
    part.put("o.. .r. .or o..", elbow[0] - 1, elbow[1] - 4);
  });
  frame.layer((part) => part.ball(BRONZE, (elbow[0] + x) / 2, (elbow[1] + y) / 2, 5));
  // A raised fist shows its knuckles to the sky.
  const fist = y < elbow[1] ? mirrored(turnedRight(turnedRight(sketch(FIST)))) : FIST;
  frame.layer((part) => part.put(fist, x - 5, y - 4));
  frame.layer((part) => {
    const [sx, sy] = shoulder;
    part
      .put(".e. .ea eat eat", sx - 2, sy - 9)
      .ball(BRONZE, sx, sy - 1, 7, 5.5)
      .put("gg.......oo .ggggooooo.", sx - 5, sy + 1);
  });
}

function colossus({ sink = 0, lean = 0, arms, flicker, heat = 0 }: Pose): Pixmap {
  const [x, y] = [33 + lean, 30 + sink];
  const [elbow, fist, farElbow, farFist] = arms ?? [
    [13, 34 + sink],
    [10, 44 + sink],
    [54, 34 + sink],
    [54, 45 + sink],
  ];
  const frame = new Canvas(64, 64);
  for (const hip of [25, 41]) {
    frame.layer((leg) => leg.ball(ASH, hip, 49, 5.5, 6));
    frame.layer((leg) => leg.ball(BRONZE, hip, 56, 5, 6).put(".gg. gwgo .oo.", hip - 3, 52));
    frame.layer((foot) => foot.put("...aattttccB .aattttcccBB attctcccBBBB", hip - 7, 60));
  }
  frame.layer((skirt) => {
    for (let i = 0; i < 6; i++)
      skirt.put("rrWk rrWk rWWk rWWk rWWk rWWk ggok", 22 + i * 4, 43 + (i === 0 || i === 5 ? -1 : 0));
  });
  frame.layer((chest) => {
    chest.ball(BRONZE, 33, 37, 10, 6).ball(BRONZE, x, y - 1, 14, 10);
    chest
      .line("B", [x - 11, y + 2, x - 6, y + 4])
      .line("B", [x + 4, y + 4, x + 11, y + 2])
      .line("B", [x - 6, y + 8, x + 6, y + 8]);
    chest
      .line("o", [x + 2, y - 1, x + 6, y - 3, x + 8, y - 1, x + 11, y - 3])
      .line("o", [x - 3, y + 4, x - 5, y + 7, x - 3, y + 10]);
    chest.line("r", [x + 1, y + 4, x + 4, y + 7, x + 3, y + 10]).line("o", [x - 5, y - 1, x - 9, y - 3]);
  });
  frame.layer((belt) =>
    belt.put("gggggggggggoooooooooooc gBBgBBgBBgBBoBBoBBoBBoc ggBggBggBggBooBooBooBoc", 22, 41),
  );
  frame.layer(
    (heart) =>
      heart
        .ball("r", x - 1, y + 1, 4.5 + heat)
        .ball("o", x - 1, y + 1, 3.5 + heat)
        .ball("wgg", x - 1, y + 1, 2 + heat + (flicker % 2) / 2),
    "bark",
  );
  arm(frame, [x + 16, y - 5], farElbow, farFist);
  arm(frame, [x - 15, y - 5], elbow, fist);
  frame.layer((crest) => {
    for (const [letter, share] of [
      ["r", 1],
      ["o", 0.75],
      ["g", 0.45],
    ] as const) {
      for (let i = 0; i < 8; i++) {
        const [left, base] = [x - 7 + lean + i * 2, y - 19 + Math.max(0, i - 4)];
        const tall = (6 + chance(i, flicker) * 4) * share;
        crest.shape(letter, [left - 2, base, left + 3, base - tall, left + 3, base + 2]);
      }
    }
  });
  frame.layer((head) => head.put(HELM, x - 10 + lean, y - 22));
  const lit =
    heat > 0
      ? new Canvas(64, 64).put(
          recoloured(frame, "atcBfmsd", "gocWgorW").outlined(flicker % 2 ? "gold" : "orange"),
        )
      : frame;
  for (let i = 0; i < 5 + heat * 8; i++) {
    const [ex, ey] = [Math.floor(chance(i, 1) * 62), Math.floor(chance(i, 2) * 44 + 44 - flicker * 3) % 44];
    if (!lit.get(ex, ey)) lit.put(i % 2 ? "o" : "g r", ex, ey);
  }
  return lit;
}

const raised = colossus({
  flicker: 0,
  lean: 2,
  arms: [
    [11, 18],
    [12, 7],
    [55, 34],
    [55, 44],
  ],
});
const smash = colossus({
  flicker: 1,
  lean: -3,
  sink: 4,
  arms: [
    [10, 44],
    [8, 56],
    [53, 33],
    [56, 41],
  ],
});
const reel = colossus({
  flicker: 2,
  lean: 3,
  sink: 1,
  arms: [
    [13, 31],
    [8, 24],
    [56, 34],
    [56, 43],
  ],
});

export const BOSS: Animations = {
  Idle: [0, 1, 2, 3].flatMap((flicker) => hold(colossus({ flicker, sink: flicker >> 1 }), 2)),
  Attack: [raised, raised, smash, smash, smash],
  Hurt: [flashed(reel), reel, reel],
  Gather: [0, 1, 2, 3].map((flicker) =>
    colossus({
      flicker,
      heat: 1 + (flicker % 2),
      arms: [
        [9, 26],
        [8, 14],
        [56, 26],
        [56, 14],
      ],
    }),
  ),
};
