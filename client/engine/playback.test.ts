import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Playback } from "./playback.ts";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("document", { hidden: false });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const count = (view, by) => void (view.total += by);

/** Each event takes 100 ms to lead up to, and is dwelt on for 400. */
function playing() {
  let listener;
  const session = { view: { total: 0 }, listen: (heard) => ((listener = heard), () => {}) };
  const shown = [];
  const playback = new Playback(session, count, {
    before: () => 100,
    after: ({ total }) => (shown.push(total), 400),
    jumped: ({ total }) => shown.push(`jumped to ${total}`),
  });
  playback.start();
  shown.length = 0;
  const happen = (...events) => {
    for (const by of events) {
      count(session.view, by);
      listener.event(by, 0);
    }
  };
  return { playback, shown, happen, snapshot: () => listener.snapshot() };
}

test("events that come at once are shown one at a time", () => {
  const { playback, happen } = playing();
  happen(1, 10);
  const totalAfter = (ms) => (vi.advanceTimersByTime(ms), playback.view.total);
  expect([99, 1, 499, 1].map(totalAfter)).toEqual([0, 1, 1, 11]);
  expect(playback.isPlaying.value).toBe(true);
  vi.advanceTimersByTime(400);
  expect(playback.isPlaying.value).toBe(false);
});

test("a snapshot drops what was waiting", () => {
  const { shown, happen, snapshot } = playing();
  happen(1, 10, 100);
  vi.advanceTimersByTime(100);
  snapshot();
  vi.runAllTimers();
  expect(shown).toEqual([1, "jumped to 111"]);
});

test("a hidden tab shows nothing, and stays current", () => {
  const { shown, happen } = playing();
  vi.stubGlobal("document", { hidden: true });
  happen(1, 10);
  expect(shown).toEqual(["jumped to 1", "jumped to 11"]);
});

test("a long backlog is shown whole, in far less than its own time", () => {
  const { shown, happen } = playing();
  happen(...Array(200).fill(1));
  vi.advanceTimersByTime((200 * 500) / 5);
  expect(shown).toEqual(Array.from({ length: 200 }, (_, i) => i + 1));
});
