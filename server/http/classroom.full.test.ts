import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { CLIENT_FOLDER } from "../base/package-files.ts";
import { Device } from "../testing/accounts.ts";
import { times } from "../testing/cluster.ts";
import { flag, guest, test } from "../testing/fixtures.ts";
import { HostProcess } from "../testing/host-process.ts";
import { call, HttpRoom } from "../testing/http.ts";
import { Socket } from "../testing/socket.ts";

const PUPILS = 40;

test("with default limits, forty at one address load, sign up, mistype twice, join and play", async ({
  scratch,
  annotate,
}) => {
  const { url } = await new HostProcess(scratch).start();
  const files = readdirSync(join(CLIENT_FOLDER, "assets")).filter((name) => /\.(?:js|css)$/.test(name));
  const page = [
    "",
    ...files.slice(0, 40).map((name) => `assets/${name}`),
    "api/games",
    "api/matches",
    "api/leaderboards",
  ];
  const rooms = await times(2, () => HttpRoom.make(url, { names: ["Teacher"] }));
  let slowestMs = 0;

  const statuses = await times(PUPILS, async (n) => {
    const seen = [];
    const ask = async (request) => {
      const began = performance.now();
      seen.push((await request).status);
      slowestMs = Math.max(slowestMs, performance.now() - began);
    };
    const room = new HttpRoom(url, rooms[n % 2].code);
    for (const path of page) await ask(call(url, "GET", path, { headers: { "Accept-Encoding": "br" } }));
    await ask(new Device(url).enter("sign-up", `Pupil ${n}`));
    for (const code of ["AAAAAAAA", "CCCCCCCC"]) await ask(new HttpRoom(url, code).get(null));
    await ask(room.get(null));
    await ask(room.sit(`Pupil ${n}`, guest(`pupil ${n}`)));
    const socket = await Socket.open(scratch, room, room.tokens.length - 1);
    expect(await socket.act("a", flag(n % 12, Math.floor(n / 12)))).toEqual(["a", expect.any(Number)]);
    return seen;
  });
  expect(statuses).toEqual(Array(PUPILS).fill([...page.map(() => 200), 201, 404, 404, 200, 201]));
  await annotate(`The slowest answer took ${Math.round(slowestMs)} ms.`);
});
