import type { Pixmap } from "../pixmap.ts";
import { type Animations, bent, Canvas, flashed, hold } from "./brush.ts";

type Mood = "calm" | "ready" | "strike" | "hurt";

/** `beat` runs from 0 to 2 as the monster breathes. */
type Monster = (mood: Mood, beat: number) => Pixmap;

const LUNGE: Record<Mood, number> = { calm: 0, ready: 2, strike: -1, hurt: 2 };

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

const SPIRIT = `
  ..........yy........ ........yyw...y..... ......yywwy..yy..... .....ywwwwwyyyv..... ....ywwwwwwwyyv.....
  ...ywwwwwwwwwyyv.... ...wwNNNNNwwwyyv.... ..ywNnnnnnNwwyyv.... ..wNnnnnnnnNwyyv.... ..wNnnnnnnnNwyyv....
  ..wNnnnnnnnNwyvv.... ..yNnnnnnnnNwyvv.... ..ywNnnnnnNwyyvv.... ...ywNnnnNwyyyvv.... ...ywwNNNwwyyyvvv...
  ...ywwwgwwyyyvyvv... ...ywwywwyyyyvyvv... ....wwywwyyvyyvvv... ....ywywwyyvyyvvvv.. ....ywyywyyvvyvvvv..
  .....yyvwyyvvyvmvvv. .....yyvyyyvmvvm.vvv ......y.vyyvm.vvm..v ......y..yvvm..vm... ..........vvm...v...
  ...........vvm...... .............vm.....`;

const spirit: Monster = (mood, beat) => {
  const [x, y] = [8 + LUNGE[mood] * 1.5, 1 + beat];
  const reach = mood === "strike" ? -2 : mood === "ready" ? -6 : 0;
  const robe = new Canvas(32, 32).put(SPIRIT, x, y);
  robe.put(mood === "hurt" ? "p...p .p.p. p...p" : "g...g gg.gg og.go", x + 5, y + 8);
  if (mood !== "calm") robe.put("r r", x + 7, y + 12);
  return new Canvas(32, 32)
    .layer((arm) => arm.put("w.w.... .wwyyyy w.wyyvv ....vv. .....v.", x - 4, y + 15 + reach))
    .put(bent(robe, (row) => (row > y + 17 ? Math.sin(row / 2 + beat * 2) : 0)).outlined())
    .layer((arm) => arm.put("w.w.www .wwwwyy w.wyyyv ....yv.", x + 4, y + 17 + reach / 2), "navy")
    .layer(
      (wisp) =>
        wisp.put(beat === 1 ? "..y. .yy. ywwy ywwy .yy." : ".y.. .yy. ywyy ywwy .yy.", 2, 8 + reach - beat),
      "blue",
    );
};

function animated(monster: Monster): Animations {
  const [high, middle, low] = [monster("calm", 0), monster("calm", 1), monster("calm", 2)];
  const hurt = monster("hurt", 1);
  return {
    Idle: [high, high, middle, middle, low, low, middle, middle],
    Attack: [monster("ready", 0), ...hold(monster("strike", 2), 2), middle],
    Hurt: [flashed(hurt), hurt, hurt],
  };
}

export const MONSTERS = {
  dragon: animated(dragon),
  exoskeleton: animated(exoskeleton),
  spirit: animated(spirit),
};
