// The lobby's pictures of the templates that have no other art.
import type { Colour } from "../../shared/scenes/palette.ts";
import { Pixmap } from "./pixmap.ts";

const [WIDTH, HEIGHT] = [192, 48];

function court(): Pixmap {
  const picture = new Pixmap(WIDTH, HEIGHT).fill("pine");
  for (let y = 1; y < HEIGHT; y += 6) picture.fill("moss", 95, y, 2, 4);
  picture.fill("gold", 52, 8, 3, 16).fill("sky", 137, 22, 3, 16);
  for (const [i, colour] of (["moss", "leaf", "lime", "white"] as const).entries())
    picture.fill(colour, 100 + i * 6, 22 + i * 2, 3, 3);
  return picture;
}

function speechBubbles(): Pixmap {
  const picture = new Pixmap(WIDTH, HEIGHT).fill("dusk");
  const bubble = (colour: Colour, x: number, y: number, words: number[]): void => {
    picture.fill(colour, x + 1, y, 38, 20).fill(colour, x, y + 1, 40, 18);
    for (let i = 0; i < 4; i++) picture.fill(colour, x + 8, y + 20 + i, 5 - i, 1);
    words.forEach((width, line) => picture.fill("ink", x + 6, y + 6 + line * 6, width, 2));
  };
  bubble("pink", 28, 17, [26, 16]);
  bubble("gold", 76, 7, [20, 28]);
  bubble("sky", 124, 19, [28, 10]);
  return picture;
}

export const TEMPLATE_COVERS = { realtime: court(), party: speechBubbles() };
