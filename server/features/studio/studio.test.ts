import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect } from "vitest";
import { roleLanguage } from "../../../shared/scenes/files/role-file.ts";
import { readPng } from "../../../shared/scenes/png.ts";
import { linesOf } from "../../../shared/features/studio/line-file.ts";
import { crop, paint, pixelsOf } from "../../../shared/features/studio/pictures/picture.ts";
import { backgroundOf } from "../../../shared/features/studio/scene/codec.ts";
import { sceneLinesOf } from "../../../shared/features/studio/scene/references.ts";
import { addAnimation } from "../../../shared/features/studio/sprite/animations.ts";
import { deleteFrame, framesOf } from "../../../shared/features/studio/sprite/frames.ts";
import { CONTENT_FOLDER } from "../../base/package-files.ts";
import { refused } from "../../testing/fixtures.ts";
import { HostProcess } from "../../testing/host-process.ts";
import { call } from "../../testing/http.ts";
import { filesUnder, memoryShelf, test, TestStudio } from "../../testing/studio.ts";
import { tcpProxy } from "../../testing/tcp-proxy.ts";

const role = ({ doc }) => linesOf(doc, roleLanguage);
const wait = (ms) => ({ kind: "wait", ms });
const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const dab = ({ doc }, x, w, colour) =>
  paint(backgroundOf(doc), { x, y: 0, w, h: 1, cover: new Uint8Array(w).fill(255), colour, erases: false });

test("two editors, one of them cut off and reloaded, end with the same scene and pixels, and each undoes only their own", async ({
  studio,
  scratch,
}) => {
  studio.write("Scenes/Yard/config.txt", "W:4\nH:1\nSP:oak/1/2/0 // old\nSP:rock/5/5/0\n");
  const ada = await studio.open("scene", "yard");
  crop(backgroundOf(ada.doc), { x: 0, y: 0, w: 4, h: 1 });
  ada.endStep();
  await ada.sent();
  const proxy = await tcpProxy(scratch, Number(new URL(studio.host.url).port));
  const browser = { who: "Ben", shelf: memoryShelf(), url: `http://127.0.0.1:${proxy.port}/` };
  const before = await studio.open("scene", "YARD", browser);
  before.show({ cursor: { x: 1, y: 2 } });
  await expect
    .poll(() => ada.peers.value)
    .toMatchObject([{ name: "Ben", presence: { cursor: { x: 1, y: 2 } } }]);

  proxy.cut();
  const [, , oak, rock] = sceneLinesOf(ada.doc).ids;
  sceneLinesOf(ada.doc).update(oak, { x: 10 });
  dab(ada, 0, 2, RED);
  sceneLinesOf(before.doc).update(oak, { y: 20 });
  sceneLinesOf(before.doc).remove(rock);
  dab(before, 1, 2, BLUE);
  before.close();
  const ben = await studio.open("scene", "Yard", browser);
  expect(ben.isOnline.value).toBe(false);
  proxy.mend();

  const state = ({ doc }) => ({
    text: sceneLinesOf(doc).text,
    pixels: [...pixelsOf(backgroundOf(doc)).data],
  });
  await expect
    .poll(() => [ada, ben].map((each) => state(each).text))
    .toEqual(Array(2).fill("W:4\nH:1\nSP:oak/10/20/0 // old\n"));
  expect(state(ben)).toEqual(state(ada));
  expect([state(ada).pixels.slice(0, 4), state(ada).pixels.slice(8, 12)]).toEqual([RED, BLUE]);

  ada.undo();
  const undone = {
    text: "W:4\nH:1\nSP:oak/1/20/0 // old\n",
    pixels: [0, 0, 0, 0, ...BLUE, ...BLUE, 0, 0, 0, 0],
  };
  await expect.poll(() => state(ben)).toEqual(undone);
  await ben.save();
  expect(studio.files["Scenes/Yard/config.txt"]).toBe(undone.text);
  expect([...readPng(readFileSync(join(studio.folder, "Scenes/Yard/map.png"))).data]).toEqual(undone.pixels);
  expect((await call(studio.host.url, "GET", "api/scenes/yard")).body.text).toBe(undone.text);
});

test("an edit far over a socket's limit reaches a friend", async ({ studio }) => {
  studio.write("Roles/long.txt", "");
  const [ada, ben] = [await studio.open("role", "long"), await studio.open("role", "long")];
  const text = `// ${"x".repeat(2_000_000)}\n`;
  role(ada).setText(text);
  await ada.sent();
  role(ada).add(wait(1));
  await expect.poll(() => role(ben).text === `${text}wait:1\n`).toBe(true);
  expect(ben.problem.value).toBeNull();
});

test("a confirmed edit, and the editor link, outlast a killed host and a torn draft", async ({ scratch }) => {
  const host = await new HostProcess(scratch).start();
  const studio = new TestStudio(scratch, host, host.data, join(host.data, "workspace"));
  await expect.poll(() => host.stdout).toContain(`${host.url}studio#key=${studio.key}\n`);
  expect(statSync(join(host.data, "editor-key")).mode & 0o777).toBe(0o600);
  expect(existsSync(studio.folder)).toBe(false);
  await studio.call("PUT", "things/role/round", zipSync({ "lines.txt": new Uint8Array() }));
  const drafts = join(studio.folder, ".studio/drafts");
  for (const ms of [1, 2]) {
    const session = await studio.open("role", "round");
    role(session).add(wait(ms));
    await session.sent();
    session.close();
    await host.stop("SIGKILL");
    appendFileSync(join(drafts, readdirSync(drafts)[0]), Buffer.from("40000000010203040506", "hex"));
    await host.start();
  }
  const session = await studio.open("role", "round");
  expect([role(session).text, session.status.value.isEdited]).toEqual(["wait:1\nwait:2\n", true]);
  expect(studio.files).toEqual({ "Roles/round.txt": "" });
  expect(host.stderr).not.toContain(studio.key);
});

test("a file changed on disk is followed while there are no edits, and otherwise waits for a choice", async ({
  studio,
}) => {
  studio.write("Roles/Round.txt", "wait:1\n");
  const ada = await studio.open("role", "round");
  studio.write("Roles/Round.txt", "wait:2\n");
  await expect.poll(() => role(ada).text).toBe("wait:2\n");
  expect([ada.status.value, ada.canUndo.value]).toEqual([{ isEdited: false, conflict: null }, false]);

  role(ada).add(wait(9));
  await expect.poll(() => ada.status.value.isEdited).toBe(true);
  ada.undo();
  await expect.poll(() => ada.status.value.isEdited).toBe(false);

  role(ada).add(wait(3));
  await ada.sent();
  studio.write("Roles/Round.txt", "wait:4\n");
  await expect(ada.save()).rejects.toMatchObject({ code: "changed-on-disk" });
  await ada.saveAs("Δικό μου");
  expect(studio.files).toEqual({ "Roles/Round.txt": "wait:4\n", "Roles/Δικό μου.txt": "wait:2\nwait:3\n" });
  await ada.revert();
  await expect.poll(() => role(ada).text).toBe("wait:4\n");

  role(ada).add(wait(5));
  await ada.sent();
  await studio.host.stop();
  studio.write("Roles/Round.txt", "wait:6\n");
  await studio.host.start();
  await expect.poll(() => ada.status.value.conflict).toContain("changed on the disk");
  rmSync(join(studio.folder, "Roles"), { recursive: true });
  await expect.poll(() => ada.status.value.conflict).toContain("gone");
  await ada.save(true);
  expect(Object.values(studio.files)).toEqual(["wait:4\nwait:5\n"]);
});

test("a shipped sprite is saved into the workspace, moves when it is animated, and comes back when that is deleted", async ({
  studio,
}) => {
  const shipped = readFileSync(join(CONTENT_FOLDER, "Sprites/oak.png"), "latin1");
  const oak = await studio.open("sprite", "oak");
  await oak.save();
  expect(studio.files).toEqual({ "Sprites/oak.png": shipped });
  addAnimation(oak.doc, "Sway", [0]);
  await oak.save();
  expect(studio.files).toEqual({
    "AnimatedSprites/oak/0.png": shipped,
    "AnimatedSprites/oak/animations.txt": "Sway 0\n",
  });
  await oak.save();
  await studio.call("DELETE", "things/sprite/oak");
  expect(readdirSync(join(studio.folder, "AnimatedSprites"))).toEqual([]);
  await oak.save();
  expect(studio.files).toEqual({ "Sprites/oak.png": shipped });
});

test("a frame that an animation uses is deleted, and the files that are left agree", async ({ studio }) => {
  const pngs = ["oak", "pine", "rock"].map((name) =>
    readFileSync(join(CONTENT_FOLDER, `Sprites/${name}.png`), "latin1"),
  );
  ["0.png", "01.PNG", "2.png"].forEach((file, i) =>
    studio.write(`AnimatedSprites/Mix/${file}`, Buffer.from(pngs[i], "latin1")),
  );
  studio.write("AnimatedSprites/Mix/animations.txt", "Go 2 0 1 // mine\r\n");
  studio.write("AnimatedSprites/Mix/notes.md", "keep");
  const mix = await studio.open("sprite", "mix");
  deleteFrame(mix.doc, framesOf(mix.doc)[0]);
  await mix.save();
  expect(filesUnder(join(studio.folder, "AnimatedSprites/Mix"))).toEqual({
    "0.png": pngs[1],
    "01.PNG": pngs[2],
    "animations.txt": "Go 1 0 // mine\r\n",
    "notes.md": "keep",
  });
});

test("a name is taken in any letter case, and a deleted thing ends its sessions and its draft", async ({
  studio,
}) => {
  const files = zipSync({ "lines.txt": Buffer.from("wait:1\n") });
  expect((await studio.call("PUT", "things/role/Round", files)).status).toBe(201);
  for (const name of ["ROUND", "cat"])
    expect(await studio.call("PUT", `things/role/${name}`, files)).toMatchObject(refused(409, "name-taken"));
  const ada = await studio.open("role", "round");
  role(ada).add(wait(2));
  await ada.sent();
  await studio.call("DELETE", "things/role/round");
  await expect.poll(() => ada.ended.value?.message).toBe("This role has been deleted.");
  await studio.call("PUT", "things/role/round", files);
  expect(role(await studio.open("role", "round")).text).toBe("wait:1\n");
});

test("drafts of format 1 open with their unsaved edits", async ({ studio }) => {
  cpSync(join(import.meta.dirname, "fixtures/drafts-1"), studio.folder, { recursive: true });
  for (const thing of ["scene/Yard", "sprite/dot"]) await studio.call("POST", `things/${thing}/save`);
  expect(studio.files).toMatchObject({
    "Scenes/Yard/config.txt": "W:2\nH:1\nSP:dot/7/2/0 // mine\n",
    "AnimatedSprites/dot/animations.txt": "Idle 0\n",
  });
  expect([...readPng(readFileSync(join(studio.folder, "Scenes/Yard/map.png"))).data]).toEqual([
    0,
    0,
    0,
    0,
    ...RED,
  ]);
});

test("one host edits a workspace at a time, and none whose own folder is a link", async ({
  studio,
  scratch,
}) => {
  const save = (where) => where.call("POST", "things/role/cat/save");
  await save(studio);
  const host = await new HostProcess(scratch, { flags: ["--content", studio.folder] }).start();
  const second = new TestStudio(scratch, host, host.data, studio.folder);
  await expect.poll(() => host.stdout).toContain("another host is editing");
  expect(await save(second)).toMatchObject(refused(403, "locked"));
  await studio.host.stop();
  expect((await save(second)).status).toBe(200);

  const outside = scratch.folder();
  rmSync(join(studio.folder, ".studio"), { recursive: true });
  symlinkSync(outside, join(studio.folder, ".studio"));
  expect(await save(second)).toMatchObject(refused(403, "locked"));
  expect(readdirSync(outside)).toEqual([]);
});
