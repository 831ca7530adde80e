import fc from "fast-check";
import { expect, test } from "vitest";
import { withSecrets } from "./with-secrets.ts";

const STATE = { hands: { 0: ["a"], 1: ["b", "c"] }, pile: ["d"], plan: "north", captain: 1, isOver: false };

const views = withSecrets({
  secrets: { hands: "owner", pile: "nobody", plan: (state, viewer) => viewer === state.captain },
  derived: ({ pile }) => ({ left: pile.length }),
  publicEvents: ["rang"],
  evolve: (state, { set }) => Object.assign(state, set),
  outcome: ({ isOver }) => (isOver ? { result: "done", scores: [], ranked: false } : null),
});

function revealed(event, viewer) {
  const state = structuredClone(STATE);
  views.evolve(state, event);
  return views.reveal(event, state, viewer);
}

test.for([
  [0, { hands: { 0: ["a"] } }],
  [1, { hands: { 1: ["b", "c"] }, plan: "north" }],
  [null, { hands: {} }],
])("viewer %s sees what is theirs, and what is public", ([viewer, own]) => {
  expect(views.view(STATE, viewer)).toEqual({ ...own, captain: 1, isOver: false, left: 1 });
});

test("at the end all is shown", () => {
  expect(views.view({ ...STATE, isOver: true }, null)).toMatchObject({ ...STATE, isOver: true });
});

test("an event that changes only what a viewer cannot see is not sent at all, unless it is public", () => {
  const set = { hands: { 0: ["a"], 1: ["x"] } };
  expect(revealed({ type: "swapped", set }, 0)).toBeNull();
  expect(JSON.stringify(revealed({ type: "swapped", set }, 1))).toContain('"x"');
  expect(revealed({ type: "rang" }, 0)).toEqual({ changes: [], event: { type: "rang" } });
});

test("what is sent rebuilds the view, whatever changes", () => {
  const values = fc.array(
    fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.stringify(value)),
    { maxLength: 6 },
  );
  fc.assert(
    fc.property(values, (texts) => {
      const state = structuredClone(STATE);
      const view = structuredClone(views.view(state, 0));
      for (const text of [...texts, '{"__proto__": {"polluted": 1}}', '{"__proto__": [1]}', "{}"]) {
        const event = { type: "set", set: { board: JSON.parse(text) } };
        views.evolve(state, event);
        const shown = views.reveal(event, state, 0);
        if (shown) views.evolveView(view, JSON.parse(JSON.stringify(shown)));
        expect(JSON.parse(JSON.stringify(view))).toEqual(JSON.parse(JSON.stringify(views.view(state, 0))));
      }
      expect({}.polluted).toBeUndefined();
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a misspelt secrecy or field is named", () => {
  const hiding = (secrets) => withSecrets({ secrets, evolve() {}, outcome: () => null });
  expect(() => hiding({ hands: "own" })).toThrow('secrets.hands is "own"');
  expect(() => hiding({ hand: "owner" }).view(STATE, 0)).toThrow(/"hand".*has only hands, pile/);
  expect(() => hiding({ hand: "owner" }).evolve(STATE, {})).toThrow('"hand"');
});
