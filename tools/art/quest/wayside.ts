// What the party finds at each of the shipped events. An event with no picture gets the villager.
import type { Pixmap } from "../pixmap.ts";
import { type Animations, Canvas, hold, inked, mirrored, recoloured } from "./brush.ts";
import { TOWNSFOLK } from "./heroes.ts";
import { OLIVE, REEDS } from "./props.ts";
import { TILES } from "./tiles.ts";

/** `beat` runs from 0 to 2. */
type Sight = (frame: Canvas, beat: number) => Pixmap;

const person = (name: string, beat: number): Pixmap => TOWNSFOLK[name]?.Idle?.[beat * 3] as Pixmap;
const villager = (beat: number): Pixmap => mirrored(person("villager", beat));

const GOAT = inked(`
  ..tt........ .t..t....... wwww.......w wkwwwwwwwwf. wwwwwwwwwff. f..wwwwwfff. ...w.f..w.f. ...B.B..B.B.`);

const SIGHTS: Record<string, Sight> = {
  campfire: (frame, beat) =>
    frame
      .layer((tent) =>
        tent
          .shape("a", [22, 30, 34, 11, 47, 30])
          .shape("t", [34, 11, 47, 30, 38, 30])
          .shape("B", [29, 30, 34, 18, 37, 30]),
      )
      .layer((logs) => logs.line("c", [5, 29, 17, 26], 2).line("B", [5, 26, 17, 29], 2))
      .layer(
        (fire) => fire.flame("rog", 9, 26, 2.5, 10 - beat * 2).flame("rogw", 13, 25, 4, 11 + beat * 2),
        "wine",
      ),
  "the-shepherd": (frame, beat) =>
    frame
      .layer((crook) => crook.line("t", [6, 30, 6, 9, 4, 7, 2, 9]))
      .stand(recoloured(villager(beat), "wfbN", "tcMP"), 14, 32)
      .stand(GOAT, 39, 26 - (beat % 2))
      .stand(GOAT, 30, 32),
  "the-healer": (frame, beat) =>
    frame
      .stand(villager(beat), 30, 32)
      .layer((pot) => pot.ball("msdn", 12, 26, 7, 5).ball("lL", 12, 22, 6, 1.5))
      .layer((steam) => steam.ball("wl", 10 + beat * 2, 17 - beat * 3, 1.6), "pine"),
  "the-elder": (frame, beat) =>
    frame
      .stand(OLIVE, 34, 28)
      .layer((staff) => staff.line("c", [9, 30, 9, 12]).put("gg go", 8, 10))
      .stand(recoloured(villager(beat), "BbN", "frW"), 17, 32)
      .put(inked("wwwww .wwf. ..f.."), 12, 19 + (beat >> 1)),
  "sunken-chest": (frame, beat) =>
    frame
      .layer((pool) => pool.ball("bbN", 24, 25, 21, 6))
      .put(TILES.chest as Pixmap, 10, 4)
      .box("b", 13, 23, 18, 5)
      .put("yyy...yyy...yyy", 13 + beat, 23)
      .layer((eel) => eel.tube("lG", [33, 26, 35, 19 + beat * 2, 38, 26], 1, 1))
      .put(REEDS, 1, 12),
  "wayside-forge": (frame, beat) =>
    frame
      .layer((oven) => oven.box("m", 33, 3, 6, 12).ball("fmmsd", 35, 22, 11, 12, 0.2).ball("k", 33, 25, 6, 6))
      .flame("rog", 33, 29, 4, 7 + beat * 2)
      .layer((stump) => stump.box("c", 8, 25, 9, 6).box("B", 14, 25, 3, 6))
      .layer((anvil) => anvil.put("wwwwwwwffffffm ..ffffmmmmmms. ......mmms.... .....mmmsss...", 3, 20)),
  moonwell: (frame, beat) =>
    frame
      .layer((posts) => posts.box("c", 14, 8, 2, 14).box("B", 32, 8, 2, 14))
      .layer((roof) => roof.shape("b", [10, 9, 24, 1, 38, 9]).shape("N", [24, 1, 38, 9, 27, 9]))
      .layer((wall) =>
        wall
          .ball("fmms", 24, 26, 12, 5, 0.3)
          .box("m", 12, 21, 24, 5)
          .ball("wf", 24, 21, 12, 3.5)
          .ball("N", 24, 21, 9, 2),
      )
      .put("w....y...w", 18 + beat, 21)
      .put(".y. ywy .y.", 19 + beat * 3, 15 - beat * 2),
  "rope-bridge": (frame, beat) => {
    frame.layer((water) => water.ball("bbN", 24, 27, 17, 4).put("yyy......yy", 15 + beat * 2, 27));
    for (const x of [8, 13, 23, 33, 38])
      frame.layer((plank) => plank.put("ttc ttc ccB", x - 1, 22 - Math.abs(x - 23) / 4 + (beat % 2)));
    return frame
      .layer((rope) => rope.tube("a", [4, 10, 24, 20 + beat, 44, 10], 0.7, 0.7), "bark")
      .layer((posts) => posts.box("c", 2, 8, 3, 22).box("c", 43, 8, 3, 22));
  },
  "wild-hives": (frame, beat) => {
    frame.layer((rock) => rock.ball("fmmsd", 28, 20, 17, 17, 0.2));
    for (const [x, y] of [
      [20, 15],
      [33, 19],
    ] as const)
      frame.layer((comb) =>
        comb
          .ball("eggo", x, y, 5, 6)
          .put("oooooooo ........ ...kk... oookkooo", x - 4, y - 2)
          .dot("g", x, y + 7 + beat),
      );
    return frame.put(inked("w. gg"), 3 + beat * 2, 8 + beat).put(inked(".w gg"), 7 - beat, 19 - beat * 2);
  },
  "pedlar-of-charms": (frame, beat) =>
    frame
      .layer((pack) => pack.ball("tccB", 35, 19, 8, 10).put("g..y..p o..b..r", 35, 17))
      .stand(recoloured(person("merchant", beat), "MPrW", "vsNd"), 22, 32),
};

export const WAYSIDE: Record<string, Animations> = Object.fromEntries(
  Object.entries(SIGHTS).map(([name, draw]) => [
    `event-${name}`,
    { Idle: [0, 1, 2].flatMap((beat) => hold(draw(new Canvas(48, 32), beat), 2)) },
  ]),
);
