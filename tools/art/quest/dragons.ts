import { Canvas, mirrored } from "./brush.ts";
import { by, family, LUNGE, type Monster } from "./moods.ts";

const DRAGON_HEAD = `
  .........e...ee ........ea.eea. .....rrrraeat.. ....roooorrt... .rrrokkrrrrW... rooorgkgrrrWW..
  rkrrrggrrrrWoo. rrrrrrrrrrWW...`;
const JAW_SHUT = "kwkkwkkrrWWo .aaaaatrWW..";
const JAW_OPEN = ".wkwkkWrrWWo ...kWWWrrW.. .wkppWrrW... .aaaaatW....";

const dragon: Monster = (mood, beat) => {
  const [x, y] = [
    2 + LUNGE[mood],
    3 + (beat === 2 ? 1 : 0) + (mood === "strike" ? 4 : mood === "ready" ? -2 : 0),
  ];
  const flap = beat * 2;
  const frame = new Canvas(32, 32)
    .layer((wing) => {
      wing.shape("o", [
        17,
        19,
        21,
        3 + flap,
        31,
        6 + flap,
        28,
        9 + flap,
        30,
        14 + beat,
        26,
        14 + beat,
        25,
        19,
      ]);
      wing.line("W", [21, 4 + flap, 28, 13 + beat]).line("W", [21, 4 + flap, 23, 18]);
      wing
        .line("r", [17, 17, 20, 3 + flap], 2)
        .line("r", [21, 3 + flap, 30, 5 + flap])
        .dot("e", 20, 2 + flap);
    })
    .layer((body) => {
      body.line("W", [22, 27, 26, 27, 28, 24, 28, 21], 2).put(".g. ggo goo", 28, 18 + (beat % 2));
      body.put("..WWW .WWWW eWeWW", 9, 28).ball("rrrW", 17, 23, 7, 6.5);
      body.line("r", [x + 7, y + 7, 11, 19], 5).line("W", [x + 12, y + 9, 16, 17]);
      body
        .line("a", [x + 6, y + 10, 10, 20, 11, 24, 14, 26], 3)
        .put("ttt ... ttt ... .ttt ... ...ttt", 10, 19);
      body.put("o... .... ..o. .... ...o", 19, 18);
    })
    .layer((leg) => leg.ball("orrW", 20.5, 26, 3.5).put("..rrW erreW", 17, 29), "wine")
    .layer((arm) => arm.put("..rrr errW. .e...", 6, 20))
    .layer((head) => head.put(DRAGON_HEAD, x, y).put(mood === "calm" ? JAW_SHUT : JAW_OPEN, x, y + 8));
  if (mood === "hurt") frame.put("krr rkk krr", x + 5, y + 4);
  if (mood === "strike") frame.put("...og .oggw ogwwg rogg. ogor. .or.. r....", 0, y + 8);
  return frame.box("k", 17, 31, 5, 1);
};

/** Just out of its egg, and holding its breath. */
const whelp: Monster = (mood, beat) => {
  const [x, y] = [LUNGE[mood], (beat === 2 ? 1 : 0) + by(mood, -1, 2)];
  const cheek = 2.5 + beat / 3 + by(mood, 1.5, -1, -1);
  const frame = new Canvas(32, 32)
    .layer((wing) => wing.put("...rr. ..rgor .rggo. rgo...", 23, 13 + beat))
    .layer((tail) => tail.tube("or", [23, 25, 29, 26, 29, 21], 2, 1))
    .layer((body) => body.ball("goorr", 18, 22, 7.5, 7).ball("wea", 14.5, 23, 3.5, 4))
    .layer((egg) =>
      egg.put(
        "w...w...w...a...a. ww.www.www.waa.aat wwwwwwtwwwwaaaaaat .wwwwwwwwwaaataat. .ewtwwwwaaaaaaatt. ..eaaaaaaaaattt...",
        9,
        25,
      ),
    )
    .layer((head) => {
      head.put(".e....e. ea...ea. at...at.", 12 + x, 5 + y).ball("goorr", 14 + x, 13 + y, 7, 6);
      head.ball("goo", 7.5 + x, 14.5 + y, 3.5, 2.5).ball("ppr", 14 + x, 16.5 + y, cheek + 1, cheek);
      head.put(mood === "hurt" ? "k..k .kk. k..k" : ".kkk kwww kkww .ww.", 10 + x, 9 + y);
      head.dot("k", 6 + x, 13 + y).put(mood === "strike" ? "kkkk kWk." : "kkkk", 5 + x, 16 + y);
    });
  if (mood === "strike") return frame.put("..og.. .oggwg ogwwg. rogg.. ogor.. .or...", 0, 16 + y);
  return frame.layer((smoke) => smoke.ball("wfm", 4, 9 - beat * 2, 1.5 + beat / 2), "slate");
};

/** On the wing, with somebody's purse. */
const drake: Monster = (mood, beat) => {
  const [x, y] = [LUNGE[mood], beat + by(mood, -1, 1)];
  const tip = 2 + beat * 3;
  return new Canvas(32, 32)
    .layer((wing) =>
      wing
        .shape("w", [
          16 + x,
          15 + y,
          19 + x,
          tip + y,
          30,
          tip + 2 + y,
          26,
          tip + 5 + y,
          27,
          tip + 8 + y,
          21 + x,
          17 + y,
        ])
        .line("b", [20 + x, tip + y, 26, tip + 7 + y])
        .line("b", [20 + x, tip + y, 21 + x, 14 + y])
        .line("s", [15 + x, 14 + y, 19 + x, tip + y, 28, tip + 1 + y], 2),
    )
    .layer((body) => {
      body.tube("ybN", [19 + x, 18 + y, 25, 20 + y, 28, 26 + y], 1.5, 2.4);
      body.tube("msd", [19 + x, 18 + y, 12 + x, 18 + y, 12 + x, 9 + y], 3.6, 2);
      body.ball("wwf", 14 + x, 18.5 + y, 3.5, 2.5).put(".g..g g..g.", 12 + x, 21 + y);
    })
    .layer((purse) =>
      purse
        .ball("attc", 9 + x, 25 + y, 4, 3.5)
        .put("t.t.t .rrr.", 7 + x, 20 + y)
        .put("gg go", 8 + x, 24 + y),
    )
    .layer((head) => {
      head.put("......w..w. .....ww.wf. ...mmssss.. ..mwwwssd.. gggwkwssd.. .oogsssd...", 4 + x, 4 + y);
      head.put("gg", 2 + x, 8 + y).put(mood === "calm" ? "." : "ooo", 4 + x, 10 + y);
      if (mood === "hurt") head.put("kkk", 7 + x, 8 + y);
    })
    .layer((coin) => coin.put(beat === 1 ? "g o" : "wg go", 2, 24 + beat * 2));
};

const wyrm: Monster = (mood, beat) => {
  const [x, y] = [11 + by(mood, 4, -2, 3), 8 + beat + by(mood, -2, 5)];
  const gape = by(mood, 1, 3, 1);
  return new Canvas(32, 32)
    .layer((tail) => tail.tube("lG", [25, 27, 31, 22, 27 + (beat % 2), 15], 2, 1))
    .layer((coil) =>
      coil.tube("lLGM", [10, 27, 18, 29, 26, 27], 3.2, 3.2).put("vv...vv...vv ss...ss...ss", 12, 27),
    )
    .layer((coil) => coil.tube("lLGM", [14, 23, 19, 24, 23, 22], 3, 3).put("vv...vv ss...ss", 15, 22))
    .layer((frill) => frill.put("v..v... vv.vv.. .vpvv.v .vpvvvv ..vpvs. ..vvvvs ...vs..", x + 2, y - 5))
    .layer((neck) =>
      neck
        .tube("lLGM", [19, 20, 11, 18, x + 7, y + 5, x + 2, y], 3, 2.5)
        .tube("ea", [16, 21, 10, 18, x + 4, y + 6, x, y + 3], 1.2, 1.2),
    )
    .layer((head) => {
      head.shape("W", [x + 2, y, x - 5, y + 1, x - 5, y + 3 + gape, x + 1, y + 4]);
      head
        .line("a", [x + 1, y + 4, x - 5, y + 3 + gape])
        .ball("lLG", x, y - 1, 4.5, 3)
        .ball("lLG", x - 4, y, 3.5, 2);
      head.put(mood === "hurt" ? "kkk" : "kkk gkg", x - 2, y - 2).put("w..w w..w", x - 6, y + 2);
    })
    .layer((drip) => drip.put(".v vp vv", x - 7, y + 7 + gape + beat * 2));
};

/** All wing, seen from the front. */
const wyvern: Monster = (mood, beat) => {
  const y = beat + by(mood, -1, 2);
  const lift = beat * 2 + by(mood, -1, 6, 3);
  const wing = new Canvas(32, 32).layer((part) =>
    part
      .shape("o", [
        15,
        14 + y,
        8,
        2 + lift,
        1,
        7 + lift,
        1,
        19 + lift,
        4,
        15 + lift,
        7,
        20 + lift,
        10,
        16 + lift,
        14,
        21 + y,
      ])
      .line("r", [7, 4 + lift, 6, 18 + lift])
      .line("r", [8, 4 + lift, 12, 17 + y])
      .line("m", [14, 14 + y, 8, 2 + lift, 1, 7 + lift], 2)
      .line("m", [1, 8 + lift, 1, 18 + lift])
      .dot("w", 8, 1 + lift),
  );
  return new Canvas(32, 32)
    .put(wing)
    .put(mirrored(wing))
    .layer((tail) => tail.tube("ms", [17, 21 + y, 22, 30, 26, 26], 2, 1).put(".ww wwf .f.", 26, 24))
    .layer((body) => {
      body.ball("fmms", 16, 18 + y, 4, 6).put("ea tt ea tt ea", 14, 17 + y);
      body.put(".ms..ms .ms..ms wfw.wfw", 12, 23 + y);
    })
    .layer((head) => {
      const [left, top] = [8 + LUNGE[mood], 6 + y + by(mood, -2, 3)];
      head.put(".......w...w ......wf..wf ....fffmmwf. ..ffkkkmms.. ffmmgrkmms.. fkmmmmmmss..", left, top);
      head.put(mood === "calm" ? "wkwkkmss .mmmmss." : "w.wkWWss ..WpWss. wmmms...", left, top + 6);
      if (mood === "hurt") head.put("mk", left + 4, top + 4);
    });
};

export const DRAGONS = family({
  dragon,
  "monster-cinder-whelp": whelp,
  "monster-magpie-drake": drake,
  "monster-bog-wyrm": wyrm,
  "monster-crag-wyvern": wyvern,
});
