import { bent, Canvas, mirrored } from "./brush.ts";
import { by, family, LUNGE, type Monster } from "./moods.ts";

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

const wisp: Monster = (mood, beat) => {
  const [x, y] = [16 + LUNGE[mood], 21 - beat];
  const size = 6.5 + by(mood, 1, 0.5, -0.5);
  const frame = new Canvas(32, 32)
    .layer((wings) => {
      for (const side of [-1, 1])
        wings.tube("wwf", [x + side * 5, y, x + side * 11, y - 5 + beat * 3], 1, 2.4);
    }, "navy")
    .layer((drop) => {
      drop.shape("y", [x - size + 1, y - 3, x + 1, y - 14, x + size - 1, y - 3]).ball("wyyyb", x, y, size);
      drop.put(mood === "hurt" ? "N...N .N.N. N...N" : ".N...N. .N...N. p.....p", x - 4, y - 1);
      drop.put(mood === "calm" ? "N.N .N." : "NNN NpN", x - 2, y + 2).put(".w w.", x - 2, y - 9);
    }, "navy")
    .layer((halo) => halo.put(".gwwggg. g......o .ggggoo.", x - 3, y - 18 + (beat % 2)), "clay");
  return frame.layer((dew) => dew.put("w y", 8 + beat * 7, 28), "navy");
};

const moth: Monster = (mood, beat) => {
  const y = beat + by(mood, -1, 1);
  const span = 7 - beat * 0.8 + by(mood, 0, -2, -1);
  const wings = new Canvas(32, 32)
    .layer((wing) =>
      wing
        .ball("pvs", 15 - span * 0.8, 20 + y, span * 0.7, 4.5)
        .tube("pv", [10, 22 + y, 7 + beat, 28 + y], 1.5, 1),
    )
    .layer((wing) =>
      wing
        .ball("pvvvs", 15 - span, 11 + y, span, 6.5)
        .ball("N", 14 - span, 11 + y, 3.4)
        .ball("wyy", 14 - span, 11 + y, 2.2)
        .dot("k", 14 - span, 11 + y),
    );
  return new Canvas(32, 32)
    .put(wings)
    .put(mirrored(wings))
    .layer((body) => {
      body
        .ball("wef", 16, 19 + y, 2.5, 6)
        .put("yyyy .... bbbb", 14, 19 + y)
        .ball("wwef", 16, 11 + y, 4, 3.5);
      body.put("gg......gg .gg....gg. ..gg..gg.. ...g..g...", 11, 3 + y);
      body.put(mood === "hurt" ? "NN..NN" : "NN..NN Nb..Nb", 13, 10 + y);
    })
    .put("y... .... ...w", 3, 24 + beat * 2)
    .put("...y .... w...", 26, 27 - beat);
};

const shade: Monster = (mood, beat) => {
  const [x, y] = [LUNGE[mood], beat];
  const [top, left] = [2 + y + by(mood, -1, 11), 12 + by(mood, 3, -1)];
  const cloak = new Canvas(32, 32)
    .shape("d", [16, 12, 25, 11, 29, 27, 25, 24, 23, 29, 20, 24, 17, 28, 14, 23])
    .line("s", [16, 14, 15, 22])
    .line("n", [21, 16, 22, 25])
    .line("n", [24, 15, 26, 22])
    .ball("msdd", 20, 9, 5.5, 6)
    .put("dd. .ddd", 23, 3);
  const eyes = mood === "hurt" ? "kwwwwfk kkkwkkk" : "kkrwkrk kkkwkkk";
  cloak
    .put(`..kkk.. .kwwwk. kwwwwfk ${eyes} .kwkwfk .kwfwk. ..kkk..`, 15, 6)
    .ball("v", 20.5, 18.5, 3)
    .ball("k", 20.5, 18.5, 2);
  return new Canvas(32, 32)
    .put(bent(cloak, (row) => (row > 20 ? Math.sin(row / 2 + beat * 2) : 0)).outlined("violet"), x, y)
    .layer((scythe) =>
      scythe
        .line("c", [left, top, 11 + x, 29])
        .put("....wwwwwwff ..wwffmmmmm. .wfmm....... wfm......... wm.......... w...........", left - 10, top),
    )
    .layer((hand) => hand.put("wwsd wfdd", 11 + x, 17 + y));
};

/** Its fuse burns down as it breathes. */
const powder: Monster = (mood, beat) => {
  const [x, y] = [15 + LUNGE[mood], 17 + beat];
  const size = 8.5 + by(mood, 1.5, 2, -0.5);
  const isHot = mood === "ready" || mood === "strike";
  return new Canvas(32, 32)
    .layer((fuse) => fuse.line("a", [x + 2, y - size, x + 4, y - size - 4, x + 8, y - size - 4]))
    .layer(
      (body) => {
        body.tube("sdn", [x + 2, y + 4, x + 6, y + 12, x + 12, y + 7 + (beat % 2) * 2], 4, 1);
        body.box("t", x, y - size - 1, 4, 3).ball(isHot ? "orWWn" : "msddn", x, y, size);
        body.put("ww w.", x - 5, y - 6).put(".sd sdd", x - size - 2, y + 2);
        body.put(mood === "hurt" ? "g.g..g.g .g....g. g.g..g.g" : "g......g ggg..ggg gwo..wgo", x - 6, y - 3);
        body.put("o.o.o.o.o .ogogogo. ..o.o.o..", x - 6, y + 2);
      },
      isHot ? "gold" : "fog",
    )
    .layer((spark) => spark.put(beat === 1 ? "g.g .w. g.g" : ".g. gwg .g.", x + 8, y - size - 5), "red");
};

export const SPIRITS = family({
  spirit,
  "monster-dew-wisp": wisp,
  "monster-mana-moth": moth,
  "monster-hollow-shade": shade,
  "monster-powder-ghost": powder,
});
