import { expect, test } from "vitest";
import { Match } from "./match.ts";
import { RulesFault } from "./rules-fault.ts";
import { readReplay } from "./replay.ts";
import { verifyReplay } from "./verify.ts";
import { checkMatch } from "./testing/conformance.ts";
import { dice, diceTrial } from "./testing/dice.ts";
import { Table } from "./testing/table.ts";

const recorded = () => readReplay(checkMatch(dice, diceTrial, { turns: 20 }, "replay"));
const firstRoll = (replay) => replay.entries.find((entry) => entry.input.type === "roll");

test("an untouched replay verifies", () => {
  expect(verifyReplay(dice, recorded())).toEqual({ status: "verified" });
});

test("a changed event is named", () => {
  const replay = recorded();
  firstRoll(replay).events[0].roll = 7;
  expect(verifyReplay(dice, replay)).toEqual({
    status: "mismatch",
    place: `entry ${firstRoll(replay).seq}`,
    reason: "The rules give another value for events[0].roll.",
  });
});

test.each([
  ["action", (replay) => (firstRoll(replay).input.turn = 99), /^entry/],
  ["secret", (replay) => (replay.secret = "00".repeat(32)), /^secret/],
  ["nonce", (replay) => replay.nonces.push("00".repeat(16)), /^entry/],
  ["length", (replay) => replay.entries.pop(), /^entries/],
  ["order", (replay) => replay.entries.splice(1, 1), /^entry 3/],
])("a changed %s does not verify", (_what, change, place) => {
  const replay = recorded();
  change(replay);
  expect(verifyReplay(dice, replay)).toMatchObject({
    status: "mismatch",
    place: expect.stringMatching(place),
  });
});

test("a match from older rules plays back without them, and cannot be verified", () => {
  const replay = recorded();
  const newer = { ...dice, version: 2, decide: () => expect.unreachable() };
  const match = new Match(newer, replay.config, new Uint8Array(32));
  for (const entry of replay.entries) match.restore(entry);
  expect(match.outcome()?.result).toBe("done");
  expect(verifyReplay(newer, replay)).toEqual({ status: "other-rules", version: 1 });
});

test("a newer format and a broken file are refused with the cause", () => {
  expect(() => readReplay({ ...recorded(), format: 3 })).toThrow("A newer Parea is needed");
  expect(() => readReplay({ ...recorded(), secret: "xyz" })).toThrow("replay.secret: expected 64 hex digits");
});

test("rules that reject after emitting are a fault", () => {
  const decide = (state, input, turn) => {
    dice.decide(state, input, turn);
    return { code: "no", message: "No." };
  };
  expect(() => new Table({ ...dice, decide }, {}, 2)).toThrow(RulesFault);
});

test("a match with a given seed is never ranked", () => {
  const ranked = (config) => {
    const table = new Table(dice, { turns: 1, ...config }, 2);
    table.act({ type: "roll", turn: 0 });
    return table.match.outcome()?.ranked;
  };
  expect([ranked({}), ranked({ seed: "x" })]).toEqual([true, false]);
});

test("a replay that is sound in itself must also be the match that a player was shown", () => {
  const replay = recorded();
  const match = new Match(dice, replay.config, new Uint8Array(32));
  for (const entry of replay.entries) match.restore(entry);
  const { seq, seat, events } = firstRoll(replay);
  const witness = {
    commitment: replay.commitment,
    nonce: null,
    viewer: seat,
    events: [[seq, JSON.stringify(events)]],
    view: match.view(seat),
  };
  const placeWith = (changes) => verifyReplay(dice, replay, { ...witness, ...changes }).place;
  expect(
    [{}, { commitment: "00" }, { nonce: "ab" }, { events: [[seq, "[]"]] }, { view: {} }].map(placeWith),
  ).toEqual([undefined, "commitment", "nonces", `entry ${seq}`, "view"]);
});
