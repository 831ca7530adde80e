// The pictures of the game that `parea new` makes.
import type { Pixmap } from "./pixmap.ts";
import { BACKDROPS } from "./quest/backdrops.ts";
import { type Animations, Canvas, chance, hold } from "./quest/brush.ts";
import { HEROES } from "./quest/heroes.ts";

type Mood = "asleep" | "stirring" | "raging";

const EYES: Record<Mood, string> = {
  asleep: "..... k...k .kkk.",
  stirring: "kkkkk kgkgk .kkk.",
  raging: "kkk.. wgkkk ggkgk .kkk.",
};
const SNORE = "fff ..f .f. f.. fff";
const LOUD_SNORE = "wwww ...w ..w. .w.. wwww";

/** Curled up, with its head on its paws. `beat` runs from 0 to 2 as it breathes. */
function sleeper(mood: Mood, beat: number): Pixmap {
  const isRaging = mood === "raging";
  const swell = beat === 0 ? 0 : 1;
  const top = isRaging ? 2 + beat * 2 : 17 - swell;
  const y = isRaging ? 16 + beat : 36;
  const frame = new Canvas(72, 50)
    .layer((body) => {
      for (const [x, tip] of [
        [27, 24],
        [32, 21],
        [52, 22],
        [57, 26],
      ] as const)
        body.shape("e", [x - 2, tip + 6, x, tip - swell, x + 3, tip + 6]);
      body.ball("orrrWW", 42, 37, 20, 12 + swell, 0.12).box("t", 30, 47, 20, 1);
    })
    .layer((wing) => {
      wing.shape("o", [34, 33, 40, top, 62, top + 7, 56, top + 10, 59, 33, 52, 31, 48, 37, 43, 33]);
      wing.line("W", [41, top + 1, 57, 31]).line("W", [41, top + 1, 48, 35]);
      wing.line("r", [33, 32, 39, top, 61, top + 6], 2).put(".e ee", 39, top - 2);
    }, "wine")
    .layer((tail) => {
      tail.line("r", [59, 39, 64, 42, 62, 45, 54, 46, 44, 46], 3).line("W", [64, 46, 56, 48, 45, 48]);
      tail.put("..gg .ggo gggo .goo ..oo", 40, 44);
    })
    .layer((paw) => paw.ball("orrW", 29, 46, 6, 3).put("e.e.e", 24, 48))
    .layer((head) => {
      head.line("r", [19, y, 25, 36], 8).line("a", [19, y + 7, 24, 43], 2);
      head.line("e", [20, y - 3, 24, y - 8, 27, y - 9], 2).line("a", [15, y - 4, 17, y - 9], 2);
      head.ball("orrrW", 17, y + 3, 9, 7).ball("orrrW", 8, y + 5, 7, 4);
      head.put("kk", 3, y + 3).put(EYES[mood], 12, y - 1);
      if (isRaging)
        head
          .box("W", 4, y + 8, 11, 4)
          .box("a", 3, y + 12, 14, 2)
          .put("w.w.w.w", 4, y + 8);
      else
        head
          .box("a", 4, y + 8, 14, 2)
          .box("k", 3, y + 7, 12, 1)
          .put("w...w", 6, y + 8);
    });
  if (isRaging) frame.ball("wggor", 6, y + 17, 5, 7 + beat, 0.4);
  else if (mood === "asleep") frame.put(SNORE, 8, 26 - beat * 2).put(LOUD_SNORE, 2, 18 - beat * 3);
  return frame;
}

const PIPS = ["4", "08", "048", "0268", "02468", "023568"];

function die(face: number, lift = 0): Pixmap {
  return new Canvas(17, 26).layer((cube) => {
    const top = 8 - lift;
    cube
      .box("w", 1, top + 1, 15, 13)
      .box("w", 2, top, 13, 15)
      .box("f", 2, top + 15, 13, 2);
    cube.box("f", 1, top + 14, 1, 2).box("f", 15, top + 14, 1, 2);
    for (const pip of Array.from(PIPS[face - 1] ?? "", Number))
      cube.box(face === 1 ? "r" : "k", 3 + (pip % 3) * 4, top + 2 + Math.floor(pip / 3) * 4, 3, 3);
  });
}

const HOARD = new Canvas(84, 32).layer((heap) => {
  heap.ball("ggoc", 42, 18, 36, 11, 0.5).ball("ggo", 16, 24, 14, 6, 0.5).ball("ggoc", 66, 24, 16, 6, 0.5);
  for (let i = 0; i < 46; i++) {
    const [x, y] = [8 + Math.floor(chance(i, 1) * 66), 14 + Math.floor(chance(i, 2) * 13)];
    if (heap.get(x, y) && heap.get(x + 2, y + 1)) heap.put(i % 11 === 0 ? "wy yb" : "eg. .oc", x, y);
  }
});

const breathing = (mood: Mood, frames: number): Pixmap[] => {
  const [out, half, full] = [0, 1, 2].map((beat) => hold(sleeper(mood, beat), frames)) as [
    Pixmap[],
    Pixmap[],
    Pixmap[],
  ];
  return [...out, ...half, ...full];
};
const rage = breathing("raging", 1);

function cover(): Pixmap {
  const picture = new Canvas(192, 48).put(BACKDROPS["peaks-backdrop"] as Pixmap, -64, -48);
  picture.put(HOARD, 76, 24).put(sleeper("asleep", 0), 82, -8).put(die(5), 68, 20);
  for (const [i, hero] of [HEROES.sorcerer, HEROES.warrior].entries())
    picture.stand(hero.Idle?.[0] as Pixmap, 40 + i * 17, 44 + i * 2);
  return picture;
}

export const TEMPLATE_SPRITES = { hoard: HOARD, "my-game-cover": cover() };

export const TEMPLATE_ANIMATED: Record<string, Animations> = {
  sleeper: {
    Sleep: breathing("asleep", 5),
    Stir: breathing("stirring", 3),
    Rage: [...rage, ...rage, ...rage],
  },
  die: {
    ...Object.fromEntries(PIPS.map((_, i) => [`Face${i + 1}`, [die(i + 1)]])),
    Roll: [die(3, 7), die(6, 4)],
  },
};
