import type { Pixmap } from "../pixmap.ts";
import { type Canvas, chance, inked, recoloured } from "./brush.ts";
import { plant, summerSky } from "./landscape.ts";
import { AMPHORA, CYPRESS, OLIVE } from "./props.ts";

function house(view: Canvas, x: number, top: number, width: number, domed: boolean): void {
  view.layer((walls) => {
    if (domed) walls.ball("ybbN", x + width / 2 - 2, top, 10).put(".g. ggg .g.", x + width / 2 - 3, top - 13);
    walls
      .box("w", x, top, width, 92 - top)
      .box("f", x + width - 5, top, 5, 92 - top)
      .box("f", x, top + 2, width, 1);
    if (!domed) walls.box("o", x - 1, top - 3, width + 2, 3).box("c", x - 1, top, width + 2, 1);
    walls
      .ball("b", x + 9, 82, 4)
      .box("b", x + 5, 82, 8, 10)
      .box("N", x + 9, 79, 1, 13)
      .put("bNNb bNNb bNNb bNNb pMpM cccc", x + width - 13, top + 7);
  }, "slate");
}

function stall(view: Canvas): void {
  view.ball("t", 204, 124, 46, 7);
  view.layer((frame) => {
    frame
      .box("B", 168, 84, 68, 30)
      .paint((x, y) => x > 167 && x < 236 && y > 88 && y < 114 && x % 6 === 0 && "c");
    frame.box("t", 168, 101, 68, 2);
    for (const x of [165, 236]) frame.box("t", x, 80, 2, 44).box("c", x + 2, 80, 1, 44);
  });
  for (const [i, shades] of ["rW", "yb", "lG"].entries())
    view.put(recoloured(inked(".t. .f. wrr rrW rWW"), "rW", shades), 169 + i * 6, 94);
  view
    .put(inked(".w. .w. .w. .w. .f. ggo .c."), 215, 92)
    .put(inked(".gggo. grrrro grwwro grwrWc orWWWc .occc."), 224, 93);
  view.layer((counter) => {
    counter.box("a", 166, 112, 72, 2).box("b", 167, 114, 70, 8).box("N", 167, 122, 70, 1);
    for (let x = 168; x < 234; x += 6) counter.put("wwww.. w..w.. w.ww.. w..... wwwwww", x, 115);
  });
  view
    .put(inked("...oo.... .oogoro.. ogoroogo. ttttttttc .tctctcB."), 169, 106)
    .put(inked("..vl.v... .vsvlLl.. vsvsLlLM. ttttttttc .tctctcB."), 222, 106);
  view.layer((awning) =>
    awning.paint((x, y) => {
      const half = Math.min(42, 33 + (y - 68) * 0.65);
      const across = ((x - 201.5) / half) * 5.5 + 5.5;
      const hem = 86 + Math.sin((across % 1) * Math.PI) * 3;
      return (
        y >= 68 &&
        y < hem &&
        across > 0 &&
        across < 11 &&
        (Math.floor(across) % 2 ? "wa" : "rW")[y > 82 ? 1 : 0]
      );
    }),
  );
  plant(view, AMPHORA, "t", [160, 124, 232, 134, 241, 131, 252, 112]);
}

export function market(): Pixmap {
  const view = summerSky()
    .box("a", 0, 90, 320, 110)
    .box("w", 0, 82, 320, 8)
    .box("f", 0, 89, 320, 2)
    .box("b", 0, 73, 320, 9);
  for (let y = 94; y < 200; y += 7) {
    for (let x = (y % 2) * 8 - 8; x < 320; x += 16)
      if (chance(x, y) < 0.6) view.box("e", x, y, 13, 5).box("t", x + 2, y + 5, chance(y, x) * 9, 1);
  }
  for (const [x, top, width] of [
    [4, 60, 36],
    [44, 68, 32],
    [84, 62, 38],
    [246, 58, 38],
    [288, 68, 34],
  ] as const)
    house(view, x, top, width, top < 64);
  for (let i = 0; i < 34; i++) {
    view.put(
      i < 14 ? "GM MP" : ".p. pwp .r.",
      116 + chance(i, 3) * 7 - (i % 3 === 0 ? 6 : 0),
      61 + chance(i, 4) * (i % 3 === 0 ? 5 : 22),
    );
  }
  plant(view, CYPRESS, "t", [79, 96, 152, 94]);
  plant(view, OLIVE, "t", [30, 124, 290, 140]);
  plant(view, AMPHORA, "t", [128, 98, 52, 160, 61, 164]);
  for (let x = 123; x < 170; x++) {
    const y = 63 + (x - 123) * 0.1 + Math.sin(((x - 123) / 47) * Math.PI) * 5;
    view.dot("B", x, y);
    if (x % 7 === 0)
      view.put("##### .###. .###. ..#..".replaceAll("#", "rgwp".charAt((x / 7) % 4)), x - 2, y + 1);
  }
  stall(view);
  return view;
}
