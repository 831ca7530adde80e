import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CONTENT_1 } from "../../../server/testing/content.ts";
import { readScene } from "../read-scene.ts";
import { readAnimations } from "./animations-file.ts";
import { declarationsOf, MOST_LINES, textOf } from "./lines.ts";
import { decodeSource } from "./decode-source.ts";
import { particleLanguage } from "./particle-file.ts";
import { roleLanguage } from "./role-file.ts";
import { newSceneText, sceneLanguage } from "./scene-file.ts";

const fixture = (name) => readFileSync(`${CONTENT_1}/${name}`, "utf8");
const EVERYTHING = fixture("Scenes/Everything/config.txt");
const readerOf = (language) => (text) => language.read(text);
const LANGUAGES = {
  scene: { language: sceneLanguage, text: EVERYTHING, kinds: 40 },
  role: { language: roleLanguage, text: fixture("Roles/patrol.txt"), kinds: 5 },
  particle: { language: particleLanguage, text: fixture("Particles/embers.txt"), kinds: 26 },
};

describe.for(Object.entries(LANGUAGES))(
  "a %s file with every kind of line",
  ([, { language, text, kinds }]) => {
    const { lines, errors } = language.read(text);

    test("is read whole, and written back unchanged", () => {
      expect(errors).toEqual([]);
      expect(new Set(declarationsOf({ lines }).map(({ kind }) => kind)).size).toBe(kinds);
      expect(
        textOf(lines.map((line) => (line.declaration ? language.line(line.declaration, line) : line))),
      ).toBe(text);
    });

    test("is the same when each line is written afresh", () => {
      const declarations = declarationsOf({ lines });
      expect(declarationsOf(language.read(textOf(declarations.map((each) => language.line(each)))))).toEqual(
        declarations,
      );
    });

    test.for([
      ["CRLF and a byte-order mark", (clean) => `\ufeff${clean.replaceAll("\n", "\r\n")}`],
      ["CR alone, and no last line break", (clean) => clean.trimEnd().replaceAll("\n", "\r")],
      [
        "keywords in another case",
        (clean) => clean.replace(/^\w+:/gm, (word) => word[0].toLowerCase() + word.slice(1).toUpperCase()),
      ],
      [
        "spaces around separators",
        (clean) =>
          clean.replace(/^(?!\/\/|DL).*$/gm, (line) => `\t${line.replace(/(?<!\/)[:/#,](?!\/)/g, " $& ")} `),
      ],
      ["a comment on each line", (clean) => clean.replaceAll("\n", "// W:1 #/:\n\n")],
    ])("reads alike with %s, and keeps them", ([, save]) => {
      const saved = language.read(save(text));
      expect(declarationsOf(saved)).toEqual(declarationsOf({ lines }));
      expect(textOf(saved.lines)).toBe(save(text));
    });
  },
);

describe.for([
  ...Object.entries(LANGUAGES).map(([name, { language, text }]) => [name, readerOf(language), text]),
  ["animations", readAnimations, fixture("AnimatedSprites/blink/animations.txt")],
])("a broken %s file", ([, read, text]) => {
  const clean = read(text);
  const junk = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("/", "#", ":", ",", "-", "1e999", "NaN", "../", "__proto__", "\u001b[2J"),
  );

  test("has remarks only on the line that was spoilt, and is kept as it is", () => {
    let errors = 0;
    const property = fc.property(fc.nat(), fc.nat(), fc.nat(6), junk, (which, where, cut, added) => {
      const lines = clean.lines.map((line) => line.text);
      const i = which % lines.length;
      const at = where % (lines[i].length + 1);
      lines[i] = lines[i].slice(0, at) + added.replace(/[\r\n]/g, "") + lines[i].slice(at + cut);
      const source = read(`${lines.join("\n")}\n`);
      expect(textOf(source.lines)).toBe(`${lines.join("\n")}\n`);
      expect(source.errors.filter(({ line }) => line !== i + 1)).toEqual([]);
      // A line is never dropped without a word.
      const isRemarked = [...source.errors, ...source.warnings].some(({ line }) => line === i + 1);
      expect(
        source.lines[i].declaration !== null || isRemarked || lines[i].split("//")[0].trim() === "",
      ).toBe(true);
      for (const { message } of source.errors) expect(message).not.toMatch(/\p{Cc}/u);
      errors += source.errors.length;
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
    expect(errors).toBeGreaterThan(50);
  });

  test("of any bytes at all is read without throwing", () => {
    const property = fc.property(fc.uint8Array({ maxLength: 300 }), (bytes) => {
      const source = read(decodeSource(bytes));
      for (const { line } of [...source.errors, ...source.warnings])
        expect(source.lines[line - 1]).toBeDefined();
    });
    fc.assert(property, { seed: 5 });
  });
});

test.for([
  ["SP:tree/1/2", "should read SP:name/x/y/layer or SP:name/x/y/w/h/layer"],
  ["SP:tree/1,5/2/0", 'x must be a number, not "1,5" (decimals take a point)'],
  ["SP:tree/1/2/4", "layer must be from 0 to 3"],
  ["SP:../secret/1/2/0", "outside the content tree"],
  ["SP:../1/2/0", "outside the content tree"],
  ["BS:..\\secret/10", "outside the content tree"],
  ["CBSR:hum/x/10#0/0/1/1", "mode must be p or l"],
  ["W 100", "should read W:width"],
  ["W:-5", "width must be from 1"],
  ["defaultlight:maybe", "must be t or f"],
  ["TR:a/0/0#1*99999999999", "at most 32768 in a row"],
])("%s is an error that says why", ([line, why]) => {
  expect(readScene(`W:9\nH:9\n${line}`).errors).toEqual([{ line: 3, message: expect.stringContaining(why) }]);
});

test("an unknown line, an unknown id and a volume past its end are warnings", () => {
  const scene = readScene("W:9\nH:9\nFOG:thick\nRL:ghost:haunt\nBS:hum/150");
  expect(scene.errors).toEqual([]);
  expect(scene.warnings.map(({ line }) => line)).toEqual([3, 4, 5]);
  expect(scene.backgroundSounds).toMatchObject([{ volume: 100 }]);
});

test("a file past the limit of lines is refused, and kept", () => {
  const text = "\n".repeat(MOST_LINES + 1);
  const { lines, errors } = sceneLanguage.read(text);
  expect(errors).toMatchObject([{ message: expect.stringContaining("at most 200000 lines") }]);
  expect(textOf(lines) === text).toBe(true);
});

test("a comment in an older code page leaves the names around it alone", () => {
  const greek = Uint8Array.of(0xe4, 0xdd, 0xed, 0xf4, 0xf1, 0xef);
  const bytes = Buffer.concat([
    Buffer.from("\ufeffW:9\r\nSP:Ζωή/1/2/0 // "),
    greek,
    Buffer.from("\r\nSP:"),
    greek,
    Buffer.from("/3/4/0"),
  ]);
  expect(decodeSource(bytes)).toBe("W:9\r\nSP:Ζωή/1/2/0 // δέντρο\r\nSP:δέντρο/3/4/0");
});

test("a changed line keeps its indent, its comment and its line break", () => {
  const [line] = sceneLanguage.read("  sp : tree/1/2/0  // by the well\r\n").lines;
  expect(textOf([sceneLanguage.line({ ...line.declaration, x: -1.5 }, line)])).toBe(
    "  SP:tree/-1.5/2/0  // by the well\r\n",
  );
  expect(() => sceneLanguage.write({ ...line.declaration, name: "a/b" })).toThrow("outside the content tree");
});

test.for(["see https://example.org/a//b", "///", "/ first", "last /"])(
  "the words %j are read back whole, and start no comment",
  (text) => {
    for (const declaration of [
      { kind: "dialog", sprite: "a", text },
      { kind: "title", text },
    ]) {
      const [line] = sceneLanguage.read(`${sceneLanguage.write(declaration)} // a remark`).lines;
      expect(line.declaration).toEqual(declaration);
    }
  },
);

test("a new file starts with the six settings and the marker", () => {
  expect(
    newSceneText(64, 48, [
      { kind: "player", sprite: "a" },
      { kind: "shadeOpacity", opacity: 9 },
    ]),
  ).toBe(
    "W:64\nH:48\ndefaultlight:t\nshadeopacity:9\nshadecolor:0,0,0\nshadepertime:0\n//NO COMMENTS ABOVE THIS LINE//\nPL:a\n",
  );
});
