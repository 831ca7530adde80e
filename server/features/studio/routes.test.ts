import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { Client } from "@colyseus/sdk";
import { unzipSync, zipSync } from "fflate";
import { expect } from "vitest";
import * as Y from "yjs";
import { blank, writePng } from "../../../shared/scenes/png.ts";
import { createParea } from "../../app/create-parea.ts";
import { SHIPPED_GAMES } from "../../app/games.ts";
import { studioOff } from "./feature.ts";
import { optionsFrom } from "../../cli/server-options.ts";
import { CONTENT_FOLDER } from "../../base/package-files.ts";
import { refused, TestHost } from "../../testing/fixtures.ts";
import { call } from "../../testing/http.ts";
import { test, TestStudio } from "../../testing/studio.ts";

const MB = 1024 * 1024;
const text = Buffer.from("wait:1\n");
const png = writePng(blank(1, 1));
const withGood = (files) => zipSync({ "Roles/good.txt": text, ...files }, { level: 1 });

/** The archive with another size stated for each of its entries. */
function stating(size, zip) {
  const bytes = Buffer.from(zip);
  for (let at = 0; (at = bytes.indexOf("PK\x01\x02", at + 1, "latin1")) > 0;)
    bytes.writeUInt32LE(size, at + 24);
  return bytes;
}

test("without the editor link every route is refused, and nothing is made", async ({ studio }) => {
  const cat = "things/role/cat";
  const routes = [
    ["GET", "things"],
    ["GET", "archive"],
    ["POST", "archive"],
    ["PUT", "things/role/new"],
    ["DELETE", cat],
    ...["copies", "connections", "save", "revert", "compare", "pull", "push"].map((what) => [
      "POST",
      `${cat}/${what}`,
    ]),
  ];
  for (const token of [undefined, studio.key.slice(1), `${studio.key}x`]) {
    for (const [method, path] of routes)
      expect(await call(studio.host.url, method, `studio/api/${path}`, { token }), path).toMatchObject(
        refused(403, "bad-link"),
      );
  }
  await expect(new Client(`${studio.host.url}ws`).joinOrCreate("studio")).rejects.toThrow();
  expect(existsSync(dirname(studio.folder))).toBe(false);
  await studio.open("role", "cat");
  const [draft] = readdirSync(join(studio.folder, ".studio/drafts"));
  expect((await call(studio.host.url, "GET", `content/.studio/drafts/${draft}`)).status).toBe(404);
});

test("a server has no Studio unless it is turned on, and never one in the shipped content", async ({
  scratch,
}) => {
  const data = scratch.folder();
  const host = await new TestHost(scratch, { features: [studioOff()] }).start();
  expect(await call(host.url, "POST", "studio/api/archive")).toMatchObject(refused(403, "locked"));
  expect(readdirSync(data)).toEqual([]);
  await host.stop();
  const serving = (options) => createParea({ games: SHIPPED_GAMES, data, ...options });
  await expect(serving({ content: join(data, "none") })).rejects.toThrow("no such folder");
  await expect(serving({ content: CONTENT_FOLDER, features: ["studio"] })).rejects.toThrow("shipped");
  expect(readdirSync(data)).toEqual([]);
  expect(() =>
    optionsFrom("serve", { database: "postgres://127.0.0.1", redis: "redis://127.0.0.1", studio: true }),
  ).toThrow("--redis");
});

test("a bad archive is refused by its fault, and leaves nothing behind", async ({ studio }) => {
  const wide = Buffer.from(png);
  wide.writeUInt32BE(8193, 16);
  const many = Object.fromEntries(Array.from({ length: 11 }, (_, i) => [`Roles/${i}.txt`, text]));
  const cases = [
    ...["../out.txt", "Roles/../../out.txt", "Roles\\..\\..\\out.txt", "/Roles/out.txt", "C:/out.txt"].map(
      (path) => [withGood({ [path]: text }), 400, "outside the workspace"],
    ),
    [withGood({ "Roles/link.txt": [text, { os: 3, attrs: 0o120777 * 65_536 }] }), 400, "is a link"],
    [withGood({ "Roles/GOOD.txt": text }), 400, "twice"],
    [withGood({ "Roles/nul.txt": text }), 400, "every system"],
    [withGood({ "Sprites/wide.png": wide }), 400, "8192"],
    [withGood({ "Sprites/words.png": text }), 400, "Sprites/words.png"],
    [withGood({}).subarray(0, 40), 400, "damaged"],
    [zipSync({ "notes.md": text }), 400, "no content"],
    [stating(20 * MB + 1, withGood({})), 413, "for a file"],
    [stating(19 * MB, zipSync(many)), 413, "unpack to at most"],
    [stating(7, withGood({ "Roles/bomb.txt": new Uint8Array(30 * MB) })), 400, "damaged"],
    [Buffer.alloc(20 * MB + 1), 413, "upload can have at most"],
  ];
  for (const [zip, status, fault] of cases) {
    const { status: got, body } = await studio.call("POST", "archive", zip);
    expect([got, body.error.message]).toEqual([status, expect.stringContaining(fault)]);
  }
  expect(existsSync(dirname(studio.folder))).toBe(false);
});

test("nothing is written through a name or a link that leads out of the workspace", async ({
  studio,
  scratch,
}) => {
  const outside = scratch.folder();
  mkdirSync(studio.folder, { recursive: true });
  symlinkSync(outside, join(studio.folder, "Sprites"));
  expect(await studio.call("POST", "archive", withGood({ "Sprites/a.png": png }))).toMatchObject(
    refused(400, "bad-request"),
  );
  expect(await studio.call("POST", "things/sprite/oak/save")).toMatchObject(refused(400, "bad-request"));
  for (const name of ["../up", "..\\up", ".studio", "a:b", "trailing.", "a.txt"]) {
    expect(
      (await studio.call("PUT", `things/role/${encodeURIComponent(name)}`, zipSync({ "lines.txt": text })))
        .status,
      name,
    ).toBe(400);
    expect((await studio.call("POST", "things/role/cat/copies", { name })).status, name).toBe(400);
  }
  expect([readdirSync(outside), readdirSync(studio.folder).sort()]).toEqual([[], [".studio", "Sprites"]]);
});

test("a workspace goes out as a zip and comes in again, replacing files only when told to", async ({
  scratch,
}) => {
  const studio = await TestStudio.start(scratch);
  const first = {
    "AnimatedSprites/Γάτα μου/0.png": png,
    "AnimatedSprites/Γάτα μου/1.png": png,
    "Roles/a.txt": text,
  };
  const wrapped = zipSync({
    mine: { ...first, "notes.md": text, ".DS_Store": text },
    "__MACOSX/Roles/._a.txt": text,
  });
  expect((await studio.call("POST", "archive", wrapped)).body).toEqual({
    files: 3,
    skipped: ["mine/notes.md"],
  });
  await studio.open("role", "a");
  const exported = await fetch(`${studio.host.url}studio/api/archive`, {
    headers: { Authorization: `Bearer ${studio.key}` },
  });
  const zip = new Uint8Array(await exported.arrayBuffer());
  expect(Object.keys(unzipSync(zip))).toEqual(Object.keys(first));
  expect((await studio.call("POST", "archive", zip)).status).toBe(200);

  const before = studio.files;
  const second = zipSync({ "animatedsprites/ΓΆΤΑ ΜΟΥ/0.png": png, "roles/A.TXT": Buffer.from("wait:2\n") });
  expect((await studio.call("POST", "archive", second)).body.error.message).toContain("replace 2 files");
  expect(studio.files).toEqual(before);
  await studio.call("POST", "archive?replace=true", second);
  expect(studio.files).toEqual({
    "AnimatedSprites/Γάτα μου/0.png": before["AnimatedSprites/Γάτα μου/0.png"],
    "Roles/a.txt": "wait:2\n",
  });
});

test("a bad message is answered, and harms neither the room nor the draft", async ({ studio }) => {
  const ada = await studio.open("role", "cat");
  const { reservation, lineage } = (await studio.call("POST", "things/role/cat/connections", { name: "Bot" }))
    .body;
  const room = await new Client(`${studio.host.url}ws`).consumeSeatReservation(reservation);
  room.reconnection.enabled = false;
  const codes = [];
  room.onMessage("*", (_type, body) => body?.code && codes.push(body.code));
  room.send("x".repeat(200), 1);
  room.send("show", { cursor: "here" });
  room.send("show", { more: "x".repeat(5000) });
  room.send("update", new Uint8Array(17_000));
  room.send("update", Uint8Array.of(9, 9, 9));
  await expect
    .poll(() => codes)
    .toEqual(["bad-request", "bad-request", "too-large", "too-large", "bad-request"]);
  expect((await studio.call("POST", `things/role/cat/push?lineage=${lineage}`, text)).status).toBe(400);
  expect(await studio.call("POST", "things/role/cat/push?lineage=old", text)).toMatchObject(
    refused(409, "other-draft"),
  );
  await ada.sent();
  expect([ada.status.value.isEdited, ada.isOnline.value, studio.host.logs]).toEqual([false, true, []]);
});

test("a draft takes only so many bytes and values between two saves", async ({ scratch }) => {
  const studio = await TestStudio.start(scratch, { limits: { draftBytes: 20_000, draftValues: 500 } });
  const cat = "things/role/cat";
  const { lineage } = (await studio.call("POST", `${cat}/connections`, { name: "Ada" })).body;
  const push = (values) => {
    const doc = new Y.Doc();
    doc.getArray("junk").push(values);
    return studio.call("POST", `${cat}/push?lineage=${lineage}`, Y.encodeStateAsUpdate(doc));
  };
  const full = { ...refused(413, "too-large"), text: expect.stringContaining("20000 bytes") };
  expect(await push([new Uint8Array(20_000)])).toMatchObject(full);
  expect((await push(Array(500).fill(0))).status).toBe(200);
  expect(await push([0])).toMatchObject(full);
  await studio.call("POST", `${cat}/save`);
  expect((await push([new Uint8Array(15_000)])).status).toBe(200);
  expect(await push([new Uint8Array(15_000)])).toMatchObject(full);
});
