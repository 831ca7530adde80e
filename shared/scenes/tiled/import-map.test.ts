import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  base64,
  boundLines,
  imported,
  layer,
  MAPS,
  objects,
  PICTURES,
  properties,
  row,
  SHEET,
  START,
  tmx,
} from "../../../server/testing/tiled-maps.ts";
import { Refusal } from "../../core/refusal.ts";
import { readPng } from "../png.ts";
import { contains } from "../shapes.ts";
import { countsOf, readTiledMap } from "./read-map.ts";

const json = (inside) => `{"width":2,"height":1,"tilewidth":8,"tileheight":8,\n"layers":[\n${inside}\n]}`;

test("groups are not counted as layers, hidden layers are, and flags alone make no tile", () => {
  const map = tmx(
    `<group>${row("1,0,2147483648,2", 'visible="0"')}${objects("<object/><object/>")}</group><imagelayer/>`,
  );
  expect(countsOf(readTiledMap(Buffer.from(map)))).toEqual({
    width: 8,
    height: 6,
    layers: 3,
    tiles: 2,
    objects: 2,
  });
  expect(countsOf(readTiledMap(Buffer.from(MAPS["infinite.json"])))).toMatchObject({
    width: 48,
    height: 48,
    layers: 2,
  });
});

test("a sheet has each used tile once, under the scene's name, and flips stay flips", async () => {
  const { lines, sprites } = await imported(
    tmx(SHEET + row("0,7,7,3758096391", 'name="Ground" opacity="0.5"')),
  );
  expect(lines.filter((line) => /^T[SLR]/.test(line))).toEqual([
    "TS:Yard@tiles1/1/8/8",
    "TL:Ground/0/0/8/8/0/128",
    "TR:Ground/1/0#1*2,1dhv",
  ]);
  const [sheet, source] = [readPng(sprites.get("Yard@tiles1")), readPng(PICTURES["sheet.png"])];
  expect([sheet.width, sheet.height]).toEqual([8, 8]);
  expect(sheet.data.subarray(0, 32)).toEqual(source.data.subarray((8 * 32 + 16) * 4, (8 * 32 + 24) * 4));
});

test("tiles that one sheet cannot hold go on to the next", async () => {
  const wide = { tilewidth: 1100, tileheight: 700 };
  const { lines } = await imported(tmx(SHEET + row("1,2,3,1"), wide));
  expect(lines).toEqual(
    expect.arrayContaining([
      "TS:Yard@tiles1/1/1100/700",
      "TS:Yard@tiles2/3/1100/700",
      "TR:tiles/0/0#1,2,3,1",
    ]),
  );
});

test("a missing picture is a chequer and a warning that names it", async () => {
  const { warnings, sprites } = await imported(tmx(SHEET + row("1,1,2,2") + START), { "sheet.png": null });
  expect(warnings).toEqual(["line 3: The picture sheet.png is missing, so a chequer stands for it."]);
  expect([...readPng(sprites.get("Yard@tiles1")).data.subarray(0, 4)]).toEqual([255, 0, 255, 255]);
});

test("a map reads the same with a byte-order mark, CRLF, UTF-16, blank lines, capitals or Windows paths", async () => {
  const map = MAPS["right-down.tmx"];
  const { text } = await imported(map);
  for (const saved of [
    `\ufeff${map.replaceAll("\n", "\r\n")}`,
    Buffer.from(`\ufeff${map}`, "utf16le"),
    `\n\n${map}\n\n`,
    map.replace("csv", " CSV "),
    map.replaceAll("sets/", ".\\sets\\"),
  ]) {
    expect((await imported(saved)).text).toBe(text);
  }
});

test("a repeating image layer covers the scene", async () => {
  const { lines } = await imported(tmx('<imagelayer repeatx="1"><image source="large.png"/></imagelayer>'));
  expect(lines.filter((line) => line.startsWith("SP"))).toEqual(
    [0, 19, 38, 57].map((x) => `SP:Yard@object1/${x}/0/0`),
  );
});

describe("bounds", () => {
  test("shapes are solid unless they say otherwise, also in a hidden layer", async () => {
    const box = 'x="10" y="20" width="6" height="4"';
    const shapes = [
      `<object name="Ζωή &amp; co" ${box}/>`,
      `<object name="a/b" ${box}><ellipse/></object>`,
      `<object ${box} rotation="90"/>`,
      `<object class="entrance" name="Cave" ${box}/>`,
      `<object ${box}>${properties({ Scene: "Shore", x: 5, y: 6 })}</object>`,
      `<object type="game" name="Mines" ${box}/>`,
      `<object ${box}>${properties({ solid: false })}</object>`,
    ];
    expect(boundLines(await imported(tmx(objects(shapes.join(""), 'visible="0" offsetx="1"'))))).toEqual([
      "CBCR:Ζωή & co#11/20/6/4",
      "CBCE:11/20/6/4",
      "CBCR:7/20/4/6",
      "CBER:Cave#11/20/6/4",
      "CBER:Shore/5/6#11/20/6/4",
      "CBGR:mines#11/20/6/4",
    ]);
  });

  test("an upright polygon is exact, and a slope is followed within a step", async () => {
    const shape = (tag, points) =>
      imported(tmx(objects(`<object x="0" y="0"><${tag} points="${points}"/></object>`)));
    expect(boundLines(await shape("polygon", "0,0 10,0 10,21 30,21 30,30 0,30"))).toEqual([
      "CBCR:0/0/10/21",
      "CBCR:0/21/30/9",
    ]);
    expect(boundLines(await shape("polyline", "5,5 45,5"))).toEqual(["CBCR:4/4/42/2"]);
    const [triangle, wall] = [await shape("polygon", "0,0 40,40 0,40"), await shape("polyline", "0,0 40,40")];
    const covers = ({ scene }, x, y) => scene.bounds.some((bound) => contains(bound, { x, y }));
    for (let y = 4.5; y < 40; y++) {
      expect([-4, 4].map((aside) => covers(triangle, y + aside, y))).toEqual([true, false]);
      expect([-7, 0, 7].map((aside) => covers(wall, y + aside, y))).toEqual([false, true, false]);
    }
    expect(triangle.warnings).toEqual([
      expect.stringContaining("No start"),
      expect.stringContaining("in steps of 4 pixels"),
    ]);
  });

  test("a collision layer, a tile that collides and a tile's own shapes are solid, flipped with it and merged", async () => {
    const tiles = `<tile id="1">${properties({ collides: true })}</tile><tile id="2">${objects('<object x="0" y="0" width="8" height="3"/>')}</tile>`;
    const set = SHEET.replace("</tileset>", `${tiles}</tileset>`);
    const bounds = async (inside) => boundLines(await imported(tmx(set + inside)));
    expect(await bounds(row("1,1,1,0", 'name="Collision" visible="0"'))).toEqual(["CBCR:0/0/24/8"]);
    expect(await bounds(row("1,2,2,1"))).toEqual(["CBCR:8/0/16/8"]);
    expect(await bounds(row("3,3,1073741827,536870915"))).toEqual([
      "CBCR:0/0/16/3",
      "CBCR:16/5/8/3",
      "CBCR:24/0/3/8",
    ]);
    expect(await bounds(objects('<object gid="3" x="10" y="30" width="16" height="16"/>'))).toEqual([
      "CBCR:10/14/16/6",
    ]);
  });
});

describe("the player", () => {
  test("stands on the start, under the layers that lie above it", async () => {
    const start = objects('<object name="Start" x="30" y="40"><point/></object>');
    const { scene } = await imported(tmx(SHEET + layer([1]) + start + layer([2])));
    expect(scene.player).toMatchObject({ name: "walker", x: 30 - 8, y: 40 - 21, layer: 1 });
    expect(scene.tileLayers.map((each) => each.layer)).toEqual([0, 2]);
    expect(scene.bounds).toEqual([]);
  });

  test("without a start, stands clear of walls and entrances", async () => {
    const walls =
      '<object width="64" height="30"/><object class="exit" name="Shore" y="30" width="45" height="18"/>';
    const { scene, warnings } = await imported(tmx(SHEET + layer([1]) + objects(walls)));
    expect(scene.player.x + 3).toBeGreaterThanOrEqual(45);
    expect(scene.player.y + 18).toBeGreaterThanOrEqual(30);
    expect(warnings).toEqual([expect.stringContaining("No start was found")]);
  });
});

const swollen = deflateSync(Buffer.alloc(30_000_000), { level: 1 }).toString("base64");
const misspelt = deflateSync(Buffer.alloc(192), { level: 0 }).fill(1, 20, 21).toString("base64");
const packed = (compression, data) =>
  `<layer><data encoding="base64" compression="${compression}">${data}</data></layer>`;

test.for([
  ["line 2: The map is isometric", tmx("", { orientation: "isometric" })],
  ["line 2: The map is hexagonal", tmx("", { orientation: "hexagonal" })],
  ['line 3: The compression "lzma"', tmx(packed("lzma", "AAAA"))],
  ["line 3: The zstd data is damaged", tmx(packed("zstd", "AAAA"))],
  ["line 3: The data has more than the 48 cells", tmx(packed("zstd", base64(Array(49).fill(1), "zstd")))],
  ["line 3: The data has fewer than the 48 cells", tmx(packed("zstd", base64(Array(47).fill(1), "zstd")))],
  // A header that asks for a window of 1 GB.
  ["line 3: The data has more than the 48 cells", tmx(packed("zstd", "KLUv/QCgAQAA"))],
  ["line 3: The zlib data is damaged", tmx(packed("zlib", misspelt))],
  ['line 3: The encoding "hex"', tmx('<layer><data encoding="hex">00</data></layer>')],
  ["line 3: The template a.tx is missing", tmx(objects('<object template="a.tx"/>'))],
  ['line 3: The blend mode "multiply"', tmx(row("0,0,0,0", 'mode="multiply"'))],
  ["line 3: Pictures embedded", tmx("<imagelayer><image><data>AA</data></image></imagelayer>")],
  ["line 3: sets/tall.tsx is not a PNG", tmx('<imagelayer><image source="sets/tall.tsx"/></imagelayer>')],
  ["line 3: The tileset gone.tsx is missing", tmx('<tileset firstgid="1" source="gone.tsx"/>')],
  ["sheet.png: line 1: This is not a Tiled tileset", tmx('<tileset firstgid="1" source="sheet.png"/>')],
  ['line 5: A cell must be a whole number from 0 to 4294967295, not "x"', tmx(row("\n1,1,\n1,x"))],
  ["line 3: The data has 3 cells, but its size needs 4", tmx(row("1,1,1"))],
  ["line 3: The data has more than the 48 cells", tmx(packed("zlib", swollen))],
  ["line 3: The gzip data is damaged", tmx(packed("gzip", "AAAAAAAAAAAAAAAAAAAAAAAAAAAA"))],
  ["line 3: The data is not base64", tmx(packed("", "!"))],
  [
    "line 3: A map's layers can have at most 4194304 cells",
    tmx(packed("zlib", "AAAA"), { width: 99_999, height: 99_999 }),
  ],
  ["line 2: The map is 800000×48 pixels", tmx("", { width: 100_000 })],
  [
    "line 3: A map can have at most",
    tmx(objects('<object><polyline points="0,0 9000000,9000000"/></object>')),
  ],
  [
    'line 3: The scene of this exit "../up" is a path',
    tmx(objects('<object class="exit" name="../up" width="1" height="1"/>')),
  ],
  ["line 4: The XML is broken", tmx("<layer>")],
  ["line 3: The XML is cut short", tmx("<layer><data>").replace("</map>", "")],
  ['line 1: This is not a Tiled map, but a "tileset"', PICTURES["sets/tall.tsx"]],
  ["line 1: This is not a Tiled map: it is empty", ""],
  ["line 4: The JSON is broken: a value", json('{"type":"tilelayer","data":[0,\n,0]}')],
  ['line 4: "opacity" must be a number from 0 to 1, not "2"', json('{"type":"group",\n"opacity":2}')],
  ['line 3: The layer has no "type"', json("{}")],
  ['line 3: Layers of the type "fog"', json('{"type":"fog"}')],
  ["line 3: The JSON is nested", json("[".repeat(100_000))],
])("%s", async ([message, map]) => {
  await expect(imported(map)).rejects.toThrow(message);
});

test("a broken map or tileset gives a scene that reads cleanly, or an error with its line", async () => {
  const words = fc.constantFrom(
    "",
    "-1",
    "0",
    "0.5",
    "1e99",
    "x",
    '"',
    "<",
    ">",
    "{",
    "]",
    ",",
    "\n",
    "&",
    "null",
    "__proto__",
    "//",
    "4294967295",
  );
  const edits = fc.array(fc.tuple(fc.nat(), words), { minLength: 1, maxLength: 3 });
  const shapes = tmx(
    objects(
      '<object name="a" x="1" y="2" rotation="30" width="9" height="8"><ellipse/></object><object class="exit" name="b"><polygon points="0,0 5,9 9,1"/></object>',
    ),
  );
  const sources = { ...PICTURES, ...MAPS, "shapes.tmx": shapes };
  const names = Object.keys(sources).filter((name) => !/png$|^left|up.tmx$/.test(name));
  const property = fc.asyncProperty(fc.constantFrom(...names), edits, async (name, changes) => {
    const tokens = sources[name].match(/[\w.+/=-]{9,}|\w+|\W/g);
    for (const [at, word] of changes) tokens[at % tokens.length] = word;
    const broken = tokens.join("");
    const isMap = !name.startsWith("sets/");
    await imported(isMap ? broken : MAPS["objects.tmx"], isMap ? {} : { [name]: broken }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      expect(error.message).toMatch(/^(?:\S+: )?line [1-9]\d*: \P{Cc}+$/u);
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
