// The pictures of docs/reference/studio.md, taken by doing what it says. More go to test-results/.
import { expect } from "@playwright/test";
import { SceneEditor } from "../support/scene-editor.ts";
import { SpriteEditor } from "../support/sprite-editor.ts";
import { beginNew, openStudio, save, test } from "../support/studio.ts";

const shoot = ({ page }, name, folder = "docs/pictures") =>
  page.screenshot({ path: `${folder}/studio-${name}.png` });
const SPARE = "test-results/pictures";

test("from an empty workspace to a scene", async ({ host, player }) => {
  const [otter, heron] = [await player("Otter"), await player("Heron", "phone")];
  for (const { page, name } of [otter, heron]) {
    await openStudio(page, host);
    await page.getByLabel("Your name").fill(name);
  }
  await shoot(otter, "home");
  await shoot(heron, "phone-home", SPARE);

  await new SpriteEditor(otter).drawTwoFrames("ball");
  await save(otter.page);
  await shoot(otter, "sprite");

  await beginNew(otter.page, "particle system", "blaze");
  await shoot(otter, "new", SPARE);
  await otter.press("Start from this preset");
  await expect(otter.page.locator(".particle-count")).toHaveText(/^\d\d+ /);
  await otter.press("Pause");
  await openStudio(heron.page, host, { particles: "blaze" });
  await heron.button("Source").waitFor();
  await heron.press("Pause");
  await heron.page.mouse.move(110, 200);
  await expect(otter.page.locator(".peer-cursor")).toHaveText("Heron");
  await shoot(otter, "particles");
  await otter.press("Sparks");
  await otter.press("Add a region");
  await shoot(otter, "sparks", SPARE);
  await shoot(heron, "phone-particles", SPARE);
  await otter.press("Undo");
  await otter.press("Undo");
  await heron.page.close();

  await otter.press("Studio");
  const scene = await SceneEditor.create(otter.page, "Camp");
  for (const at of [
    [200, 70],
    [330, 60],
    [110, 230],
    [380, 240],
  ])
    await scene.place("oak", at);
  await scene.place("tent", [290, 70]);
  await scene.build({ sprite: "ball", fire: "blaze" });
  await scene.things.getByLabel("Search the palette").fill("");
  await otter.press("Zoom in");
  await shoot(otter, "scene");
});
