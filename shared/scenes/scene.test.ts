import { expect, test } from "vitest";
import { Assets } from "./assets.ts";
import { Cast } from "./cast.ts";
import { following } from "./controller.ts";
import { newSceneText } from "./files/scene-file.ts";
import { Ground } from "./ground.ts";
import { frameAt } from "./frames.ts";
import { Pace } from "./pace.ts";
import { readScene } from "./read-scene.ts";
import { shadeAt, spriteById, spriteNamed } from "./scene.ts";

test("a second tree is tree-2, and is found by id in any case, with or without its layer", () => {
  const scene = readScene(
    "RL:TREE-2:sway\nSP:tree/0/0/0\nSP:Tree.png/5/0/3\nSP:tree-3/6/0/0\nSP:tree/7/0/0\nSP:__proto__/8/0/0",
  );
  expect(scene.sprites.map(({ id }) => id)).toEqual(["tree", "Tree-2", "tree-3", "tree-4", "__proto__"]);
  expect(spriteById(scene, "tree-2")).toMatchObject({ x: 5, layer: 2, role: "sway" });
  expect(spriteById(scene, "tree-2", 2)).toMatchObject({ x: 5 });
  expect(spriteById(scene, "tree-2", 0)).toBeUndefined();
});

test("day and night go between the least and the greatest darkness, on room time", () => {
  const at = (lines, seconds) => seconds.map((s) => shadeAt(readScene(lines).shade, s * 1000));
  const dusk = "defaultlight:f\nshadeopacity:100\nshademin:50\nshademax:200\n";
  expect(at(`${dusk}shadepertime:10`, [0, 5, 10, 15, 25, 30, 3000])).toEqual([
    100, 150, 200, 150, 50, 100, 100,
  ]);
  expect(at(`${dusk}shadepertime:-10`, [0, 5, 10])).toEqual([100, 50, 100]);
  expect(at(`${dusk}shadepertime:0`, [0, 99])).toEqual([100, 100]);
  expect(at(`${dusk}defaultlight:t`, [0])).toEqual([0]);
});

test("overlaps between sprites go by their bounds, wherever their roles have taken them", () => {
  const scene = readScene("SP:a/0/0/10/10/1\nSB:a#0/8/10/2\nSP:b/100/5/10/10/1\nRL:b:come");
  const cast = new Cast(scene, new Assets({ roles: [["come", [{ kind: "move", x: 0, y: 5 }]]] }));
  const [a, b] = scene.sprites.map((sprite) => cast.of(sprite));
  expect([cast.overlapping(a, 0), cast.overlapping(a, 1600)]).toEqual([[], [b]]);
  const above = cast.add(
    spriteNamed("c", { w: 4, h: 4 }),
    following(() => ({ x: 0, y: 0 })),
  );
  expect(cast.overlapping(above, 1600)).toEqual([]);
});

test("a sprite plays the animation for its gait and facing, and is mirrored where it has none for the left", () => {
  const animations = Object.entries({ Idle: [0], Walk: [1, 2], WalkUp: [3], IdleLeft: [4], Bow: [5, 6] });
  const sprite = { frames: [], animations: animations.map(([name, frames]) => ({ name, frames })) };
  const shown = (pose, ms = 0) =>
    Object.values(frameAt(sprite, { facing: "right", isMoving: false, ...pose }, ms));
  expect(shown({ facing: "down" })).toEqual([0, false]);
  expect(shown({ facing: "left", isMoving: true }, 125)).toEqual([2, true]);
  expect(shown({ facing: "up", isMoving: true })).toEqual([3, false]);
  expect(shown({ facing: "left" })).toEqual([4, false]);
  expect(
    [1000, 1125, 1250].map((ms) => shown({ animation: "bow", since: 1000, playsOnce: true }, ms)[0]),
  ).toEqual([5, 6, 6]);
});

test.for([24, 30, 59.94, 60, 61, 75, 144])("at %d frames a second there are 60 updates", (rate) => {
  const pace = new Pace();
  const counts = Array.from({ length: Math.round(rate * 20) + 1 }, (_, frame) =>
    pace.updatesAt((frame * 1000) / rate + Math.sin(frame), frame % 7 === 0),
  );
  expect(Math.abs(counts.reduce((a, b) => a + b) - 1200)).toBeLessThanOrEqual(2);
});

test("a particle system takes no sprite's id, and a door's game can be in any case", () => {
  const scene = readScene("PS:torch\nAS:torch/0/0/1\nCBGR:Mines#0/0/1/1");
  expect([scene.particles[0].id, scene.sprites[0].id, scene.bounds[0].game]).toEqual([
    "torch",
    "torch",
    "mines",
  ]);
});

test("marks are listed in the file's order, upright and named in lower case, and one needs a name", () => {
  const scene = readScene("CBMR:Hearth#1/2/30/24\ncbme: swarm #70/70/-60/-60\nCBMR:0/0/8/8");
  expect(scene.bounds).toEqual([
    { kind: "mark", name: "hearth", shape: "rectangle", x: 1, y: 2, w: 30, h: 24, line: 1 },
    { kind: "mark", name: "swarm", shape: "ellipse", x: 10, y: 10, w: 60, h: 60, line: 2 },
  ]);
  expect(scene.errors).toMatchObject([{ line: 3 }]);
});

test("a mark is written as it is read, and stops nobody", () => {
  const text = newSceneText(99, 99, [
    { kind: "mark", name: "start", shape: "ellipse", x: 22, y: 0, w: 9, h: 99 },
  ]);
  expect(text).toContain("CBME:start#22/0/9/99");
  const ground = new Ground(readScene(`${text}SP:hero/0/0/10/10/1\nPL:hero`), new Assets({}));
  let at = { x: 0, y: 40 };
  for (let update = 0; update < 30; update++) at = ground.walk(at, { x: 1, y: 0 });
  expect(at).toEqual({ x: 45, y: 40 });
});
