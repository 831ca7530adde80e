// The sizes among the default limits, each at the limit and one past it, against a process with a cap on its heap.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { pack } from "msgpackr";
import { afterAll, beforeAll, expect, test } from "vitest";
import { blank, writePng } from "../../shared/scenes/png.ts";
import { open, refused } from "../testing/fixtures.ts";
import { HostProcess, PAREA } from "../testing/host-process.ts";
import { call, HttpRoom } from "../testing/http.ts";
import { Scratch } from "../testing/scratch.ts";
import { Socket } from "../testing/socket.ts";

const FAMILY = "👨‍👩‍👧‍👦";
const MB = 1024 * 1024;
const scratch = new Scratch();
let host;

beforeAll(async () => {
  const content = scratch.folder();
  const files = {
    "Sprites/widest.png": writePng(blank(8192, 1)),
    "Sprites/wider.png": Buffer.from(writePng(blank(8192, 1))).fill(1, 19, 20),
    "Sounds/longest.wav": Buffer.alloc(20 * MB),
    "Sounds/longer.wav": Buffer.alloc(20 * MB + 1),
  };
  for (const folder of ["Sprites", "Sounds"]) mkdirSync(join(content, folder));
  for (const [path, bytes] of Object.entries(files)) writeFileSync(join(content, path), bytes);
  const command = [PAREA[0], "--max-old-space-size=128", PAREA[1], "host"];
  host = await new HostProcess(scratch, { command, flags: ["--content", content] }).start();
});
afterAll(() => scratch.clear());

const make = (body, options) => call(host.url, "POST", "api/matches", { body, ...options });
const said = (reply) => [reply.status, reply.body.error?.message];
const naming = (status, words) => [status, expect.stringContaining(words)];

test("a name has 32 characters and a chat line 500, as a reader counts them", async () => {
  const room = await HttpRoom.make(host.url, { names: [FAMILY.repeat(32)] });
  expect(said(await room.sit(FAMILY.repeat(33)))).toEqual(naming(400, "32 characters"));
  expect((await room.post(0, "chat", { text: FAMILY.repeat(500) })).status).toBe(200);
  expect(said(await room.post(0, "chat", { text: FAMILY.repeat(501) }))).toEqual(
    naming(400, "500 characters"),
  );
});

test("an invite code has 8 characters, none easily mistaken for another", async () => {
  const room = await HttpRoom.make(host.url);
  expect(room.code).toMatch(/^[^01OIL\W_]{8}$/);
  for (const code of [room.code.slice(1), `${room.code}A`])
    expect(await new HttpRoom(host.url, code).get(null)).toMatchObject(refused(404, "not-found"));
});

test("a socket message has 16 KB, and one far over closes its socket alone", async () => {
  const room = await HttpRoom.make(host.url);
  const [ada, other] = [await Socket.open(scratch, room, 0), await Socket.open(scratch, room, null)];
  const padded = (bytes) => {
    const frame = (length) =>
      Buffer.concat([Buffer.of(13), pack("chat"), pack({ text: "Hi", padding: Buffer.alloc(length) })]);
    ada.ws.send(frame(bytes - (frame(1000).length - 1000)));
    return ada.next("chat", "refused");
  };
  expect(await padded(16_384)).toMatchObject([{ text: "Hi" }]);
  expect(await padded(16_385)).toMatchObject({
    code: "too-large",
    message: expect.stringContaining("16384"),
  });
  ada.ws.send(Buffer.alloc(8 * 16_384 + 1));
  await expect.poll(() => ada.closed).toBe(true);
  await other.settle();
});

test("a JSON body has 256 KB, also once it is unpacked", async () => {
  const padded = (bytes) => '{"game":"mines"}'.padEnd(bytes);
  const zipped = (bytes) => make(gzipSync(padded(bytes)), { headers: { "Content-Encoding": "gzip" } });
  for (const send of [(bytes) => make(padded(bytes)), zipped]) {
    expect((await send(262_144)).status).toBe(201);
    expect(said(await send(262_145))).toEqual(naming(413, "262144 bytes"));
  }
});

test("a JSON body is 32 deep, with 20,000 objects and lists; brackets in text do not count", async () => {
  const withExtra = (extra) => make(`{"game":"mines","extra":${extra}}`);
  const nested = (depth) => withExtra("[".repeat(depth - 1) + "]".repeat(depth - 1));
  const parts = (count) => withExtra(JSON.stringify(Array(count - 2).fill({})));
  expect((await nested(32)).status).toBe(201);
  expect(said(await nested(33))).toEqual(naming(400, "32 deep"));
  expect((await parts(20_000)).status).toBe(201);
  expect(said(await parts(20_001))).toEqual(naming(413, "20000 objects and lists"));
  expect((await withExtra(JSON.stringify(["\\", `"${"[".repeat(99)}`]))).status).toBe(201);
});

test("a board has 256×256 cells, by size or as text", async () => {
  const grid = (width, height) =>
    ["*".padEnd(width, "."), ...Array(height - 1).fill(".".repeat(width))].join("\n");
  for (const configOf of [
    (width, height) => ({ width, height, mines: 1 }),
    (...size) => ({ board: grid(...size) }),
  ]) {
    const room = await HttpRoom.make(host.url, { config: configOf(256, 256) });
    expect((await room.act(0, open(255, 255))).status).toBe(200);
    for (const config of [configOf(257, 256), configOf(256, 257)])
      expect(said(await make({ game: "mines", config }))).toEqual(naming(400, "256"));
  }
});

test("a quest map has 128×128 squares, also when the leader changes to it", async () => {
  const config = (width, height) => ({
    mode: "classic",
    map: Array(height).fill("m".padEnd(width, "c")).join("\n"),
  });
  const room = await HttpRoom.make(host.url, { game: "quest", start: false });
  for (const larger of [config(129, 128), config(128, 129)])
    expect(said(await room.post(0, "settings", { config: larger }))).toEqual(naming(400, "128"));
  expect((await room.post(0, "settings", { config: config(128, 128) })).status).toBe(200);
  expect((await room.report()).summary).toContain("own map");
  expect((await room.post(0, "start")).status).toBe(200);
});

test("a picture has 8192 pixels a side, and a content file 20 MB", async () => {
  const body = { sprites: ["widest", "wider"], sounds: ["longest", "longer"] };
  const { sprites, sounds, errors } = (await call(host.url, "POST", "api/assets", { body })).body;
  expect([...sprites, ...sounds].map(([name]) => name)).toEqual(["widest", "longest"]);
  expect(errors).toEqual([
    "Sprites/wider.png is 8193×1, and a picture can be at most 8192 on a side.",
    "Sounds/longer.wav is over the limit of 20 MB.",
  ]);
});
