import { readdirSync, readFileSync } from "node:fs";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import * as Y from "yjs";
import { blank, writePng } from "../../../scenes/png.ts";
import { flip, pixelsOf } from "../pictures/picture.ts";
import {
  addAnimation,
  animationsOf,
  readFrameList,
  renameAnimation,
  setAnimationFrames,
} from "./animations.ts";
import { spriteCodec } from "./codec.ts";
import { addFrame, deleteFrame, framesOf, moveFrame, pictureOf, resizeFrames } from "./frames.ts";
import { addImported, importFrames, importModel, importSheet } from "./importing.ts";
import { sheetOf } from "./sheet.ts";

const bytes = (text) => new TextEncoder().encode(text);
/** A frame of one pixel, which its red tells from the others. */
const dot = (red) => writePng({ width: 1, height: 1, data: Uint8Array.of(red, 0, 0, 255) });
const folder = (count, text) =>
  new Map([
    ...Array.from({ length: count }, (_, i) => [`${i}.png`, dot(i)]),
    ["animations.txt", bytes(text)],
  ]);

function open(files) {
  const first = new Y.Doc();
  spriteCodec.read(first, files);
  return [1, 2].map((id) => {
    const doc = Object.assign(new Y.Doc(), { clientID: id });
    Y.applyUpdate(doc, Y.encodeStateAsUpdate(first));
    return doc;
  });
}

function meet(a, b) {
  Y.applyUpdate(a, Y.encodeStateAsUpdate(b), "friend");
  Y.applyUpdate(b, Y.encodeStateAsUpdate(a), "friend");
  expect(saved(a)).toEqual(saved(b));
}

function saved(doc) {
  const files = spriteCodec.write(doc, new Map());
  const reds = framesOf(doc).map((_, i) => files.has(`${i}.png`) && decode(files.get(`${i}.png`)).data[0]);
  return { reds, text: new TextDecoder().decode(files.get("animations.txt")) };
}

describe("a sprite's files", () => {
  test("every shipped sprite is saved as it was opened, also after an edit and its undo", () => {
    const read = (path) => new Uint8Array(readFileSync(`content/${path}`));
    const stills = readdirSync("content/Sprites").map(
      (name) => new Map([["still.png", read(`Sprites/${name}`)]]),
    );
    const folders = readdirSync("content/AnimatedSprites").map((name) => {
      const names = readdirSync(`content/AnimatedSprites/${name}`);
      return new Map(names.map((file) => [file, read(`AnimatedSprites/${name}/${file}`)]));
    });
    expect(Math.min(stills.length, folders.length)).toBeGreaterThan(20);
    const hex = (files) =>
      Object.fromEntries([...files].map(([path, data]) => [path, Buffer.from(data).toString("hex")]));
    for (const files of [...stills, ...folders]) {
      const [doc] = open(files);
      expect(hex(spriteCodec.write(doc, new Map()))).toEqual(hex(files));
      const history = new Y.UndoManager(doc);
      const first = pictureOf(doc, framesOf(doc)[0]);
      expect(
        Buffer.from(pixelsOf(first).data).equals(decode(files.get("still.png") ?? files.get("0.png")).data),
      ).toBe(true);
      flip(first, true);
      deleteFrame(doc, addFrame(doc, framesOf(doc)[0], true));
      deleteFrame(doc, framesOf(doc)[0]);
      history.undo();
      expect(hex(spriteCodec.write(doc, new Map()))).toEqual(hex(files));
    }
  });

  test("odd files stay as they are: gaps, spellings, damage, bad lines, a BOM and a still namesake", () => {
    const text = bytes("\ufeff// mine\r\n\r\n  Walk  0,2, 5 // fast\r\nRun 2: 3\r\nnonsense\r\nΒήμα 2");
    const files = new Map(
      Object.entries({
        "0.PNG": dot(0),
        "02.png": dot(2),
        "3.png": bytes("no"),
        "still.png": dot(9),
        "animations.txt": text,
      }),
    );
    const [doc] = open(files);
    expect(spriteCodec.write(doc, files)).toEqual(files);
    deleteFrame(doc, framesOf(doc)[1]);
    addAnimation(doc, "Look up", [0]);
    expect(Buffer.from(spriteCodec.write(doc, files).get("animations.txt")).toString()).toBe(
      "\ufeff// mine\r\n\r\n  Walk 0 1 4 // fast\r\nRun 2: 2\r\nnonsense\r\nΒήμα 1\r\nLook up 0\r\n",
    );
  });

  test("a comment in an older code page keeps its bytes when another line changes", () => {
    const files = folder(2, "").set("animations.txt", Buffer.from("// caf\xe9\nWalk 0 1\n", "latin1"));
    const [doc] = open(files);
    moveFrame(doc, framesOf(doc)[1], 0);
    expect(Buffer.from(spriteCodec.write(doc, files).get("animations.txt")).toString("latin1")).toBe(
      "// caf\xe9\nWalk 1 0\n",
    );
  });

  test("a still sprite moves to a folder with its first animation or second frame, and back on undo", () => {
    const still = new Map([["still.png", dot(7)]]);
    const [doc, other] = open(still);
    const history = new Y.UndoManager(doc);
    addAnimation(doc, "Idle", [0]);
    const moved = spriteCodec.write(doc, still);
    expect(moved).toEqual(
      new Map([
        ["0.png", dot(7)],
        ["animations.txt", bytes("Idle 0\n")],
      ]),
    );
    history.undo();
    expect(spriteCodec.write(doc, moved)).toEqual(still);
    addFrame(other, framesOf(other)[0], true);
    expect([...spriteCodec.write(other, still).keys()]).toEqual(["0.png", "1.png", "animations.txt"]);
  });

  test("reading into an open sprite gives the new files, and the same files change nothing", () => {
    const [doc] = open(folder(4, "Walk 0 3\n"));
    moveFrame(doc, framesOf(doc)[3], 0);
    for (const files of [
      folder(2, "Run 1\n"),
      folder(12, "Walk 11 10\n"),
      new Map([["still.png", dot(5)]]),
    ]) {
      spriteCodec.read(doc, files);
      expect(spriteCodec.write(doc, new Map())).toEqual(files);
      const state = Y.encodeStateAsUpdate(doc);
      spriteCodec.read(doc, files);
      expect(Y.encodeStateAsUpdate(doc)).toEqual(state);
    }
  });
});

describe("frames and animations", () => {
  test("deleting, moving and copying frames keep the references right, and undo brings them back", () => {
    const text = "Walk 0 1 2 3 2 1 // there and back\nBlink 1 // rare\nWink 1\n";
    const [doc] = open(folder(4, text));
    const history = new Y.UndoManager(doc);
    const ids = framesOf(doc);
    deleteFrame(doc, ids[1]);
    expect(saved(doc)).toEqual({ reds: [0, 2, 3], text: "Walk 0 1 2 1 // there and back\n// rare\n" });
    moveFrame(doc, ids[3], 0);
    addFrame(doc, ids[3], true);
    expect(saved(doc)).toEqual({ reds: [3, 3, 0, 2], text: "Walk 2 3 0 3 // there and back\n// rare\n" });
    while (history.undo());
    expect(saved(doc)).toEqual({ reds: [0, 1, 2, 3], text });
  });

  test("crossing edits keep each reference on its picture", () => {
    const [mine, yours] = open(folder(4, "Walk 1 2\n"));
    const ids = framesOf(mine);
    deleteFrame(mine, ids[0]);
    setAnimationFrames(mine, animationsOf(mine)[0].line, [2, 0, 1]);
    addAnimation(yours, "Jump", [0, 3, 1]);
    setAnimationFrames(yours, animationsOf(yours)[0].line, [1, 2, 1]);
    moveFrame(yours, ids[0], 2);
    moveFrame(yours, ids[3], 0);
    meet(mine, yours);
    expect(saved(mine)).toEqual({ reds: [3, 1, 2], text: "Walk 0 1 2 1\nJump 0 1\n" });
  });

  test("two people who delete a frame each leave one, and a frame fits between two that they add at once", () => {
    const [mine, yours] = open(folder(2, ""));
    deleteFrame(mine, framesOf(mine)[1]);
    deleteFrame(yours, framesOf(yours)[0]);
    meet(mine, yours);
    const [left] = framesOf(mine);
    for (const doc of [mine, yours]) addFrame(doc, left, false);
    meet(mine, yours);
    moveFrame(mine, left, 1);
    expect(framesOf(mine).map((id) => id === left)).toEqual([false, true, false]);
  });

  test("a resize holds its anchor, and one that is too large changes nothing", () => {
    const [doc] = open(folder(5, ""));
    expect(() => resizeFrames(doc, { width: 3000, height: 3000 }, { x: 0, y: 0 })).toThrow("too large");
    expect(() => resizeFrames(doc, { width: 2048, height: 2048 }, { x: 0, y: 0 })).toThrow("4096×4096");
    resizeFrames(doc, { width: 3, height: 2 }, { x: 0.5, y: 1 });
    const { data } = pixelsOf(pictureOf(doc, framesOf(doc)[4]));
    expect([...data].filter((_, i) => i % 4 === 0)).toEqual([0, 0, 0, 0, 4, 0]);
  });

  test("names and lists that the file cannot hold are refused with the reason", () => {
    const [doc] = open(folder(2, "Walk 0\nIdle 1\n"));
    const [{ line }] = animationsOf(doc);
    for (const name of ["Walk 2", "a//b", "a,b"])
      expect(() => renameAnimation(doc, line, name)).toThrow("cannot have");
    expect(() => renameAnimation(doc, line, " idle")).toThrow("already");
    expect(() => renameAnimation(doc, line, " ")).toThrow("needs a name");
    expect(() => setAnimationFrames(doc, line, [0, 2])).toThrow("no frame 2");
    expect(() => readFrameList("0 x")).toThrow("numbers");
    expect(readFrameList(" 0 - 3, 2-1;7")).toEqual([0, 1, 2, 3, 2, 1, 7]);
    expect(saved(doc).text).toBe("Walk 0\nIdle 1\n");
  });
});

describe("importing", () => {
  test("a folder comes in number order, and its animations follow its frames", async () => {
    const picked = [...folder(12, "Walk 10 11 2 40\n")].sort(([a], [b]) => (a < b ? -1 : 1));
    const files = new Map(
      [...picked, ["._0.png", bytes("?")]].map(([name, data]) => [`cat/${String(name)}`, data]),
    );
    const imported = await importFrames(files);
    expect(imported.warnings).toEqual(["animations.txt, line 1: There is no frame 40, so it is left out."]);
    const [doc, other] = open(folder(1, "Idle 0\nwalk 0"));
    addImported(doc, imported, false);
    expect(saved(doc)).toEqual({ reds: [0, ...Array(12).keys()], text: "Idle 0\nWalk 11 12 3\n" });
    addImported(other, imported, true);
    expect(saved(other)).toEqual({ reds: [...Array(12).keys()], text: "Walk 10 11 2\n" });
  });

  test("a bad file is named", async () => {
    await expect(importFrames(folder(2, "").set("1.png", bytes("GIF89a")))).rejects.toThrow(
      "1.png: It is not a PNG",
    );
    await expect(importModel(new Map([["a.obj", bytes("v 0 0 0\nf 1 2 3")]]), "a.obj", 8)).rejects.toThrow(
      "a.obj, line 2",
    );
    expect(() => importSheet(blank(64, 64), { width: 1, height: 1 })).toThrow("at most 1000 frames");
  });

  test("a sheet too wide for one row comes back as its frames", () => {
    const frames = [1, 2, 3].map((red) => ({
      width: 4000,
      height: 1,
      data: new Uint8Array(16_000).fill(red),
    }));
    const sheet = sheetOf(frames);
    expect([sheet.width, sheet.height]).toEqual([8000, 2]);
    expect(importSheet(sheet, { width: 4000, height: 1 }).frames.map(({ pixels }) => pixels)).toEqual(frames);
  });

  test("a model gives eight facings in its material's colour", async () => {
    const obj =
      "mtllib parts/Red.mtl\nusemtl red\nv 0 1 0\nv -1 0 1\nv 1 0 1\nv 0 0 -1\nf 1 2 3\nf 1 3 4\nf 1 4 2\n";
    const files = new Map([
      ["a.obj", bytes(obj)],
      ["red.MTL", bytes("newmtl red\nKd 1 0 0")],
    ]);
    const { frames, warnings } = await importModel(files, "a.obj", 16);
    const middles = frames.map(({ pixels }) => [...pixels.data.subarray(4 * 136, 4 * 137)].map(Boolean));
    expect([middles, warnings]).toEqual([Array(8).fill([true, false, false, true]), []]);
  });
});
