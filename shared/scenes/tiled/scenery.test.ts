import { describe, expect, test } from "vitest";
import {
  animated,
  base64,
  boundLines,
  imported,
  layer,
  objects,
  properties,
  row,
  SHEET,
  sheetWith,
  START,
  tmx,
} from "../../../server/testing/tiled-maps.ts";
import { readPng } from "../png.ts";
import { countsOf, readTiledMap } from "./read-map.ts";

const starting = ({ lines }, keywords) => lines.filter((line) => keywords.test(line));

test("zstd holds the same cells as CSV", async () => {
  const [plain, packed] = [undefined, "zstd"].map((how) => tmx(SHEET + layer([1, 2, 0, 5], "", how)));
  expect((await imported(packed)).text).toBe((await imported(plain)).text);
  const data = `<data encoding="base64" compression="zstd">${base64(Array(90_000).fill(1), "zstd")}</data>`;
  const large = tmx(`<layer>${data}</layer>`, { width: 300, height: 300 });
  expect(countsOf(readTiledMap(Buffer.from(large))).tiles).toBe(90_000);
});

test("a tile that no tileset has is a chequer, and a warning names its layer and cell", async () => {
  const result = await imported(tmx(SHEET + row("1,1,9,1", 'name="Floor"') + START));
  expect(starting(result, /^TR/)).toEqual(["TR:Floor/0/0#1*2,2,1"]);
  expect([...readPng(result.sprites.get("Yard@tiles1")).data.subarray(32, 36)]).toEqual([255, 0, 255, 255]);
  expect(result.warnings).toEqual([expect.stringContaining('layer "Floor", tile 9 at column 2, row 0')]);
  const placed = await imported(tmx(SHEET + objects('<object gid="70" y="8"/>', 'name="Things"') + START));
  expect(placed.warnings).toEqual([expect.stringContaining(`layer "Things", an object's tile 70`)]);
});

describe("a template", () => {
  const FILES = {
    "crate.tx": '<template><object name="crate" width="16" height="16"/></template>',
    "sets/gate.tj": JSON.stringify({
      type: "template",
      object: {
        type: "exit",
        width: 4,
        height: 6,
        ellipse: true,
        properties: Object.entries({ scene: "Cave", x: 1, y: 2 }).map(([name, value]) => ({ name, value })),
      },
    }),
    "bad.tx": '<template>\n<object width="wide"/></template>',
  };

  test("gives an object all that it does not say itself", async () => {
    const placed = `<object template="crate.tx" x="32" y="16"/><object template="crate.tx" name="tall" y="17" height="30"/>
      <object template="sets/gate.tj" y="18">${properties({ x: 9 })}</object>`;
    expect(boundLines(await imported(tmx(objects(placed)), FILES))).toEqual([
      "CBCR:crate#32/16/16/16",
      "CBCR:tall#0/17/16/30",
      "CBEE:Cave/9/2#0/18/4/6",
    ]);
  });

  test("shows its own tileset's tile, whether or not the map lists that tileset", async () => {
    const set = '<tileset firstgid="20" source="sets/tall.tsx"/>';
    const direct = await imported(tmx(set + objects('<object gid="21" x="10" y="30"/>')));
    for (const sets of [set, SHEET]) {
      const { text, sprites } = await imported(
        tmx(sets + objects('<object template="sets/post.tx" x="10" y="30"/>')),
      );
      expect({ text, sprites }).toEqual({ text: direct.text, sprites: direct.sprites });
    }
  });

  test("is named when the fault is its own", async () => {
    await expect(imported(tmx(objects('<object template="bad.tx"/>')), FILES)).rejects.toThrow(
      'bad.tx: line 2: "width"',
    );
  });
});

describe("an animated tile", () => {
  const WATER = sheetWith(animated(2, [2, 250], [3, 250]));

  test("keeps its frames and their times", async () => {
    const result = await imported(tmx(WATER + row("3,3,3,3")));
    expect(starting(result, /^T[AR]/)).toEqual(["TA:1#1@250,2@250", "TR:tiles/0/0#1*4"]);
    const still = await imported(tmx(SHEET + row("3,4,0,0")));
    expect(result.sprites).toEqual(still.sprites);
  });

  test("that shares a cell with another changes whenever either does", async () => {
    const wide = `<tileset firstgid="1" tilewidth="16" tileheight="8"><image source="sheet.png"/>
      ${animated(0, [0, 200], [1, 200])}${animated(2, [2, 300], [3, 300])}</tileset>`;
    const { scene } = await imported(tmx(wide + row("1,3,0,0")));
    const shared = scene.tileAnimations.get(scene.tileLayers[0].rows[0].tiles[1].tile);
    expect(shared.map(({ ms }) => ms)).toEqual([200, 100, 100, 200, 200, 100, 100, 200]);
    expect(new Set(shared.map(({ tile }) => tile)).size).toBe(4);
  });

  test("as an object is an animated sprite", async () => {
    const result = await imported(tmx(WATER + objects('<object gid="3" x="4" y="12"/>')));
    expect(starting(result, /^AS:Yard/)).toEqual(["AS:Yard@object1/4/4/0"]);
    const files = result.animatedSprites.get("Yard@object1");
    expect(Buffer.from(files.get("animations.txt")).toString()).toBe("Idle 0 1 @250\n");
    const { sprites } = await imported(tmx(SHEET + row("4,0,0,0")));
    expect(readPng(files.get("1.png"))).toEqual(readPng(sprites.get("Yard@tiles1")));
  });
});

test("parallax multiplies through groups, reaches every sprite of a layer, and stops nobody", async () => {
  const set = sheetWith(`<tile id="0">${properties({ solid: true })}</tile>`);
  const inside =
    row("1,0,0,0", 'parallaxx="0.5"') +
    objects('<object gid="1" y="8"/><object gid="1" y="16"/>', 'parallaxy="2"');
  const { scene } = await imported(
    tmx(`${set}<group parallaxx="0.5">${inside}</group>`, {
      parallaxoriginx: 32,
      backgroundcolor: "#2682e4",
    }),
  );
  expect(scene).toMatchObject({
    parallaxOrigin: { x: 32, y: 0 },
    background: [0x26, 0x82, 0xe4],
    bounds: [],
  });
  expect(scene.tileLayers[0].parallax).toEqual({ x: 0.25, y: 1 });
  expect(scene.sprites.map(({ parallax }) => parallax)).toEqual([
    undefined,
    { x: 0.5, y: 2 },
    { x: 0.5, y: 2 },
  ]);
});

test("a repeating picture with parallax covers the scene from wherever it is seen", async () => {
  const { scene } = await imported(
    tmx('<imagelayer repeatx="1" parallaxx="0.5"><image source="large.png"/></imagelayer>'),
  );
  // Seen from the right edge of 64 pixels, it is drawn 32 further to the right.
  expect(scene.sprites.slice(1).map(({ x }) => x)).toEqual([-38, -19, 0, 19, 38, 57]);
});
