import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { writePng } from "../../../shared/scenes/png.ts";
import { CONTENT_FOLDER } from "../../base/package-files.ts";
import { contentCopy } from "../../testing/content.ts";
import { refused, test, TestHost } from "../../testing/fixtures.ts";
import { call } from "../../testing/http.ts";
import { content as contentFeature } from "./feature.ts";
import { ContentTree } from "../../base/content-tree.ts";

async function serve(scratch, files) {
  const content = contentCopy(scratch, files);
  const features = [contentFeature(new ContentTree([content.folder, CONTENT_FOLDER]), content.folder)];
  const { url } = await new TestHost(scratch, { features }).start();
  const assets = async (body) => (await call(url, "POST", "api/assets", { body })).body;
  return { ...content, assets, get: (path) => call(url, "GET", path) };
}

const wide = (width) => writePng({ width, height: 1, data: new Uint8Array(width * 4) });

test("content is found in any letter case, in the user's tree first, and never outside a tree", async ({
  scratch,
}) => {
  const { folder, get, assets } = await serve(scratch, {
    "Sprites/Μικρός Κήπος.png": "garden",
    "Sprites/FOG.png": "my fog",
    "../outside.png": "no",
    "parea-data/editor-key": "secret",
    "notes.txt": "mine",
    "Sprites/source.psd": "mine",
  });
  symlinkSync(join(folder, "../outside.png"), join(folder, "Sprites/link.png"));

  expect((await get("content/sprites/ΜΙΚΡΌΣ ΚΉΠΟΣ.PNG")).text).toBe("garden");
  expect((await get("content/Sprites/fog.png")).text).toBe("my fog");
  expect((await get("content/animatedsprites/WARRIOR/animations.txt")).text).toContain("Idle");
  for (const path of [
    "..%2Foutside.png",
    "sprites/..%2F..%2Foutside.png",
    "sprites",
    "Sprites/none.png",
    "Sprites/link.png",
    "parea-data/editor-key",
    "notes.txt",
    "Sprites/source.psd",
  ]) {
    expect((await get(`content/${path}`)).status).toBe(404);
  }
  expect(await get("api/scenes/..%2FScenes%2FYard")).toMatchObject(refused(400, "bad-request"));
  expect(await get("api/scenes/Atlantis")).toMatchObject(refused(404, "not-found"));
  expect(await assets({ sprites: ["../../outside"] })).toMatchObject({
    sprites: [],
    errors: [expect.stringContaining("outside the content tree")],
  });
});

test("a scene of content format 1 comes whole, with all that it needs", async ({ scratch }) => {
  const { body } = await (await serve(scratch)).get("api/scenes/everything");
  const names = (kind) => body.assets[kind].map(([name]) => name);
  expect(body).toMatchObject({ name: "Everything", assets: { warnings: [], errors: [] } });
  expect(names("sprites")).toEqual(["Μπλε κουτί", "green", "red", "split", "sheet"]);
  expect(names("animatedSprites")).toEqual(["blink", "hero", "other"]);
  expect(names("sounds")).toEqual(["wind", "tone", "hum", "beep", "chirp"]);
  expect([names("maps"), names("roles"), names("particles")]).toEqual([
    ["Everything"],
    ["patrol"],
    ["dots", "embers"],
  ]);
});

test("frames are in number order, and without animations.txt they all play", async ({ scratch }) => {
  const frames = Array.from({ length: 12 }, (_, i) => [`AnimatedSprites/count/${i}.PNG`, wide(i + 1)]);
  const { animatedSprites } = await (
    await serve(scratch, Object.fromEntries(frames))
  ).assets({ animatedSprites: ["Count"] });
  expect(animatedSprites[0][1].frames.map(({ width }) => width - 1)).toEqual([...frames.keys()]);
  expect(animatedSprites[0][1].animations).toEqual([{ name: "Idle", frames: [...frames.keys()] }]);
});

test("each file that is missing or bad is named, and spoils no other", async ({ scratch }) => {
  const huge = Buffer.from(wide(1));
  huge.writeUInt32BE(8193, 16);
  const { assets } = await serve(scratch, {
    "Sprites/photo.png": "JFIF",
    "Sprites/huge.png": huge,
    "Sprites/heavy.png": Buffer.alloc(20 * 1024 * 1024 + 1),
    "Roles/lost.txt": "wait:5\nmoveto:1\nplaysound:howl",
    "AnimatedSprites/hero/animations.txt": "Idle 0 7",
  });
  expect(
    await assets({
      sprites: ["photo", "huge", "heavy", "ghost", "red"],
      roles: ["lost"],
      animatedSprites: ["hero"],
    }),
  ).toMatchObject({
    sprites: [["red", { width: 8 }]],
    warnings: [
      "Sprites/ghost.png is missing.",
      "AnimatedSprites/hero/7.png is missing.",
      "Sounds/howl.wav is missing.",
    ],
    errors: [
      "Sprites/photo.png is not a PNG picture.",
      "Sprites/huge.png is 8193×1, and a picture can be at most 8192 on a side.",
      "Sprites/heavy.png is over the limit of 20 MB.",
      'Roles/lost.txt, line 2: "moveto:1" should read moveto:x:y.',
    ],
  });
});

test("a file that is changed, or made in a new folder, is noticed", async ({ scratch }) => {
  const { get, write, folder } = await serve(scratch);
  const { changedAt } = (await get("api/content")).body;
  expect((await get("api/scenes/New")).status).toBe(404);
  write("Scenes/New/config.txt", "W:1");
  await expect.poll(async () => (await get("api/scenes/New")).body.text).toBe("W:1");
  for (const width of [2, 3, 4]) writeFileSync(join(folder, "Scenes/New/config.txt"), `W:${width}`);
  await expect.poll(async () => (await get("api/scenes/New")).body.text).toBe("W:4");
  expect((await get("api/content")).body.changedAt).toBeGreaterThan(changedAt);
});
