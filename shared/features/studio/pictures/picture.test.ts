import { readFileSync } from "node:fs";
import fc from "fast-check";
import { decode, encode } from "fast-png";
import { expect, test } from "vitest";
import * as Y from "yjs";
import { blank, writePng } from "../../../scenes/png.ts";
import { crop, faultOf, flip, openPng, paint, pixelsOf, pngOf, readPaintable, shift } from "./picture.ts";
import { colourAt, Stroke } from "./tools.ts";

const [RED, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];

function editors(png = writePng(blank(8, 8))) {
  const first = new Y.Doc();
  openPng(first.getArray("picture"), png);
  return [1, 2].map((id) => {
    const doc = Object.assign(new Y.Doc(), { clientID: id });
    Y.applyUpdate(doc, Y.encodeStateAsUpdate(first));
    return { doc, picture: doc.getArray("picture"), history: new Y.UndoManager(doc, { captureTimeout: 0 }) };
  });
}

function meet(a, b) {
  Y.applyUpdate(a.doc, Y.encodeStateAsUpdate(b.doc), "friend");
  Y.applyUpdate(b.doc, Y.encodeStateAsUpdate(a.doc), "friend");
}

function draw({ picture }, tool, colour, [x, y, toX = x, toY = y]) {
  const stroke = new Stroke(pixelsOf(picture), { tool, colour, size: 1, isSolid: false }, { x, y });
  stroke.moveTo({ x: toX, y: toY }, false);
  if (stroke.mark) paint(picture, stroke.mark);
}

const at = ({ picture }, x, y) => colourAt(pixelsOf(picture), { x, y });

test("any crossing edits end in the same pixels, which a newcomer gets too", () => {
  const place = fc.array(fc.nat(7), { minLength: 4, maxLength: 4 });
  const deed = fc.constantFrom(
    "pencil",
    "pencil",
    "eraser",
    "fill",
    "ellipse",
    "undo",
    "redo",
    "meet",
    "crop",
    "flip",
  );
  const deeds = fc.array(fc.tuple(fc.nat(1), deed, place, fc.nat(255)), { minLength: 60, maxLength: 140 });
  const property = fc.property(deeds, (list) => {
    const both = editors();
    for (const [who, what, points, shade] of list) {
      const { history, picture } = both[who];
      if (what === "meet") meet(...both);
      else if (what === "undo" || what === "redo") history[what]();
      else if (what === "flip") flip(picture, shade > 127);
      else if (what === "crop") crop(picture, { x: (shade % 3) - 1, y: 0, w: 6 + points[0], h: 8 });
      else draw(both[who], what, [shade, 9, 255 - shade, shade | 64], points);
      pixelsOf(picture);
    }
    meet(...both);
    const newcomer = new Y.Doc();
    Y.applyUpdate(newcomer, Y.encodeStateAsUpdate(both[0].doc));
    for (const { picture } of both) expect(pixelsOf(picture)).toEqual(pixelsOf(newcomer.getArray("picture")));
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test("an undo takes my stroke out from under a friend's, and a redo puts it back there", () => {
  const [me, friend] = editors();
  draw(me, "line", RED, [0, 0, 7, 0]);
  meet(me, friend);
  draw(friend, "line", [0, 0, 255, 128], [3, 0, 3, 7]);
  meet(me, friend);
  me.history.undo();
  meet(me, friend);
  expect([at(friend, 0, 0), at(friend, 3, 0)]).toEqual([CLEAR, [0, 0, 255, 128]]);
  me.history.redo();
  expect([at(me, 0, 0), at(me, 3, 0)]).toEqual([RED, [127, 0, 128, 255]]);
});

test("a stroke that crosses a change of size stays on the same part of the drawing", () => {
  for (const [me, friend] of [editors(), editors().reverse()]) {
    crop(me.picture, { x: -2, y: -1, w: 12, h: 10 });
    draw(friend, "pencil", BLUE, [4, 4]);
    meet(me, friend);
    expect([at(me, 6, 5), at(me, 4, 4)]).toEqual([BLUE, CLEAR]);
  }
});

test("a picture flips and shifts, and pixels that were given out never change", () => {
  const [me] = editors();
  const before = pixelsOf(me.picture);
  draw(me, "pencil", RED, [1, 2]);
  flip(me.picture, false);
  expect(at(me, 6, 2)).toEqual(RED);
  flip(me.picture, true);
  shift(me.picture, 1, -2);
  expect(at(me, 7, 3)).toEqual(RED);
  expect(before).toEqual(blank(8, 8));
});

test("an indexed file keeps its bytes until it is painted, and then its other pixels, clear ones too", () => {
  const palette = [[200, 100, 51, 3], [1, 2, 3, 0], [90, 91, 92, 128], RED];
  const png = encode({ width: 4, height: 1, channels: 1, data: Uint8Array.of(0, 1, 2, 3), palette });
  const [me] = editors(png);
  draw(me, "pencil", RED, [3, 0]);
  expect(pngOf(me.picture)).toEqual(png);
  draw(me, "pencil", BLUE, [3, 0]);
  expect([...decode(pngOf(me.picture)).data]).toEqual([...palette.slice(0, 3), BLUE].flat());
  me.history.undo();
  expect(pngOf(me.picture)).toEqual(png);
});

test("a fill of a whole background travels in a kilobyte", () => {
  const [me] = editors(writePng(blank(720, 480)));
  const before = Y.encodeStateVector(me.doc);
  draw(me, "fill", RED, [5, 5]);
  expect(Y.encodeStateAsUpdate(me.doc, before).length).toBeLessThan(1024);
  expect(at(me, 719, 479)).toEqual(RED);
});

test("a file that is too large or damaged is kept as it is, with the reason", () => {
  const real = readFileSync("content/Scenes/Shore/map.png");
  const huge = Buffer.from(real);
  huge.writeUInt32BE(8000, 16);
  huge.writeUInt32BE(8000, 20);
  for (const [png, why] of [
    [huge, /8000×8000 is too large to paint/],
    [real.subarray(0, 99), /damaged/],
  ]) {
    const [{ picture }] = editors(png);
    expect(pixelsOf(picture)).toBeNull();
    expect(faultOf(picture)).toMatch(why);
    expect(() => crop(picture, { x: 0, y: 0, w: 1, h: 1 })).toThrow(why);
    expect(() => readPaintable(png)).toThrow(why);
    expect(png.equals(pngOf(picture))).toBe(true);
  }
});

test("what is no step is skipped", () => {
  const [me] = editors();
  const vast = new Uint8Array(30).fill(127).with(0, 2);
  me.picture.push(["text", new Uint8Array(3), vast, vast.with(0, 1), vast.with(0, 99)]);
  expect(pixelsOf(me.picture)).toEqual(blank(8, 8));
});
