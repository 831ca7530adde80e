import fc from "fast-check";
import { expect, test } from "vitest";
import { blank } from "../../../scenes/png.ts";
import { applyMark } from "./marks.ts";
import { colourAt, Stroke } from "./tools.ts";

const RED = [255, 0, 0, 255];

function drag(pixels, pen, [first, ...rest], isConstrained = false) {
  const stroke = new Stroke(
    pixels,
    { colour: RED, size: 1, isSolid: false, ...pen },
    { x: first[0], y: first[1] },
  );
  for (const [x, y] of rest) stroke.moveTo({ x, y }, isConstrained);
  if (stroke.mark) applyMark(pixels, stroke.mark);
  return pixels;
}

const path = (text) => text.split(" ").map((point) => point.split(",").map(Number));
const at = (pixels, x, y) => colourAt(pixels, { x, y });
const rowsOf = (pixels) =>
  Array.from({ length: pixels.height }, (_, y) =>
    Array.from({ length: pixels.width }, (_, x) => (at(pixels, x, y)[3] ? "#" : ".")).join(""),
  ).join(" ");

test.for([
  ["a click", { tool: "pencil" }, "1,1", false, "... .#. ..."],
  ["a wide pencil", { tool: "pencil", size: 2 }, "1,1", false, "... .## .##"],
  ["a pencil that leaves and comes back", { tool: "pencil" }, "0,0 9,0 9,2 0,2", false, "### ... ###"],
  ["a pencil with Shift", { tool: "pencil" }, "0,0 1,2 4,1", true, "##### ..... ....."],
  ["a line, where it ends", { tool: "line" }, "0,0 0,2 5,2", false, "##.... ..##.. ....##"],
  ["a line with Shift", { tool: "line" }, "0,0 3,2", true, "#... .#.. ..#. ...#"],
  ["a rectangle, dragged backwards", { tool: "rectangle" }, "3,2 0,0", false, "#### #..# ####"],
  ["a thick rectangle", { tool: "rectangle", size: 2 }, "0,0 4,4", false, "##### ##### ##.## ##### #####"],
  ["a solid square", { tool: "rectangle", isSolid: true }, "0,0 2,1", true, "###. ###. ###."],
  ["a rectangle half outside", { tool: "rectangle" }, "-5,-5 1,1", false, ".#. ##. ..."],
  ["the smallest ring", { tool: "ellipse" }, "0,0 2,2", false, ".#. #.# .#."],
  [
    "a circle with Shift",
    { tool: "ellipse" },
    "0,0 6,1",
    true,
    "..###.. .#...#. #.....# #.....# #.....# .#...#. ..###..",
  ],
  ["a flat ellipse", { tool: "ellipse" }, "0,1 3,1", false, ".... #### ...."],
  ["a round brush", { tool: "brush", size: 5 }, "2,2", false, ".###. ##### ##### ##### .###."],
])("%s", ([, pen, points, isConstrained, rows]) => {
  const clear = blank(rows.indexOf(" "), rows.split(" ").length);
  expect(rowsOf(drag(clear, pen, path(points), isConstrained))).toBe(rows);
});

test("a drag of any speed leaves no gap", () => {
  const point = fc.tuple(fc.nat(29), fc.nat(29));
  const property = fc.property(point, point, fc.constantFrom("pencil", "brush", "line"), (from, to, tool) => {
    const pixels = drag(blank(30, 30), { tool }, [from, to]);
    const reached = new Set([from.join()]);
    for (const [x, y] of reached.values().map((key) => key.split(",").map(Number))) {
      for (const [dx, dy] of path("-1,-1 0,-1 1,-1 -1,0 1,0 -1,1 0,1 1,1")) {
        if (at(pixels, x + dx, y + dy)?.[3] === 255) reached.add([x + dx, y + dy].join());
      }
    }
    expect(reached).toContain(to.join());
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("an ellipse touches its box's four sides, and holds a fill", () => {
  for (const [w, h] of path("3,3 4,4 5,9 20,3 3,20 16,16 21,8")) {
    const pixels = drag(blank(w, h), { tool: "ellipse" }, path(`0,0 ${w - 1},${h - 1}`));
    const [x, y] = [w >> 1, h >> 1];
    expect([at(pixels, 0, y), at(pixels, w - 1, y), at(pixels, x, 0), at(pixels, x, h - 1)]).toEqual([
      RED,
      RED,
      RED,
      RED,
    ]);
    expect(rowsOf(pixels)).toBe(rowsOf(pixels).split("").reverse().join(""));
    drag(pixels, { tool: "fill" }, [[x, y]]);
    expect(rowsOf(pixels)).toBe(
      rowsOf(drag(blank(w, h), { tool: "ellipse", isSolid: true }, path(`0,0 ${w - 1},${h - 1}`))),
    );
  }
});

test("a stroke does not blend over itself, and the next one does", () => {
  const pen = { tool: "pencil", colour: [0, 0, 255, 128], size: 3 };
  const pixels = drag(blank(6, 3), pen, path("0,1 5,1 0,1"));
  expect(at(pixels, 2, 1)).toEqual([0, 0, 255, 128]);
  expect(at(drag(pixels, pen, path("2,1")), 2, 1)).toEqual([0, 0, 255, 192]);
  drag(pixels, { tool: "pencil" }, path("0,0"));
  expect(at(drag(pixels, pen, path("0,0")), 0, 0)).toEqual([127, 0, 128, 255]);
});

test("the brush is soft at its edge, and the eraser takes away as much as its alpha", () => {
  const pixels = drag(blank(9, 9), { tool: "brush", size: 9 }, path("4,4"));
  expect(at(pixels, 4, 4)).toEqual(RED);
  expect(at(pixels, 0, 4)[3]).toBeGreaterThan(0);
  expect(at(pixels, 0, 4)[3]).toBeLessThan(128);
  expect(at(drag(pixels, { tool: "eraser", colour: [9, 9, 9, 55] }, path("4,4")), 4, 4)).toEqual([
    255, 0, 0, 200,
  ]);
  expect(at(drag(pixels, { tool: "eraser" }, path("4,4")), 4, 4)).toEqual([0, 0, 0, 0]);
});

test("a fill stops at a diagonal, takes all clear pixels for one colour, and does nothing outside", () => {
  const pixels = drag(blank(4, 4), { tool: "line", colour: [0, 0, 0, 255] }, path("3,0 0,3"));
  pixels.data.set([7, 7, 7, 0], 4);
  expect(rowsOf(drag(pixels, { tool: "fill" }, path("4,0")))).toBe("...# ..#. .#.. #...");
  expect(rowsOf(drag(pixels, { tool: "fill" }, path("0,0")))).toBe("#### ###. ##.. #...");
  expect([at(pixels, 3, 0), at(pixels, 4, 0)]).toEqual([[0, 0, 0, 255], null]);
});
