import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { PAREA } from "../server/testing/host-process.ts";
import { enterCommons, isIn, placeOf, walk } from "./support/commons.ts";
import { SceneEditor } from "./support/scene-editor.ts";
import { SpriteEditor } from "./support/sprite-editor.ts";
import { beginNew, dragBy, openStudio, save, test } from "./support/studio.ts";

test("a sprite, a fire and a scene are made by pointer, and a player who is there meets them", async ({
  host,
  player,
  content,
}) => {
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  await openStudio(ada.page, host);
  await new SpriteEditor(ada).drawTwoFrames("ball");
  await save(ada.page);

  await beginNew(ada.page, "particle system", "blaze");
  await ada.press("Start from this preset");
  await dragBy(ada.button("Target"), 30, -10);
  await save(ada.page);

  await ada.press("Studio");
  const scene = await SceneEditor.create(ada.page, "Camp");
  await scene.build({ sprite: "ball", fire: "blaze", leadsTo: "Shore" });
  const asked: string[] = [];
  ben.page.on("request", (request) => asked.push(request.url()));
  await enterCommons(ben, host.url, "Camp");
  expect(asked.filter((url) => /studio/i.test(url))).toEqual([]);
  const seen = () =>
    ben.page.locator(".commons-stage").evaluate(
      ({
        scene: {
          content: { scene, assets },
          particleSystems,
        },
      }) => ({
        frames: assets.get("animatedSprites", "ball")?.frames.length,
        burning: particleSystems.filter(({ system }) => system.particles.length > 0).map(({ id }) => id),
        lights: scene.lights.length,
        bounds: scene.bounds.map(({ kind }) => kind),
      }),
    );
  expect(await seen()).toEqual({ frames: undefined, burning: [], lights: 0, bounds: [] });

  await ben.page
    .locator(".commons-stage")
    .evaluate(({ scene }) => void scene.on("changed", () => (window.changedAt ??= Date.now())));
  await ada.page.evaluate(() => addEventListener("click", () => (window.clickedAt = Date.now()), true));
  await save(ada.page);
  await expect
    .poll(seen)
    .toEqual({ frames: 2, burning: ["blaze"], lights: 1, bounds: ["solid", "entrance"] });
  const ms =
    (await ben.page.evaluate(() => window.changedAt)) - (await ada.page.evaluate(() => window.clickedAt));
  console.log(`From the click on Save to the player's screen: ${ms} ms`);
  await ada.page.close();

  // The wall begins at 300. In half a second of leaning on it, a walker who could pass would have.
  const x = async () => (await placeOf(ben))[0];
  await walk(ben, "ArrowRight", async () => {
    await expect.poll(x).toBeGreaterThan(285);
    await ben.page.locator(".commons-stage").evaluate(({ scene }) => {
      let updates = 0;
      return new Promise((resolve) => scene.on("update", () => ++updates === 60 && resolve(null)));
    });
  });
  expect(await x()).toBeLessThan(300);
  await walk(ben, "ArrowLeft", () => isIn(ben, "Shore"));

  const inspect = (path) =>
    JSON.parse(
      spawnSync(PAREA[0], [PAREA[1], "inspect", join(content.folder, path), "--json"], { encoding: "utf8" })
        .stdout,
    );
  // The second animated sprite is the player's.
  expect(inspect("Scenes/Camp")).toMatchObject({
    errors: [],
    warnings: [],
    counts: { animatedSprites: 2, particleSystems: 1, lights: 1, bounds: 2 },
  });
  for (const path of ["Particles/blaze.txt", "AnimatedSprites/ball", "."])
    expect(inspect(path)).toMatchObject({ errors: [], warnings: [] });
});

test("a new scene is built, given a role, and walked in", async ({ host, content, player }) => {
  const read = (path) => readFileSync(join(content.folder, path));
  const { page } = await player("Ada");
  await page.addInitScript(() => localStorage.setItem("parea.name", '"Ada"'));
  await openStudio(page, host);
  const editor = await SceneEditor.create(page, "Camp");
  await editor.build();
  await editor.place("cat", [400, 260]);
  await editor.press("Write a new role");
  await editor.press("+ Stops");
  await editor.click([440, 200]);
  await editor.press("Select");
  await editor.click([20, 300]);
  await expect(editor.properties).toContainText("Click a thing");
  await expect(editor.properties.getByRole("button", { name: "Save the role cat walk" })).toBeVisible();
  await editor.press("Walk here");
  await expect(page.locator(".commons")).toHaveAttribute("data-scene", "Camp");

  expect(String(read("Roles/cat walk.txt")).match(/moveto/g)).toHaveLength(2);
  expect(String(read("Scenes/Camp/config.txt")).split("\n")).toEqual(
    expect.arrayContaining([
      "defaultlight:f",
      "PS:campfire/240/90",
      "LP:lamp/255/200/120/260/90/100",
      "CBCR:300/100/16/120",
      "CBER:Shore#150/120/30/80",
      "RL:cat:cat walk",
    ]),
  );
});
