// Real nginx, PostgreSQL and Redis around two real processes. What happens when one of them fails.
import { expect } from "vitest";
import { listed, metric, roomsIn, sorted, startCluster, times } from "../testing/cluster.ts";
import { BOARD, flag, test } from "../testing/fixtures.ts";
import { HostProcess } from "../testing/host-process.ts";
import { call, HttpRoom } from "../testing/http.ts";
import { allMoveAgain, Movers } from "../testing/movers.ts";
import { needs, Postgres } from "../testing/programs.ts";
import { Socket } from "../testing/socket.ts";

const codesOf = (matches) => sorted(matches.map(({ room }) => room.code));
const finish = (matches) => Promise.all(matches.map((match) => match.finishAndCheck()));

/** Public matches, of which every other one starts in each process. */
function play(scratch, { url, processes }, count, options) {
  return times(count, (i) =>
    Movers.start(scratch, url, { makeAt: processes[i % 2].url, public: true, ...options }),
  );
}

test("with 100 matches in play, SIGKILL of a process loses no acknowledged move, and all go on", async ({
  scratch,
  skip,
  annotate,
}) => {
  const cluster = await startCluster({ scratch, skip });
  const matches = await play(scratch, cluster, 100, { pauseMs: 500 });
  await allMoveAgain(matches);
  expect(await roomsIn(cluster)).toEqual([50, 50]);

  const killedAt = performance.now();
  await cluster.processes[0].stop("SIGKILL");
  const deadAt = performance.now();
  const ms = (await allMoveAgain(matches, deadAt)) + Math.round(deadAt - killedAt);
  await annotate(`All 200 players were moving again ${ms} ms after the kill.`);
  expect(ms).toBeLessThan(10_000);
  expect(await metric(cluster.processes[1], "parea_rooms")).toBe(100);
  expect(await listed(cluster.url)).toEqual(codesOf(matches));
  await finish(matches);
});

test("SIGTERM hands the rooms off, and a process that joins gets its share", async ({
  scratch,
  skip,
  annotate,
}) => {
  const cluster = await startCluster({ scratch, skip });
  const matches = await play(scratch, cluster, 10);
  const empty = await HttpRoom.make(cluster.processes[0].url, { public: true, start: false });
  for (const [i, host] of cluster.processes.entries()) {
    const stoppedAt = performance.now();
    expect(await host.stop("SIGTERM")).toBe(0);
    await allMoveAgain(matches);
    const waits = matches.flatMap(({ moves }) =>
      moves.filter(({ answered }) => answered > stoppedAt).map(({ sent, answered }) => answered - sent),
    );
    await annotate(`No move waited more than ${Math.round(Math.max(...waits))} ms.`);
    // Nobody asks for the empty room, so only the hand-off can have loaded it.
    await expect
      .poll(() => listed(cluster.processes[1 - i].url))
      .toEqual(sorted([...codesOf(matches), empty.code]));
    await host.start();
    await expect.poll(async () => (await roomsIn(cluster))[i]).toBe(5);
  }
  await allMoveAgain(matches);
  expect(await roomsIn(cluster)).toEqual([6, 5]);
  for (const { told } of matches)
    expect([...told]).toEqual(["The server is moving this to another process."]);
  await finish(matches);
});

test("a process that is paused, replaced and woken cannot write", async ({ scratch, skip, annotate }) => {
  const cluster = await startCluster({ scratch, skip });
  const [sleeper, other] = cluster.processes;
  // These keep it committing, so that it may well freeze with rows locked.
  const busy = await times(4, () => Movers.start(scratch, cluster.url, { makeAt: sleeper.url, pauseMs: 20 }));
  const room = await HttpRoom.make(sleeper.url, { config: { board: BOARD }, names: ["Ada", "Ben"] });
  const socket = await Socket.open(scratch, room, 0);
  const before = await socket.act("before", flag(0, 0));

  process.kill(sleeper.child.pid, "SIGSTOP");
  const frozenAt = performance.now();
  socket.send("act", { id: "stale", action: flag(1, 0) });
  room.url = other.url;
  await expect
    .poll(async () => (await room.act(1, flag(2, 0), "replaced")).status, { timeout: 60_000 })
    .toBe(200);
  await annotate(`Its players were moving again ${await allMoveAgain(busy, frozenAt)} ms after it froze.`);
  process.kill(sleeper.child.pid, "SIGCONT");

  await expect.poll(() => socket.closed).toBe(true);
  expect([before, socket.all("ack")]).toEqual([["before", expect.any(Number)], []]);
  const ids = await cluster.postgres.query(
    `select action_id from journal join matches on id = match_id where code = '${room.code}' and action_id is not null order by seq`,
  );
  expect(ids).toEqual([{ action_id: "before" }, { action_id: "replaced" }]);

  // It joins again, and answers from the new owner.
  room.url = sleeper.url;
  await expect.poll(async () => (await room.report(0)).view?.rows[0]).toBe("F.F...");
  expect(await roomsIn(cluster)).toEqual([0, 5]);
  await finish(busy);
});

test.for([
  ["Redis", "redis", "SIGKILL", /lost touch with its cluster, so play is paused/],
  [
    "Redis with its old leases and rooms",
    "redis",
    "SIGTERM",
    /lost touch with its cluster, so play is paused/,
  ],
  ["PostgreSQL", "postgres", "SIGINT", /cannot save right now: its database cannot be reached\.$/],
  ["a crashed PostgreSQL", "postgres", "SIGQUIT", /cannot save right now: its database cannot be reached\.$/],
])(
  "restarting %s pauses play with a message, and loses nothing",
  async ([, name, signal, message], { scratch, skip }) => {
    const cluster = await startCluster({ scratch, skip });
    const matches = await play(scratch, cluster, 10);
    await cluster[name].stop(signal);
    for (const { told, sessions } of matches) {
      await expect.poll(() => [...told]).toContainEqual(expect.stringMatching(message));
      await expect
        .poll(() => sessions.map((session) => session.status.value.is))
        .toEqual(["offline", "offline"]);
    }
    expect(await matches[0].room.act(0, flag(5, 5))).toMatchObject({
      status: 503,
      body: { error: { message: expect.stringMatching(message) } },
    });
    expect((await call(cluster.url, "GET", "healthz")).status).toBe(503);

    await cluster[name].start();
    await allMoveAgain(matches);
    await expect.poll(() => listed(cluster.url)).toEqual(codesOf(matches));
    await finish(matches);
    for (const host of cluster.processes) {
      expect((await call(host.url, "GET", "healthz")).status).toBe(200);
      expect(
        host.stderr
          .trim()
          .split("\n")
          .filter((line) => !line.startsWith("{")),
      ).toEqual([]);
    }
  },
);

test("a process stops cleanly while Redis and PostgreSQL are down", async ({ scratch, skip }) => {
  const cluster = await startCluster({ scratch, skip });
  await play(scratch, cluster, 2);
  await Promise.all([cluster.redis.stop(), cluster.postgres.stop()]);
  expect(await Promise.all(cluster.processes.map((host) => host.stop()))).toEqual([0, 0]);
});

test("the epoch alone stops an old owner that Redis never told", async ({ scratch, skip }) => {
  needs(skip, "postgres", "initdb");
  const flags = ["--database", (await new Postgres(scratch).start()).url];
  const [old, next] = await times(2, () => new HostProcess(scratch, { flags }).start());
  const room = await HttpRoom.make(old.url, { config: { board: BOARD } });
  const there = Object.assign(new HttpRoom(next.url, room.code), { tokens: room.tokens });
  expect((await there.act(0, flag(0, 0), "new")).status).toBe(200);
  expect((await room.act(0, flag(1, 0), "old")).body.error.message).toBe(
    "Another process has taken this room over.",
  );
  expect((await there.report(0)).view.rows[0]).toBe("F.....");
  expect((await room.report(0)).view.rows[0]).toBe("F.....");
});
