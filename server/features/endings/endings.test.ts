import { expect } from "vitest";
import { test } from "../../testing/fixtures.ts";
import { as, spiesHost, spiesRoom, win } from "../../testing/spies.ts";
import { LONGEST_CALL_MS, LOOK_EVERY_MS } from "./feature.ts";

/** A host whose hook does what `answer` does. `next()` winds the clock on to its next call, and gives the wait. */
async function hostWith(scratch, answer) {
  const calls = [];
  const onMatchEnd = (ended, signal) => answer(calls.push({ ended, signal, at: host.clock.now() }));
  const host = await spiesHost(scratch, { onMatchEnd });
  async function next() {
    const known = calls.length;
    await expect
      .poll(async () => (await host.clock.advance(LOOK_EVERY_MS), calls.length), { interval: 1 })
      .toBeGreaterThan(known);
    return calls.at(-1);
  }
  return { host, calls, next };
}

test("the hook hears of a stored result once, with who played", async ({ scratch }) => {
  const { host, calls, next } = await hostWith(scratch, () => {});
  const room = await host.room({ game: "spies", start: false });
  const { token } = await host.parea.seat(room.code, { name: "Ζωή", id: "u17", choice: { team: "blue" } });
  [room.tokens[1], room.headers[1]] = [token, as("u17").headers];
  await room.post(0, "bots");
  await host.parea.start(room.code);
  await win(room);
  expect((await next()).ended).toEqual({
    match: (await room.report()).match,
    code: room.code,
    game: "spies",
    outcome: { result: "red", scores: [{ seat: 0, score: 1 }], ranked: false },
    players: [
      { seat: 0, name: "Ada", id: null, bot: false },
      { seat: 1, name: "Ζωή", id: "u17", bot: false },
      { seat: 2, name: "Bot 3", id: null, bot: true },
    ],
  });

  await host.restart();
  const other = await spiesRoom(host.url);
  await win(other);
  await next();
  expect(calls.map(({ ended }) => ended.code)).toEqual([room.code, other.code]);
});

test("a hook that throws is called again, ever more slowly, also after a restart", async ({ scratch }) => {
  const { host, next } = await hostWith(scratch, () => Promise.reject(new Error("down")));
  await win(await spiesRoom(host.url));
  const [first, second, third] = [await next(), await next(), await next()];
  expect(second.at - first.at).toBeGreaterThanOrEqual(1000);
  expect(third.at - second.at).toBeGreaterThanOrEqual(2000);
  await host.restart();
  expect((await next()).ended).toEqual(first.ended);
});

test("a hook that hangs holds up no match and no other call, and is given up", async ({ scratch }) => {
  const { host, next } = await hostWith(scratch, (count) => count === 1 && new Promise(() => {}));
  const room = await spiesRoom(host.url);
  await win(room);
  const hanging = await next();
  await room.post(0, "rematch");
  await room.post(0, "start");
  await win(room);
  expect((await next()).ended.match).toBe((await room.report()).match);

  await host.clock.advance(LONGEST_CALL_MS);
  expect(hanging.signal.aborted).toBe(true);
  expect((await next()).ended).toEqual(hanging.ended);
});
