// A program that runs one Parea in each of its processes.
import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { sorted } from "../testing/cluster.ts";
import { test } from "../testing/fixtures.ts";
import { HttpRoom } from "../testing/http.ts";
import { needs, Postgres, Redis } from "../testing/programs.ts";
import { identify, spiesRoom, win } from "../testing/spies.ts";

const PROGRAM = `
  import { createParea } from "${import.meta.resolve("../index.ts")}";
  import { spies } from "${import.meta.resolve("../../shared/core/testing/spies.ts")}";
  const identify = ${String(identify)};
  const [database, redis] = process.argv.slice(2);
  const onMatchEnd = async ({ match }) => {
    process.send({ ended: match });
    await new Promise((resolve) => setTimeout(resolve, 1000));
  };
  const parea = await createParea({ games: [spies], database, redis, identify, onMatchEnd, data: import.meta.dirname });
  process.on("message", async ([name, ...args]) =>
    process.send({ answer: await parea[name](...args).then((value) => value ?? null, ({ code }) => code) }));
  process.send({ answer: await parea.listen(0) });`;

async function startProgram(scratch, args, ended) {
  const file = join(scratch.folder(), "program.mjs");
  writeFileSync(file, PROGRAM);
  const child = fork(file, args);
  scratch.defer(() => child.kill("SIGKILL"));
  child.on("message", (message) =>
    message.ended ? ended.push(message.ended) : child.emit("answer", message.answer),
  );
  const answer = async () => (await once(child, "answer"))[0];
  return { url: await answer(), ask: (...call) => (child.send(call), answer()) };
}

test("any process can operate any room, and one of them hears of each result", async ({ scratch, skip }) => {
  needs(skip, "postgres", "initdb", "redis-server");
  const services = await Promise.all([new Postgres(scratch).start(), new Redis(scratch).start()]);
  const [urls, ended] = [services.map(({ url }) => url), []];
  const both = [await startProgram(scratch, urls, ended), await startProgram(scratch, urls, ended)];

  const room = new HttpRoom(both[0].url, await both[0].ask("makeRoom", { game: "spies" }));
  for (const [i, { ask }] of both.entries())
    room.tokens.push(
      (await ask("seat", room.code, { name: `P${i}`, choice: { team: i ? "blue" : "red" } })).token,
    );
  expect([await both[1].ask("start", room.code), await both[0].ask("start", room.code)]).toEqual([
    null,
    "wrong-phase",
  ]);
  for (const { ask } of both) expect(await ask("readMatch", room.code)).toMatchObject({ phase: "playing" });

  const rooms = [room, ...(await Promise.all([0, 1, 0, 1].map((i) => spiesRoom(both[i].url))))];
  for (const each of rooms) await win(each);
  const matches = await Promise.all(rooms.map(async (each) => (await each.report()).match));
  await expect.poll(() => ended.length).toBe(matches.length);
  expect(await both[1].ask("readSave", "spies", "ada")).toEqual({ played: 4, won: 4 });
  await both[1].ask("closeRoom", room.code);
  expect(await both[0].ask("readMatch", room.code)).toBe("not-found");
  expect(sorted(ended)).toEqual(sorted(matches));
});
