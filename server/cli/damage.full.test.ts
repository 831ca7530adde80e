// What a real host makes of a data folder that was copied carelessly or has been damaged, and of being put to sleep.
import {
  closeSync,
  copyFileSync,
  existsSync,
  openSync,
  readFileSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { times } from "../testing/cluster.ts";
import { fails, parea } from "../testing/command.ts";
import { BOARD, flag, test } from "../testing/fixtures.ts";
import { HostProcess } from "../testing/host-process.ts";
import { HttpRoom } from "../testing/http.ts";
import { Socket } from "../testing/socket.ts";

const fileIn = (folder) => join(folder, "parea.sqlite");
const at = ({ url }, { code, tokens }) => Object.assign(new HttpRoom(url, code), { tokens });

test("the one file of a quiet host has all its data", async ({ scratch }) => {
  const host = await new HostProcess(scratch).start();
  const room = await HttpRoom.make(host.url, { config: { board: BOARD } });
  await room.act(0, flag(0, 0), "the last move");
  await expect.poll(() => readFileSync(fileIn(host.data), "latin1").includes("the last move")).toBe(true);
  await host.stop("SIGKILL");

  const copy = new HostProcess(scratch);
  copyFileSync(fileIn(host.data), fileIn(copy.data));
  expect((await at(await copy.start(), room).report(0)).view.rows[0]).toBe("F.....");
});

test("it does not start anew where a database was, and touches nothing there", async ({ scratch }) => {
  const [empty, bare, onlyLog] = [scratch.folder(), scratch.folder(), scratch.folder()];
  writeFileSync(fileIn(empty), "");
  new DatabaseSync(fileIn(bare)).exec("pragma journal_mode = wal");
  for (const folder of [empty, onlyLog]) writeFileSync(`${fileIn(folder)}-wal`, "the data");
  for (const data of [empty, bare, onlyLog])
    expect(await parea(["serve", "--port", "0", "--data", data])).toMatchObject(
      fails(1, "a database was here"),
    );
  for (const command of [["check"], ["backup", join(bare, "copy")]])
    expect(await parea([...command, "--data", empty])).toMatchObject(fails(1, "no Parea database"));
  expect([readFileSync(`${fileIn(empty)}-wal`, "utf8"), existsSync(fileIn(onlyLog))]).toEqual([
    "the data",
    false,
  ]);
});

test("a zeroed page spoils only the rooms on it, is named, and the rest can be saved", async ({
  scratch,
}) => {
  const host = await new HostProcess(scratch, { flags: ["--limit", "addressSharePercent=100"] }).start();
  const rooms = [];
  for (let n = 0; n < 12; n++) {
    const room = await HttpRoom.make(host.url, { config: { board: BOARD } });
    for (let move = 0; move < 30; move++)
      await room.act(0, flag(0, 0, move % 2 === 0), `room ${n} move ${move}`);
    rooms.push(room);
  }
  expect(await parea(["check", "--data", host.data])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("is whole"),
  });
  await host.stop();
  const page = Math.floor(readFileSync(fileIn(host.data), "latin1").indexOf("room 5 move 29") / 4096);
  const file = openSync(fileIn(host.data), "r+");
  writeSync(file, Buffer.alloc(4096), 0, 4096, page * 4096);
  closeSync(file);

  await host.start();
  const moves = await times(12, (n) => rooms[n].act(0, flag(2, 0)));
  const spoilt = rooms.filter((_, n) => moves[n].status !== 200);
  expect(spoilt.length).toBeLessThanOrEqual(3);
  expect(moves[5]).toMatchObject({
    status: 503,
    body: { error: { message: expect.stringContaining("damaged") } },
  });
  expect(host.stderr).toContain("the database file is damaged");
  await host.stop();

  const next = new HostProcess(scratch);
  for (const command of [["check"], ["backup", fileIn(next.data)]])
    expect(await parea([...command, "--data", host.data])).toMatchObject(
      fails(1, "damaged.*parea check .*--save"),
    );
  const saved = await parea(["check", "--data", host.data, "--save", fileIn(next.data)]);
  expect(saved).toMatchObject({ status: 0, stdout: expect.stringContaining(rooms[5].code) });
  expect((await parea(["check", "--data", next.data])).status).toBe(0);
  await next.start();
  expect(await times(12, async (n) => (await at(next, rooms[n]).report(0)).seq)).toEqual(
    rooms.map((room) => (spoilt.includes(room) ? undefined : 32)),
  );
});

test("a host that sleeps through a race's time limit wakes with the race still on", async ({ scratch }) => {
  const host = await new HostProcess(scratch).start();
  const room = await HttpRoom.make(host.url, {
    config: { mode: "race", seconds: 10 },
    names: ["Ada", "Ben"],
  });
  await times(2, (seat) => Socket.open(scratch, room, seat));
  process.kill(host.child.pid, "SIGSTOP");
  await sleep(15_000);
  process.kill(host.child.pid, "SIGCONT");
  expect(await room.report(0)).toMatchObject({ phase: "playing", view: { startedAt: null } });
  await expect.poll(async () => (await room.report(0)).view.startedAt).not.toBeNull();
  expect((await room.report(0)).phase).toBe("playing");
});

test("a replay of millions of empty entries is refused within a small heap", async ({ scratch }) => {
  const verify = (count) => {
    const path = join(scratch.folder(), "replay.json");
    writeFileSync(path, `{"format":1,"entries":[${"{},".repeat(count)}{}]}`);
    return parea(["verify", path], { NODE_OPTIONS: "--max-old-space-size=256" });
  };
  expect(await verify(5_000_000)).toMatchObject(fails(1, "objects and lists, which is the most"));
  expect(await verify(1_000_000)).toMatchObject(fails(1, "replay.game"));
});
