import { readdirSync, readFileSync, existsSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as Y from "yjs";
import { Assets } from "../../../scenes/assets.ts";
import { readScene } from "../../../scenes/read-scene.ts";
import { sceneCodec } from "./codec.ts";
import { Edit } from "./edit.ts";
import { arrange, copied, makePlayer, paste, shifted, startAt, turnLightingOn } from "./operations.ts";
import { draftOf } from "./references.ts";
import { tileStrokesOf } from "./tile-strokes.ts";
import { sheetIn, TileGesture } from "./tile-tools.ts";

const assets = new Assets();
const bytes = (text) => new TextEncoder().encode(text);

/** One editor's copy of a scene. */
class Copy {
  doc = new Y.Doc();

  constructor(from, clientID = 1) {
    this.doc.clientID = clientID;
    this.files = from.files ?? new Map([["config.txt", typeof from === "string" ? bytes(from) : from]]);
    if (from.doc) this.take(from);
    else sceneCodec.read(this.doc, this.files);
    this.history = new Y.UndoManager(this.doc, { captureTimeout: 0 });
  }

  take(other) {
    Y.applyUpdate(this.doc, Y.encodeStateAsUpdate(other.doc), "friend");
  }

  edit(change) {
    const draft = draftOf(this.doc);
    const row = (id) => draft.find("sprite", id) ?? draft.find("light", id) ?? draft.find("tileLayer", id);
    this.doc.transact(() => change(new Edit(this.doc, draft), row, draft));
    return this;
  }

  get bytes() {
    return sceneCodec.write(this.doc, this.files).get("config.txt");
  }

  get text() {
    return new TextDecoder().decode(this.bytes);
  }
}

const lines = (...all) => all.map((line) => `${line}\n`).join("");
const TREES = lines(
  "SP:tree/1/0/1",
  "SP:tree/2/0/1",
  "SP:tree/3/0/1",
  "DL:tree#One",
  "DL:tree-2#Two",
  "DL:tree-3#Three",
);
const sayings = (text) => readScene(text).sprites.map(({ x, dialog }) => `${x} ${dialog.join(" ")}`);
const merge = (a, b) => (a.take(b), b.take(a), expect(a.text).toBe(b.text), a.text);

describe("ids that are positional", () => {
  test("deleting a sprite takes its lines, and every kind of line follows the next one to its new id", () => {
    const about = (id) => [
      `RL:${id}:pace`,
      `PL:${id}`,
      `DL:${id}#Hi`,
      `NM:${id}#Oak`,
      `SB:${id}#0/0/4/4`,
      `SH:${id}`,
      `AN:${id}:Sway`,
      `ST:${id}/age/9`,
      `LA:lamp:${id}`,
    ];
    const lamp = "LP:lamp/1/2/3/0/0/9";
    const copy = new Copy(
      lines(lamp, "AS:tree/1/0/1", ...about("tree"), "AS:tree/2/0/1", ...about("tree-2")),
    );
    expect(copy.edit((edit, row) => edit.remove(row("tree"))).text).toBe(
      lines(lamp, "AS:tree/2/0/1", ...about("tree")),
    );
  });

  test("renaming a light keeps its lines, and those of its namesakes", () => {
    const copy = new Copy(
      lines(
        "SP:cart/0/0/1",
        "LP:lamp/1/1/1/1/1/9",
        "LD:lamp/2/2/2/2/2/9",
        "LF:lamp/5",
        "LC:lamp-2/0/30",
        "LA:lamp-2:cart",
      ),
    );
    copy.edit((edit, row, draft) =>
      edit.change(row("lamp"), { ...draft.row(row("lamp")).declaration, id: "fire" }),
    );
    expect(copy.text).toBe(
      lines(
        "SP:cart/0/0/1",
        "LP:fire/1/1/1/1/1/9",
        "LD:lamp/2/2/2/2/2/9",
        "LF:fire/5",
        "LC:lamp/0/30",
        "LA:lamp:cart",
      ),
    );
  });

  test("a tile layer's rows follow its name, and go with it", () => {
    const copy = new Copy(lines("TL:a/0/0/16/16/0", "TR:a/0/0#1,2"));
    copy.edit((edit, row, draft) => edit.change(row("a"), { ...draft.rows[0].declaration, id: "b" }));
    expect(copy.text).toBe(lines("TL:b/0/0/16/16/0", "TR:b/0/0#1,2"));
    expect(copy.edit((edit, row) => edit.remove(row("b"))).text).toBe("");
  });

  test("a light can be handed to the sprite that has since taken its carrier's id", () => {
    const copy = new Copy(TREES + lines("LP:lamp/1/1/1/1/1/9", "LA:lamp:tree-2"));
    copy.edit((edit, row) => edit.remove(row("tree")));
    copy.edit((edit, _, { rows }) =>
      edit.change(rows.at(-1).id, { kind: "lightCarrier", light: "lamp", sprite: "tree-2" }),
    );
    expect(readScene(copy.text).lights[0].carrier.x).toBe(3);
    copy.history.undo();
    expect(readScene(copy.text).lights[0].carrier.x).toBe(2);
  });

  test("two editors each delete a tree, and the last keeps its words", () => {
    const ada = new Copy(TREES);
    const ben = new Copy(ada, 2);
    ada.edit((edit, row) => edit.remove(row("tree")));
    ben.edit((edit, row) => edit.remove(row("tree-2")));
    expect(merge(ada, ben)).toBe(lines("SP:tree/3/0/1", "DL:tree#Three"));
    ada.history.undo();
    expect(sayings(merge(ada, ben))).toEqual(["1 One", "3 Three"]);
  });

  test("words for a sprite that a friend deleted go to no other, and come back with it", () => {
    const ada = new Copy(TREES);
    const ben = new Copy(ada, 2);
    ada.edit((edit, row) => edit.remove(row("tree-2")));
    ben.edit((edit, row) => edit.attach(row("tree-2"), { kind: "dialog", sprite: "tree-2", text: "More" }));
    expect(sayings(merge(ada, ben))).toEqual(["1 One", "3 Three"]);
    expect(ada.text).toContain("// DL:tree-2#More");
    ada.history.undo();
    expect(sayings(merge(ada, ben))).toEqual(["1 One", "2 Two More", "3 Three"]);
  });

  test("a file that changes on disk means what it says", () => {
    const copy = new Copy(TREES).edit((edit, row) => edit.remove(row("tree")));
    const text = lines("SP:tree/3/0/1", "SP:tree/7/0/1", "DL:tree-2#Two");
    sceneCodec.read(copy.doc, new Map([["config.txt", bytes(text)]]));
    expect(copy.text).toBe(text);
  });

  test("after any crossing edits, each sprite says only its own words", () => {
    const step = fc.tuple(
      fc.constantFrom("remove", "copy", "front", "back", "rename", "say", "undo", "meet"),
      fc.nat(1),
      fc.nat(9),
    );
    const start = [1, 2, 3, 4]
      .map((n) => lines(`SP:tree/${n}/0/1`, `DL:${n === 1 ? "tree" : `tree-${n}`}#${n}`))
      .join("");
    const property = fc.property(fc.array(step, { maxLength: 14 }), (steps) => {
      const first = new Copy(start);
      const copies = [first, new Copy(first, 2)];
      for (const [does, who, n] of steps) {
        if (does === "meet") merge(...copies);
        else if (does === "undo") copies[who].history.undo();
        else {
          copies[who].edit((edit, row, draft) => {
            const sprite = draft.scene.sprites[n % draft.scene.sprites.length];
            if (!sprite) return;
            const id = row(sprite.id);
            if (does === "remove") edit.remove(id);
            else if (does === "copy")
              paste(edit, copied(draft, new Set([id]), assets), assets, () => ({ x: 0, y: 5 }));
            else if (does === "rename")
              edit.change(id, { ...draft.row(id).declaration, name: ["tree", "tree-2", "Oak"][n % 3] });
            else if (does === "say")
              edit.attach(id, { kind: "dialog", sprite: sprite.id, text: String(sprite.x) });
            else arrange(edit, new Set([id]), does, assets);
          });
        }
      }
      const { sprites, errors, warnings } = readScene(`W:9\nH:9\n${merge(...copies)}`);
      expect([...errors, ...warnings]).toEqual([]);
      for (const { x, dialog } of sprites) expect([...new Set(dialog)]).toEqual([String(x)]);
    });
    fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

describe("the file", () => {
  test.each(readdirSync("content/Scenes"))("%s is saved as it was opened", (name) => {
    const paths = ["config.txt", "map.png"]
      .map((file) => [file, `content/Scenes/${name}/${file}`])
      .filter(([, path]) => existsSync(path));
    const files = new Map(paths.map(([file, path]) => [file, new Uint8Array(readFileSync(path))]));
    const doc = new Y.Doc();
    sceneCodec.read(doc, files);
    const written = sceneCodec.write(doc, files);
    expect([...written.keys()]).toEqual([...files.keys()]);
    for (const [file, kept] of files) expect(Buffer.compare(written.get(file), kept)).toBe(0);
  });

  test("other lines keep their bytes, and an edited one its indent and comment", () => {
    const file = (...all) =>
      Uint8Array.from(Buffer.from(all.map((line) => `${line}\r\n`).join(""), "latin1"));
    const copy = new Copy(
      file(
        "w : 100 // caf\xe9",
        "SP:tree/1/0/1",
        "  sp:tree/2.0/0/1 // big",
        "odd",
        "SP:bad",
        " dl:TREE-2#Hi // him",
      ),
    );
    copy.edit((edit, row, draft) => {
      for (const [id, said] of shifted(draft, [row("tree-2")], { x: 3, y: 4 }, assets)) edit.change(id, said);
      edit.remove(row("tree"));
    });
    expect(copy.bytes).toEqual(
      file("w : 100 // caf\xe9", "  SP:tree/5/4/1 // big", "odd", "SP:bad", " DL:tree#Hi // him"),
    );
  });

  test("a new setting goes below the marker, and lighting brings some darkness", () => {
    const copy = new Copy(
      lines("W:9", "defaultlight:t", "shadeopacity:0", "//NO COMMENTS ABOVE THIS LINE//", "SP:a/0/0/1"),
    );
    copy.edit(
      (edit) => (
        turnLightingOn(edit),
        edit.set({ kind: "title", text: "Yard" }),
        edit.set({ kind: "height", height: 5 })
      ),
    );
    expect(copy.text).toBe(
      lines(
        "W:9",
        "defaultlight:f",
        "shadeopacity:150",
        "H:5",
        "//NO COMMENTS ABOVE THIS LINE//",
        "title:Yard",
        "SP:a/0/0/1",
      ),
    );
  });

  test("a value that could not be read back is refused, and a malformed line can be mended", () => {
    const copy = new Copy(lines("SP:a/0/0/1", "SP:b/0"));
    expect(() =>
      copy.edit((edit, row) => edit.attach(row("a"), { kind: "dialog", sprite: "a", text: "x".repeat(501) })),
    ).toThrow("at most 500 characters");
    expect(draftOf(copy.doc).scene.errors).toMatchObject([{ line: 2 }]);
    expect(copy.edit((edit, _, { rows }) => edit.retype(rows[1].id, "SH:a // mended")).text).toBe(
      lines("SP:a/0/0/1", "SH:a // mended"),
    );
  });
});

describe("operations", () => {
  const CART = lines(
    "SP:cart/0/0/1",
    "LA:lamp-2:cart-2",
    "SP:cart/10/0/1",
    "PL:cart-2",
    "NM:cart-2#Mine",
    "LP:lamp/1/1/1/0/0/9",
    "LP:lamp/2/2/2/12/3/9",
  );

  test("a copy is a scene of its own, and a paste has its own ids", () => {
    const copy = new Copy(CART).edit((edit, row, draft) => {
      const text = copied(draft, new Set([row("cart-2"), row("lamp-2")]), assets);
      expect(text).toBe(lines("LA:lamp:cart", "SP:cart/10/0/1", "NM:cart#Mine", "LP:lamp/2/2/2/12/3/9"));
      paste(edit, `${text}W:1\r\nhello\r\nSH:nobody`, assets, () => ({ x: 100, y: 0 }));
    });
    expect(copy.text).toBe(
      CART + lines("LA:lamp-3:cart-3", "SP:cart/110/0/1", "NM:cart-3#Mine", "LP:lamp/2/2/2/112/3/9"),
    );
  });

  test("the start takes the player's feet to a point, with the light that they carry", () => {
    const { player, lights } = readScene(
      new Copy(CART).edit((edit) => startAt(edit, { x: 58, y: 48 }, assets)).text,
    );
    expect([player.x, player.y, lights[1].x, lights[1].y, lights[0].x]).toEqual([50, 40, 52, 43, 0]);
  });

  test("a scene with no player gets one, though another walker is in it", () => {
    const { player } = readScene(
      new Copy("AS:walker/0/0/1\n").edit((edit) => startAt(edit, { x: 58, y: 48 }, assets)).text,
    );
    expect(player).toMatchObject({ id: "walker-2", x: 50, y: 27, bound: { w: 10 } });
  });

  test("there is one player", () => {
    expect(new Copy(CART).edit((edit, row) => makePlayer(edit, row("cart"))).text.match(/PL:.*/g)).toEqual([
      "PL:cart",
    ]);
  });

  test.each([
    ["forward", "c", "a b d e f c g"],
    ["forward", "a", "b c a d e f g"],
    ["backward", "f", "a b f c d e g"],
    ["front", "a c", "b d e f g a c"],
    ["back", "f g", "f g a b c d e"],
    ["front", "g", "a b c d e f g"],
  ])("%s with %s passes what overlaps in its layer", (how, chosen, order) => {
    const copy = new Copy(
      lines(
        "SP:a/0/0/1",
        "SP:b/99/0/1",
        "SP:c/5/0/1",
        "SP:d/5/0/2",
        "SP:e/99/0/1",
        "SP:f/9/0/1",
        "SP:g/50/0/1",
      ),
    );
    copy.edit((edit, row) => arrange(edit, new Set(chosen.split(" ").map(row)), how, assets));
    expect(
      readScene(copy.text)
        .sprites.map(({ name }) => name)
        .join(" "),
    ).toBe(order);
  });
});

describe("painting tiles", () => {
  const GROUND = "W:64\nH:48\nTS:soil/1/16/16\nTL:ground/0/0/16/16/0\n";
  const stroke = (copy, tool, tile, ...points) =>
    copy.edit((edit, row, { scene }) => {
      const [from, ...rest] = points.map(([x, y]) => ({ x: x * 16 + 8, y: y * 16 + 8 }));
      const gesture = new TileGesture(scene, scene.tileLayers[0], tool, from);
      for (const to of rest) gesture.moveTo(to, false);
      edit.paintTiles({ layer: row("ground"), tile, spans: gesture.spans });
    });

  test("crossing strokes in one row both stay, an undo takes one out, and other lines keep their bytes", () => {
    const ada = new Copy(GROUND + lines("TR:ground/0/0#3h,3 // path", "TR:ground/0/2# 4, 4"));
    const ben = new Copy(ada, 2);
    stroke(ada, "pencil", 5, [1, 0], [1, 1]);
    stroke(ben, "pencil", 6, [3, 0], [9, 0]);
    const rows = lines("TR:ground/0/0#3h,5,0,6 // path", "TR:ground/1/1#5", "TR:ground/0/2# 4, 4");
    expect(merge(ada, ben)).toBe(GROUND + rows);
    ada.history.undo();
    expect(merge(ada, ben)).toBe(GROUND + lines("TR:ground/0/0#3h,3,0,6 // path", "TR:ground/0/2# 4, 4"));
  });

  test("a fill stops at other tiles and at the scene's edge, and a row that is erased loses its line", () => {
    const ada = new Copy(GROUND + lines("TR:ground/0/1#2*3", "TR:ground/3/1#7"));
    stroke(ada, "fill", 9, [0, 2]);
    expect(ada.text).toBe(GROUND + lines("TR:ground/0/1#2*3", "TR:ground/3/1#7", "TR:ground/0/2#9*4"));
    stroke(ada, "rectangle", 0, [0, 0], [3, 1]);
    expect(ada.text).toBe(GROUND + lines("TR:ground/0/2#9*4"));
  });

  test("strokes follow a renamed layer, go with a deleted one, and what is no stroke is skipped", () => {
    const ada = stroke(new Copy(GROUND), "pencil", 5, [0, 0]);
    const layer = draftOf(ada.doc).find("tileLayer", "ground");
    const vast = { layer, tile: 1, spans: [{ row: 0, from: 0, to: 1e9 }] };
    tileStrokesOf(ada.doc).push([
      null,
      7,
      { layer, tile: -1, spans: [] },
      { layer, tile: 1, spans: [null] },
      vast,
    ]);
    ada.edit((edit, _row, draft) => edit.change(layer, { ...draft.row(layer).declaration, id: "floor" }));
    expect(ada.text).toBe(`${GROUND.replace("ground", "floor")}TR:floor/0/0#5\n`);
    expect(ada.edit((edit) => edit.remove(layer)).text).toBe("W:64\nH:48\nTS:soil/1/16/16\n");
  });

  test("a new sheet is numbered after the last one's tiles", () => {
    const sprites = new Assets({ sprites: [["soil", { width: 64, height: 32 }]] });
    const ada = new Copy(GROUND).edit((edit) => sheetIn(edit, { name: "ice", tileW: 8, tileH: 8 }, sprites));
    expect(ada.text).toContain("TS:ice/9/8/8\n");
  });
});
