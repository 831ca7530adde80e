import fc from "fast-check";
import { expect, test } from "vitest";
import {
  ASEPRITE,
  colourOf,
  COLOURS,
  sheetJson,
  threeFrames,
} from "../../../server/testing/sprite-sheets.ts";
import { Refusal } from "../../core/refusal.ts";
import { declarationsOf } from "../files/lines.ts";
import { readAnimations } from "../files/animations-file.ts";
import { writePng } from "../png.ts";
import { cutAtlas, readAtlas } from "./atlas.ts";
import { animationsTextOf } from "./framed-sprite.ts";

const cut = (json, files = { "slime.png": threeFrames() }) =>
  cutAtlas(readAtlas(Buffer.from(json)), "sheet.json", async (path) => files[path] ?? null);
const linesOf = async (settings) => animationsTextOf(await cut(sheetJson(settings))).trim();
const tagged = (...frameTags) => ({
  meta: { frameTags: frameTags.map((tag) => ({ name: "Hop", from: 0, to: 2, ...tag })) },
});

test.for([{}, { isArray: true }, ASEPRITE, { ...ASEPRITE, isArray: true }])(
  "the frames are cut out of %j",
  async (settings) => {
    expect((await cut(sheetJson(settings))).frames.map(colourOf)).toEqual(COLOURS);
  },
);

test.for([
  [
    ["hop 10", "hop 11", "hop 9"],
    [2, 0, 1],
  ],
  [
    ["sit 0", "7", "hop 0"],
    [0, 1, 2],
  ],
])("frames called %j come in the order %j", async ([names, order]) => {
  const json = names.reduce((text, name, i) => text.replace(`slime ${i}`, name), sheetJson());
  expect((await cut(json)).frames.map(colourOf)).toEqual(order.map((i) => COLOURS[i]));
});

test("a frame that is trimmed and turned is put back as it was", async () => {
  // The frame 1 2 3 over 4 5 6, turned clockwise, with a column of 9 beside it.
  const data = Uint8Array.from([9, 4, 1, 9, 5, 2, 9, 6, 3].flatMap((red) => [red, 0, 0, 255]));
  const frame = {
    frame: { x: 1, y: 0, w: 3, h: 2 },
    rotated: true,
    spriteSourceSize: { x: 1, y: 1, w: 3, h: 2 },
    sourceSize: { w: 5, h: 3 },
  };
  const json = JSON.stringify({ textures: [{ image: "art\\a.png", frames: [frame] }] });
  const { frames } = await cut(json, { "art/a.png": writePng({ width: 3, height: 3, data }) });
  expect(frames[0].data.filter((_, i) => i % 4 === 0).join("")).toBe(["00000", "01230", "04560"].join(""));
});

test.for([
  ["Walk 0 1 2 @100", ASEPRITE],
  ["", {}],
  ["Idle 0 1 2 @80", { durations: [80, 80, 80] }],
  ["Idle 0 0 1 1 2 2 2 2 2 @50", { durations: [100, 100, 250] }],
  ["Idle 0 1 2 2 @83", { durations: [83, 84, 167] }],
  ["Hop 2 1 0", tagged({ direction: "reverse" })],
  ["Hop 0 1 2 1", tagged({ direction: "pingpong" })],
  ["Hop 2 1 0 1", tagged({ direction: "pingpong_reverse" })],
  [
    "Hop_2 0\nHop_2-2 1\nwalkdown 2",
    tagged({ name: "Hop 2", to: 0 }, { name: "Hop//2", from: 1, to: 1 }, { name: "walk_down", from: 2 }),
  ],
  ["nap 2 0", { animations: { nap: ["slime 2", "slime 0"] } }],
  ["run 1 0\nsit 2", { names: ["run/10.png", "run/9.png", "sit.png"] }],
])("the animations are %j", async ([lines, settings]) => {
  expect(await linesOf(settings)).toBe(lines);
});

test("a tag past the last frame is cut short, with a warning", () => {
  const { animations, warnings } = readAtlas(Buffer.from(sheetJson(tagged({ from: 1, to: 7 }))));
  expect(animations).toEqual([{ name: "Hop", frames: [1, 2] }]);
  expect(warnings).toEqual([expect.stringContaining('"Hop" has frames 1 to 7, but the sheet has 0 to 2')]);
});

test("a picture with the JSON's own name stands in for one that was renamed", async () => {
  expect((await cut(sheetJson(), { "sheet.png": threeFrames() })).frames).toHaveLength(3);
});

test.for([
  ["line 3: The picture gone.png is missing", sheetJson({ meta: { image: "gone.png" } })],
  [
    'line 3: The frame "slime 0" reaches outside the picture, which is 28×10',
    sheetJson().replace('"x": 1', '"x": 21'),
  ],
  ['line 7: "w" must be a number from 0 to 8192', sheetJson().replace('"w": 8', '"w": 99999')],
  ["line 1: The sheet has no frames", '{"frames":[]}'],
  ["at most 1000 frames", sheetJson({ isArray: true, names: Array(1001).fill("a") })],
  ['"Idle" is too long', sheetJson({ durations: [10, 10, 9_000_000] })],
])("%s", async ([message, json]) => {
  await expect(async () => cut(json)).rejects.toThrow(message);
});

test("any tag's name gives a line that reads back, and broken JSON a refusal", async () => {
  const name = fc.string({ unit: fc.constantFrom(..."a1 /:,;@-.#\n\u2003ζ".split("")) });
  await fc.assert(
    fc.asyncProperty(name, async (text) => {
      const sprite = await cut(sheetJson(tagged({ name: text })));
      expect(declarationsOf(readAnimations(animationsTextOf(sprite)))).toEqual(sprite.animations);
    }),
    { seed: 1, numRuns: 300 },
  );
  const tokens = sheetJson(ASEPRITE).match(/"[^"]*"|\w+|\S/g);
  const word = fc.constantFrom("", "-1", "0", "0.5", "1e99", '"x"', "null", "[]", "{}", "true");
  await fc.assert(
    fc.asyncProperty(fc.nat(tokens.length - 1), word, async (at, text) => {
      try {
        animationsTextOf(await cut(tokens.with(at, text).join("")));
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
