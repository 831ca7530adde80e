// `npm run art` draws and synthesises the shipped sprites and sounds into content/.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { MINES_SOUNDS, MINES_SPRITES } from "./mines.ts";
import { wav } from "./synth.ts";

function save(path: string, bytes: Uint8Array | string): void {
  const file = join(import.meta.dirname, "..", "content", path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, bytes);
}

for (const [name, picture] of Object.entries(MINES_SPRITES)) save(`Sprites/${name}.png`, picture.png());
for (const [name, tones] of Object.entries(MINES_SOUNDS)) save(`Sounds/${name}.wav`, wav(tones));
