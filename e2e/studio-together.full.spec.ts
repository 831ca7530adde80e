import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SceneEditor } from "./support/scene-editor.ts";
import { openStudio, save, saveState, test } from "./support/studio.ts";
import { expect } from "./support/test.ts";

test("two people paint one scene's tiles, and an undo, a reload, a wrong link and a deletion lose nothing", async ({
  host,
  content,
  player,
}) => {
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  const saved = () => readFileSync(join(content.folder, "Scenes/Yard/config.txt"), "utf8").split("\n");
  await openStudio(ada.page, host);
  const hers = await SceneEditor.create(ada.page, "Yard");
  await openStudio(ben.page, host);
  await ben.page.getByLabel("Your name").fill("Ben");
  await ben.page.getByRole("main").getByRole("link", { name: /^Yard/ }).click();
  const his = await new SceneEditor(ben.page).ready();

  await test.step("tiles", async () => {
    for (const editor of [hers, his]) await editor.press("Tiles");
    await hers.press("Rectangle of tiles");
    await hers.drag([20, 20], [70, 40]);
    await expect(his.things.getByLabel("Paint on")).toBeVisible();
    await his.things.getByRole("slider", { name: "Tile" }).click({ position: { x: 40, y: 40 } });
    await his.press("Fill with tiles");
    await his.click([20, 20]);
    await his.press("Erase tiles");
    await his.click([40, 20]);
    await hers.press("Tile brush");
    await hers.drag([100, 20], [130, 20]);
    await hers.drag([100, 100], [130, 100]);
    for (let i = 0; i < 3; i++) {
      await hers.press("Undo");
      if (i === 0) await save(ada.page);
    }
    await ada.sees("That edit stays, because somebody else has built on it.");
    expect(saved().filter((line) => /^T[SLR]:/.test(line))).toEqual([
      "TS:ground-tiles/1/16/16",
      "TL:ground/0/0/16/16/0",
      "TR:ground/1/1#8,0,8*2,0,1*3",
      "TR:ground/1/2#8*4",
    ]);
    await save(ada.page);
  });

  await test.step("a reload while typing, and a wrong link", async () => {
    await his.field("Title").pressSequentially("The back yard");
    await expect(saveState(ben.page)).toHaveText("Not saved");
    await ben.page.reload();
    await expect(hers.field("Title")).toHaveValue("The back yard");
    ben.expectsNetworkErrors = true;
    await ben.page.goto(`${ben.page.url()}#key=wrong`);
    await ben.sees("That editor link is wrong");
    await ben.page.reload();
    await expect(his.field("Title")).toHaveValue("The back yard");
  });

  await test.step("a deletion", async () => {
    await hers.press("More");
    await hers.press("Delete…");
    await ada.sees("It has unsaved edits by Ben.");
    await hers.press("Delete");
    await ben.press("Save mine as a copy");
    await ben.press("Save the copy");
    await expect(his.field("Title")).toHaveValue("The back yard");
    await ada.press("Bring back Yard");
    await expect(ada.page.getByRole("main").getByRole("link", { name: "Yard not saved" })).toBeVisible();
    await ada.press("Export a zip");
    await ada.sees("There are unsaved edits in Yard.");
    const downloading = ada.page.waitForEvent("download");
    await ada.press("Include them");
    expect((await downloading).suggestedFilename()).toBe("workspace.zip");
  });
});
