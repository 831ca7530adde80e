import fc from "fast-check";
import { expect, test } from "vitest";
import * as Y from "yjs";
import { BadLine } from "../../scenes/files/lines.ts";
import { sceneLanguage } from "../../scenes/files/scene-file.ts";
import { linesOf } from "./line-file.ts";

const bytesOf = (text) => Uint8Array.from(Buffer.from(text, "latin1"));
const shown = (bytes) => Buffer.from(bytes).toString("latin1");

function pair(text) {
  const docs = [new Y.Doc(), new Y.Doc()];
  docs.forEach((doc, i) => (doc.clientID = i + 1));
  const [a, b] = docs.map((doc) => linesOf(doc, sceneLanguage));
  const meet = () =>
    docs.forEach((doc, i) => Y.applyUpdate(doc, Y.encodeStateAsUpdate(docs[1 - i]), "friend"));
  a.load(bytesOf(text));
  meet();
  return { a, b, meet, docs };
}

test("lines that nobody touched keep their bytes, whatever their code page, mark and line ends", () => {
  const text =
    "\xef\xbb\xbfw : 010 // \xe4\xdd\xed\xf4\xf1\xef\r\n\r\n  sp:tree/1/2/0  // mine\r\nwhat is this\nH:5";
  const { a } = pair(text);
  a.update(a.ids[2], { x: 7 });
  a.add({ kind: "width", width: 3 });
  expect(shown(a.bytes(bytesOf(text)))).toBe(`${text.replace("sp:tree/1", "SP:tree/7")}\r\nW:3\r\n`);
});

test("any bytes at all come back as they were, also after an edit that is taken back", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 60 }), (bytes) => {
      const { a } = pair(shown(bytes));
      a.remove(a.add({ kind: "width", width: 1 }));
      expect(shown(a.bytes(bytes))).toBe(shown(bytes));
    }),
    { seed: 1 },
  );
});

test("crossing edits to two fields of one line, and its move, all survive", () => {
  const { a, b, meet } = pair("SP:tree/1/2/0 // old\nW:9\n");
  a.update(a.ids[0], { x: 10, y: 2 });
  b.update(b.ids[0], { y: 20, w: 3, h: 4 });
  b.move(b.ids[0], b.ids[1]);
  meet();
  expect([a.text, b.text]).toEqual(Array(2).fill("W:9\nSP:tree/10/20/3/4/0 // old\n"));
});

test("an undo takes back my field and leaves my friend's; a deleted line returns under its id", () => {
  const { a, b, meet, docs } = pair("SP:tree/1/2/0\n");
  const [id] = a.ids;
  const history = new Y.UndoManager(docs[0], { captureTimeout: 0 });
  a.update(id, { x: 10 });
  b.update(id, { y: 20 });
  meet();
  a.remove(id);
  history.undo();
  expect(a.get(id).text).toBe("SP:tree/10/20/0");
  history.undo();
  meet();
  expect([a.text, b.text]).toEqual(Array(2).fill("SP:tree/1/20/0\n"));
});

test("a value that could not be read back is refused, and changes nothing", () => {
  const { a } = pair("SP:tree/1/2/0\n");
  expect(() => a.update(a.ids[0], { x: 5, name: "../up" })).toThrow(BadLine);
  expect(a.text).toBe("SP:tree/1/2/0\n");
});

test("a file read again keeps the ids of its lines, so an edit from before still lands", () => {
  const { a, b, meet } = pair("W:1\nSP:tree/1/2/0\nH:1\n");
  b.update(b.ids[1], { x: 5 });
  a.load(bytesOf("// new\nW:2\nSP:tree/1/2/0\n"));
  meet();
  expect(b.text).toBe("// new\nW:2\nSP:tree/5/2/0\n");
});

test("hundreds of lines put in at one place keep their order", () => {
  const { a, b, meet } = pair("W:1\nH:1\n");
  const widths = Array.from({ length: 300 }, (_, i) => i + 2);
  for (const width of widths) a.add({ kind: "width", width }, a.ids[0]);
  meet();
  expect(b.text).toBe(
    `W:1\n${widths
      .toReversed()
      .map((width) => `W:${width}\n`)
      .join("")}H:1\n`,
  );
});

test("a text that is set is the text that is got, and two who set texts agree", () => {
  const text = fc
    .array(fc.constantFrom("W:1\n", "H:2\n", "\n", "// a\n", "x"), { maxLength: 12 })
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, text, (start, mine, yours) => {
      const { a, b, meet } = pair(start);
      a.setText(mine);
      b.setText(yours);
      expect([a.text, b.text]).toEqual([mine, yours]);
      meet();
      expect(a.text).toBe(b.text);
    }),
    { seed: 1, numRuns: 300 },
  );
});
