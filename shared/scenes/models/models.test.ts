import fc from "fast-check";
import { expect, test } from "vitest";
import { writePng } from "../png.ts";
import { drawFacings } from "./facings.ts";
import { readMaterials } from "./materials.ts";
import { readObj } from "./obj-file.ts";

const read = (text) => readObj(Buffer.from(text));
const filesOf = (files) => async (path) => (path in files ? Buffer.from(files[path]) : null);
const THREE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

/** Its front is red, its own left side green, and the rest blue. */
const CUBE = `mtllib my cube.mtl
v -1 0 1\nv 1 0 1\nv 1 2 1\nv -1 2 1\nv -1 0 -1\nv 1 0 -1\nv 1 2 -1\nv -1 2 -1
vt 0.25 0.75\nvn 0 0 1
usemtl red\nf 1/1/1 2/1/1 3/1/1 4/1/1
usemtl green\nf 2 6 7 3
usemtl blue\nf 6 5 8 7\nf 5 1 4 8\nf 4 3 7 8\nf -8 -7 -3 -4
`;
const COLOURS = "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\nnewmtl blue\nKd 0 0 1\n";

test("all four forms of a face are read, counting from the start or back from the end", () => {
  const { triangles, errors } = read(
    `${THREE}vt 0\nvt 1 1 0\nvn 0 0 1\nf 1 2/2 -1//-1\nv 5 5 5 0.5\nf -1/-2/1 1 2`,
  );
  expect(errors).toEqual([]);
  expect(triangles.map(({ corners }) => corners)).toEqual([
    [{ vertex: 0 }, { vertex: 1, texCoord: 1 }, { vertex: 2, normal: 0 }],
    [{ vertex: 3, texCoord: 0, normal: 0 }, { vertex: 0 }, { vertex: 1 }],
  ]);
});

test("a polygon is a fan, and other statements are skipped", () => {
  const { triangles, errors } = read(
    `o a\ng b\ns off\n${THREE}${THREE}l 1 2\nvp 1\nusemtl old oak\nf 1 2 3 4 5`,
  );
  expect(errors).toEqual([]);
  expect(triangles.map(({ corners }) => corners.map(({ vertex }) => vertex).join(""))).toEqual([
    "012",
    "023",
    "034",
  ]);
  expect(triangles[2].material).toBe("old oak");
});

test("weights, colours, comments, tabs, capitals, CRLF, a byte-order mark and continued lines make no difference", () => {
  const saved =
    "\ufeff# made\r\nV\t0 0 0 1.0\r\n\r\n  v 1e0 +0 0. 1 0 0 # red\r\nv .0 1 \\\r\n 0\r\nf 1 2 3 ";
  expect(read(saved)).toEqual(read(`${THREE}f 1 2 3\n`));
});

test.for([
  ["v 1 2", 'It should read "v x y z".'],
  ["v 1,5 2 3", '"1,5" is not a number (decimals take a point).'],
  ["vn nan 0 0", '"nan" is not a number.'],
  ["f 1 2", "A face needs at least 3 corners, and this has 2."],
  ["f 0 1 2", "There is no vertex 0: they are numbered from 1."],
  ["f 1 2 4", "There is no vertex 4: the file has 3 vertices."],
  ["f 1 2 -4", "There is no vertex -4: the file has 3 vertices so far."],
  ["f 1 2 3//1", "There is no normal 1: the file has 0 normals."],
  ["f 1 2 3.5", 'A corner should read v, v/vt, v//vn or v/vt/vn, not "3.5".'],
])("%s is an error on its line, and the rest is read", ([line, message]) => {
  expect(read(`${THREE}${line}\nf 1 2 3`)).toMatchObject({
    errors: [{ line: 4, message }],
    triangles: { length: 1 },
  });
});

test("a broken model has errors on its own lines, and what is left of it can be drawn", () => {
  const words = fc.constantFrom(
    "",
    "0",
    "-9",
    "99",
    "1e400",
    "1e29",
    "x",
    "/",
    "\\",
    "\n",
    "#",
    "f",
    "\u0000",
  );
  const property = fc.property(fc.array(fc.tuple(fc.nat(), words), { maxLength: 6 }), (changes) => {
    const tokens = CUBE.match(/\w+|\W/g);
    for (const [at, word] of changes) tokens[at % tokens.length] = word;
    const model = read(tokens.join(""));
    const lines = tokens.join("").split("\n");
    for (const { line } of model.errors) expect(lines[line - 1]).toMatch(/[fv\\]/);
    for (const { vertex } of model.triangles.flatMap(({ corners }) => corners))
      expect(model.vertices[vertex]).toHaveLength(3);
    if (model.triangles.length > 0) expect(drawFacings(model, new Map(), 8)).toHaveLength(8);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

const pixel = ({ width, data }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
const hue = (colour) => ["red", "green", "blue"].filter((_, i) => colour[i] > 0).join() || "none";

test("the facings turn clockwise from the right, with near faces over far ones, each in one shade", async () => {
  const model = read(CUBE);
  const { materials, warnings } = await readMaterials(model, filesOf({ "my cube.mtl": COLOURS }));
  expect(warnings).toEqual([]);
  const frames = drawFacings(model, materials, 32);
  const sides = frames.map((frame) => [10, 21].map((x) => hue(pixel(frame, x, 22))).join(" "));
  expect(sides).toEqual([
    "blue blue",
    "blue red",
    "red red",
    "red green",
    "green green",
    "green blue",
    "blue blue",
    "blue blue",
  ]);
  expect(pixel(frames[2], 8, 16)).toEqual(pixel(frames[2], 23, 27));
  // The light is on the left, and the top is seen from above.
  expect(pixel(frames[7], 10, 22)[2]).toBeGreaterThan(pixel(frames[7], 21, 22)[2]);
  expect([hue(pixel(frames[2], 16, 6)), pixel(frames[2], 0, 0)[3]]).toEqual(["blue", 0]);
});

test("a texture colours the faces that have coordinates, with v counted from its bottom", async () => {
  const data = Uint8Array.of(0, 255, 0, 255, 255, 0, 0, 255, 0, 0, 255, 255, 0, 0, 255, 255);
  const files = {
    "my cube.mtl": "newmtl red\nmap_Kd -s 1 1 1 art\\skin.png",
    "art/skin.png": writePng({ width: 2, height: 2, data }),
  };
  const { materials } = await readMaterials(read(CUBE), filesOf(files));
  expect(hue(pixel(drawFacings(read(CUBE), materials, 32)[2], 16, 22))).toBe("green");
});

test("what is wrong with the materials is a warning", async () => {
  const warningsWith = async (files) => (await readMaterials(read(CUBE), filesOf(files))).warnings;
  expect(await warningsWith({})).toEqual(["line 1: my cube.mtl is missing, so its colours are grey."]);
  expect(
    await warningsWith({ "my cube.mtl": "newmtl red\nKd 1 x 0\nmap_Kd a.jpg", "a.jpg": "JFIF" }),
  ).toEqual([
    'my cube.mtl, line 2: "x" is not a number.',
    "The texture a.jpg is left out. It is not a PNG picture.",
  ]);
});

test("a # in a material's name is part of it, and a comment may still follow", async () => {
  const names = ["Material_#25", "Material_#26", "Material #27", "#28"];
  const faces = names.map((name) => `usemtl ${name} # the next\nf 1 2 3#a face`);
  const model = readObj(Buffer.from(["mtllib a#1.mtl", "v 0 0 0\nv 1 0 0\nv 0 1 0", ...faces].join("\n")));
  const library = Buffer.from(names.map((name, i) => `newmtl ${name}\nKd ${i / 4} 0 0 #red`).join("\n"));
  const { materials } = await readMaterials(model, async (path) => (path === "a#1.mtl" ? library : null));
  expect(model.triangles.map(({ material }) => materials.get(material).colour[0])).toEqual([
    0, 0.25, 0.5, 0.75,
  ]);
});
