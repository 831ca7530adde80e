import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { siblingsOf } from "../server/features/content/commands/siblings.ts";
import { needs } from "../server/testing/programs.ts";
import {
  layer,
  MAPS,
  objects,
  PICTURES,
  rasterized,
  samplesOf,
  SHEET,
  tmx,
  writeFiles,
} from "../server/testing/tiled-maps.ts";
import { picturesOf } from "../shared/features/studio/scene/starts.ts";
import { rgb } from "../shared/scenes/palette.ts";
import { readScene } from "../shared/scenes/read-scene.ts";
import { importMap } from "../shared/scenes/tiled/import-map.ts";
import { readTiledMap } from "../shared/scenes/tiled/read-map.ts";
import { enterCommons, placeOf, walk } from "./support/commons.ts";
import { EnginePage } from "./support/engine.ts";
import { SceneEditor } from "./support/scene-editor.ts";
import { beginNew, openStudio } from "./support/studio.ts";
import { expect, startHost, test } from "./support/test.ts";

const INK = [16, 8, 0].map((shift) => (rgb("ink") >> shift) & 255);
/** Qt and WebGL each round every blend to 8 bits in their own way. */
const ROUNDING = 3;

test.beforeEach(() => needs((...why) => test.skip(...why), "tmxrasterizer"));

/** The pixels in which the screen differs from Tiled's picture laid over a colour. Only blended ones may be a little off. */
function differences(screen, tiled, ground, isAllBlended) {
  const found = { count: 0, first: [] };
  for (let i = 0; i < tiled.width * tiled.height; i++) {
    const alpha = tiled.data[i * 4 + 3] / 255;
    const allowed = isAllBlended || (alpha > 0 && alpha < 1) ? ROUNDING : 0;
    for (let c = 0; c < 3; c++) {
      const wanted = Math.round(tiled.data[i * 4 + c] * alpha + ground[c] * (1 - alpha));
      const drawn = screen.data[i * screen.channels + c];
      if (Math.abs(drawn - wanted) <= allowed) continue;
      if (found.count++ < 3)
        found.first.push({ x: i % tiled.width, y: Math.floor(i / tiled.width), wanted, drawn });
      break;
    }
  }
  return found;
}

/** Imports the maps as `map 0`, `map 1` and so on. Gives a page with the engine, and the scenes. */
async function engineWith(paths, page, scratch) {
  const [tree, scenes] = [scratch.folder(), []];
  for (const [i, path] of paths.entries()) {
    const scene = await importMap(readTiledMap(readFileSync(path)), `map ${i}`, siblingsOf(path));
    writeFiles(tree, {
      [`Scenes/map ${i}/config.txt`]: scene.text,
      ...Object.fromEntries(picturesOf(scene)),
    });
    scenes.push(readScene(scene.text));
  }
  const host = await startHost(scratch, { folder: tree });
  return { engine: await EnginePage.open(page, host.url), scenes };
}

async function expectDrawnAlike(paths, page, scratch) {
  const { engine, scenes } = await engineWith(paths, page, scratch);
  for (const [i, path] of paths.entries()) {
    await engine.show(`map ${i}`);
    const [name, { background = INK, tileAnimations }] = [basename(path), scenes[i]];
    for (const ms of tileAnimations ? [0, 220, 280, 370, 430, 1330] : [0]) {
      await engine.at(ms);
      const [screen, tiled] = [await engine.picture(), rasterized(path, scratch.folder(), ms)];
      expect([screen.width, screen.height], name).toEqual([tiled.width, tiled.height]);
      const found = differences(screen, tiled, background, name === "blended.tmx");
      expect.soft(found, `${name} at ${ms} ms`).toEqual({ count: 0, first: [] });
    }
  }
}

test("maps of every kind draw as tmxrasterizer draws them", async ({ page, scratch }) => {
  test.slow();
  const folder = writeFiles(scratch.folder(), { ...PICTURES, ...MAPS });
  await expectDrawnAlike(
    Object.keys(MAPS).map((name) => join(folder, name)),
    page,
    scratch,
  );
});

test("the sample maps draw as tmxrasterizer draws them", async ({ page, scratch }) => {
  const paths = samplesOf("tiled").map(({ path }) => path);
  test.skip(paths.length === 0, "../shared/samples/tiled is absent");
  test.slow();
  await expectDrawnAlike(paths, page, scratch);
});

test("layers with parallax are drawn as if shifted, over the background colour", async ({
  page,
  scratch,
}) => {
  const size = { width: 60, height: 50, backgroundcolor: "#2682e4" };
  const mapWith = (tiles, sprites, more) =>
    tmx(
      SHEET +
        layer([1, 0, 2], tiles) +
        objects('<object gid="3" x="60" y="70"/><object gid="3" x="80" y="70"/>', sprites),
      { ...size, ...more },
    );
  // The view's middle is at 300,230, which is 200,180 from the origin.
  const folder = writeFiles(scratch.folder(), {
    ...PICTURES,
    "far.tmx": mapWith('parallaxx="0" parallaxy="0.25"', 'parallaxx="0.25" parallaxy="0.5"', {
      parallaxoriginx: 100,
      parallaxoriginy: 50,
    }),
    "shifted.tmx": mapWith('offsetx="200" offsety="135"', 'offsetx="150" offsety="90"'),
  });
  const { engine } = await engineWith(
    ["far.tmx", "shifted.tmx"].map((name) => join(folder, name)),
    page,
    scratch,
  );
  const view = { x: 180, y: 130, w: 240, h: 200 };
  await engine.show("map 0", view);
  const far = await engine.picture();
  await engine.show("map 1", view);
  expect(Buffer.compare(far.data, (await engine.picture()).data)).toBe(0);
  const sky = [0x26, 0x82, 0xe4];
  expect(far.rgb(200, 190)).toEqual(sky);
  expect(far.rgb(21, 5)).not.toEqual(sky);
  expect(far.rgb(51, 22)).not.toEqual(sky);
});

/** Chooses a folder and one of its maps in the Studio, and then walks in the scene. */
async function importAndWalk(ada, host, folder, map) {
  const name = map.replace(/\W/g, "-");
  await openStudio(ada.page, host);
  const dialog = await beginNew(ada.page, "scene", name);
  const [chooser] = await Promise.all([ada.page.waitForEvent("filechooser"), ada.press("Choose a folder")]);
  await chooser.setFiles(folder);
  await dialog.getByLabel(/One of \d+ maps/).selectOption({ label: `${basename(folder)}/${map}` });
  await expect(dialog.getByRole("list", { name: "How the map was read" })).toContainText(/solid/i);
  await ada.press("Start with this map");
  await new SceneEditor(ada.page).ready();
  const { text, assets } = await (await ada.page.request.get(`${host.url}api/scenes/${name}`)).json();
  const path = join(folder, map);
  expect(text).toBe((await importMap(readTiledMap(readFileSync(path)), name, siblingsOf(path))).text);
  expect(assets).toMatchObject({ warnings: [], errors: [] });

  await enterCommons(ada, host.url, name);
  const [x] = await placeOf(ada);
  await walk(ada, "ArrowLeft", () => expect.poll(async () => (await placeOf(ada))[0]).toBeLessThan(x - 8));
}

test("a folder of maps offers a choice in the Studio, and the scene can be walked in", async ({
  player,
  scratch,
}) => {
  const host = await startHost(scratch, { folder: scratch.folder() });
  await importAndWalk(
    await player("Ada"),
    host,
    writeFiles(scratch.folder(), { ...PICTURES, ...MAPS, "water.tmx": MAPS["animated.tmx"] }),
    "water.tmx",
  );
});

test("so can each map of the sample projects", async ({ player, scratch }) => {
  const samples = samplesOf("tiled");
  test.skip(samples.length === 0, "../shared/samples/tiled is absent");
  test.slow();
  const host = await startHost(scratch, { folder: scratch.folder() });
  for (const [i, { file, path }] of samples.entries()) {
    const map = file.slice(file.indexOf("/") + 1);
    const ada = await player(`Ada ${i}`);
    await importAndWalk(ada, host, path.slice(0, -map.length - 1), map);
    await ada.page.close();
  }
});
