// `npm run art` draws and synthesises the shipped sprites and sounds into content/, and the template's into its own.
// It writes Lanterns' arenas whole, as their maps are painted from their bounds.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { COMMONS_ANIMATED, COMMONS_SPRITES, MAPS } from "./commons/commons.ts";
import { CALLS, LOOPS } from "./commons/sounds.ts";
import { configOf } from "./lanterns/arena.ts";
import { cover } from "./lanterns/cover.ts";
import { FIGURES } from "./lanterns/figures.ts";
import { ORCHARD } from "./lanterns/orchard.ts";
import { REEDS } from "./lanterns/reeds.ts";
import { RUINS } from "./lanterns/ruins.ts";
import { MOVING_SCENERY, SCENERY } from "./lanterns/scenery.ts";
import { LANTERNS_LOOPS, LANTERNS_SOUNDS } from "./lanterns/sounds.ts";
import { MINES_SOUNDS, MINES_SPRITES } from "./mines.ts";
import { BACKDROPS } from "./quest/backdrops.ts";
import { BOSS } from "./quest/boss.ts";
import type { Animations } from "./quest/brush.ts";
import { EFFECTS } from "./quest/effects.ts";
import { HEROES, TOWNSFOLK } from "./quest/heroes.ts";
import { ICONS } from "./quest/icons.ts";
import { MONSTERS } from "./quest/monsters.ts";
import { MUSIC } from "./quest/music.ts";
import { QUEST_SOUNDS } from "./quest/sounds.ts";
import { TILES } from "./quest/tiles.ts";
import { WAYSIDE } from "./quest/wayside.ts";
import { loopWav, wav } from "./synth.ts";
import { TEMPLATE_ANIMATED, TEMPLATE_SPRITES } from "./template.ts";
import { TEMPLATE_COVERS } from "./template-covers.ts";
import { TERRAIN } from "./terrain.ts";

const CONTENT = join(import.meta.dirname, "..", "..", "content");
const TEMPLATE = join(import.meta.dirname, "..", "..", "template", "turn-based", "content");

function save(path: string, bytes: Uint8Array | string, tree = CONTENT): void {
  const file = join(tree, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, bytes);
}

function saveAnimated(name: string, animations: Animations, tree = CONTENT): void {
  const folder = `AnimatedSprites/${name}`;
  const frames = [...new Set(Object.values(animations).flat())];
  const lines = Object.entries(animations).map(
    ([title, shown]) => `${title} ${shown.map((frame) => frames.indexOf(frame)).join(" ")}\n`,
  );
  // A sprite that loses a frame must not keep its file.
  rmSync(join(tree, folder), { recursive: true, force: true });
  frames.forEach((frame, i) => save(`${folder}/${i}.png`, frame.png(), tree));
  save(`${folder}/animations.txt`, lines.join(""), tree);
}

const SPRITES = {
  ...MINES_SPRITES,
  ...TILES,
  ...ICONS,
  ...BACKDROPS,
  ...COMMONS_SPRITES,
  ...TERRAIN,
  ...SCENERY,
  "lanterns-cover": cover(),
};
const ANIMATED = {
  ...HEROES,
  ...TOWNSFOLK,
  ...MONSTERS,
  boss: BOSS,
  ...WAYSIDE,
  ...EFFECTS,
  ...COMMONS_ANIMATED,
  ...FIGURES,
  ...MOVING_SCENERY,
};
const SOUNDS = { ...MINES_SOUNDS, ...QUEST_SOUNDS, ...CALLS, ...LANTERNS_SOUNDS };
const ARENAS = { Orchard: ORCHARD, Ruins: RUINS, Reeds: REEDS };

for (const [name, picture] of Object.entries(SPRITES)) save(`Sprites/${name}.png`, picture.png());
for (const [name, animations] of Object.entries(ANIMATED)) saveAnimated(name, animations);
for (const [name, tones] of Object.entries(SOUNDS)) save(`Sounds/${name}.wav`, wav(tones));
for (const [name, loop] of Object.entries({ ...MUSIC, ...LOOPS, ...LANTERNS_LOOPS }))
  save(`Sounds/${name}.wav`, loopWav(loop));
for (const [name, map] of Object.entries(MAPS)) save(`Scenes/${name}/map.png`, map.png());
for (const [name, arena] of Object.entries(ARENAS)) {
  save(`Scenes/${name}/map.png`, arena.map.png());
  save(`Scenes/${name}/config.txt`, configOf(arena));
}
for (const [name, picture] of Object.entries(TEMPLATE_SPRITES))
  save(`Sprites/${name}.png`, picture.png(), TEMPLATE);
for (const [name, animations] of Object.entries(TEMPLATE_ANIMATED)) saveAnimated(name, animations, TEMPLATE);
for (const [name, picture] of Object.entries(TEMPLATE_COVERS))
  save("Sprites/my-game-cover.png", picture.png(), join(TEMPLATE, "..", "..", name, "content"));
