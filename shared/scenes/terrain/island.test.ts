import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Assets, needsOf } from "../assets.ts";
import { Ground } from "../ground.ts";
import { pngSize } from "../png.ts";
import { readScene } from "../read-scene.ts";
import { moved, overlaps } from "../shapes.ts";
import { islandScene } from "./island.ts";
import { isWalkable, landOf } from "./land.ts";
import { GROUNDS, TILE } from "./sheet.ts";

const CONTENT = join(import.meta.dirname, "../../../content");
const SEEDS = [
  "",
  "Ζωή",
  "a//b#c",
  "\u001b[2J",
  "x".repeat(600),
  ...Array.from({ length: 10 }, (_, i) => `${i}`),
];

/** Every place that the player's feet can reach from the start, a cell's width at a time. */
function reached(ground) {
  const places = [moved(ground.feet, ground.player)];
  const seen = new Set([`${places[0].x},${places[0].y}`]);
  for (const from of places) {
    for (const [x, y] of [
      [TILE, 0],
      [-TILE, 0],
      [0, TILE],
      [0, -TILE],
    ]) {
      const to = moved(from, { x, y });
      const swept = {
        x: Math.min(from.x, to.x),
        y: Math.min(from.y, to.y),
        w: to.w + Math.abs(x),
        h: to.h + Math.abs(y),
      };
      if (seen.has(`${to.x},${to.y}`) || ground.solidsIn(swept).some((solid) => overlaps(solid, swept)))
        continue;
      seen.add(`${to.x},${to.y}`);
      places.push(to);
    }
  }
  return places;
}

test.for(SEEDS.map((seed) => [seed.slice(0, 8), seed]))(
  "the island of %j can be walked, and left by its jetty",
  ([, seed]) => {
    const scene = readScene(islandScene(seed));
    expect([...scene.errors, ...scene.warnings]).toEqual([]);
    const ground = new Ground(scene, new Assets());
    const places = reached(ground);
    expect(scene.bounds.filter((bound) => overlaps(bound, places[0]))).toEqual([]);
    const entrance = scene.bounds.find((bound) => bound.kind === "entrance");
    expect(entrance.scene).toBe("Shore");
    expect(places.some((feet) => overlaps(entrance, feet))).toBe(true);

    // Trees take only their own cells, and the water keeps the player on the land and the jetty's four cells.
    const trunks = scene.bounds.filter((bound) => bound.shape === "ellipse").length;
    const { mainland, grounds } = landOf(seed);
    expect(places.length).toBeGreaterThanOrEqual(mainland.length - trunks - 4);
    expect(places.length).toBeLessThanOrEqual(mainland.length + 4);
    expect(scene.bounds.filter((bound) => bound.id === "water").length).toBeLessThan(200);
    expect(mainland.length).toBeGreaterThan(grounds.filter(isWalkable).length / 3);
  },
);

test("every seed has every ground, and a large mainland that the jetty joins", () => {
  for (let seed = 0; seed < 60; seed++) {
    const { grounds, mainland, landing } = landOf(`seed ${seed}`);
    expect(new Set(grounds)).toEqual(new Set(GROUNDS));
    expect(grounds[landing]).toBe("beach");
    expect(mainland.length).toBeGreaterThan(700);
  }
});

test("a seed always gives the same island, made only of what is shipped", () => {
  expect(islandScene("a")).toBe(islandScene("a"));
  expect(islandScene("a")).not.toBe(islandScene("b"));
  const scene = readScene(islandScene("a"));
  const { sprites, animatedSprites, sounds, particles } = needsOf("island", scene);
  const files = [
    ...sprites.map((name) => `Sprites/${name}.png`),
    ...animatedSprites.map((name) => `AnimatedSprites/${name}/0.png`),
    ...sounds.map((name) => `Sounds/${name}.wav`),
    ...particles.map((name) => `Particles/${name}.txt`),
  ];
  expect(files.filter((file) => !existsSync(join(CONTENT, file)))).toEqual([]);

  const trunks = scene.bounds.filter((bound) => bound.shape === "ellipse" && bound.id !== "fire");
  for (const trunk of new Map(trunks.map((each) => [each.id, each])).values()) {
    const tree = scene.sprites.find((sprite) => sprite.line === trunk.line - 1);
    const { width, height } = pngSize(readFileSync(join(CONTENT, "Sprites", `${tree.name}.png`)));
    expect([tree.x + width / 2, tree.y + height - 2]).toEqual([trunk.x + trunk.w / 2, trunk.y + trunk.h]);
  }
});
