import { expect, test } from "vitest";
import { Match } from "../match.ts";
import { checkGame } from "../testing/conformance.ts";
import { tag } from "../testing/tag.ts";
import { TickTable } from "../testing/tick-table.ts";
import { verifyReplay } from "../verify.ts";
import { defineRealtime } from "./define-realtime.ts";
import { isCheckpoint, TickPlayback } from "./playback.ts";

const TRIAL = { configs: [{ ticks: 400 }], matches: 2 };
const { rules } = tag.realtime;
const tagWith = (changes) => defineRealtime({ ...rules, ...changes });
const [REPLAY] = checkGame(tag, TRIAL);

test("a hit is judged by what its player saw, up to 200 ms back", () => {
  function pointsWith(ticksSince, lagMs) {
    const table = new TickTable(tag, {}, 2);
    table.run(10);
    table.run(ticksSince, { 1: { x: 1 } });
    table.run(1, { 0: { tag: 1 }, 1: { x: 1 } }, lagMs);
    return table.state.runners[0].points;
  }
  expect([
    pointsWith(0, 0),
    pointsWith(3, 0),
    pointsWith(3, 134),
    pointsWith(5, 200),
    pointsWith(6, 900),
  ]).toEqual([1, 0, 1, 1, 0]);
});

test("the journal holds the inputs by their changes, and a checkpoint every five seconds", () => {
  const { entries } = REPLAY;
  expect(entries.filter(isCheckpoint).map(({ time }) => Math.floor(time / 1000))).toEqual([0, 5, 10, 13]);
  expect(entries.flatMap(({ input }) => input.changes ?? []).length).toBeLessThan(400);
  expect(Math.max(...entries.slice(1).map(({ time }, i) => time - entries[i].time))).toBeLessThan(200);
});

test("any changed input fails verification, even one that had no effect", () => {
  const changes = (replay) => replay.entries.flatMap(({ input }) => input.changes ?? []);
  for (const [index, field] of [
    [0, 3],
    [5, 2],
    [-1, 4],
  ]) {
    const replay = structuredClone(REPLAY);
    const change = changes(replay).at(index);
    change[field] = change[field] === 1 ? 0 : 1;
    expect(verifyReplay(tag, replay).status).toBe("mismatch");
  }
});

test.for([
  { to: 1e9 },
  { to: 0 },
  { changes: null },
  { changes: [[1, 0, "x"]] },
  { changes: [[99, 0, 0, 1, 0]] },
])("an entry with %j is refused at once", (fault) => {
  const replay = structuredClone(REPLAY);
  Object.assign(replay.entries[1].input, fault);
  expect(verifyReplay(tag, replay)).toMatchObject({ status: "mismatch", place: "entry 2" });
});

test("a seek to any tick gives the state of playing up to it, and runs only from the checkpoint before", () => {
  let steps = 0;
  const counting = tagWith({ step: (...args) => (steps++, rules.step(...args)) });
  const [playing, seeking] = [tag, counting].map(
    (game) => new TickPlayback(game, REPLAY.config, REPLAY.entries),
  );
  for (let tick = 1; playing.step(); tick++) {
    if (tick % 7 > 0 && tick < 400) continue;
    steps = 0;
    seeking.seek(tick);
    expect(seeking.running).toEqual(playing.running);
    expect(steps).toBeLessThan(160);
  }
  expect(seeking.match.outcome()).not.toBeNull();
});

test("under other rules an old match is right at each checkpoint, and is not called verified", () => {
  const faster = tagWith({ version: 2, step: (...args) => (rules.step(...args), args[0].runners[0].x++) });
  const [then, now] = [tag, faster].map((game) => new Match(game, REPLAY.config, new Uint8Array()));
  for (const entry of REPLAY.entries) for (const match of [then, now]) match.restore(entry);
  expect(now.state).toEqual(then.state);
  expect(verifyReplay(faster, REPLAY)).toEqual({ status: "other-rules", version: 1 });
});

let outside = 0;
const after = (change) => ({
  step: (field, ...rest) => (rules.step(field, ...rest), change(field, ...rest)),
});

test.for([
  ["Math.random was called", after(() => Math.random())],
  ["A restart changes the state", after((field) => (field.luck = outside++))],
  ["The state has a Set", after((field) => (field.seen = new Set()))],
  ["An event has NaN", after((_field, _inputs, tick) => tick.emit({ by: NaN }))],
  ["view gives a secret away", { view: (field) => field }, { disguise: (field) => field.luck++ }],
  [
    "event gives a secret away",
    after((field, _inputs, tick) => tick.emit({ luck: field.luck })),
    { disguiseEvent: (event) => event.luck++ },
  ],
  [
    "Let step and predict call one function",
    { predict: { ...rules.predict, move: (runner, { x }) => (runner.x += x) } },
  ],
  ["outside the schema", { bot: () => ({ x: 5, tag: 0 }) }, { matches: 6 }],
  ["raise mostInputs", {}, { mostInputs: 50 }],
])("the conformance suite finds: %s", ([words, changes, trial]) => {
  expect(() => checkGame(tagWith(changes), { ...TRIAL, ...trial })).toThrow(words);
});
