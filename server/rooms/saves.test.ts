import { expect } from "vitest";
import { spies } from "../../shared/core/testing/spies.ts";
import { createParea } from "../app/create-parea.ts";
import { identify, spiesHost, spiesRoom, win, winningAction } from "../testing/spies.ts";
import { BACK_ENDS, test } from "../testing/stores.ts";

test("a save is written with the result, and the next match's replay holds it", async ({ scratch }) => {
  const host = await spiesHost(scratch);
  await win(await spiesRoom(host.url));
  await host.restart();
  const room = await spiesRoom(host.url, ["bo", "ada"]);
  await win(room);
  expect((await room.get(null, "/replay")).body.entries[0].input.saves).toEqual({
    0: { played: 1, won: 0 },
    1: { played: 1, won: 1 },
  });
  expect(await host.parea.readSave("spies", "ada")).toEqual({ played: 2, won: 1 });
  expect(await host.parea.readSave("spies", "nobody")).toBeUndefined();
});

test.for(BACK_ENDS)(
  "matches that end together each build on the other's save, on %s",
  async (name, { scratch, backEnd }) => {
    const store = await (await backEnd(name))();
    const options = {
      games: [spies],
      data: scratch.folder(),
      identify,
      limits: { addressSharePercent: 100 },
    };
    const parea = await createParea(options, { store });
    scratch.defer(() => parea.close());
    const url = await parea.listen(0);
    const rooms = await Promise.all([0, 1, 2, 3].map(() => spiesRoom(url)));
    const actions = await Promise.all(rooms.map(winningAction));
    // As a client does: a move that is answered with "unavailable" is sent again.
    await Promise.all(
      rooms.map((room, i) =>
        expect.poll(async () => (await room.act(0, actions[i], "last")).status).toBe(200),
      ),
    );
    expect(await parea.readSave("spies", "ada")).toEqual({ played: 4, won: 4 });
  },
);

test("rules that write over another match's change are told so", async ({ scratch }) => {
  const host = await spiesHost(scratch, { games: [{ ...spies, save: (state) => state.words }] });
  const rooms = [await spiesRoom(host.url), await spiesRoom(host.url, ["ada", "cy", "di"])];
  for (const room of rooms) await win(room);
  expect(host.logs).toEqual([expect.stringContaining("does not build on that")]);
});

test("a save past 100 KB is not written, and the result stands", async ({ scratch }) => {
  const host = await spiesHost(scratch, { games: [{ ...spies, save: () => "α".repeat(52_000) }] });
  const room = await spiesRoom(host.url);
  await win(room);
  expect((await room.report()).phase).toBe("finished");
  expect(await host.parea.readSave("spies", "ada")).toBeUndefined();
  expect(host.logs).toContain("rules failed, so a save stays as it was");
});
