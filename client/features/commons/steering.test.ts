import { expect, test } from "vitest";
import { Assets } from "../../../shared/scenes/assets.ts";
import { Ground } from "../../../shared/scenes/ground.ts";
import { readScene } from "../../../shared/scenes/read-scene.ts";
import { distance } from "../../../shared/scenes/shapes.ts";
import { Steering } from "./steering.ts";

const ground = new Ground(readScene("W:400\nH:400\nSP:p/0/100/10/10/1\nPL:p"), new Assets());
const START = { x: 0, y: 100 };
const TAP = { x: 100, y: 100 };

function tapped(arrive) {
  const held = new Set();
  const steering = new Steering({
    isHeld: (action) => held.has(action),
    isPointerDown: false,
    stick: { x: 0, y: 0 },
  });
  steering.send(ground, START, TAP, arrive);
  function walkFrom(from) {
    let at = from;
    for (let tick = 0; tick < 200; tick++) at = ground.walk(at, steering.push(ground, at));
    return at;
  }
  return { steering, held, walkFrom };
}

test("a player whom the server puts back still gets to where they tapped", () => {
  const { steering, walkFrom } = tapped();
  const end = walkFrom(START);
  expect(distance(end, TAP)).toBeLessThan(15);
  expect([steering.isPushing, walkFrom(end)]).toEqual([false, end]);
  expect(walkFrom(START)).toEqual(end);
});

test("a key takes over from a tap for good", () => {
  const { steering, held, walkFrom } = tapped();
  const end = walkFrom(START);
  held.add("left");
  expect(steering.push(ground, end)).toEqual({ x: -1, y: 0 });
  held.clear();
  expect(walkFrom(START)).toEqual(START);
});

test("what was tapped is used once", () => {
  let uses = 0;
  const { walkFrom } = tapped(() => ++uses > 0);
  walkFrom(START);
  walkFrom(TAP);
  expect(uses).toBe(1);
});
