import { afterEach, expect, test, vi } from "vitest";
import { simulate } from "../../tools/drills/simulation/simulate.ts";
import { Gate } from "./gate.ts";
import { LoadedMatch } from "./loaded-match.ts";

afterEach(() => vi.restoreAllMocks());

test("through 300 storms no acknowledged move is lost or doubled, and every view is the server's", async () => {
  const { failure, counts } = await simulate(1, 300);
  expect(failure).toBeNull();
  for (const what of [
    "acknowledged moves",
    "resent actions",
    "cut links",
    "crashes",
    "failed commits",
    "failed commits that did commit",
    "fenced commits",
    "commits that outlived their process",
    "checkpoints",
    "damaged checkpoints",
    "packed pages",
  ]) {
    expect(counts.get(what), what).toBeGreaterThan(5);
  }
});

test("a seed gives the same schedule alone as after others", async () => {
  const { trace } = await simulate(20, 1);
  expect(trace.length).toBeGreaterThan(80);
  expect((await simulate(15, 6)).trace).toEqual(trace);
});

test("a gate that does not wait for the commit is caught, and its seed fails again", async () => {
  const after = Reflect.get(Gate.prototype, "after");
  // Only what is sent goes out early. Whoever reads the journal back still waits for it.
  vi.spyOn(Gate.prototype, "stored").mockImplementation(function () {
    return new Promise((resolve, reject) => after.call(this, resolve, reject));
  });
  vi.spyOn(Gate.prototype, "after").mockImplementation((send) => send());
  const { failure } = await simulate(1, 100);
  expect(failure.message).toMatch(/was acknowledged as|saw what was never stored|is not the/);
  expect((await simulate(failure.seed, 1)).failure).toEqual(failure);
});

test("a room that forgets its actions' ids is caught", async () => {
  vi.spyOn(LoadedMatch.prototype, "remember").mockImplementation((entry) => entry);
  expect((await simulate(1, 100)).failure.message).toMatch(/is stored at \[\d/);
});
