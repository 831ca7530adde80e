import { GifWriter } from "omggif";
import { expect, test } from "vitest";
import * as Y from "yjs";
import {
  ASEPRITE,
  colourOf,
  COLOURS,
  sheetJson,
  threeFrames,
} from "../../../../server/testing/sprite-sheets.ts";
import { readPng } from "../../../scenes/png.ts";
import { animationsOf, animationsText, setAnimationPace } from "./animations.ts";
import { deleteFrame } from "./frames.ts";
import { addImported, importAtlas, importGif, importSheet } from "./importing.ts";

const coloursOf = ({ frames }) => frames.map(({ pixels }) => colourOf(pixels));
const withJson = (settings, picture = "slime.png") =>
  new Map([
    ["a.json", Buffer.from(sheetJson(settings))],
    [picture, threeFrames()],
  ]);

test("a sheet with a margin and gaps gives clean frames", () => {
  const imported = importSheet(readPng(threeFrames()), {
    width: 8,
    height: 8,
    margin: 1,
    gapAcross: 1,
    gapDown: 1,
  });
  expect([coloursOf(imported), imported.warnings]).toEqual([COLOURS, []]);
});

test("a sheet's JSON gives the same frames, from the one picture that came with it", async () => {
  for (const files of [withJson(ASEPRITE), withJson({}, "renamed.png")])
    expect(coloursOf(await importAtlas(files, "a.json"))).toEqual(COLOURS);
  await expect(importAtlas(withJson({}, "notes.txt"), "a.json")).rejects.toThrow(
    "a.json: line 3: The picture slime.png is missing",
  );
});

test("an animation keeps its pace through other edits, until that is changed", async () => {
  const doc = new Y.Doc();
  const [first] = addImported(doc, await importAtlas(withJson(ASEPRITE), "a.json"), true);
  deleteFrame(doc, first);
  expect(animationsText(doc)).toBe("Walk 0 1 @100\n");
  setAnimationPace(animationsOf(doc)[0].line, 125);
  expect(animationsText(doc)).toBe("Walk 0 1\n");
});

/** Three pixels in a row. Each frame is `[x, colours, options]`, and colour 0 is clear. */
function gif(...frames) {
  const bytes = new Uint8Array(1000);
  const writer = new GifWriter(bytes, 3, 1, { palette: [0, 0x010000, 0x020000, 0x030000] });
  for (const [x, colours, options] of frames)
    writer.addFrame(x, 0, colours.length, 1, colours, { transparent: 0, ...options });
  return new Map([["a.gif", bytes.subarray(0, writer.end())]]);
}

test("a GIF's frames are drawn over, cleared or taken back as each asks", async () => {
  const files = gif(
    [0, [1, 1, 1], { disposal: 1 }],
    [1, [2, 0], { disposal: 3 }],
    [2, [3], { disposal: 2 }],
    [0, [2]],
  );
  const { frames, animations } = await importGif(files, "a.gif");
  expect(frames.map(({ pixels }) => pixels.data.filter((_, i) => i % 4 === 0).join(""))).toEqual([
    "111",
    "121",
    "113",
    "210",
  ]);
  expect(animations).toBe("Idle 0 1 2 3 @100\n");
});

test("a GIF whose times take turns around the usual pace has that pace", async () => {
  const files = gif(...[13, 12, 13].map((delay) => [0, [1], { delay }]));
  expect((await importGif(files, "a.gif")).animations).toBe("Idle 0 1 2\n");
});

test("what is no GIF, or half of one, is refused by name", async () => {
  const half = gif([0, [1, 2, 3]])
    .get("a.gif")
    .subarray(0, -4);
  await expect(importGif(new Map([["a.gif", half]]), "a.gif")).rejects.toThrow("a.gif: The GIF is damaged");
  await expect(importGif(new Map([["a.gif", threeFrames()]]), "a.gif")).rejects.toThrow(
    "a.gif: It is not a GIF",
  );
});
