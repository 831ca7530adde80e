import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { expect } from "vitest";
import { Api } from "../../client/net/api.ts";
import { LiveSession } from "../../client/net/session.ts";
import { evolveBoard } from "../../shared/games/mines/board.ts";
import { flag, open, refused, test } from "../testing/fixtures.ts";
import { HostProcess, PAREA } from "../testing/host-process.ts";
import { HttpRoom } from "../testing/http.ts";

test("SIGKILL while clients are moving loses no acknowledged move, and doubles none", async ({ scratch }) => {
  const host = await new HostProcess(scratch, { flags: ["--limit", "actionsPerSecond=100000"] }).start();
  const board = ["*".padEnd(100, "."), ...Array(99).fill(".".repeat(100))].join("\n");
  const room = await HttpRoom.make(host.url, {
    config: { board, lives: 1 },
    names: ["Ada", "Ben", "Cy", "Di"],
  });
  const sessions = room.tokens.map(
    (token) => new LiveSession({ api: new Api(host.url), code: room.code, token, evolveView: evolveBoard }),
  );
  scratch.defer(() => sessions.forEach((session) => session.stop()));

  // Each player keeps four moves in flight, each on a cell of its own, so a kill always catches some.
  const acknowledged = new Map();
  let [next, isMoving] = [1, true];
  const moving = [...sessions, ...sessions, ...sessions, ...sessions].map(async (session) => {
    while (isMoving) {
      const cell = next++;
      const action = flag(cell % 100, Math.floor(cell / 100) % 100, cell < 10_000);
      acknowledged.set(await session.act(action), action);
    }
  });
  for (let kills = 0; kills < 3; kills++) {
    const before = acknowledged.size;
    await expect.poll(() => acknowledged.size).toBeGreaterThan(before + 200);
    await host.stop("SIGKILL");
    await host.start();
  }
  isMoving = false;
  await Promise.all(moving);
  await expect.poll(() => sessions.every((session) => session.isOnline)).toBe(true);
  await sessions[0].act(open(0, 0));

  const { entries } = (await room.get(null, "/replay")).body;
  const flags = entries.filter(({ input }) => input.type === "flag");
  expect(flags).toHaveLength(next - 1);
  expect(new Map(flags.map(({ seq, input }) => [seq, input]))).toEqual(acknowledged);
  const { view } = await room.report();
  for (const session of sessions) await expect.poll(() => session.view).toEqual(view);
});

const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", "/mnt"]).status === 0;

/** Runs the host with its data on a small file system that only it can see. */
function onOwnDisk(scratch, options) {
  const data = scratch.folder();
  const mount = `mount -t tmpfs -o ${options} none "$0" && exec "$@"`;
  return new HostProcess(scratch, {
    data,
    command: ["unshare", "-rm", "sh", "-c", mount, data, ...PAREA, "host"],
  });
}

test("a full disk is named, nothing unstored is acknowledged, and play goes on once there is space", async ({
  scratch,
  skip,
}) => {
  skip(!canMount, "needs `unshare` and mount namespaces");
  const host = await onOwnDisk(scratch, "size=2m").start();
  const room = await HttpRoom.make(host.url);
  const filler = `/proc/${host.child.pid}/root${host.data}/filler`;
  expect(() => writeFileSync(filler, Buffer.alloc(3_000_000))).toThrow("ENOSPC");

  let [stored, reply] = [0, null];
  while ((reply = await room.act(0, flag(stored, 0), `${stored}`)).status === 200) stored++;
  expect(reply).toMatchObject(refused(503, "storage-failed"));
  expect(reply.body.error.message).toContain("disk is full");

  rmSync(filler);
  expect((await room.report()).view.minesLeft).toBe(28 - stored);
  expect((await room.act(0, flag(stored, 0), `${stored}`)).body).toEqual({ seq: stored + 2 });
});

test("a read-only data folder is named", async ({ scratch, skip }) => {
  skip(!canMount, "needs `unshare` and mount namespaces");
  const host = onOwnDisk(scratch, "ro");
  await expect(host.start()).rejects.toThrow(
    `exited with 1: parea: The data folder ${host.data} is read-only`,
  );
});
