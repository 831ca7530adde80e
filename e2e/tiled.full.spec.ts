import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { siblingsOf } from "../server/features/content/commands/siblings.ts";
import { needs } from "../server/testing/programs.ts";
import { MAPS, PICTURES, rasterized, samplesOf, writeFiles } from "../server/testing/tiled-maps.ts";
import { rgb } from "../shared/scenes/palette.ts";
import { importMap } from "../shared/scenes/tiled/import-map.ts";
import { readTiledMap } from "../shared/scenes/tiled/read-map.ts";
import { EnginePage } from "./support/engine.ts";
import { expect, startHost, test } from "./support/test.ts";

const INK = [16, 8, 0].map((shift) => (rgb("ink") >> shift) & 255);
/** Qt and WebGL each round every blend to 8 bits in their own way. */
const ROUNDING = 3;

test.beforeEach(() => needs((...why) => test.skip(...why), "tmxrasterizer"));

/** The pixels in which the screen differs from Tiled's picture laid over ink. Only blended ones may be a little off. */
function differences(screen, tiled, isAllBlended) {
  const found = { count: 0, first: [] };
  for (let i = 0; i < tiled.width * tiled.height; i++) {
    const alpha = tiled.data[i * 4 + 3] / 255;
    const allowed = isAllBlended || (alpha > 0 && alpha < 1) ? ROUNDING : 0;
    for (let c = 0; c < 3; c++) {
      const wanted = Math.round(tiled.data[i * 4 + c] * alpha + INK[c] * (1 - alpha));
      const drawn = screen.data[i * screen.channels + c];
      if (Math.abs(drawn - wanted) <= allowed) continue;
      if (found.count++ < 3)
        found.first.push({ x: i % tiled.width, y: Math.floor(i / tiled.width), wanted, drawn });
      break;
    }
  }
  return found;
}

async function expectDrawnAlike(paths, page, scratch) {
  const tree = scratch.folder();
  for (const [i, path] of paths.entries()) {
    const { text, sprites } = await importMap(readTiledMap(readFileSync(path)), `map ${i}`, siblingsOf(path));
    const pictures = Array.from(sprites, ([name, png]) => [`Sprites/${name}.png`, png]);
    writeFiles(tree, { [`Scenes/map ${i}/config.txt`]: text, ...Object.fromEntries(pictures) });
  }
  const host = await startHost(scratch, { folder: tree });
  const engine = await EnginePage.open(page, host.url);
  for (const [i, path] of paths.entries()) {
    await engine.show(`map ${i}`);
    const [screen, tiled, name] = [
      await engine.picture(),
      rasterized(path, scratch.folder()),
      basename(path),
    ];
    expect([screen.width, screen.height], name).toEqual([tiled.width, tiled.height]);
    expect.soft(differences(screen, tiled, name === "blended.tmx"), name).toEqual({ count: 0, first: [] });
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
