import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Assets } from "../../../shared/scenes/assets.ts";
import { Ground } from "../../../shared/scenes/ground.ts";
import { shadeAt } from "../../../shared/scenes/scene.ts";
import { grown, moved, overlaps } from "../../../shared/scenes/shapes.ts";
import { loadAssets } from "./assets.ts";
import { loadScene } from "./scenes.ts";
import { ContentTree } from "../../base/content-tree.ts";

const CONTENT = join(import.meta.dirname, "../../../content");
const tree = new ContentTree([CONTENT]);
const namesIn = (folder: string) => readdirSync(join(CONTENT, folder));

/** Smaller than a player's feet, so that no step skips a wall. */
const STEP = 4;

async function open(name: string) {
  const { scene, bundle } = await loadScene(tree, name);
  const assets = new Assets(bundle.assets);
  return { scene, assets, ground: new Ground(scene, assets) };
}

/** Everywhere that a player's feet can get to from the start, without leaving the scene. */
function footprints(ground: Ground) {
  const places = [{ x: ground.player.x, y: ground.player.y }];
  const seen = new Set<string>();
  for (const { x, y } of places) {
    if (ground.boundsIn(moved(ground.feet, { x, y })).some(({ kind }) => kind === "entrance")) continue;
    for (const beside of [
      { x: x + STEP, y },
      { x: x - STEP, y },
      { x, y: y + STEP },
      { x, y: y - STEP },
    ]) {
      const next = ground.inside(beside);
      const key = `${beside.x},${beside.y}`;
      const isInside = next.x === beside.x && next.y === beside.y;
      if (isInside && !seen.has(key) && ground.solidsIn(moved(ground.feet, next)).length === 0)
        places.push(next);
      seen.add(key);
    }
  }
  return places.map((place) => moved(ground.feet, place));
}

test.for(namesIn("Scenes"))("%s reads cleanly, and all that it names exists", async (name) => {
  const { scene, bundle } = await loadScene(tree, name);
  expect([...scene.errors, ...scene.warnings, ...bundle.assets.errors, ...bundle.assets.warnings]).toEqual(
    [],
  );

  const assets = new Assets(bundle.assets);
  for (const sprite of scene.sprites.filter(({ role }) => role)) {
    const animations = assets.get("animatedSprites", sprite.name)!.animations.map((each) => each.name);
    for (const step of assets.get("roles", sprite.role!)!) {
      if (step.kind === "animate") expect(animations).toContain(step.animation);
      if (step.kind === "sound") expect(namesIn("Sounds")).toContain(`${step.sound}.wav`);
    }
  }
});

test("every particle system and role reads cleanly", async () => {
  const list = await loadAssets(tree, { particles: namesIn("Particles"), roles: namesIn("Roles") });
  expect([...list.errors, ...list.warnings]).toEqual([]);
  expect(list.particles).toHaveLength(namesIn("Particles").length);
});

describe.for(["Shore", "Forest", "Tavern"])("the Commons' %s", (name) => {
  test("has a map of its own size, and eight looks of one size", async () => {
    const { scene, assets, ground } = await open(name);
    expect(assets.get("maps", name)).toMatchObject({ width: scene.width, height: scene.height });
    const looks = new Set([ground.player.name, ...scene.looks]);
    expect(looks.size).toBe(8);
    for (const look of looks)
      expect(assets.boxOf({ ...ground.player, name: look })).toMatchObject({ w: 16, h: 24 });
  });

  test("lets a player walk to each entrance, door, notice, sound zone and speaker", async () => {
    const { scene, assets, ground } = await open(name);
    const steps = footprints(ground);
    const goals = [
      ...scene.bounds.filter(({ kind }) => kind !== "solid"),
      ...scene.sprites
        .filter(({ dialog }) => dialog.length > 0)
        .map((sprite) => ({ ...grown(moved(assets.boundOf(sprite), sprite), STEP), line: sprite.line })),
    ];
    expect(goals.length).toBeGreaterThan(3);
    expect(goals.filter((goal) => !steps.some((feet) => overlaps(goal, feet)))).toEqual([]);
  });

  test("starts on open ground, and leads to open ground beside a way back", async () => {
    const { scene, ground } = await open(name);
    expect(ground.boundsIn(moved(ground.feet, ground.player))).toEqual([]);
    const entrances = scene.bounds.filter((bound) => bound.kind === "entrance");
    expect(entrances).not.toEqual([]);
    for (const entrance of entrances) {
      const there = (await open(entrance.scene)).ground;
      const feet = moved(there.feet, { x: entrance.toX!, y: entrance.toY! });
      expect(there.boundsIn(feet)).toEqual([]);
      expect(there.boundsIn(grown(feet, 24))).toContainEqual(
        expect.objectContaining({ kind: "entrance", scene: name }),
      );
    }
  });
});

test("walking straight up from the Shore's start leads into the tavern within two seconds", async () => {
  const { ground } = await open("Shore");
  let at = { x: ground.player.x, y: ground.player.y };
  for (let update = 0; update < 120; update++) at = ground.walk(at, { x: 0, y: -1 });
  expect(ground.touching(moved(ground.feet, at))).toContainEqual(
    expect.objectContaining({ scene: "Tavern" }),
  );
});

test("the Shore and the Forest share a day of 16 minutes that starts by darkening", async () => {
  const { shade } = (await open("Shore")).scene;
  expect((await open("Forest")).scene.shade).toEqual(shade);
  expect(shadeAt(shade, 10_000)).toBeGreaterThan(shade.opacity);
  expect(shadeAt(shade, 8 * 60_000)).not.toBeCloseTo(shade.opacity);
  expect(shadeAt(shade, 16 * 60_000)).toBeCloseTo(shade.opacity);
});
