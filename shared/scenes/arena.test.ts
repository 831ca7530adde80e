import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../core/random.ts";
import { Arena, planOf } from "./arena.ts";
import { creatureAt, roam } from "./creature.ts";
import { contains, distance } from "./shapes.ts";

/** A wall down the middle with a gap at the bottom, a round trunk, a pond, and a closed box. */
const arena = Arena.of(
  "W:300\nH:200\nCBCR:148/0/4/160\nCBCE:40/40/20/20\nCBCR:pond#200/120/40/40\nNS:pond\nCBCR:250/0/4/50\nCBCR:250/46/50/4",
);
const at = (x, y) => ({ x, y });

test("a plan has a scene's size, walls, marks and fixed lights, and nothing that is only drawn", () => {
  const scene =
    "\uFEFFW:9 // wide\r\nH:8\nAS:hero/1/1/1\nLP:own/1/1/1/0/0/9\nLA:own:hero\nLP:lamp/1/2/3/4/5/6\ncbcr: 1/2/3/4\nCBMR:start#0/0/1/1\njunk";
  expect(planOf(scene)).toBe("W:9\nH:8\nLP:lamp/1/2/3/4/5/6\nCBCR:1/2/3/4\nCBMR:start#0/0/1/1");
});

test("a ray stops at the first wall, and water stops a ray but not sight", () => {
  expect(arena.cast(at(0, 50), at(300, 50))).toMatchObject({
    x: expect.closeTo(40),
    y: 50,
    wall: { shape: "ellipse" },
  });
  expect(arena.cast(at(100, 10), at(100, 190))).toBeNull();
  expect(arena.cast(at(180, 140), at(280, 140))).toMatchObject({ x: 200 });
  expect([Infinity, 99].map((range) => arena.sees(at(180, 140), at(280, 140), range))).toEqual([true, false]);
  expect([arena.sees(at(38, 44), at(44, 38)), arena.sees(at(50, 50), at(90, 50))]).toEqual([true, true]);
});

test("sight agrees with walking the line in small steps", () => {
  const point = fc
    .record({ x: fc.integer({ min: -20, max: 320 }), y: fc.integer({ min: -20, max: 220 }) })
    .map(({ x, y }) => at(x + 0.37, y + 0.61));
  fc.assert(
    fc.property(point, point, (from, to) => {
      const along = (share) => at(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
      const walls = arena.walls.filter((wall) => !contains(wall, from));
      const first = Array.from({ length: 2001 }, (_, i) => along(i / 2000)).find((place) =>
        walls.some((wall) => contains(wall, place)),
      );
      const hit = arena.cast(from, to);
      if (first) expect(distance(from, hit)).toBeLessThanOrEqual(distance(from, first) + 1e-9);
      if (hit) expect(contains(hit.wall, along(distance(from, hit) / distance(from, to) + 1e-7))).toBe(true);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("a dash stops at a thin wall, slides along it, and stays inside", () => {
  let place = at(100, 20);
  for (let i = 0; i < 20; i++) place = arena.walk(place, at(1, -0.5), 9);
  expect(place).toEqual({ x: expect.closeTo(143, 0), y: 3 });
});

test("whoever follows `toward` goes round a wall, and is told where there is no way", () => {
  let [place, ticks] = [at(100, 20), 0];
  for (; distance(place, at(200, 20)) > 3 && ticks < 500; ticks++)
    place = arena.walk(place, arena.toward(place, at(200, 20)), 2);
  // The shortest way is 314 pixels.
  expect(2 * ticks).toBeLessThan(314 * 1.2);
  expect(arena.wayLength(at(100, 20), at(280, 20))).toBe(Infinity);
});

test("a creature chases what it senses, searches where it lost that, and then wanders", () => {
  const creature = creatureAt(at(100, 100));
  const random = new Random(new Uint8Array(), "");
  const nature = { speed: 1, chasingSpeed: 2, home: { ...at(60, 150), range: 30 } };
  const tick = (lures) => (roam(creature, arena, nature, lures, () => random), creature.mood);
  expect([tick([{ ...at(170, 100), range: 200 }]), tick([{ ...at(20, 100), range: 50 }])]).toEqual([
    "wander",
    "wander",
  ]);
  expect([tick([{ ...at(100, 20), range: 100 }]), tick([])]).toEqual(["chase", "search"]);
  while (tick([]) === "search");
  expect(distance(creature, at(100, 20))).toBeLessThan(8);
});
