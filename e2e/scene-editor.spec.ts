import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPng } from "../shared/scenes/png.ts";
import { HostProcess, ROOT } from "../server/testing/host-process.ts";
import { SceneEditor } from "./support/scene-editor.ts";
import { openStudio, save } from "./support/studio.ts";
import { expect, test } from "./support/test.ts";

const YARD = `W:320
H:240
SP:barrel/40/40/1 // the first
SP:barrel/80/40/1
DL:barrel-2#Cider.
SP:barrel/40
`;

async function studio(scratch) {
  const content = scratch.folder();
  mkdirSync(join(content, "Scenes/Yard"), { recursive: true });
  writeFileSync(join(content, "Scenes/Yard/config.txt"), YARD);
  const command = [process.execPath, join(ROOT, "bin/parea.js"), "host"];
  const host = await new HostProcess(scratch, { command, flags: ["--content", content] }).start();
  return { host, read: (path) => readFileSync(join(content, path)) };
}

/** The colour that the page shows at a point of the scene. */
async function colourAt(editor, at) {
  const [x, y] = await editor.onScreen(at);
  return [...readPng(await editor.page.screenshot({ clip: { x, y, width: 1, height: 1 } })).data].join();
}

test("a scene is rearranged by pointer and keys, and a friend sees a drag before it ends", async ({
  scratch,
  player,
}) => {
  const { host, read } = await studio(scratch);
  const [ada, ben] = await Promise.all(
    ["Ada", "Ben"].map(async (name) => {
      const { page } = await player(name, "laptop", { isPainted: name === "Ben" });
      await openStudio(page, host, { scene: "Yard" });
      return new SceneEditor(page).ready();
    }),
  );
  const { keyboard, mouse } = ada.page;

  const ground = await colourAt(ben, [185, 147]);
  await ada.hold([88, 50], [188, 150]);
  await expect.poll(() => colourAt(ben, [185, 147])).not.toBe(ground);
  await expect(ben.page.locator(".peer-cursor span")).toBeVisible();
  await keyboard.press("Escape");
  await mouse.up();
  await expect.poll(() => colourAt(ben, [185, 147])).toBe(ground);

  await ada.press("Snap");
  await ada.drag([88, 50], [165, 100]);
  await ada.press("Snap");
  await keyboard.press("ArrowRight");
  await expect(ada.line).toHaveValue("SP:barrel/161/96/1");
  await keyboard.press("ControlOrMeta+C");
  await mouse.move(...(await ada.onScreen([250, 200])));
  await keyboard.press("ControlOrMeta+V");
  await expect(ada.field("Page 1")).toHaveValue("Cider.");
  await ada.field("X").fill("240");
  await ada.field("Y").fill("180");
  await expect.poll(() => colourAt(ben, [245, 187])).not.toBe(ground);

  await ben.drag([20, 20], [60, 70]);
  await ben.page.keyboard.press("Delete");
  await ben.place("Wall", [10, 100], [30, 120]);
  await ben.drag([30, 120], [50, 160]);
  await ben.field("Shape").selectOption("Ellipse");
  await ben.press("Problems 1");
  await expect(ben.properties).toContainText("should read SP:name/x/y/layer");
  await ben.line.fill("// later");
  await ben.line.press("Enter");
  await expect(ada.page.getByRole("button", { name: "Problems", exact: true })).toBeVisible();

  await ada.press("Paint");
  await ada.drag([10.5, 10.5], [30.5, 10.5]);
  await save(ada.page);
  expect(String(read("Scenes/Yard/config.txt")).split("\n").slice(2)).toEqual([
    "SP:barrel/161/96/1",
    "DL:barrel#Cider.",
    "// later",
    "SP:barrel/240/180/1",
    "DL:barrel-2#Cider.",
    "CBCE:10/100/40/60",
    "",
  ]);
  const { width, data } = readPng(read("Scenes/Yard/map.png"));
  expect([width, data[(10 * width + 20) * 4 + 3], data[3]]).toEqual([320, 255, 0]);
  await expect
    .poll(() => colourAt(ben, [20.25, 10.25]))
    .toBe(
      data
        .subarray((10 * width + 20) * 4)
        .slice(0, 4)
        .join(),
    );
});
