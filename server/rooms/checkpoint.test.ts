import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, vi } from "vitest";
import { Match } from "../../shared/core/match.ts";
import { checkGame } from "../../shared/core/testing/conformance.ts";
import { dice, diceTrial } from "../../shared/core/testing/dice.ts";
import { verifyReplay } from "../../shared/core/verify.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { BOARD, flag, GAMES, open, test, TestHost } from "../testing/fixtures.ts";

/** Seven entries, of which a checkpoint has the first six. */
async function longMatch(scratch) {
  const evolve = vi.fn((state, event) => mines.evolve(state, event));
  const host = new TestHost(scratch, { games: [{ ...mines, evolve }], limits: { checkpointEntries: 3 } });
  await host.start();
  const room = await host.room({ config: { board: BOARD } });
  for (let x = 0; x < 6; x++) await room.act(0, flag(x, 0), `flag ${x}`);
  const { match, view } = await room.report(0);
  /** How many events are folded to load it again. */
  const reload = async () => {
    await host.restart();
    evolve.mockClear();
    expect((await room.report(0)).view).toEqual(view);
    return evolve.mock.calls.length;
  };
  return { host, room, match, reload };
}

test("a match is loaded from its checkpoint, knows every action from before it, and verifies", async ({
  scratch,
}) => {
  const { room, reload } = await longMatch(scratch);
  expect(await reload()).toBe(1);
  for (let x = 0; x < 6; x++)
    expect((await room.act(0, flag(x, 0), `flag ${x}`)).body).toEqual({ seq: x + 2 });
  expect((await room.act(0, open(1, 1), "new")).body).toEqual({ seq: 8 });
  expect(verifyReplay(mines, (await room.get(null, "/replay")).body)).toEqual({ status: "verified" });
});

test.for(["damaged", "empty", "of other rules"])(
  "a checkpoint that is %s is passed over, and made again from the journal",
  async (fault, { scratch }) => {
    const { host, match, reload } = await longMatch(scratch);
    const bytes = await host.store.readCheckpoint(match);
    if (fault === "of other rules") host.options.games[0].stateVersion++;
    else await host.store.putCheckpoint(match, 6, fault === "empty" ? bytes.slice(0, 0) : bytes.with(99, 0));
    expect(await reload()).toBeGreaterThan(6);
    expect(await reload()).toBe(0);
    expect(host.logs).toEqual([]);
  },
);

test("a game with a stateVersion fails the suite if its state is not plain JSON", () => {
  const initial = (config) => ({ ...dice.initial(config), seen: new Set() });
  expect(checkGame({ ...dice, initial }, { ...diceTrial, matches: 1 })).not.toHaveLength(0);
  expect(() => checkGame({ ...dice, initial, stateVersion: 1 }, diceTrial)).toThrow(/stateVersion.*JSON/);
});

test.for([
  ["replay-1.json", 1, "3b3fdd7be98f"],
  ["replay-1-race.json", 1, "4779d6e5cdb7"],
  ["replay-1-quest-road.json", 1, "e55f3aebdba4"],
])("the state that %s gives is that of stateVersion %i: raise it if not", ([file, stateVersion, sum]) => {
  const replay = JSON.parse(readFileSync(new URL(`../store/fixtures/${file}`, import.meta.url), "utf8"));
  const game = GAMES.find(({ id }) => id === replay.game);
  const match = new Match(game, replay.config, new Uint8Array(32));
  for (const entry of replay.entries) match.restore(entry);
  expect([game.stateVersion, hash("sha256", JSON.stringify(match.state)).slice(0, 12)]).toEqual([
    stateVersion,
    sum,
  ]);
});
