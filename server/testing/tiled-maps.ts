// Tiled maps that between them use all that the importer draws, and Tiled's own picture of a map.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { deepStrictEqual } from "node:assert";
import { dirname, join } from "node:path";
import { deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { blank, readPng, writePng } from "../../shared/scenes/png.ts";
import { readScene } from "../../shared/scenes/read-scene.ts";
import { importMap } from "../../shared/scenes/tiled/import-map.ts";
import { readTiledMap } from "../../shared/scenes/tiled/read-map.ts";

/** Other people's maps and models. They are not ours to ship, so they are tested only where they lie beside us. */
export function samplesOf(kind) {
  const folder = join(import.meta.dirname, "../../../shared/samples", kind);
  const list = join(folder, "expected.json");
  const samples = existsSync(list) ? JSON.parse(readFileSync(list, "utf8")) : [];
  return samples.map((sample) => ({ ...sample, path: join(folder, sample.file) }));
}

/** No two neighbours are alike, so a flip or a shift of one pixel shows. It has clear holes, or magenta ones. */
export function speckled(width, height, hole = [0, 0, 0, 0]) {
  const picture = blank(width, height);
  for (let i = 0; i < width * height; i++) {
    const [x, y] = [i % width, Math.floor(i / width)];
    const colour = [(x * 37 + width) % 256, (y * 53 + height) % 256, (x * y * 11) % 250, 255];
    picture.data.set((x + 2 * y) % 7 === 0 ? hole : colour, i * 4);
  }
  return writePng(picture);
}

export function base64(gids, compression) {
  const bytes = Buffer.from(Uint32Array.from(gids).buffer);
  return { zlib: deflateSync, gzip: gzipSync, zstd: zstdCompressSync, "": (same) => same }
    [compression](bytes)
    .toString("base64");
}

const [H, V, D] = [0x8000_0000, 0x4000_0000, 0x2000_0000];
const allFlips = (tile) => [0, H, V, H + V, D, D + H, D + V, D + H + V].map((flags) => flags + tile);
const cells = (count, gids) =>
  Array.from({ length: count }, (_, i) => gids[(i * 7 + (i >> 3)) % gids.length]);

export const SHEET =
  '<tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="sheet.png" width="32" height="16"/></tileset>';

export function tmx(inside, attributes = {}) {
  const all = { orientation: "orthogonal", width: 8, height: 6, tilewidth: 8, tileheight: 8, ...attributes };
  const written = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.8" ${written.join(" ")}>\n${inside}\n</map>\n`;
}

export function layer(gids, attributes = "", compression) {
  const data =
    compression === undefined
      ? `<data encoding="csv">${cells(48, gids).join(",")}</data>`
      : `<data encoding="base64" compression="${compression}">${base64(cells(48, gids), compression)}</data>`;
  return `<layer width="8" height="6" ${attributes}>${data}</layer>`;
}

export const objects = (inside, attributes = "") => `<objectgroup ${attributes}>${inside}</objectgroup>`;
export const START = objects('<object name="start" x="30" y="40"><point/></object>');
export const properties = (all) =>
  `<properties>${Object.entries(all)
    .map(([name, value]) => `<property name="${name}" value="${String(value)}"/>`)
    .join("")}</properties>`;
export const row = (data, attributes = "") =>
  `<layer width="4" height="1" ${attributes}><data encoding="csv">${data}</data></layer>`;
/** Each frame is a tile and its milliseconds. */
export const animated = (id, ...frames) =>
  `<tile id="${id}"><animation>${frames.map(([tile, ms]) => `<frame tileid="${tile}" duration="${ms}"/>`).join("")}</animation></tile>`;
export const sheetWith = (tiles) => SHEET.replace("</tileset>", `${tiles}</tileset>`);

const chunk = (x, y, gids) => ({ x, y, width: 16, height: 16, data: base64(cells(256, gids), "gzip") });

const overlapping = (renderorder) =>
  tmx(
    `${SHEET}<tileset firstgid="20" source="sets/tall.tsx"/><tileset firstgid="40" source="sets/things.json"/>
    ${layer([1, 0, 0, ...allFlips(20), 0, 0, 21, H + 2, 40, 0, D + 43, 0, 0, 43])}`,
    { renderorder },
  );

export const PICTURES = {
  "sheet.png": speckled(32, 16),
  "keyed.png": speckled(33, 22, [255, 0, 255, 255]),
  "sets/tall.png": speckled(24, 20),
  "sets/post.tx":
    '<template><tileset firstgid="5" source="tall.tsx"/><object gid="6" width="12" height="20"/></template>',
  "small.png": speckled(5, 3),
  "large.png": speckled(19, 11),
  "sets/tall.tsx":
    '<tileset name="tall" tilewidth="12" tileheight="20"><tileoffset x="-3" y="2"/><image source="tall.png" width="24" height="20"/></tileset>',
  "sets/things.json": JSON.stringify({
    type: "tileset",
    name: "things",
    tilewidth: 19,
    tileheight: 11,
    tiles: [
      { id: 0, image: "../small.png" },
      { id: 3, image: "../large.png" },
    ],
  }),
};

/** By file name. Those that blend colours can differ from Tiled's picture by a rounding. */
export const MAPS = {
  "flips.tmx": tmx(SHEET + layer([...allFlips(1), ...allFlips(6), 0], "", "gzip")),
  "oblong-cells.tmx": tmx(
    SHEET.replace('tilewidth="8"', 'tilewidth="16"') + layer([...allFlips(2), 0], "", ""),
    { tilewidth: 16 },
  ),
  "margins.tmx": tmx(
    `${SHEET}<tileset firstgid="9" name="b" tilewidth="8" tileheight="8" margin="2" spacing="1">
    <image source="keyed.png" trans="ff00ff" width="33" height="22"/></tileset>${layer([3])}
    <layer width="8" height="6"><data>${cells(48, [9, 10, 11, 12, 14, 0])
      .map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>"))
      .join("")}</data></layer>`,
  ),
  "offsets.tmx": tmx(
    `${SHEET}${layer([1, 2, 3], "", "zlib")}
    <group offsetx="-5" offsety="3">${layer([4, 0, H + 5], 'offsetx="2" offsety="9"')}
    <group visible="0">${layer([6])}</group></group>${layer([7], 'visible="0" offsetx="4"')}
    <imagelayer offsetx="60" offsety="-7"><image source="large.png"/></imagelayer>`,
  ),
  ...Object.fromEntries(
    ["right-down", "right-up", "left-down", "left-up"].map((order) => [`${order}.tmx`, overlapping(order)]),
  ),
  "infinite.json": JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    infinite: true,
    width: 4,
    height: 4,
    tilewidth: 8,
    tileheight: 8,
    tilesets: [{ firstgid: 1, name: "a", image: "sheet.png", tilewidth: 8, tileheight: 8 }],
    layers: [
      [chunk(-16, -32, [1, 2, 0]), chunk(16, 0, allFlips(3))],
      [chunk(0, -16, [4, 0]), chunk(16, 0, [0, 0, 5])],
    ].map((chunks) => ({
      type: "tilelayer",
      visible: true,
      opacity: 1,
      encoding: "base64",
      compression: "gzip",
      chunks,
    })),
  }),
  "infinite.tmx": tmx(
    `${SHEET}<layer width="8" height="6" offsetx="3"><data encoding="csv">
    <chunk x="-4" y="14" width="4" height="4">${cells(16, [1, 2, V + 3]).join(",")}</chunk></data></layer>
    <objectgroup><object gid="2" x="-100" y="40" width="8" height="8"/></objectgroup>`,
    { infinite: 1 },
  ),
  "objects.tmx": tmx(
    `${SHEET}<tileset firstgid="20" source="sets/tall.tsx"/><tileset firstgid="40" source="sets/things.json"/>
    <tileset firstgid="50" name="c" tilewidth="8" tileheight="8" objectalignment="center"><image source="sheet.png" width="32" height="16"/></tileset>
    <objectgroup offsetx="2"><object gid="20" x="10" y="30" width="12" height="20"/><object gid="${H + 43}" x="4" y="22"/>
    <object gid="${V + 2}" x="30" y="20" width="16" height="16"/><object gid="43" x="40" y="24" width="19" height="11" rotation="90"/>
    <object gid="${H + 21}" x="90" y="50" width="24" height="40" rotation="180"/><object gid="51" x="20" y="70" width="8" height="8"/>
    <object gid="3" x="0" y="8" visible="0"/></objectgroup>
    <objectgroup draworder="index"><object gid="43" x="4" y="90"/><object gid="4" x="8" y="86"/></objectgroup>`,
    { width: 12, height: 12 },
  ),
  "zstd.tmx": tmx(SHEET + layer([1, 2, H + 3], "", "zstd")),
  "animated.tmx": tmx(
    `${sheetWith(animated(0, [1, 250], [2, 100], [3, 50]) + animated(4, [4, 200], [5, 400]))}
    <tileset firstgid="20" name="b" tilewidth="12" tileheight="10"><image source="sets/tall.png" width="24" height="20"/>${animated(0, [0, 300], [3, 300])}</tileset>
    ${layer([1, 2, H + 5, 5])}${layer([20, 0, 0, 1, 0, 0, 0])}<objectgroup><object gid="${V + 1}" x="20" y="30" width="16" height="16"/></objectgroup>`,
  ),
  "blended.tmx": tmx(
    `${SHEET}<tileset firstgid="20" source="sets/tall.tsx"/>${layer([1, 2], 'tintcolor="#80c0ff"')}
    <group opacity="0.8">${layer([3, 0, 4], 'opacity="0.5"')}</group>${layer([20, 21, 0, 0, 0], 'opacity="0.6"')}
    <objectgroup opacity="0.5"><object gid="5" x="20" y="20"/></objectgroup>`,
  ),
};

/** A map as the scene Yard, which must read without a remark. `others` are files besides the `PICTURES`. */
export async function imported(map, others = {}) {
  const files = new Map(Object.entries({ ...PICTURES, ...others }));
  const read = async (path) => (files.get(path) ? Buffer.from(files.get(path)) : null);
  const result = await importMap(readTiledMap(Buffer.from(map)), "Yard", read);
  const scene = readScene(result.text);
  deepStrictEqual([...scene.errors, ...scene.warnings], []);
  return { ...result, scene, lines: result.text.split("\n") };
}

export const boundLines = ({ lines }) => lines.filter((line) => line.startsWith("CB"));

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/**
 * What `tmxrasterizer` draws. It also paints shapes and text as Tiled's editor shows them, where a scene has
 * invisible bounds, so it is told to hide the object layers that have no tile objects.
 */
export function rasterized(path, scratchFolder, ms = 0) {
  const hidden = readTiledMap(readFileSync(path))
    .layers.filter(({ kind, objects }) => kind === "objects" && objects.every((object) => !object.get("gid")))
    .flatMap(({ name }) => ["--hide-layer", name]);
  const out = join(scratchFolder, "rasterized.png");
  const env = { ...process.env, QT_QPA_PLATFORM: "offscreen", XDG_RUNTIME_DIR: scratchFolder };
  execFileSync(
    "tmxrasterizer",
    ["--no-smoothing", "--advance-animations", String(ms), ...hidden, path, out],
    { env, stdio: "pipe" },
  );
  return readPng(readFileSync(out));
}
