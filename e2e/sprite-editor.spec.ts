import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { decode, encode } from "fast-png";
import { ASEPRITE, colourOf, COLOURS, sheetJson, threeFrames } from "../server/testing/sprite-sheets.ts";
import { PALETTE } from "../shared/scenes/palette.ts";
import { colourAt } from "./support/pixels.ts";
import { SpriteEditor } from "./support/sprite-editor.ts";
import { beginNew, openStudio, save } from "./support/studio.ts";
import { expect, test } from "./support/test.ts";

const CLEAR = [0, 0, 0, 0];
const rgba = (colour, alpha = 255) => [...Buffer.from(PALETTE[colour].slice(1), "hex"), alpha];
const at = ({ data, width }, x, y) => Array.from(data.slice((y * width + x) * 4, (y * width + x + 1) * 4));
const seenAt = async (editor, point) => colourAt(editor, (await editor.places(point))[0]);

async function download(player, button) {
  const [file] = await Promise.all([player.page.waitForEvent("download"), player.press(button)]);
  return readFile(await file.path());
}

/** As Chromium reads it. */
function gifFrames({ page }, gif) {
  return page.evaluate(
    async (bytes) => {
      const decoder = new ImageDecoder({ data: Uint8Array.from(bytes), type: "image/gif" });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const frames = [];
      while (frames.length < decoder.tracks.selectedTrack.frameCount) {
        const { image } = await decoder.decode({ frameIndex: frames.length });
        const { displayWidth: width, displayHeight: height, duration } = image;
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.drawImage(image, 0, 0);
        frames.push({
          width,
          ms: duration / 1000,
          data: [...context.getImageData(0, 0, width, height).data],
        });
      }
      return frames;
    },
    [...gif],
  );
}

test("a mouse and a finger draw one sprite together, and it is saved and exported", async ({
  sharedHost: host,
  player,
}) => {
  const [ada, ben] = [await player("Ada"), await player("Ben", "phone")];
  const [mine, yours] = [new SpriteEditor(ada), new SpriteEditor(ben)];
  await openStudio(ada.page, host);
  await ada.page.getByLabel("Your name").fill("Ada");
  await mine.drawTwoFrames("μπάλα");
  await openStudio(ben.page, host, { sprite: "μπάλα" });
  await ben.press("Frame 1");

  await ada.press("sky");
  await ada.page.keyboard.press("l");
  await ada.page.keyboard.down("Shift");
  await mine.hold([0, 0], [15, 2]);
  await ada.page.keyboard.up("Shift");
  await expect.poll(() => seenAt(mine, [9, 0])).toBe("sky");
  await expect(ben.page.locator(".peer-cursor")).toHaveText("Ada");
  await ada.page.mouse.up();
  await expect.poll(() => seenAt(yours, [9, 0])).toBe("sky");

  await ben.press("pine");
  const touches = await ben.page.context().newCDPSession(ben.page);
  const touch = (type, touchPoints) => touches.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", await yours.places([0, 0]));
  await touch("touchMove", await yours.places([0, 15]));
  await touch("touchEnd", []);
  // A pinch zooms, and its first finger leaves no mark.
  const { width } = await yours.paper.boundingBox();
  await touch("touchStart", await yours.places([6, 8]));
  await touch("touchStart", await yours.places([6, 8], [9, 8]));
  await touch("touchMove", await yours.places([4, 8], [11, 8]));
  await touch("touchEnd", []);
  await expect.poll(async () => (await yours.paper.boundingBox()).width).toBeGreaterThan(width);

  await expect.poll(() => seenAt(mine, [0, 9])).toBe("pine");
  await ada.page.keyboard.press("Control+z");
  await ada.page.getByLabel("Alpha").fill("128");
  await mine.draw("Pencil", "blue", [15, 15], [12, 15], [15, 15]);
  await ada.page.getByLabel("Frame list").fill("1 1 0");
  await ada.button("Frame 1").dragTo(ada.button("Frame 0"));
  await expect(ada.page.getByLabel("Frame list")).toHaveValue("0 0 1");
  await save(ada.page);

  const read = (name) => readFile(join(host.content.folder, "AnimatedSprites/μπάλα", name));
  const [first, second] = [decode(await read("0.png")), decode(await read("1.png"))];
  expect(String(await read("animations.txt"))).toBe("Idle 0 0 1\n");
  expect([at(first, 6, 8), at(first, 0, 0), at(first, 9, 0), at(first, 13, 15), at(second, 8, 8)]).toEqual([
    rgba("gold"),
    rgba("pine"),
    CLEAR,
    rgba("blue", 128),
    rgba("red"),
  ]);
  expect(await readdir(join(host.content.folder, "Sprites"))).not.toContain("μπάλα.png");
  // A scene that placed it while it was still keeps a picture of it.
  await writeFile(join(host.content.folder, "Scenes/Yard/config.txt"), "W:64\nH:64\nSP:μπάλα/0/0/1\n");
  const scene = async () => (await ada.page.request.get(`${host.url}api/scenes/Yard`)).json();
  await expect.poll(scene).toMatchObject({ assets: { sprites: [["μπάλα", { width: 16 }]] } });

  await ada.press("Export");
  const sheet = decode(await download(ada, "Download a sheet"));
  expect([sheet.width, at(sheet, 13, 15), at(sheet, 24, 8)]).toEqual([32, rgba("blue", 128), rgba("red")]);
  await ada.page.getByLabel("Scale").fill("2");
  const frames = await gifFrames(ada, await download(ada, "Download a GIF"));
  expect(frames.map((frame) => [frame.ms, at(frame, 17, 17), at(frame, 1, 1)])).toEqual([
    [130, rgba("gold"), rgba("pine")],
    [120, rgba("gold"), rgba("pine")],
    [130, rgba("red"), CLEAR],
  ]);
});

test("a sheet, a folder and a model become frames, and a bad file is named", async ({
  sharedHost: host,
  player,
  scratch,
}) => {
  const ada = await player("Ada");
  const editor = new SpriteEditor(ada);
  const frames = ada.page.getByRole("list", { name: "Frames" }).getByRole("button");
  await openStudio(ada.page, host);
  await beginNew(ada.page, "sprite", "things");

  // Each frame has more colours than a GIF can.
  const data = new Uint8Array(40 * 20 * 4).map(
    (_, i) => [((i >> 2) % 40) * 6, Math.floor(i / 160) * 12, 0, 255][i % 4],
  );
  await editor.choose("Choose files", { "notes.png": "words" });
  await expect(ada.page.getByText("notes.png: It is not a PNG picture.")).toBeVisible();
  await editor.choose("Choose files", { "sheet.png": encode({ width: 40, height: 20, data }) });
  await ada.page.getByLabel("Frame width").fill("20");
  await expect(ada.page.getByText("2 frames")).toBeVisible();
  await ada.press("Start with these");
  await ada.press("Export");
  expect(decode(await download(ada, "Download a sheet")).data).toEqual(data);
  const [, second] = await gifFrames(ada, await download(ada, "Download a GIF"));
  at(second, 10, 10).forEach((byte, i) => expect(Math.abs(byte - [180, 120, 0, 255][i])).toBeLessThan(16));
  await ada.press("Close");

  const folder = scratch.folder();
  for (let i = 0; i < 12; i++) {
    await writeFile(
      join(folder, `step ${i}.png`),
      encode({ width: 1, height: 1, data: Uint8Array.of(i, 0, 0, 9) }),
    );
  }
  await ada.press("Import");
  const [chooser] = await Promise.all([ada.page.waitForEvent("filechooser"), ada.press("Choose a folder")]);
  await chooser.setFiles(folder);
  await ada.press("Add to the frames");
  await ada.press("Import");
  await editor.choose("Choose files", {
    "tent.obj": "v 0 1 0\nv -1 0 1\nv 1 0 1\nv 0 0 -1\nf 1 2 3\nf 1 3 4\nf 1 4 2\n",
  });
  await ada.press("Add to the frames");
  await expect(frames).toHaveCount(22);

  await ada.press("Frame 0");
  await ada.press("Delete the frame");
  await ada.press("Canvas size");
  await ada.page.getByLabel("Width").fill("3");
  await ada.press("Top left");
  await ada.press("Resize every frame");
  await save(ada.page);
  const read = (name) => readFile(join(host.content.folder, "AnimatedSprites/things", name));
  const eleventh = decode(await read("11.png"));
  expect([eleventh.width, eleventh.height, at(eleventh, 0, 0)]).toEqual([3, 20, [10, 0, 0, 9]]);
  expect(String(await read("animations.txt"))).toContain("Turn 13 14 15 16 17 18 19 20\n");
});

test("a sheet gives the same frames by its JSON, by its gaps and through a GIF", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada");
  const editor = new SpriteEditor(ada);
  await openStudio(ada.page, host);
  await beginNew(ada.page, "sprite", "slimes");
  await editor.choose("Choose files", { "slime.png": threeFrames(), "slime.json": sheetJson(ASEPRITE) });
  await ada.press("Start with these");
  await ada.page.getByRole("list", { name: "Animations" }).getByRole("button", { name: /^Walk/ }).click();
  await ada.press("Export");
  const gif = await download(ada, "Download a GIF");
  await ada.press("Close");

  await ada.press("Import");
  await editor.choose("Choose files", { "slime.png": threeFrames() });
  const grid = { "Frame width": 8, "Frame height": 8, Margin: 1, "Gap across": 1, "Gap down": 1 };
  for (const [label, pixels] of Object.entries(grid)) await ada.page.getByLabel(label).fill(String(pixels));
  await ada.press("Add to the frames");
  await ada.press("Import");
  await editor.choose("Choose files", { "slimes-Walk.gif": gif });
  await ada.press("Add to the frames");
  await save(ada.page);

  const read = (name) => readFile(join(host.content.folder, "AnimatedSprites/slimes", name));
  for (let i = 0; i < 9; i++) expect(colourOf(decode(await read(`${i}.png`)))).toEqual(COLOURS[i % 3]);
  expect(String(await read("animations.txt"))).toBe("Walk 0 1 2 @100\nIdle 6 7 8 @100\n");
});

test("a pen paints where it points after a zoom and a pan, over a guide that is not saved", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada");
  const [editor, { keyboard, mouse }] = [new SpriteEditor(ada), ada.page];
  await openStudio(ada.page, host);
  await editor.drawTwoFrames("ball");
  await keyboard.press("n");
  await keyboard.press("o");
  await ada.page.getByLabel("Strength").fill("100");
  await expect.poll(() => seenAt(editor, [8, 8])).toBe("gold");
  await ada.page.getByLabel("Under the frame").selectOption("My picture");
  await editor.choose("Choose a picture", {
    "sky.png": encode({ width: 1, height: 1, data: Uint8Array.from(rgba("sky")) }),
  });
  await expect.poll(() => seenAt(editor, [8, 8])).toBe("sky");

  await ada.press("Frame 0");
  await keyboard.press("i");
  await editor.hold([8, 8]);
  await mouse.up();
  await expect(ada.button("red")).toHaveAttribute("aria-pressed", "true");
  await mouse.down({ button: "right" });
  await mouse.up({ button: "right" });
  const before = await editor.paper.boundingBox();
  await mouse.wheel(0, 100);
  await expect.poll(async () => (await editor.paper.boundingBox()).width).toBeLessThan(before.width);
  const [held] = await editor.places([8, 8]);
  await keyboard.down("Space");
  await mouse.down();
  await mouse.move(held.x + 90, held.y);
  await mouse.up();
  await keyboard.up("Space");
  await expect.poll(async () => (await editor.places([8, 8]))[0].x).toBeGreaterThan(held.x + 80);

  await keyboard.press("ArrowLeft");
  await keyboard.press("p");
  const pen = await ada.page.context().newCDPSession(ada.page);
  const [from, to] = await editor.places([2, 3], [4, 3]);
  for (const [type, place] of Object.entries({ mousePressed: from, mouseMoved: to, mouseReleased: to })) {
    await pen.send("Input.dispatchMouseEvent", { type, ...place, button: "left", pointerType: "pen" });
  }
  await save(ada.page);
  const read = async (name) =>
    decode(await readFile(join(host.content.folder, "AnimatedSprites/ball", name)));
  const [first, third] = [await read("0.png"), await read("2.png")];
  expect([at(first, 8, 8), at(first, 9, 8)]).toEqual([CLEAR, rgba("red")]);
  expect([1, 2, 3, 4, 5].map((x) => at(third, x, 3))).toEqual([
    CLEAR,
    rgba("red"),
    rgba("red"),
    rgba("red"),
    CLEAR,
  ]);
});
