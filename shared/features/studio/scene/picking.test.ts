import { describe, expect, test } from "vitest";
import { AreaIndex } from "../../../scenes/area-index.ts";
import { Assets } from "../../../scenes/assets.ts";
import { sceneLanguage } from "../../../scenes/files/scene-file.ts";
import { readScene } from "../../../scenes/read-scene.ts";
import { shadeAt } from "../../../scenes/scene.ts";
import { dayMsOf, hourAt, msAtHour } from "./daytime.ts";
import { Draft } from "./draft.ts";
import { handlesOf, mirrored, movedBy, resized } from "./geometry.ts";
import { missingIn } from "./missing.ts";
import { Picker } from "./picking.ts";

const assets = new Assets({
  sprites: [["tree", { width: 20, height: 40, url: "" }]],
  particles: [["fire", [{ kind: "source", x: 7, y: 8 }]]],
});
const draftOf = (...lines) => new Draft(lines.map((text) => ({ id: text, text })));
const pickerOf = (...lines) => new Picker(draftOf(...lines), assets, () => true);
const read = (text) => sceneLanguage.read(text).lines[0].declaration;
const ids = (placed) => placed.map(({ id }) => id);

describe("picking", () => {
  test("markers come first, then the edges of bounds, sprites from the top, and the insides of bounds", () => {
    const order = [
      "LP:a/1/1/1/14/14/99",
      "CBCR:9/0/50/50",
      "SP:tree/0/0/2",
      "SP:tree/1/0/1",
      "SP:tree/2/0/1",
      "CBCR:0/0/30/30",
      "CBCR:-99/-99/300/300",
    ];
    const file = [6, 2, 4, 0, 5, 3, 1].map((i) => order[i]);
    expect(ids(pickerOf(...file, "SP:tree/40/0/2").at({ x: 10, y: 10 }, 1))).toEqual(order);
  });

  test("in a sorted layer the lower sprite is on top", () => {
    expect(ids(pickerOf("depthsort:1", "SP:tree/0/9/1", "SP:tree/0/0/1").at({ x: 5, y: 20 }, 1))[0]).toBe(
      "SP:tree/0/9/1",
    );
  });

  test("the corner of an ellipse's box is not in it, and a marker is as large at any zoom", () => {
    const picker = pickerOf("CBCE:0/0/100/100", "PS:fire/200/0");
    expect(picker.at({ x: 5, y: 5 }, 1)).toEqual([]);
    expect([1, 4].map((zoom) => picker.at({ x: 206, y: 0 }, zoom).length)).toEqual([1, 0]);
  });

  test("a band takes what it touches, but not what it lies inside", () => {
    const picker = pickerOf("CBCR:-99/-99/300/300", "SP:tree/25/0/1", "PS:fire", "SP:tree/31/0/1");
    expect(ids(picker.banded({ x: 0, y: 0, w: 30, h: 30 }))).toEqual(["SP:tree/25/0/1", "PS:fire"]);
  });

  test("an index finds a thing where it has moved to, once", () => {
    const boxes = Array.from({ length: 200 }, (_, i) => ({ x: i * 10, y: i * 10, w: 4, h: 4 }));
    const index = new AreaIndex(boxes, (box) => ({ ...box }));
    index.update(Object.assign(boxes[0], { x: 5000, y: 0 }));
    index.update(Object.assign(boxes[1], { x: 11 }));
    expect(index.in({ x: 0, y: 0, w: 15, h: 15 })).toEqual([boxes[1]]);
    expect(index.in({ x: 4990, y: 0, w: 15, h: 15 })).toEqual([boxes[0]]);
  });
});

describe("handles", () => {
  test.each([
    ["SP:tree/10/10/1", "se", 50, 60, false, "SP:tree/10/10/40/50/1"],
    ["SP:tree/10/10/1", "nw", -10, 0, true, "SP:tree/-10/-30/40/80/1"],
    ["SP:tree/10/10/-20/40/1", "e", 40, 0, false, "SP:tree/10/10/-30/40/1"],
    ["CBCE:a#30/30/-20/-20", "n", 0, 99, false, "CBCE:a#10/29/20/1"],
    ["LP:a/1/2/3/10/10/5", "range", 40, 50, false, "LP:a/1/2/3/10/10/50"],
  ])("%s, dragged by %s to %i,%i", (line, grip, x, y, keepsShape, wanted) => {
    expect(sceneLanguage.write(resized(read(line), grip, { x, y }, assets, keepsShape))).toBe(wanted);
  });

  test("only what has a size in its line has any", () => {
    const lines = [
      "SP:tree/0/0/1",
      "CBER:a#0/0/1/1",
      "SS:a/1/0/0/9",
      "AS:tree/0/0/1",
      "PS:fire",
      "LG:a/1/1/1/0/0/0",
    ];
    expect(lines.map((line) => handlesOf(read(line), assets).length)).toEqual([8, 8, 1, 0, 0, 0]);
  });

  test("particles move from where their file puts them, and mirroring twice leaves no trace", () => {
    expect(sceneLanguage.write(movedBy(read("PS:fire"), { x: 1, y: 2 }, assets))).toBe("PS:fire/8/10");
    const once = mirrored(read("SP:tree/1/2/0"), "w", assets);
    expect([once, mirrored(once, "w", assets)].map((said) => sceneLanguage.write(said))).toEqual([
      "SP:tree/1/2/-20/40/0",
      "SP:tree/1/2/0",
    ]);
  });
});

test.each([2, -2])("at a pace of %i, noon is the lightest and midnight the darkest", (pace) => {
  const { shade } = readScene(
    `defaultlight:f\nshadeopacity:50\nshademin:20\nshademax:140\nshadepertime:${pace}`,
  );
  expect(dayMsOf(shade)).toBe(120_000);
  expect(hourAt(shade, 0)).toBe(pace > 0 ? 15 : 9);
  expect([0, 6, 12, 18].map((hour) => Math.round(shadeAt(shade, msAtHour(shade, hour))))).toEqual([
    140, 80, 20, 80,
  ]);
});

test("each line that names what the tree lacks is a warning", () => {
  const draft = draftOf(
    "SP:TREE.png/0/0/1",
    "AS:tree/0/0/1",
    "CBER:shore#0/0/1/1",
    "CBER:island-4#0/0/1/1",
    "BS:hum/9",
  );
  expect(missingIn(draft, assets, (shelf) => (shelf === "scenes" ? ["Shore"] : []))).toEqual([
    { line: 2, message: 'There is no animated sprite called "tree".' },
    { line: 5, message: 'There is no sound called "hum".' },
  ]);
});

test("a mark is picked and moved like any bound, and its name is no file's", () => {
  const line = "CBME:swarm#0/0/60/60";
  expect(ids(pickerOf(line).at({ x: 30, y: 30 }, 1))).toEqual([line]);
  expect(handlesOf(read(line), assets)).toEqual(handlesOf(read("CBCE:0/0/60/60"), assets));
  expect(movedBy(read(line), { x: 5, y: 6 }, assets)).toEqual(read("CBME:swarm#5/6/60/60"));
  expect(missingIn(draftOf(line), assets, () => [])).toEqual([]);
});
