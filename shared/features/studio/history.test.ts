import { describe, expect, test } from "vitest";
import * as Y from "yjs";
import { Random } from "../../core/random.ts";
import { Assets } from "../../scenes/assets.ts";
import { blank, writePng } from "../../scenes/png.ts";
import { readScene } from "../../scenes/read-scene.ts";
import { CODECS } from "./codecs.ts";
import { History } from "./history.ts";
import { crop, paint, pixelsOf } from "./pictures/picture.ts";
import { backgroundOf } from "./scene/codec.ts";
import { Edit } from "./scene/edit.ts";
import { draftOf } from "./scene/references.ts";
import { cellsOf } from "./scene/tile-strokes.ts";
import { addGrid, newGrid, sheetIn } from "./scene/tile-tools.ts";
import { addAnimation, animationsOf, renameAnimation } from "./sprite/animations.ts";
import { addFrame, deleteFrame, framesOf, pictureOf, resizeFrames } from "./sprite/frames.ts";

const FILES = {
  sprite: new Map([["still.png", writePng(blank(16, 16))]]),
  scene: new Map([["config.txt", new TextEncoder().encode("W:320\nH:320\n")]]),
};
const SHEET = { name: "terrain", tileW: 16, tileH: 16 };

class Editor {
  doc = new Y.Doc();

  constructor(kind, clientID) {
    this.kind = kind;
    this.doc.clientID = clientID;
    this.history = new History(this.doc, CODECS[kind]);
  }

  step(change) {
    this.history.endStep();
    return this.doc.transact(() => change(this.kind === "scene" ? new Edit(this.doc, this.draft) : this.doc));
  }

  take(doc) {
    Y.applyUpdate(this.doc, Y.encodeStateAsUpdate(doc, Y.encodeStateVector(this.doc)), "elsewhere");
  }

  get draft() {
    return draftOf(this.doc);
  }

  get files() {
    return CODECS[this.kind].write(this.doc, FILES[this.kind]);
  }

  get scene() {
    return readScene(new TextDecoder().decode(this.files.get("config.txt")));
  }

  shows(works) {
    const copy = this.kind === "scene" ? { scene: this.scene } : this;
    return works.filter((isShown) => isShown(copy));
  }
}

function twoEditors(kind) {
  const host = new Y.Doc();
  host.clientID = 3;
  CODECS[kind].read(host, FILES[kind]);
  const [ada, ben] = [1, 2].map((id) => new Editor(kind, id));
  for (const each of [ada, ben]) each.take(host);
  const meet = () => {
    for (let i = 0; i < 2; i++)
      for (const [to, from] of [
        [ada, ben],
        [ben, ada],
      ])
        to.take(from.doc);
  };
  return { ada, ben, meet };
}

const dot = (picture, x, y, red = 255) =>
  paint(picture, { x, y, w: 1, h: 1, cover: Uint8Array.of(255), colour: [red, 0, 0, 255], erases: false });
const hasRed = (picture, red = 255) =>
  pixelsOf(picture)?.data.some((value, i) => i % 4 === 0 && value === red) ?? false;
const isDrawn = ({ doc }, red) => framesOf(doc).some((id) => hasRed(pictureOf(doc, id), red));
const newFrame = (doc) => addFrame(doc, framesOf(doc)[0], false);
const oak = (x = 0) => ({ kind: "sprite", name: "oak", x, y: 0, layer: 1 });
const say = (edit, row, text) => edit.attach(row, { kind: "dialog", sprite: edit.draft.idOf(row), text });

describe.for(["has seen it", "has not seen it yet"])("when the one who undoes %s", (when) => {
  const hasSeen = when === "has seen it";

  test("a frame that a friend has drawn on stays, also after the next stroke", () => {
    const { ada, ben, meet } = twoEditors("sprite");
    const frame = ada.step(newFrame);
    meet();
    ben.step((doc) => dot(pictureOf(doc, frame), 3, 3));
    if (hasSeen) meet();
    expect(ada.history.travel("undo")).toBe(!hasSeen);
    ada.step((doc) => dot(pictureOf(doc, framesOf(doc)[0]), 0, 0, 9));
    meet();
    expect([isDrawn(ada), isDrawn(ben), framesOf(ben.doc).length]).toEqual([true, true, 2]);
  });

  test("a sprite that a friend has given words stays", () => {
    const { ada, ben, meet } = twoEditors("scene");
    const row = ada.step((edit) => edit.add(oak()));
    meet();
    ben.step((edit) => say(edit, row, "Hello"));
    if (hasSeen) meet();
    ada.history.travel("undo");
    meet();
    expect(ben.scene.sprites).toMatchObject([{ name: "oak", dialog: ["Hello"] }]);
  });
});

test("the steps before one that stays are undone as ever, and so is one that nobody built on", () => {
  const { ada, ben, meet } = twoEditors("scene");
  const [, second] = [1, 2, 3].map((x) => ada.step((edit) => edit.add(oak(x))));
  meet();
  ben.step((edit) => edit.change(second, oak(20)));
  meet();
  expect([1, 2, 3].map(() => ada.history.travel("undo"))).toEqual([true, false, true]);
  expect(ada.scene.sprites).toMatchObject([{ x: 20 }]);
});

test("a wider canvas, a background and an animation stay once a friend has used them", () => {
  const sprite = twoEditors("sprite");
  sprite.ada.step((doc) => resizeFrames(doc, { width: 32, height: 16 }, { x: 0, y: 0 }));
  sprite.ada.step((doc) => addAnimation(doc, "Walk", [0]));
  sprite.meet();
  sprite.ben.step((doc) => dot(pictureOf(doc, framesOf(doc)[0]), 30, 3));
  sprite.ben.step((doc) => renameAnimation(doc, animationsOf(doc)[0].line, "Run"));
  sprite.meet();
  expect([1, 2].map(() => sprite.ada.history.travel("undo"))).toEqual([false, false]);

  const { ada, ben, meet } = twoEditors("scene");
  ada.step(() => crop(backgroundOf(ada.doc), { x: 0, y: 0, w: 8, h: 8 }));
  meet();
  ben.step(() => dot(backgroundOf(ben.doc), 1, 1));
  meet();
  expect(ada.history.travel("undo")).toBe(false);
});

test("a redo does not delete again what a friend has worked on since it came back", () => {
  const { ada, ben, meet } = twoEditors("sprite");
  const frame = ada.step(newFrame);
  ada.step((doc) => deleteFrame(doc, frame));
  ada.history.travel("undo");
  meet();
  ben.step((doc) => dot(pictureOf(doc, frame), 3, 3));
  meet();
  expect([ada.history.travel("redo"), isDrawn(ada)]).toEqual([false, true]);
});

/** Each makes something that no other has, and gives the way to tell whether an editor's copy shows it. */
const WORKS = {
  sprite: [
    (doc) => void newFrame(doc),
    (doc, n, random) => {
      dot(pictureOf(doc, random.pick(framesOf(doc).slice(0, 2))), n % 16, n >> 4, n);
      return (editor) => isDrawn(editor, n);
    },
    (doc, n, random) => {
      addAnimation(doc, `Move${n}`, [random.below(framesOf(doc).length)]);
      return (editor) =>
        animationsOf(editor.doc).some(({ name, frames }) => name === `Move${n}` && frames.length);
    },
  ],
  scene: [
    (edit, n) => {
      edit.add(oak(n));
      return ({ scene }) => scene.sprites.some(({ x }) => x === n);
    },
    (edit, n, random) => {
      const { sprites } = edit.draft.scene;
      if (sprites.length === 0) return undefined;
      say(edit, edit.draft.rowAt(random.pick(sprites.slice(-2)).line).id, `Word ${n}`);
      return ({ scene }) => scene.sprites.some(({ dialog }) => dialog.includes(`Word ${n}`));
    },
    (edit, n, random) => {
      const { tileLayers } = edit.draft.scene;
      const layer =
        tileLayers.length > 0 && random.chance(0.8)
          ? edit.draft.rowAt(random.pick(tileLayers).line).id
          : addGrid(edit, newGrid(edit.draft, SHEET));
      const [row, from] = [n % 3, Math.floor(n / 3)];
      const sheet = sheetIn(edit, SHEET, new Assets()).id;
      edit.paintTiles({ layer, sheet, tile: n, spans: [{ row, from, to: from + 1 }] });
      return ({ scene }) =>
        scene.tileSets.length > 0 &&
        scene.tileLayers.some(({ rows }) => rows.some((line) => cellsOf(line)[from]?.tile === n));
    },
  ],
};

test.for(["sprite", "scene"])("random edits and undos of a %s never lose the other's work", (kind) => {
  const seen = { undone: 0, stayed: 0 };
  for (let seed = 0; seed < 30; seed++) {
    const random = new Random(new Uint8Array(32), `${kind} ${seed}`);
    const { ada, ben, meet } = twoEditors(kind);
    /** Each editor's works that they have not themselves undone. */
    const works = new Map([ada, ben].map((editor) => [editor, { all: [], standing: [] }]));
    for (let n = 1; n <= 50; n++) {
      const editor = random.pick([ada, ben]);
      const own = works.get(editor);
      if (random.chance(0.5)) {
        const isDone = editor.history.travel(random.chance(0.75) ? "undo" : "redo");
        seen[isDone ? "undone" : "stayed"]++;
        own.standing = editor.shows(own.all);
      } else {
        const isShown = editor.step((target) => random.pick(WORKS[kind])(target, n, random));
        if (isShown) for (const list of [own.all, own.standing]) list.push(isShown);
      }
      if (random.chance(0.3) && n < 50) continue;
      meet();
      expect(ada.files).toEqual(ben.files);
      for (const [maker, { standing }] of works)
        expect(maker.shows(standing), `seed ${seed}, step ${n}`).toEqual(standing);
    }
  }
  expect(Math.min(seen.undone, seen.stayed)).toBeGreaterThan(10);
});
