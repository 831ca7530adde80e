import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readPng } from "../shared/scenes/png.ts";
import { beginNew, dragBy, openStudio, save, saveState } from "./support/studio.ts";
import { expect, test } from "./support/test.ts";

test("a particle system is shaped by dragging and typing, undone by the gesture, and saved under two names", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "laptop", { isPainted: true });
  const { page } = ada;
  const file = (name) => readFileSync(join(host.content.folder, "Particles", `${name}.txt`), "utf8");
  await openStudio(page, host);
  await expect(page).toHaveURL(`${host.url}studio`);
  await beginNew(page, "particle system", "Φωτιά μου");
  await ada.press("Start from this preset");
  await expect(page.locator(".particle-count")).toHaveText(/^[1-9]\d+ particles/);
  await ada.press("Pause");
  const { data } = readPng(await page.locator(".particle-stage").screenshot());
  const flames = data.filter((red, i) => i % 4 === 0 && red > 200 && data[i + 1] < 170 && data[i + 2] < 90);
  expect(flames.length).toBeGreaterThan(500);
  const zoom = await page.locator(".particle-stage").evaluate(({ scene }) => scene.camera.zoom);
  const text = page.getByLabel("The file's text");

  await dragBy(ada.button("Source"), 10 * zoom, 5 * zoom);
  await expect(text).toHaveValue(/^source:10,5\ntarget:10,-19\n/);
  await dragBy(ada.button("Target"), 20 * zoom, 0);
  await expect(text).toHaveValue(/^source:10,5\ntarget:30,-19\n/);
  await page.keyboard.press("Control+z");
  await expect(text).toHaveValue(/^source:10,5\ntarget:10,-19\n/);

  await ada.press("Add a force");
  await page.getByRole("group", { name: "Force 2" }).getByLabel("Across").fill("0.03");
  await ada.press("Remove force 1");
  await ada.press("Add a region");
  await dragBy(ada.button("Size of Region 1"), 2 * zoom, -4 * zoom);
  await page.getByLabel("Pulse").fill("2");
  await page.getByLabel("Rate").fill("999");
  await page.keyboard.press("Control+s");
  await expect(page.getByLabel("Rate")).toHaveValue("120");
  await expect(saveState(page)).toHaveText("Saved");
  const lines = file("Φωτιά μου").split("\n");
  expect(lines.filter((line) => /^(?:force|region|pulse|rate):/.test(line))).toEqual([
    "force:0.03,0.02",
    "region:-14,-39,50,16/0.04,0",
    "pulse:2",
    "rate:120",
  ]);

  await ada.press("Snow");
  await page.keyboard.press("Control+Shift+s");
  await page.getByRole("dialog").getByLabel("Name").fill("flurry");
  await ada.press("Save the copy");
  await expect(page).toHaveTitle(/^flurry/);
  await save(page);
  expect(file("flurry")).toContain("area:320,200");
  expect(file("Φωτιά μου").split("\n")).toEqual(lines);
});
