import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Assets } from "../../../shared/scenes/assets.ts";
import { Ground } from "../../../shared/scenes/ground.ts";
import { contains, distance, middleOf, overlaps } from "../../../shared/scenes/shapes.ts";
import { ContentTree } from "../../base/content-tree.ts";
import { loadScene } from "./scenes.ts";

const tree = new ContentTree([join(import.meta.dirname, "../../../content")]);
const SIDE = 480;
const MIDDLE = { x: 240, y: 240 };
const STEP = 2;

// These two make all eight symmetries of a square.
const turned = ({ x, y, w, h, ...rest }) => ({ ...rest, x: SIDE - y - h, y: x, w: h, h: w });
const mirrored = ({ x, w, ...rest }) => ({ ...rest, x: SIDE - x - w, w });
const listed = (things) =>
  things.map((thing) => JSON.stringify({ ...thing, line: 0 }, Object.keys(thing).sort())).sort();

/** The places at which a body of this size fits, in groups that it can move between. */
function regions(ground, size) {
  const free = new Map();
  for (let y = 0; y + size.h <= SIDE; y += STEP) {
    for (let x = 0; x + size.w <= SIDE; x += STEP) {
      const body = { ...size, x, y };
      if (!ground.solidsIn(body).some((solid) => overlaps(solid, body))) free.set(y * SIDE + x, body);
    }
  }
  const found = [];
  for (const [first, body] of free) {
    const region = [body];
    free.delete(first);
    for (const { x, y } of region) {
      for (const dy of [-STEP, 0, STEP]) {
        for (const dx of [-STEP, 0, STEP]) {
          const key = (y + dy) * SIDE + x + dx;
          if (free.has(key)) region.push(free.get(key));
          free.delete(key);
        }
      }
    }
    found.push(region);
  }
  return found;
}

describe.for(["Orchard", "Ruins", "Reeds"])("the arena %s", async (name) => {
  const { scene, bundle } = await loadScene(tree, name);
  const ground = new Ground(scene, new Assets(bundle.assets));
  const marks = scene.bounds.filter(({ kind }) => kind === "mark");
  const named = (wanted) => marks.filter((mark) => mark.name === wanted);
  const solids = scene.bounds.filter(({ kind }) => kind === "solid");

  test("has the same bounds, marks and lights when it is turned or mirrored", () => {
    expect(scene).toMatchObject({ width: SIDE, height: SIDE });
    const lights = scene.lights.map(({ x, y, range, kind }) => ({ x, y, w: 0, h: 0, range, kind }));
    const things = [...scene.bounds, ...lights];
    expect(listed(things.map(turned))).toEqual(listed(things));
    expect(listed(things.map(mirrored))).toEqual(listed(things));
  });

  test("has eight hearths in clockwise order, each with its start just inward of it", () => {
    const [hearths, starts] = [named("hearth").map(middleOf), named("start").map(middleOf)];
    const eighthOf = ({ x, y }) => Math.floor(Math.atan2(x - MIDDLE.x, MIDDLE.y - y) / (Math.PI / 4) + 8) % 8;
    expect(hearths.map(eighthOf)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    expect(starts).toHaveLength(8);
    for (const [i, start] of starts.entries()) {
      expect(distance(start, hearths[i])).toBeLessThan(35);
      expect(distance(start, MIDDLE)).toBeLessThan(distance(hearths[i], MIDDLE));
    }
  });

  test("has five swarms, one in the middle, and four spirits", () => {
    expect([named("swarm").length, named("spirit").length]).toEqual([5, 4]);
    expect(named("swarm").filter((swarm) => contains(swarm, MIDDLE))).toHaveLength(1);
  });

  test("keeps its marks on free ground, and its hearths out of the lamps' light", () => {
    expect(marks.filter((mark) => solids.some((solid) => overlaps(solid, mark)))).toEqual([]);
    for (const light of scene.lights)
      for (const hearth of named("hearth"))
        expect(distance(light, middleOf(hearth))).toBeGreaterThan(light.range + hearth.w);
  });

  test("lets a player's feet reach all free ground", () => {
    expect(regions(ground, { w: ground.feet.w, h: ground.feet.h })).toHaveLength(1);
  });

  test("joins all its marks by passages 22 pixels wide", () => {
    const [widest] = regions(ground, { shape: "ellipse", w: 22, h: 22 }).sort((a, b) => b.length - a.length);
    expect(marks.filter((mark) => !widest.some((body) => contains(body, middleOf(mark))))).toEqual([]);
  });
});
