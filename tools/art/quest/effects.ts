import type { Pixmap } from "../pixmap.ts";
import { type Animations, Canvas, chance, recoloured } from "./brush.ts";

function played(draw: (frame: Canvas, step: number) => Pixmap): Animations {
  return { Play: [0, 1, 2, 3, 4].map((step) => draw(new Canvas(32, 32), step)) };
}

const STARS = [
  "... .w. ...",
  ".g. gwg .g.",
  "..g.. ..w.. gwwwg ..w.. ..g..",
  "...g... ...g... ..gwg.. ggwwwgg ..gwg.. ...g... ...g...",
];

function burst(frame: Canvas, rows: string, radius: number): Canvas {
  for (let i = 0; i < 7; i++)
    frame.put(rows, 15 + Math.cos(i * 0.9) * radius, 15 + Math.sin(i * 0.9) * radius);
  return frame;
}

function slash(frame: Canvas, step: number): Pixmap {
  const [top, bottom] = [[2, 2, 2, 14, 32][step] ?? 0, step === 0 ? 15 : 30];
  frame.paint((x, y) => {
    const inner = Math.hypot(x + 4, y - 34) - 30 - Math.max(0, step - 1) * 0.8;
    return (
      y >= top && y < bottom && Math.hypot(x - 4, y - 26) < 23.5 && inner > 0 && (inner < 1.2 ? "y" : "w")
    );
  });
  const cut = new Canvas(32, 32).put(frame.outlined("navy"), -2, 2);
  return step < 2 ? cut : burst(cut, STARS[step < 3 ? 2 : 1] ?? "", step * 3.3);
}

function ice(frame: Canvas, step: number): Pixmap {
  if (step === 4) return burst(frame, ".w. wyb .b.", 12).outlined("navy");
  for (const [x, lean, height] of [
    [8, -5, 16],
    [24, 5, 18],
    [16, 0, 28],
    [12, -2, 10],
    [21, 2, 9],
  ] as const) {
    const [tip, top] = [x + lean, 30 - height * Math.min(1, 0.35 * (step + 1))];
    frame.layer((shard) => {
      shard.shape("y", [x - 3, 31, tip - 3, top + 5, tip, top, tip + 3, top + 5, x + 3, 31]);
      shard
        .shape("b", [x + 1, 31, tip + 1, top + 3, tip + 3, top + 5, x + 3, 31])
        .line("w", [x - 2, 29, tip - 2, top + 5, tip - 1, top + 2]);
    }, "navy");
  }
  return step === 3 ? recoloured(frame, "yb", "wy") : frame;
}

function fire(frame: Canvas, step: number): Pixmap {
  const [size, base] = [[0.45, 0.8, 1, 0.7, 0.3][step] ?? 0, [30, 30, 30, 25, 16][step] ?? 0];
  for (const [letter, share] of [
    ["r", 1],
    ["o", 0.8],
    ["g", 0.55],
    ["w", 0.28],
  ] as const) {
    const scale = size * share;
    frame.ball(letter, 16, base - 7 * size, 11 * scale, 8 * scale);
    for (let i = -2; i <= 2; i++) {
      const [x, y] = [16 + i * 3.6 * scale, base - 7 * size];
      const tall = (22 - Math.abs(i) * 4 - chance(i, step) * 7) * scale;
      frame.shape(letter, [
        x - 4 * scale,
        y,
        x + i + (step % 2 ? 2 : -2) * scale,
        y - tall,
        x + 4 * scale,
        y,
      ]);
    }
  }
  return burst(new Canvas(32, 32).put(frame.outlined("wine")), step > 1 ? "g o" : ".", 6 + step * 2);
}

function lightning(frame: Canvas, step: number): Pixmap {
  const path = step % 2 ? [12, 0, 19, 8, 11, 14, 19, 19, 15, 27] : [19, 0, 11, 9, 19, 13, 12, 20, 15, 27];
  if (step < 4) {
    const reach = step === 0 ? path.slice(0, 6) : path;
    frame
      .line(
        "g",
        reach.map((n) => n - 1),
        step === 3 ? 2 : 4,
      )
      .line("w", reach, step === 3 ? 1 : 2);
  }
  if (step === 1 || step === 2)
    frame
      .line("g", [12, 14, 6, 16, 4, 22])
      .line("g", [20, 11, 26, 15, 25, 21])
      .ball("g", 16, 28, 9, 3)
      .ball("w", 16, 28, 5, 2);
  return burst(frame, step > 1 ? ".y y. .w w." : ".", 5 + step * 2).outlined("navy");
}

function sparkle(frame: Canvas, step: number): Pixmap {
  for (let i = 0; i < 7; i++) {
    const star = STARS[[0, 1, 3, 2, 1, 0][step + (i % 3) - 1] ?? -1];
    const half = (star?.indexOf(" ") ?? 0) >> 1;
    if (star) frame.put(star, 4 + i * 4 - half, 15 + ((i * 8) % 14) - step * 3 - half);
  }
  return frame.outlined("clay");
}

function shield(frame: Canvas, step: number): Pixmap {
  const radius = [5, 10, 9, 9, 0][step] ?? 0;
  if (radius > 0) {
    frame.layer((disc) => {
      disc.ball("wwy", 16, 16, radius).ball("ybbN", 16, 16, radius - 2);
      if (step > 0) disc.put("...ww... ...ww... ..wwww.. ..w..w.. .ww..ww. .w....w. ww....ww", 12, 12);
    }, "navy");
  }
  const ring = 9 + step * 1.5;
  frame.paint(
    (x, y) =>
      step > 1 &&
      Math.abs(Math.hypot(x - 15.5, y - 15.5) - ring) < 0.6 &&
      (step < 4 || (x + y) % 2 === 0) &&
      "y",
  );
  return step === 2 ? frame.put(STARS[3] ?? "", 7, 6) : frame;
}

function blast(frame: Canvas, step: number): Pixmap {
  const radius = [4, 9, 12, 14, 15][step] ?? 0;
  frame.paint((x, y) => {
    const depth = radius - Math.hypot(x - 15.5, y - 15.5);
    return depth > 0 && depth < 7 - step * 1.5 && (depth < 1.5 ? "v" : depth < 3 ? "p" : "w");
  });
  return burst(frame, STARS[step < 3 ? 2 : 1] ?? "", radius - 3).outlined("navy");
}

function fumes(frame: Canvas, step: number): Pixmap {
  for (let i = 0; i < 5; i++) {
    const radius = [1, 2.5, 3.5, 2.5, 1.5, 0][step + (i % 2)] ?? 0;
    if (radius > 0) frame.ball("wlLM", 6 + i * 5, 22 + ((i * 7) % 6) - step * 4, radius);
  }
  return frame.outlined("pine");
}

export const EFFECTS: Record<string, Animations> = Object.fromEntries(
  Object.entries({ slash, ice, fire, lightning, sparkle, shield, blast, fumes }).map(([name, draw]) => [
    name,
    played(draw),
  ]),
);
