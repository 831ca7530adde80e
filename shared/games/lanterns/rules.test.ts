import { expect, test } from "vitest";
import { SCREEN } from "../../index.ts";
import { TickTable } from "../../testing.ts";
import { lanterns } from "./game.ts";
import { reveal } from "./sight.ts";

const PLAN =
  "W:800\nH:400\nCBCR:400/0/10/100\nCBMR:hearth#20/300/28/28\nCBMR:hearth#200/360/28/28\nCBMR:hearth#500/360/28/28\nCBMR:hearth#750/300/28/28";
const EAST = { x: 4 };

/** An empty night, with the players at these places and carrying so many. */
function nightWith(places, config = {}) {
  const table = new TickTable(lanterns, { plan: PLAN, ...config }, places.length);
  table.state.fireflies.fill(null);
  for (const [i, [x, y, carried = 0]] of places.entries())
    Object.assign(table.state.bearers[i], { x, y, carried });
  return table;
}

const free = ({ state }) => state.fireflies.filter(Boolean).length;
const fireflyAt = (x, y) => ({ x, y, goal: { x, y: y + 1000 }, shy: 0 });

test("a firefly comes to an open lantern, and not to a shut one or through a wall", () => {
  function caught(place, input) {
    const table = nightWith([
      [390, 50],
      [700, 50],
    ]);
    table.state.fireflies[0] = fireflyAt(...place);
    table.run(20, { 0: input });
    return table.state.bearers[0].carried;
  }
  expect([caught([365, 50], {}), caught([365, 50], { shutter: 1 }), caught([415, 50], {})]).toEqual([
    1, 0, 0,
  ]);
});

test("the more you carry, the slower you walk, the further you see and the further you are seen", () => {
  const table = nightWith([
    [100, 150, 0],
    [100, 290, 10],
  ]);
  table.state.fireflies[0] = fireflyAt(0, 220);
  expect([table.view(0).bearers[1]?.carried, table.view(1).bearers[0]]).toEqual([10, null]);
  expect([table.view(0).fireflies[0], table.view(1).fireflies[0]]).toEqual([null, { x: 0, y: 220 }]);
  table.run(10, { 0: EAST, 1: EAST });
  expect(table.state.bearers[0].x).toBeGreaterThan(table.state.bearers[1].x + 5);
});

test("a wall hides an open lantern, and a shut one shows only in bright light", () => {
  const seen = (places, input) => {
    const table = nightWith(places);
    table.run(1, { 1: input });
    return table.view(0).bearers[1]?.state;
  };
  expect(
    seen(
      [
        [390, 50],
        [420, 50, 10],
      ],
      {},
    ),
  ).toBeUndefined();
  expect(
    seen(
      [
        [100, 100],
        [140, 100],
      ],
      { shutter: 1 },
    ),
  ).toBeUndefined();
  expect(
    seen(
      [
        [100, 100],
        [120, 100],
      ],
      { shutter: 1 },
    ),
  ).toBe("shut");
});

test("a shared screen shows all that shines, and a shut lantern only in bright light", () => {
  const table = nightWith([
    [100, 100],
    [120, 100, 3],
    [600, 100, 3],
    [700, 50],
  ]);
  table.state.fireflies[0] = fireflyAt(300, 20);
  table.run(1, { 1: { shutter: 1 }, 2: { shutter: 1 } });
  const { bearers, fireflies } = table.view(SCREEN);
  expect(bearers).toMatchObject([{ state: "open" }, { state: "shut", carried: 0 }, null, { state: "open" }]);
  expect([fireflies[0]?.x, table.view(null).fireflies[0]]).toEqual([300, null]);
});

test("a dash knocks two thirds of a carrier's fireflies ahead, once, and must recharge", () => {
  const table = nightWith([
    [100, 100],
    [140, 100, 6],
  ]);
  table.run(10, { 0: { ...EAST, dash: 1 } });
  expect(table.events).toMatchObject([{ type: "dashed" }, { type: "spilled", seat: 1, by: 0, count: 4 }]);
  expect([table.view(0).bearers[1], free(table)]).toMatchObject([{ carried: 2, isSafe: true }, 4]);
  const goals = table.state.fireflies.flatMap((firefly) => firefly?.goal.x ?? []);
  expect(Math.min(...goals)).toBeGreaterThanOrEqual(140 + 20 - 28);
  table.run(80, { 0: { dash: 1 } });
  expect(table.events).toHaveLength(2);
});

test("nobody is spilled in the light of their own hearth, but they are in another's", () => {
  function spills(hearthOf) {
    const table = nightWith([
      [0, 0],
      [0, 0, 6],
    ]);
    const { x, y } = table.state.entrants[hearthOf].hearth;
    Object.assign(table.state.bearers[0], { x: x + 4, y: y - 20 });
    Object.assign(table.state.bearers[1], { x: x + 24, y: y - 20 });
    table.run(7, { 0: { ...EAST, dash: 1 } });
    return table.events.some(({ type }) => type === "spilled");
  }
  expect([spills(1), spills(0)]).toEqual([false, true]);
});

test("allies do not spill each other, always see each other, and share hearths and points", () => {
  const table = nightWith(
    [
      [100, 100],
      [700, 50],
      [140, 100, 6],
      [700, 90],
    ],
    { mode: "teams" },
  );
  table.run(10, { 0: { ...EAST, dash: 1 } });
  const { x, y } = table.state.entrants[0].hearth;
  Object.assign(table.state.bearers[2], { x: x + 14, y: y + 14 });
  table.state.ticksLeft = 901;
  table.run(1, { 2: { shutter: 1 } });
  expect(table.view(0).bearers[2]).toMatchObject({ state: "shut" });
  table.run(900);
  expect(lanterns.realtime.rules.outcome(table.state).scores.map(({ score }) => score >= 6)).toEqual([
    true,
    false,
    true,
    false,
  ]);
});

test("only one's own hearth scores, and double in the last 30 seconds", () => {
  function points(hearthOf, ticksLeft) {
    const table = nightWith([
      [0, 0, 5],
      [700, 50],
    ]);
    const { x, y } = table.state.entrants[hearthOf].hearth;
    Object.assign(table.state.bearers[0], { x: x + 14, y: y + 14 });
    table.state.ticksLeft = ticksLeft;
    table.run(1);
    return table.state.entrants[0].points;
  }
  expect([points(0, 901), points(0, 900), points(1, 901)]).toEqual([5, 10, 0]);
});

test("a spirit puts out a lantern that it can see, and passes by a dim one and a shut one, which leaks", () => {
  function after(input, carried = 4) {
    const table = nightWith(
      [
        [100, 100, carried],
        [700, 50],
      ],
      { plan: `${PLAN}\nCBMR:spirit#140/95/10/10` },
    );
    table.run(46, { 0: input });
    return [table.events.map(({ by }) => by), table.state.bearers[0].carried];
  }
  expect([after({}), after({}, 2), after({ shutter: 1 })]).toEqual([
    [["spirit"], 1],
    [[], 2],
    [[], 3],
  ]);
});

test("only its prey is told whom a spirit is after", () => {
  const table = nightWith(
    [
      [100, 100, 4],
      [180, 100],
    ],
    { plan: `${PLAN}\nCBMR:spirit#140/95/10/10` },
  );
  table.run(3, { 0: { x: -4 } });
  expect([0, 1].map((seat) => table.view(seat).spirits[0].chases)).toEqual(["me", "another"]);
});

test("an unseen dash is heard from roughly its place with no name, a far one not at all, and a spectator hears nothing", () => {
  const { state } = nightWith([
    [390, 50],
    [420, 50],
  ]);
  const heard = (x, viewer) => reveal({ type: "dashed", seat: 1, x, y: 50 }, state, viewer);
  expect(heard(420, 0)).toEqual({ type: "dashed", seat: null, x: 432, y: 48 });
  expect(heard(470, 0)).toEqual(heard(420, 0));
  expect([heard(790, 0), heard(420, null)]).toEqual([null, null]);
});

test("no firefly is ever lost or made", () => {
  const table = new TickTable(lanterns, {}, 4);
  for (let round = 0; round < 120; round++) {
    const stick = (i) => ({
      x: ((round * (i + 2)) % 9) - 4,
      y: (((round >> 1) * (i + 1)) % 9) - 4,
      dash: round % 2,
      shutter: Number(round % 7 < 2),
    });
    table.run(15, [0, 1, 2, 3].map(stick));
    const { bearers, hatching } = table.state;
    expect(free(table) + hatching + bearers.reduce((sum, { carried }) => sum + carried, 0)).toBe(
      table.state.fireflies.length,
    );
  }
});
