import { expect, test } from "vitest";
import { Assets } from "../../../shared/scenes/assets.ts";
import { Ground } from "../../../shared/scenes/ground.ts";
import { readScene } from "../../../shared/scenes/read-scene.ts";
import { Walk } from "./walk.ts";

/** How far a walker gets in ten seconds, whose inputs arrive as `sent` says for each tick. */
function distanceWith(sent, push = { x: 100, y: 0 }) {
  const walk = new Walk(new Ground(readScene("W:9000\nH:9000"), new Assets()), () => {});
  const walker = { x: 0, y: 0 };
  const pushes = { size: 0, next: () => (pushes.size--, push) };
  walk.add(walker, 0);
  for (let tick = 1; tick <= 600; tick++) {
    pushes.size += sent(tick);
    walk.update(walker, pushes, (tick * 1000) / 60 + 0.001);
  }
  return Math.round(Math.hypot(walker.x, walker.y));
}

test("more inputs, or stronger ones, move a walker no faster", () => {
  expect(distanceWith(() => 1)).toBe(900);
  expect(distanceWith(() => 8)).toBe(900);
  expect(distanceWith(() => 1, { x: 127, y: 127 })).toBe(900);
});

test("inputs that come in bunches lose nothing, but standing still saves up only a third of a second", () => {
  expect(distanceWith((tick) => (tick % 15 === 0 ? 15 : 0))).toBe(900);
  expect(distanceWith((tick) => (tick === 600 ? 500 : 0))).toBeLessThanOrEqual(30);
});

test("a fast walker cannot leap an entrance", () => {
  const scene = readScene("W:900\nH:99\nSP:p/0/0/6/6/1\nPL:p\nST:p/speed/200\nCBER:Beyond#100/0/1/99");
  const entered = [];
  const walk = new Walk(new Ground(scene, new Assets()), (_walker, bound) => entered.push(bound.scene));
  const walker = { x: 0, y: 0 };
  walk.add(walker, 0);
  walk.update(walker, { size: 1, next: () => ({ x: 100, y: 0 }) }, 17);
  expect([walker.x, entered]).toEqual([200, ["Beyond"]]);
});
