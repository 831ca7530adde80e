import fc from "fast-check";
import { expect, test } from "vitest";
import { AreaIndex } from "./area-index.ts";
import { Assets } from "./assets.ts";
import { BoundWatch } from "./bound-watch.ts";
import { Ground } from "./ground.ts";
import { readScene } from "./read-scene.ts";
import { distance, heading, moved, overlaps } from "./shapes.ts";
import { Errand, findWay } from "./way.ts";

const quarters = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((n) => n / 4);
const shapes = (range, side) =>
  fc.record({
    shape: fc.constantFrom("rectangle", "ellipse"),
    x: quarters(-range, range),
    y: quarters(-range, range),
    w: side,
    h: side,
  });

/** A 10×10 player at (0, 100) of a 400×400 scene. */
const groundOf = (lines) =>
  new Ground(readScene(`W:400\nH:400\nSP:p/0/100/10/10/1\nPL:p\n${lines}`), new Assets());

function walked(ground, from, push, updates) {
  let at = from;
  for (let i = 0; i < updates; i++) at = ground.walk(at, push);
  return at;
}

test("the quadtree finds what brute force finds", () => {
  const side = fc.oneof(
    { weight: 9, arbitrary: quarters(0, 30) },
    { weight: 1, arbitrary: quarters(0, 2000) },
  );
  let found = 0;
  const property = fc.property(
    fc.array(shapes(512, side), { maxLength: 400, size: "max" }),
    fc.array(shapes(600, side), { minLength: 20, maxLength: 20 }),
    (things, areas) => {
      const index = new AreaIndex(things, (thing) => thing);
      for (const area of [...areas, ...things.slice(0, 10)]) {
        expect(index.in(area)).toEqual(things.filter((thing) => overlaps(thing, area)));
        found += index.in(area).length;
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 60 });
  expect(found).toBeGreaterThan(1000);
});

test("two shapes overlap when some point is in both", () => {
  const holds = ({ shape, x, y, w, h }, px, py, margin) => {
    const [u, v] = [(px - x - w / 2) / (w / 2 + margin), (py - y - h / 2) / (h / 2 + margin)];
    return shape === "ellipse" ? u * u + v * v < 1 : Math.abs(u) < 1 && Math.abs(v) < 1;
  };
  const share = (a, b, margin) => {
    for (let x = a.x - 1; x < a.x + a.w + 1; x += 0.1) {
      for (let y = a.y - 1; y < a.y + a.h + 1; y += 0.1)
        if (holds(a, x, y, margin) && holds(b, x, y, margin)) return true;
    }
    return false;
  };
  const property = fc.property(shapes(6, quarters(1, 14)), shapes(6, quarters(1, 14)), (a, b) => {
    // A sliver can fall between the grid's points, so a yes is checked with a margin.
    expect(overlaps(a, b) ? share(a, b, 0.15) : !share(a, b, -1e-6)).toBe(true);
    expect(overlaps(b, a)).toBe(overlaps(a, b));
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
});

test("a heading agrees with sine and cosine", () => {
  for (let degrees = -720; degrees <= 720; degrees += 7.5) {
    const angle = (degrees * Math.PI) / 180;
    expect(distance(heading(degrees), { x: Math.cos(angle), y: Math.sin(angle) })).toBeLessThan(1e-9);
  }
});

test.for([0.1, 0])("a fast sprite is stopped by a wall %d thick", (w) => {
  const at = walked(groundOf(`ST:p/speed/250\nCBCR:200/0/${w}/400`), { x: 0, y: 100 }, { x: 1, y: 0.2 }, 3);
  expect(at.x).toBeGreaterThan(189.8);
  expect(at.x).toBeLessThanOrEqual(190);
});

test("the corner of an ellipse's box is free", () => {
  const corner = (letter) =>
    walked(groundOf(`CBC${letter}:100/100/100/100`), { x: 80, y: 93 }, { x: 1, y: 0 }, 16);
  expect(corner("E")).toEqual({ x: 104, y: 93 });
  expect(groundOf("CBCR:100/100/100/100").solidsIn({ x: 104, y: 93, w: 10, h: 10 })).toHaveLength(1);
});

test("a walker slides along a wall, round a curve, and stays inside the scene", () => {
  const along = walked(groundOf("CBCR:20/0/10/400"), { x: 10, y: 100 }, { x: 1, y: 1 }, 20);
  expect([along.x, along.y]).toEqual([10, expect.closeTo(100 + 30 * Math.SQRT1_2, 2)]);
  expect(walked(groundOf("CBCE:50/100/40/40"), { x: 0, y: 105 }, { x: 1, y: 0 }, 120).x).toBeGreaterThan(100);
  expect(walked(groundOf(""), { x: 0, y: 100 }, { x: -1, y: -1 }, 200)).toEqual({ x: 0, y: 0 });
});

test("no push ever gets a walker into a wall, or further than its speed", () => {
  const wall = shapes(40, quarters(0, 40)).map(
    ({ shape, x, y, w, h }) => `CBC${shape[0]}:${[x + 100, y + 100, w, h].join("/")}`,
  );
  const push = fc.record({ x: fc.integer({ min: -2, max: 2 }), y: fc.integer({ min: -2, max: 2 }) });
  const property = fc.property(
    fc.array(wall, { minLength: 6 }),
    fc.array(push, { minLength: 8 }),
    fc.constantFrom(0.5, 1.5, 9),
    (walls, pushes, speed) => {
      const ground = groundOf(`ST:p/speed/${speed}\n${walls.join("\n")}`);
      let at = { x: 100, y: 100 };
      const around = ground.solidsIn(moved(ground.feet, at));
      for (const way of pushes.flatMap((each) => Array(12).fill(each))) {
        const next = ground.walk(at, way);
        expect(distance(at, next)).toBeLessThan(speed + 1e-3);
        expect(around).toEqual(expect.arrayContaining(ground.solidsIn(moved(ground.feet, next))));
        at = next;
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 60 });
});

test.for(["R:100/0/200/400", "E:100/-95/200/400"])(
  "somebody who is put into the edge of CBC%s can leave it, but not cross it",
  (wall) => {
    const ground = groundOf(`CBC${wall}`);
    expect(
      ground.solidsIn(moved(ground.feet, walked(ground, { x: 91, y: 100 }, { x: -1, y: 0 }, 2))),
    ).toEqual([]);
    expect(walked(ground, { x: 91, y: 100 }, { x: 1, y: 0 }, 30).x).toBeLessThan(95);
  },
);

test("a way across open ground goes straight there, however far", () => {
  const ground = new Ground(readScene("W:4000\nH:4000"), new Assets());
  expect(findWay(ground, { x: 700, y: 700 }, { x: 1500, y: 1100 })).toEqual([{ x: 1500, y: 1100 }]);
});

test("bounds tell of entering and leaving, but not of arriving", () => {
  const ground = groundOf("CBER:Back#0/90/20/30\nCBSE:hum/l/50#40/90/20/30\nCBCR:gate#80/0/5/400");
  const events = [];
  const watch = new BoundWatch(ground, ({ type, bound }) => events.push(`${type} ${bound.id ?? bound.kind}`));
  let at = { x: 0, y: 100 };
  watch.arrive("p", moved(ground.feet, at));
  for (const x of [...Array(60).fill(1), -1])
    watch.move("p", moved(ground.feet, (at = ground.walk(at, { x, y: 0 }))));
  expect(events).toEqual([
    "leave entrance",
    "enter soundZone",
    "leave soundZone",
    "enter gate",
    "leave gate",
  ]);
});

test("an errand goes round walls and entrances, and stops near a place that it cannot reach", () => {
  const ground = groundOf("CBCR:50/0/10/200\nCBER:Away#50/200/10/30\nCBCE:200/60/80/80");
  const run = (to) => {
    const errand = new Errand(ground, { x: 0, y: 100 }, to);
    let at = { x: 0, y: 100 };
    for (let push = errand.push(at); push; push = errand.push(at)) {
      at = ground.walk(at, push);
      expect(ground.boundsIn(moved(ground.feet, at))).toEqual([]);
    }
    return distance(at, to);
  };
  expect(run({ x: 100, y: 20 })).toBeLessThan(1);
  expect(run({ x: 235, y: 95 })).toBeLessThan(55);
});
