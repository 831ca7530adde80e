import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { pngSize, readPng } from "../../../../shared/scenes/png.ts";
import { islandScene } from "../../../../shared/scenes/terrain/island.ts";
import { loadScene } from "../scenes.ts";
import { ContentTree } from "../../../base/content-tree.ts";
import { CONTENT_FOLDER } from "../../../base/package-files.ts";
import { PAREA } from "../../../testing/host-process.ts";
import { Scratch } from "../../../testing/scratch.ts";
import { ASEPRITE, colourOf, COLOURS, sheetJson, threeFrames } from "../../../testing/sprite-sheets.ts";
import { MAPS, PICTURES, samplesOf, writeFiles } from "../../../testing/tiled-maps.ts";
import { convert } from "../../../cli/convert.ts";
import { reportOn } from "../../../cli/inspect.ts";

const scratch = new Scratch();
afterEach(() => scratch.clear());
beforeEach(() => {
  const quiet = vi.spyOn(process.stdout, "write").mockImplementation((_, done) => (done?.(), true));
  return () => quiet.mockRestore();
});

const parea = (cwd, line) => spawnSync(PAREA[0], [PAREA[1], ...line.split(" ")], { cwd, encoding: "utf8" });
const MODEL = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

function folderWith(files = {}) {
  const folder = writeFiles(scratch.folder(), { ...PICTURES, ...MAPS, "shard.obj": MODEL, ...files });
  return (...names) => join(folder, ...names);
}

describe("samples", () => {
  const [maps, models] = [samplesOf("tiled"), samplesOf("obj")];
  if (maps.length * models.length === 0) test.skip("skipped, as ../shared/samples is absent", () => {});

  test.for(maps)("$file has its counts", async ({ path, width, height, layers, nonEmptyTiles, objects }) => {
    const { counts, errors, warnings } = await reportOn(path);
    expect({ counts, errors }).toEqual({
      counts: { width, height, layers, tiles: nonEmptyTiles, objects },
      errors: [],
    });
    expect(warnings.join()).not.toContain("missing");
  });

  test.for(models)("$file has its counts", async ({ path, vertices, normals, triangles }) => {
    expect(await reportOn(path)).toEqual({
      kind: "obj",
      counts: { vertices, normals, triangles },
      warnings: [],
      errors: [],
    });
  });
});

describe("inspect", () => {
  const YARD = [
    "W:100\nH:100\nSP:oak/0/0/1\nSP:Ζωή/0/0/1\nAS:dog/0/0/1\nRL:dog:Pace\nPS:puff\nLP:a/1/1/1/0/0/9",
    "CBER:nowhere#0/0/1/1\nCBER:YARD#0/0/1/1\nCBGR:chess#0/0/1/1\nSP:broken\nhello",
  ].join("\n");
  const TREE = {
    "tree/Scenes/Yard/config.txt": YARD,
    "tree/Roles/pace.txt": "playsound:bark\nwait:soon",
    "tree/Particles/puff.txt": "size:3\n\nlife:x",
    "tree/AnimatedSprites/dog/0.png": PICTURES["small.png"],
    "tree/AnimatedSprites/dog/animations.txt": "Idle 0 1\nWalk",
    "tree/Sprites/unused.png": "GIF89a",
  };
  const COUNTS = { sprites: 2, animatedSprites: 1, particleSystems: 1, bounds: 3, lights: 1, roles: 1 };
  const starting = (...starts) => starts.map((start) => expect.stringMatching(`^${start}`));

  test.for(["", "config.txt"])(
    "a scene (%j) is counted, with all that is wrong in it and in what it uses",
    async (file) => {
      expect(await reportOn(folderWith(TREE)("tree/Scenes/Yard", file))).toEqual({
        kind: "scene",
        counts: COUNTS,
        warnings: starting(
          'line 9: .*"nowhere"',
          'line 11: .*"chess"',
          'line 13: "hello"',
          "Sprites/Ζωή.png is missing",
          "AnimatedSprites/dog/1.png is missing",
          "Sounds/bark.wav is missing",
        ),
        errors: starting(
          "line 12: ",
          "AnimatedSprites/dog/animations.txt, line 2: ",
          "Roles/pace.txt, line 2: ",
          "Particles/puff.txt, line 3: ",
        ),
      });
    },
  );

  test("a tree has the sums of its scenes, and each fault once, also in files that no scene uses", async () => {
    const { counts, errors } = await reportOn(
      folderWith({ ...TREE, "tree/Scenes/B/config.txt": "W:9\nH:9\nPS:puff" })("tree"),
    );
    expect(counts).toEqual({ ...COUNTS, scenes: 2, particleSystems: 2 });
    expect(errors.toSorted()).toEqual(
      starting(
        "AnimatedSprites/dog",
        "Particles/puff",
        "Roles/pace",
        "Scenes/Yard/config.txt, line 12: ",
        "Sprites/unused.png is not a PNG",
      ),
    );
  });

  test.for([
    ["tree/Roles/pace.txt", "role", { steps: 1 }, 1],
    ["tree/Particles/puff.txt", "particles", { settings: 1 }, 1],
    ["tree/AnimatedSprites/dog", "animatedSprite", { frames: 1, animations: 1 }, 1],
    ["tree/AnimatedSprites/dog/animations.txt", "animatedSprite", { frames: 1, animations: 1 }, 1],
    ["loose-role", "role", { steps: 2 }, 0],
    ["loose-particles", "particles", { settings: 2 }, 0],
    ["loose-scene", "scene", { bounds: 1 }, 0],
    ["loose-model", "obj", { triangles: 1 }, 0],
    ["infinite.json", "tiled", { layers: 2 }, 0],
    ["noted.json", "tiled", {}, 1],
    ["board.txt", "board/grid", { mines: 1 }, 0],
  ])("%s is a %s", async ([path, kind, counts, errors]) => {
    const at = folderWith({
      ...TREE,
      "loose-role": "setspeed:2\nmoveto:1:2",
      "loose-particles": "size:2\nlife:9",
      "loose-scene": "w:9\nh:9\ncbcr:0/0/1/1",
      "loose-model": MODEL,
      "noted.json": `// mine\n${MAPS["infinite.json"]}`,
      "board.txt": "*....\n.....\n.....\n.....\n.....\n",
    });
    expect(await reportOn(at(path))).toMatchObject({ kind, counts, errors: { length: errors } });
  });

  test.for([
    [ASEPRITE, ["Animation: Walk 0 1 2 @100"]],
    [{ isArray: true }, []],
  ])("a sheet's JSON is counted: %j", async ([settings, notes]) => {
    const at = folderWith({ "slime.png": threeFrames(), "slime.json": sheetJson(settings) });
    const counts = { frames: 3, animations: notes.length };
    expect(await reportOn(at("slime.json"))).toEqual({
      kind: "sheet",
      counts,
      notes,
      warnings: [],
      errors: [],
    });
  });

  test.for([
    ["package.json", '{\n"files": [\n"*"\n],\n"sizes": [\n1,\n2\n]\n}'],
    ["level.json", '{"editor": "other", "layers": [], "tilesets": []}'],
    ["notes.txt", "Things to do\n* feed the cat\n* water the plants\n"],
    ["weights.csv", "name,weight\n1,2.50\nrope,3\nlamp oil,4\n"],
    ["red.mtl", "newmtl red\nKd 1 0 0\n"],
    ["photo.png", PICTURES["small.png"]],
  ])("%s is not blamed for being a bad file of another kind", async ([name, content]) => {
    const path = folderWith({ [name]: content })(name);
    const message = `${path} is not a kind of file that Parea reads.`;
    expect(await reportOn(path)).toMatchObject({ kind: "unknown", errors: [message] });
    await expect(convert(path, `${path}-out`, {})).rejects.toThrow(message);
  });

  test.for([
    [
      "a replay with a comment line",
      '// my best game\n{"game": "mines", "entries": []}',
      "not valid JSON, so not a replay",
    ],
    ["a board with a slip", "*...\n..x.\n....", 'Line 2 has "x"'],
    ["a board with no mine", "Empty\n....\n....", "no mine"],
  ])("%s is told its own fault", async ([, content, words]) => {
    expect((await reportOn(folderWith({ file: content })("file"))).errors[0]).toContain(words);
  });

  test("a map without its tileset is counted all the same", async () => {
    const at = folderWith({ "far/map.tmx": MAPS["right-up.tmx"] });
    expect(await reportOn(at("far/map.tmx"))).toMatchObject({
      counts: { width: 8, layers: 1 },
      errors: ["line 3: The tileset sets/tall.tsx is missing."],
    });
  });
});

describe("convert", () => {
  test.for([
    ["out", "objects"],
    ["out/Scenes", "objects"],
    ["out/Scenes/Η αυλή", "Η αυλή"],
    ["out/scenes/Yard/config.txt", "Yard"],
  ])("a map written to %s is the scene %s, which is found and served", async ([out, name]) => {
    const at = folderWith();
    await convert(at("objects.tmx"), at(out), {});
    expect(await reportOn(at(out))).toMatchObject({
      counts: { sprites: 8, animatedSprites: 1 },
      warnings: [],
      errors: [],
    });
    const { bundle } = await loadScene(new ContentTree([at("out"), CONTENT_FOLDER]), name);
    // Two of the eight objects show one tile.
    expect(bundle.assets).toMatchObject({ sprites: { length: 7 }, warnings: [], errors: [] });
  });

  test("files that a map names are found in any letter case", async () => {
    const at = folderWith({ "loud.tmx": MAPS["right-up.tmx"].replace("sets/tall.tsx", "SETS/Tall.TSX") });
    expect(await reportOn(at("loud.tmx"))).toMatchObject({
      warnings: [expect.stringContaining("No start")],
      errors: [],
    });
  });

  test("a map's animated objects are written with it, and go when it no longer has them", async () => {
    const at = folderWith();
    await convert(at("animated.tmx"), at("out/Scenes/Yard"), {});
    expect(await reportOn(at("out"))).toMatchObject({
      counts: { animatedSprites: 2 },
      warnings: [],
      errors: [],
    });
    await convert(at("flips.tmx"), at("out/Scenes/Yard"), {});
    expect(readdirSync(at("out/AnimatedSprites"))).toEqual([]);
  });

  test("a sheet becomes an animated sprite, and leaves no old frames when it shrinks", async () => {
    const at = folderWith({
      "slime.png": threeFrames(),
      "slime.json": sheetJson(ASEPRITE),
      "one.json": sheetJson({ names: ["a"] }),
    });
    const inside = (name = "") => at("out/AnimatedSprites/slime", name);
    await convert(at("slime.json"), at("out/AnimatedSprites"), {});
    expect([0, 1, 2].map((i) => colourOf(readPng(readFileSync(inside(`${i}.png`)))))).toEqual(COLOURS);
    expect(readFileSync(inside("animations.txt"), "utf8")).toBe("Walk 0 1 2 @100\n");
    await convert(at("one.json"), inside(), {});
    expect(await reportOn(inside())).toMatchObject({ counts: { frames: 1 }, warnings: [], errors: [] });
  });

  test("converting again replaces its own files and removes its old ones, but keeps anyone else's work", async () => {
    const at = folderWith({ "out/Sprites/mine.png": "mine", "out/Scenes/Mine/config.txt": "W:1" });
    const [yard, config] = [at("out/Scenes/Yard"), at("out/Scenes/Yard/config.txt")];
    await convert(at("objects.tmx"), yard, {});
    await convert(at("flips.tmx"), yard, {});
    expect(readdirSync(at("out/Sprites"))).toEqual(["Yard@tiles1.png", "mine.png"]);

    appendFileSync(config, "// my edit\n");
    const sheet = readFileSync(at("out/Sprites/Yard@tiles1.png"));
    await expect(convert(at("margins.tmx"), yard, {})).rejects.toThrow(
      /config.txt was made or changed by somebody else.*--force/,
    );
    await expect(convert(at("margins.tmx"), at("out/Scenes/MINE"), {})).rejects.toThrow("Mine/config.txt");
    expect(readFileSync(config, "utf8")).toContain("my edit");
    expect(readFileSync(at("out/Sprites/Yard@tiles1.png"))).toEqual(sheet);
    await convert(at("margins.tmx"), yard, { force: true });
    expect(readFileSync(config, "utf8")).not.toContain("my edit");
  });

  test("a model becomes an animated sprite", async () => {
    const at = folderWith();
    expect(parea(at(), "convert shard.obj out/AnimatedSprites --size 20")).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(await reportOn(at("out/AnimatedSprites/shard"))).toMatchObject({
      counts: { frames: 8 },
      warnings: [],
      errors: [],
    });
    expect(pngSize(readFileSync(at("out/AnimatedSprites/shard/7.png")))).toEqual({ width: 20, height: 20 });
  });
});

test("a heightmap names its seed, which makes it again", () => {
  const at = folderWith();
  const [, seed] = /seed (\w+)/.exec(parea(at(), "heightmap 30x7 a.png --min -5 --max 5 --cell 3").stdout);
  parea(at(), `heightmap 30x7 b.png --min -5 --max 5 --cell 3 --seed ${seed}`);
  expect(pngSize(readFileSync(at("a.png")))).toEqual({ width: 90, height: 21 });
  expect(readFileSync(at("b.png"))).toEqual(readFileSync(at("a.png")));
});

test("an island is saved as a scene", () => {
  const at = folderWith();
  expect(parea(at(), "island out --seed Kea").stdout).toContain(
    "--content out and open /commons?scene=Island%20Kea",
  );
  expect(readFileSync(at("out/Scenes/Island Kea/config.txt"), "utf8")).toBe(islandScene("kea"));
});

test.for([
  ["heightmap 9 out.png", 2, "Give WxH"],
  ["heightmap 5000x9 out.png --cell 2", 2, "limit is 8192×8192"],
  ["heightmap 9x9 out.png --min 5 --max 4", 2, "--min 5 is greater"],
  ["convert flips.tmx out.png", 2, "A scene is a folder"],
  ["convert bad.tmx out", 1, "bad.tmx: line 1: "],
  ["convert bad.obj out", 1, "bad.obj: line 5: "],
])("%s exits %d with one line, and writes nothing", ([line, status, words]) => {
  const at = folderWith({ "bad.tmx": "<map>", "bad.obj": `${MODEL}f 1 2 9` });
  expect(parea(at(), line)).toMatchObject({
    status,
    stderr: expect.stringMatching(`^parea: .*${words}.*\n$`),
  });
  expect(["out", "out.png"].filter((name) => existsSync(at(name)))).toEqual([]);
});
