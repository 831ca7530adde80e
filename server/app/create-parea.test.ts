import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { readReplay } from "../../shared/core/replay.ts";
import { verifyReplay } from "../../shared/core/verify.ts";
import { dice } from "../../shared/core/testing/dice.ts";
import { serve } from "../index.ts";
import { test } from "../testing/fixtures.ts";
import { call, HttpRoom } from "../testing/http.ts";
import { Socket } from "../testing/socket.ts";
import { createParea } from "./create-parea.ts";

test("a server with no feature and no shipped game plays a match to its verified replay", async ({
  scratch,
}) => {
  const parea = await createParea({ games: [dice], data: scratch.folder() });
  scratch.defer(() => parea.close());
  const url = await parea.listen(0, "127.0.0.1");
  expect((await call(url, "GET", "api/games")).body.map(({ id }) => id)).toEqual(["dice"]);
  for (const path of ["api/leaderboards", "api/scenes/Shore", "api/directory", "studio", "admin/metrics"])
    expect((await call(url, "GET", path)).status, path).toBe(404);

  const room = await HttpRoom.make(url, { game: "dice", config: { turns: 2 }, names: ["Ada", "Ben"] });
  const ada = await Socket.open(scratch, room, 0);
  expect(await ada.act("a", { type: "roll", turn: 0 })).toEqual(["a", 2]);
  expect((await room.act(1, { type: "roll", turn: 1 })).body).toEqual({ seq: 3 });
  await expect.poll(() => ada.facts.phase).toBe("finished");
  expect(verifyReplay(dice, readReplay((await room.get(null, "/replay")).body))).toEqual({
    status: "verified",
  });
});

test("a second server in a process is refused with the reason, and the first goes on", async ({
  scratch,
}) => {
  const folders = [0, 1].map(() => join(scratch.folder(), "data"));
  const both = await Promise.allSettled(folders.map((data) => serve({ port: 0, data })));
  const first = both.find(({ status }) => status === "fulfilled").value;
  scratch.defer(() => first.close());
  expect(both.find(({ status }) => status === "rejected").reason.message).toContain(
    "runs a Parea server already",
  );
  expect(folders.filter((data) => existsSync(data))).toHaveLength(1);

  const room = await HttpRoom.make(first.url);
  expect((await Socket.open(scratch, room, 0)).snapshot.seq).toBe(1);
  await first.close();
  const next = await serve({ port: 0, data: scratch.folder() });
  scratch.defer(() => next.close());
  await first.close();
  expect((await Socket.open(scratch, await HttpRoom.make(next.url), 0)).snapshot.seq).toBe(1);
});

test.for([
  ['There are two games "dice"', { games: [dice, dice] }],
  ["must be a whole number", { games: [{ ...dice, version: 1.5 }] }],
  ["a bug", { games: [dice] }, { features: [() => Promise.reject(new Error("a bug"))] }],
])(
  "a server that cannot be made says why, and leaves nothing open: %s",
  async ([words, options, parts], { scratch }) => {
    const data = scratch.folder();
    await expect(createParea({ ...options, data }, parts)).rejects.toThrow(words);
    await (await createParea({ games: [dice], data })).close();
  },
);
