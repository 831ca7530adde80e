import { cpSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { expect } from "vitest";
import { roleLanguage } from "../../../shared/scenes/files/role-file.ts";
import { blank, writePng } from "../../../shared/scenes/png.ts";
import { linesOf } from "../../../shared/features/studio/line-file.ts";
import { sceneLinesOf } from "../../../shared/features/studio/scene/references.ts";
import { StudioApi } from "../../../client/features/studio/studio-api.ts";
import { refused } from "../../testing/fixtures.ts";
import { test } from "../../testing/studio.ts";

const PNG = writePng(blank(16, 16));
const role = ({ doc }) => linesOf(doc, roleLanguage);
const listing = async (studio) => (await studio.call("GET", "things")).body;

async function addWait(studio, name, who) {
  const session = await studio.open("role", name, { who });
  role(session).add({ kind: "wait", ms: 2 });
  await session.sent();
  return session;
}

test("the listing says who has unsaved edits, also after a restart, and an export can take them along", async ({
  studio,
}) => {
  for (const name of ["round", "idle"]) studio.write(`Roles/${name}.txt`, "wait:1\n");
  const sessions = [await studio.open("role", "idle")];
  for (const who of ["Ada", "Ben"]) sessions.push(await addWait(studio, "round", who));
  for (const session of sessions) session.close();
  await studio.host.restart();
  const unsaved = async () => (await listing(studio)).things.filter((thing) => thing.unsaved);
  expect(await unsaved()).toMatchObject([{ name: "round", unsaved: ["Ada", "Ben"] }]);

  const api = new StudioApi(studio.host.url, () => studio.key);
  const exported = async (path) => strFromU8(unzipSync(await api.bytes("GET", path))["Roles/round.txt"]);
  expect(await exported("archive")).toBe("wait:1\n");
  expect(await exported("archive?unsaved=true")).toBe("wait:1\nwait:2\nwait:2\n");
  await studio.call("POST", "things/role/round/save");
  expect(await unsaved()).toEqual([]);
});

test("a thing's uses name the scenes that have it, saved or not", async ({ studio }) => {
  studio.write("Sprites/Ball.png", PNG);
  studio.write("Scenes/Yard/config.txt", "SP:ball.png/1/2/0\n");
  for (const name of ["Lane", "Moor"]) studio.write(`Scenes/${name}/config.txt`, "SP:oak/1/2/0\n");
  const lane = await studio.open("scene", "Lane");
  sceneLinesOf(lane.doc).add({ kind: "sprite", name: "BALL", x: 0, y: 0, layer: 1 });
  await lane.sent();
  expect((await studio.call("GET", "things/sprite/ball/uses")).body).toEqual({
    scenes: ["Lane", "Yard"],
    sheets: [],
    unsaved: null,
  });
  expect((await studio.call("GET", "things/scene/Lane/uses")).body.unsaved).toEqual(["Ada"]);
});

test("an imported scene goes with the sheets that no other scene uses, and comes back with them", async ({
  studio,
}) => {
  for (const name of ["Farm@soil", "Farm@fence", "own"]) studio.write(`Sprites/${name}.png`, PNG);
  studio.write("Scenes/Farm/config.txt", "TS:Farm@soil/1/8/8\nTS:Farm@fence/5/8/8\nTS:own/9/8/8\n");
  studio.write("Scenes/Lane/config.txt", "TS:Farm@fence/1/8/8\n");
  const before = studio.files;
  await studio.call("DELETE", "things/scene/farm?sheets=true");
  expect(Object.keys(studio.files).sort()).toEqual([
    "Scenes/Lane/config.txt",
    "Sprites/Farm@fence.png",
    "Sprites/own.png",
  ]);
  const { deleted } = await listing(studio);
  expect(deleted).toEqual([{ id: 1, thing: { kind: "scene", name: "Farm" } }]);
  expect((await studio.call("POST", "deleted/1/restore")).status).toBe(200);
  expect(studio.files).toEqual(before);
  expect(await studio.call("POST", "deleted/1/restore")).toMatchObject(refused(404, "not-found"));
});

test.for(["round", "cat"])("the role %s comes back with its unsaved edits", async (name, { studio }) => {
  studio.write(`Roles/${name}.txt`, "wait:1\n");
  const ben = await addWait(studio, name, "Ben");
  await studio.call("DELETE", `things/role/${name}`);
  await expect.poll(() => ben.ended.value?.code).toBe("not-found");
  expect([ben.status.value.isEdited, role(ben).text]).toEqual([true, "wait:1\nwait:2\n"]);

  await studio.host.restart();
  await studio.call("POST", "deleted/1/restore");
  expect(studio.files).toEqual({ [`Roles/${name}.txt`]: "wait:1\n" });
  expect(role(await studio.open("role", name)).text).toBe("wait:1\nwait:2\n");
});

test("nothing is brought back over newer work, and the last 20 deletions are kept", async ({ studio }) => {
  const make = (text) => studio.call("PUT", "things/role/round", zipSync({ "lines.txt": Buffer.from(text) }));
  for (let ms = 1; ms <= 21; ms++) {
    await make(`wait:${ms}\n`);
    await studio.call("DELETE", "things/role/round");
  }
  expect((await listing(studio)).deleted.map(({ id }) => id)).toEqual(
    Array.from({ length: 20 }, (_, i) => 21 - i),
  );
  await make("wait:99\n");
  expect(await studio.call("POST", "deleted/2/restore")).toMatchObject(refused(409, "name-taken"));
  expect(studio.files).toEqual({ "Roles/round.txt": "wait:99\n" });
});

test("a deleted scene's draft of format 2 comes back with its painted tiles", async ({ studio }) => {
  cpSync(join(import.meta.dirname, "fixtures/drafts-2"), studio.folder, { recursive: true });
  await studio.call("POST", "deleted/1/restore");
  expect((await studio.call("GET", "things/scene/Yard/uses")).body.unsaved).toEqual(["Ada"]);
  await studio.call("POST", "things/scene/Yard/save");
  expect(studio.files).toEqual({
    "Scenes/Yard/config.txt": "W:64\nH:64\nTS:terrain/1/16/16\nTL:ground/0/0/16/16/0\nTR:ground/1/2#5*3\n",
  });
});
