import { expect, test } from "vitest";
import { blank, readPng, writePng } from "../../../scenes/png.ts";
import { readScene } from "../../../scenes/read-scene.ts";
import { emptyScene, importDropped, mapsAmong } from "./starts.ts";

const file = (path, content) => ({
  path,
  read: async () => (typeof content === "string" ? new TextEncoder().encode(content) : content),
});
const MAP = `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="../sets/Ground.json"/><layer name="floor" width="2" height="1"><data encoding="csv">1,1</data></layer></map>`;
const SET = JSON.stringify({
  type: "tileset",
  name: "ground",
  tilewidth: 16,
  tileheight: 16,
  image: "art/grass.png",
  imagewidth: 16,
  imageheight: 16,
  columns: 1,
  tilecount: 1,
});

test("an empty scene has a player, a ground and nothing wrong", () => {
  const files = emptyScene(300, 200, { r: 1, g: 2, b: 3 });
  const { width, data } = readPng(files.get("map.png"));
  expect([width, ...data.slice(-4)]).toEqual([300, 1, 2, 3, 255]);
  expect(readScene(new TextDecoder().decode(files.get("config.txt")))).toMatchObject({
    width: 300,
    height: 200,
    player: { id: "walker" },
    errors: [],
    warnings: [],
  });
});

test("dropped files are found by their names, whatever folders the map had them in", async () => {
  const files = [file("ground.json", SET), file("GRASS.png", writePng(blank(16, 16))), file("yard.tmx", MAP)];
  const { text, sprites, warnings } = await importDropped(files[2], files, "Yard");
  expect(readScene(text)).toMatchObject({ width: 32, height: 16, errors: [] });
  expect([sprites.size, warnings]).toEqual([1, [expect.stringContaining("No start")]]);
});

test("every map among the files is offered, and no map or a broken one is refused by name", async () => {
  const [set, a, b] = [file("ground.json", SET), file("a.tmx", "hello"), file("b.TMJ", "{}")];
  expect(await mapsAmong([b, set, file("._a.tmx", ""), a])).toEqual([a, b]);
  await expect(mapsAmong([set])).rejects.toThrow("None of these files is a Tiled map");
  await expect(importDropped(a, [a], "a")).rejects.toThrow("a.tmx: line 1");
});
