import { Canvas, mirrored } from "./brush.ts";
import { by, family, LUNGE, type Monster } from "./moods.ts";

const exoskeleton: Monster = (mood, beat) => {
  const [x, y] = [LUNGE[mood] / 2, (beat === 2 ? 1 : 0) - (mood === "ready" ? 2 : 0)];
  const toss = mood === "strike" ? -3 : mood === "ready" ? 4 : 0;
  const frame = new Canvas(32, 32)
    .layer((legs) => {
      for (const hip of [15, 21]) legs.line("d", [hip, 24, hip, 29], 2);
    })
    .layer((shell) => {
      for (const [sx, sy] of [
        [18, 7],
        [23, 8],
        [27, 12],
      ] as const)
        shell.put("..g .go ggo goo", sx, sy + y);
      shell.ball("ybbNN", 21, 18.5 + y, 9.5, 8.5).line("N", [20, 10 + y, 23, 15 + y, 23, 24 + y]);
      shell.put(".ww w..", 17, 12 + y).line("g", [14, 24 + y, 22, 25 + y, 29, 22 + y]);
    })
    .layer((collar) =>
      collar
        .ball("ybbN", 13.5 + x, 20 + y, 4.5, 6.5)
        .line("g", [15 + x, 14 + y, 17 + x, 19 + y, 16 + x, 24 + y]),
    )
    .layer((head) => {
      const horn =
        "..g...... .gw...... .gg...... gwo...... ggo.g.... ggogo.... gggo..... .gggo.... .ogggo... ..ogggo.. ...oggo..";
      head
        .ball("fmms", 8.5 + x, 23 + y, 5, 4)
        .put(horn, 1 + x, 10 + y + toss)
        .line("o", [4 + x, 18 + y + toss, 6 + x, 20 + y], 2);
      head.put(mood === "hurt" ? "k.k .k. k.k" : "..kk kkwk kwrk .kk.", 6 + x, 21 + y);
      head.put(mood === "calm" ? ".ee. e... .... .aa." : "ee.. .ee. .... .aa. aa..", 1 + x, 24 + y);
    });
  for (const [hip, reach] of [
    [12, -2],
    [19, -1],
    [25, 2],
  ] as const) {
    frame.layer((leg) =>
      leg
        .line("s", [hip, 25 + y, hip + reach, 27, hip + reach, 28], 2)
        .put(".fm .m. ff.", hip + reach - 1, 28)
        .put("fm ms", hip, 25 + y),
    );
  }
  return frame;
};

/** It stands upright, behind a shield as tall as itself. */
const beetle: Monster = (mood, beat) => {
  const [x, y] = [by(mood, 1, -1, 2), beat === 2 ? 1 : 0];
  const [left, top] = [3 + by(mood, 1, -2, 2), 11 + by(mood, -4, -1) - (beat % 2)];
  return new Canvas(32, 32)
    .layer((legs) => legs.put("..cB....cB ..cB....cB ..cB...cB. tccB.tccB.", 14, 27))
    .layer((shell) =>
      shell
        .ball("atccB", 21.5, 19 + y, 8, 9)
        .line("B", [22, 11 + y, 25, 18 + y, 24, 26 + y])
        .put("ee e.", 18, 13 + y),
    )
    .layer((head) => {
      head.put("gg..gg go..go .c..c. .c..c.", 12 + x, 1 + y).ball("msdd", 15 + x, 9.5 + y, 5, 4.5);
      head.put(mood === "hurt" ? "ww.ww" : "ww.ww kw.kw kw.kw", 11 + x, 7 + y);
    })
    .layer((arm) => arm.line("s", [19, 19 + y, 13, top + 10], 2))
    .layer((shield) => {
      shield.box("g", left, top, 11, 16).put("gggggggggoo .ggggggooo. ...ggooo...", left, top + 16);
      shield.box("o", left + 10, top + 1, 1, 16).box("f", left + 1, top + 1, 9, 16);
      shield.box("w", left + 1, top + 1, 2, 15).box("m", left + 8, top + 1, 2, 16);
      shield.put("..r.. ..r.. .rgr. rgwgW .rgW. ..W.. ..W..", left + 3, top + 5);
    });
};

const mantis: Monster = (mood, beat) => {
  const [x, y] = [LUNGE[mood], beat === 2 ? 1 : 0];
  const frame = new Canvas(32, 32);
  const blade = (left: number, top: number): Canvas =>
    frame.layer((arm) =>
      arm
        .line("G", [15 + x, 14 + y, left + 7, top + 6, left + 4, top], 2)
        .put("...ww ..wwl .wwf. .wf.. wwf.. wf... wf... w.... w....", left, top),
    );
  blade(2 + by(mood, 1, -1), 9 + by(mood, -7, 8) + beat);
  frame
    .layer((legs) => legs.line("G", [17, 22, 13, 25, 13, 30]).line("G", [20, 23, 26, 26, 28, 30]))
    .layer((body) => {
      body
        .tube("lLM", [18, 22, 24, 23, 29, 18], 3.5, 1.5)
        .tube("llG", [18, 22, 16 + x, 16, 15 + x, 10 + y], 2, 1.8);
    })
    .layer(
      (wing) => wing.shape("p", [18, 17, 29, 11 + beat, 27, 17, 20, 21]).line("w", [19, 17, 27, 12 + beat]),
      "wine",
    )
    .layer((leg) => leg.line("l", [19, 23, 21, 26, 19, 30]))
    .layer((head) => {
      head.put("l......l .l....l. ..l..l..", 10 + x, 1 + y);
      head.put("rr.llL.rr wrllLLLwr rrlLLLGrW .WlLLGGW. ...LLG... ...eke...", 9 + x, 4 + y);
      if (mood === "hurt") head.put("kk.....kk", 9 + x, 5 + y);
    });
  return blade(6 + by(mood, 2, -3), 14 + by(mood, -6, 6));
};

const crab: Monster = (mood, beat) => {
  const y = 21 + (beat === 2 ? 1 : 0) + by(mood, -1, 1);
  const spine = 13 + by(mood, 3, 1, -1);
  const half = new Canvas(32, 32)
    .layer((leg) => leg.line("v", [10, y + 2, 4, 26, 3, 29], 2))
    .layer((leg) => leg.line("v", [12, y + 3, 9, 27, 9, 29], 2));
  const frame = new Canvas(32, 32).put(half).put(mirrored(half));
  frame.layer((shell) => {
    for (const turn of [-0.9, -0.45, 0, 0.45, 0.9]) {
      const foot = 16 + turn * 7;
      shell.shape("e", [
        foot - 2.5,
        y - 2,
        16 + Math.sin(turn) * spine,
        y - Math.cos(turn) * spine,
        foot + 2.5,
        y - 2,
      ]);
    }
    shell.ball("pvvvs", 16, y, 9.5, 6).put(mood === "calm" ? "kkkkkk .w..w." : "kwkkwk kWWWWk", 12, y + 2);
    shell.put(mood === "hurt" ? "........ kkk..kkk" : "kk....kk wkk..kkw wkw..wkw", 11, y - 3);
  });
  const pincer =
    beat === 1 || mood === "strike"
      ? ".pp.. ppkv. pvkvv pvvvs vvvvs .vss."
      : "p...v pp.vv pv.vv pvvvs vvvvs .vss.";
  return frame
    .layer((claw) => claw.put(pincer, 26, 17 - beat + by(mood, -4, 0)))
    .layer((claw) => claw.put(pincer, 1, 15 + beat + by(mood, -5, 5)));
};

const cicada: Monster = (mood, beat) => {
  const [x, y] = [LUNGE[mood], beat === 2 ? 1 : 0];
  const frame = new Canvas(32, 32)
    .layer((wing) => wing.tube("wy", [20, 11 + y, 28, 18 - beat * 2], 1, 3), "navy")
    .layer(
      (wing) => wing.tube("wwy", [20, 12 + y, 26, 26 - beat], 1.5, 3.4).line("b", [21, 14, 26, 26 - beat]),
      "navy",
    )
    .layer((body) => body.ball("goor", 18, 19 + y, 5.5, 8).put("..c...c ..c...c .cc..cc", 13, 28))
    .layer((head) => {
      head.put("c......c .c....c.", 11 + x, 2 + y).ball("goor", 15 + x, 8 + y, 6, 4);
      for (const eye of [9, 19])
        head
          .ball("prW", eye + x + 0.5, 7 + y, 2.5)
          .put(mood === "hurt" ? "kkk" : "w. kk", eye + x - 1, 6 + y);
      head.put(mood === "calm" ? "kkk" : "kkk kWk", 13 + x, 9 + y);
    })
    .layer((drum) => {
      drum.ball("rW", 12, 26, 7, 2.5).box("r", 5, 20, 14, 6).ball("wwea", 12, 20, 7, 2.5);
      drum.line("g", [5, 23, 8, 27, 11, 23, 14, 27, 17, 23]);
    });
  for (const [i, left] of [3, 12].entries()) {
    const top = mood === "ready" || (mood === "calm" && (beat + i) % 2 === 0) ? 12 : 16;
    frame.layer((stick) => stick.line("t", [left + 1, top + 1, left + 7, 16]).put("ww wf", left, top));
  }
  return frame;
};

export const EXOSKELETONS = family({
  exoskeleton,
  "monster-shield-beetle": beetle,
  "monster-reaper-mantis": mantis,
  "monster-thorn-crab": crab,
  "monster-drum-cicada": cicada,
});
