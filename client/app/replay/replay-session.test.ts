import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { SCREEN } from "../../../shared/core/game.ts";
import { dice } from "../../../shared/core/testing/dice.ts";
import { Table } from "../../../shared/core/testing/table.ts";
import { mines } from "../../../shared/games/mines/game.ts";
import { ReplaySession } from "./replay-session.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** After the start, a cell of the top row is opened at each of the times. */
function replayOf(...times) {
  const table = new Table(mines, { board: "......\n.*..*.\n......" });
  for (const [x, time] of times.entries()) Object.assign(table, { time }).act({ type: "open", x, y: 0 });
  const replay = { config: table.match.config, seats: [{ seat: 0 }], entries: table.entries };
  const session = new ReplaySession("match", mines, replay);
  return { session, rowAfter: (ms) => (vi.advanceTimersByTime(ms), session.view.rows[0]) };
}

test("it plays move by move at the chosen speed, and rests while it is paused", () => {
  const { session, rowAfter } = replayOf(1000, 2000, 3000);
  session.setSpeed(0.5);
  session.play();
  expect([1999, 1].map(rowAfter)).toEqual(["......", "1....."]);
  session.pause();
  expect([rowAfter(60_000), session.position.value]).toEqual(["1.....", 2]);
  session.setSpeed(8);
  session.play();
  expect([125, 125].map(rowAfter)).toEqual(["11....", "111..."]);
  expect(session.isPlaying.value).toBe(false);
});

test("an hour between two moves takes four seconds", () => {
  const { session, rowAfter } = replayOf(3_600_000);
  session.play();
  expect([3999, 1].map(rowAfter)).toEqual(["......", "1....."]);
});

test("at its end it plays from the start again", () => {
  const { session, rowAfter } = replayOf(1000, 2000);
  session.seek(3);
  expect(rowAfter(0)).toBe("11....");
  session.play();
  expect([0, 1000].map(rowAfter)).toEqual(["......", "1....."]);
});

test("a game that has a screen can be seen as its screen", () => {
  const game = { ...dice, screen: true, view: (_state, viewer) => ({ viewer }) };
  const { match, entries } = new Table(game, {}, 2);
  const session = new ReplaySession("match", game, { config: match.config, seats: [{ seat: 0 }], entries });
  expect([session.hasScreenView, session.role]).toEqual([true, undefined]);
  session.seek(1, SCREEN);
  expect([session.view, session.role]).toEqual([{ viewer: SCREEN }, "screen"]);
});
