import { expect, test } from "vitest";
import { Assets } from "../../../shared/scenes/assets.ts";
import { Ground } from "../../../shared/scenes/ground.ts";
import { readScene } from "../../../shared/scenes/read-scene.ts";
import { Walk } from "./walk.ts";

test("a stronger push moves a walker no faster", () => {
  const walk = new Walk(new Ground(readScene("W:9000\nH:9000"), new Assets()), () => {});
  const walker = { x: 0, y: 0 };
  walk.add(walker);
  for (let tick = 1; tick <= 600; tick++) {
    walk.receive(walker, [tick, 0, 1e9, 127], tick - 1);
    walk.step(walker, tick);
  }
  expect(Math.round(Math.hypot(walker.x, walker.y))).toBe(900);
});

test("a fast walker cannot leap an entrance", () => {
  const scene = readScene("W:900\nH:99\nSP:p/0/0/6/6/1\nPL:p\nST:p/speed/200\nCBER:Beyond#100/0/1/99");
  const entered = [];
  const walk = new Walk(new Ground(scene, new Assets()), (_walker, bound) => entered.push(bound.scene));
  const walker = { x: 0, y: 0 };
  walk.add(walker);
  walk.step(walker, 1, { x: 100, y: 0 });
  expect([walker.x, entered]).toEqual([200, ["Beyond"]]);
});
