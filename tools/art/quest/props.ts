// Scenery that both the map and the backdrops use. Each piece fits a map square.
import type { Pixmap } from "../pixmap.ts";
import { Canvas, inked } from "./brush.ts";

const prop = (): Canvas => new Canvas(24, 24);

export const OLIVE: Pixmap = prop()
  .layer((trunk) => trunk.put("tc..cB .tccB. ..tcB. ..tcB. .tcB.. .tccB. tccBBB", 9, 15))
  .layer((crown) => {
    for (const [x, y, r] of [
      [12, 6, 6],
      [6, 10, 5],
      [18, 10, 5],
      [12, 12, 5],
    ] as const)
      crown.ball("lGMMP", x, y, r, r - 1, 0.35);
    for (const [x, y] of [
      [6, 10],
      [13, 5],
      [17, 11],
      [11, 13],
    ] as const)
      crown.put("v d", x, y);
  });

export const CYPRESS: Pixmap = inked(`
  ...G... ...M... ..GMP.. ..GMP.. ..MMP.. .GGMP.. .GMMPP. .MGMPP. .GMPMP. GGMMPP. GMMMPPP MGMPMPP GMMMPPP
  GMGMPPP MMMPPPP .MMMPP. .MPPPP. ..PPP.. ...c... ...B...`);

export const COLUMN: Pixmap = inked(`
  wwwwwwwa eaeaaatt .wwwaat. .wawata. .wawatt. .wawatt. .wawatt. .watatt. .wawttt. .wawatt. .wawatt. .wawatt.
  .MawatM. .wMwatt. wwwwaaat aaaatttt`);

export const AMPHORA: Pixmap = inked(
  ".ooooc. c.ooc.c c.ooc.c .ogooc. ogooocc kakakak BBBBBBB ooooocc .ooocc. ..occ.. .occcB.",
);

export const REEDS: Pixmap = inked(
  "...t.... ...c..t. t..c..c. c..L..c. c..G..G. G..G.G.. .G.M.M.L .M.M.M.M L.MM.MM. .MMPMPM. ..PPPP..",
  "night",
);

export const DEAD_TREE: Pixmap = prop().layer((tree) => {
  tree.line("B", [11, 20, 10, 13, 12, 8], 3).line("c", [10, 21, 10, 13, 12, 8]).put("cBBBBBB", 9, 22);
  tree.line("c", [10, 12, 5, 9, 4, 4]).line("B", [10, 13, 5, 10, 2, 9]).line("c", [12, 8, 10, 4, 11, 1]);
  tree.line("c", [14, 9, 18, 6, 19, 2]).line("B", [14, 10, 19, 7, 22, 8]).put("g.g", 10, 14);
  tree.put("GM M. M. G.", 5, 11).put("MG .M .M .M .G", 18, 8);
});

export function boulders(shades: string): Pixmap {
  return prop()
    .layer((rock) =>
      rock.ball(shades, 13, 12, 9, 8, 0.15).line(shades.slice(-1), [14, 5, 13, 9, 16, 12, 15, 15]),
    )
    .layer((rock) => rock.ball(shades, 6, 18, 5, 4, 0.15))
    .layer((rock) => rock.ball(shades, 18, 19, 4.5, 3, 0.15));
}

export const CRAG: Pixmap = prop()
  .layer((rock) =>
    rock
      .shape("m", [4, 21, 8, 8, 12, 1, 17, 9, 21, 21])
      .shape("d", [12, 1, 17, 9, 21, 21, 12, 21, 14, 12])
      .line("f", [11, 2, 8, 8, 7, 12])
      .line("o", [15, 12, 16, 15, 15, 18]),
  )
  .layer((rock) =>
    rock.shape("m", [1, 23, 5, 12, 11, 23]).shape("d", [5, 12, 11, 23, 6, 23]).line("f", [4, 14, 2, 19]),
  )
  .layer((rock) => rock.shape("m", [15, 23, 20, 14, 23, 23]).shape("d", [20, 14, 23, 23, 19, 23]));

export const TEMPLE: Pixmap = new Canvas(32, 22).layer((stone) => {
  stone
    .shape("w", [1, 8, 16, 1, 31, 8])
    .shape("t", [8, 7, 16, 3, 24, 7])
    .box("a", 2, 8, 28, 2)
    .box("c", 4, 10, 24, 8);
  for (let x = 3; x < 28; x += 4) stone.box("w", x, 10, 1, 8).box("a", x + 1, 10, 1, 8);
  stone.box("w", 2, 18, 28, 1).box("a", 1, 19, 30, 2);
}, "clay");
