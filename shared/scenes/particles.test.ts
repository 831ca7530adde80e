import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CONTENT_1 } from "../../server/testing/content.ts";
import { declarationsOf } from "./files/lines.ts";
import { particleLanguage } from "./files/particle-file.ts";
import { planOf, reachOf } from "./particle-plan.ts";
import { MOST_PARTICLES, ParticleSystem } from "./particles.ts";
import { contains } from "./shapes.ts";

const plan = (text, at) => planOf(declarationsOf(particleLanguage.read(text.replaceAll(" ", "\n"))), at);

function shown(text, { at, isBlocked, ms = 10_000 } = {}) {
  const system = new ParticleSystem(plan(text, at), 1, isBlocked);
  system.showAt(ms);
  return system.particles.map((particle) => ({ ...particle, ...system.lookOf(particle) })).toReversed();
}

const range = (values) => [Math.min(...values), Math.max(...values)].map((value) => Math.round(value) + 0);

test("an update adds the direction times the acceleration, and the forces, to the velocity, and that to the position", () => {
  const particles = shown("source:10,20 target:13,24 acceleration:5 speed:1,0 force:0,1 force:1,0 life:4");
  expect(particles.map(({ x, y }) => [x, y])).toEqual([
    [10, 20],
    [15, 25],
    [24, 35],
    [37, 50],
  ]);
  expect(shown("source:10,20 target:10,21 acceleration:1 life:2", { at: { x: 0, y: 0 } })[1]).toMatchObject({
    x: 0,
    y: 1,
  });
});

test("directions fan out by the spread, and go all ways when the target is the source", () => {
  const angles = (text) =>
    shown(`${text} launch:1,1 density:1000 life:1`).map(({ vx, vy }) => (Math.atan2(vy, vx) * 180) / Math.PI);
  expect(range(angles("target:0,9 spread:40"))).toEqual([70, 110]);
  expect(range(angles("").map((angle) => angle / 10))).toEqual([-18, 18]);
});

test("life, area, launch, colour and transparency keep to their ranges", () => {
  const many = shown(
    "life:10 liferange:3 density:300 area:20,6 target:1,0 launch:2,5 colorfrom:0,0,0 colorto:10,20,0 randomcolor:t transparency:9 randomtransparency:t",
  );
  const born = many.filter(({ age }) => age === 0);
  expect(range(many.map(({ life }) => life))).toEqual([7, 13]);
  expect([range(born.map(({ x }) => x)), range(born.map(({ y }) => y))]).toEqual([
    [-10, 10],
    [-3, 3],
  ]);
  expect(range(many.map(({ vx }) => vx))).toEqual([2, 5]);
  expect(range(many.map(({ colour }) => colour[1]))).toEqual([0, 20]);
  expect(range(many.map(({ transparency }) => transparency))).toEqual([0, 9]);
  expect(shown("colorfrom:0,0,0 colorto:10,20,0 transparency:9 size:5")[0]).toMatchObject({
    colour: [10, 20, 0],
    transparency: 9,
    size: 5,
  });
});

test("density, pulse and rate set how many are born, within the limit", () => {
  expect(shown("density:3 life:60")).toHaveLength(180);
  expect(shown("density:0.25 life:1600").length / 400).toBeCloseTo(1, 0);
  expect(shown("density:2 life:60 pulse:2").map(({ age }) => age)).toEqual([0, 0, 30, 30]);
  const oldest = (ms) => shown("rate:10 life:100", { ms }).at(-1).seed;
  expect([oldest(1099) === oldest(1000), oldest(1100) === oldest(1000)]).toEqual([true, false]);
  expect(shown("density:1000 life:100").length / MOST_PARTICLES).toBeCloseTo(1, 1);
});

test("keyframes change the look evenly over a life", () => {
  const particles = shown("life:8 size:2 colorto:0,0,0 keyframe:100/0,0,0/200/0 keyframe:50/100,0,0/0/10");
  expect(
    [2, 4, 6].map((age) => [particles[age].colour[0], particles[age].transparency, particles[age].size]),
  ).toEqual([
    [50, 0, 6],
    [100, 0, 10],
    [50, 100, 5],
  ]);
});

test("particles bounce off what is solid, regions push them, and they can wander", () => {
  const isBlocked = (_from, to) => to.x > 10;
  expect(shown("speed:4,0 life:6 bounce:0.5", { isBlocked }).map(({ x }) => x)).toEqual([0, 4, 8, 8, 6, 4]);
  expect(shown("speed:4,0 life:6", { isBlocked }).at(-1).x).toBe(20);
  expect(shown("speed:4,0 life:5 region:6,-9,4,18/0,1").map(({ y }) => y)).toEqual([0, 0, 0, 1, 2]);
  expect(new Set(shown("wander:0.1 life:50").map(({ x }) => x)).size).toBe(50);
});

test("somebody who comes late sees the same particles, and another seed gives others", () => {
  const embers = plan(readFileSync(`${CONTENT_1}/Particles/embers.txt`, "utf8"));
  const [early, late, other] = [7, 7, 8].map((seed) => new ParticleSystem(embers, seed));
  for (let ms = 0; ms <= 5000; ms += 20) early.showAt(ms);
  for (const system of [late, other]) system.showAt(5000);
  expect(late.particles.length).toBeGreaterThan(20);
  expect(late.particles).toEqual(early.particles);
  expect(other.particles).not.toEqual(early.particles);
  expect(early.particles.every((particle) => contains(reachOf(embers), particle))).toBe(true);
});

test("a burst is one update's births, and then it is spent", () => {
  const burst = new ParticleSystem(plan("density:14 life:30"), 1, undefined, 1000);
  const countAt = (ms) => (burst.showAt(ms), [burst.particles.length, burst.isSpent]);
  expect([1000, 1400, 1600].map(countAt)).toEqual([
    [14, false],
    [14, false],
    [0, true],
  ]);
});

test("a heavy system catches up a part at a time, and a clock that steps back does not start it again", () => {
  let tests = 0;
  const heavy = new ParticleSystem(plan("life:300 density:3 bounce:0.5"), 1, () => !++tests);
  heavy.showAt(100_000);
  expect(tests).toBeLessThan(50_000);
  for (let frame = 0; frame < 20; frame++) heavy.showAt(100_000);
  const { particles } = heavy;
  heavy.showAt(99_990);
  expect([particles.length, heavy.particles === particles]).toEqual([900, true]);
});
