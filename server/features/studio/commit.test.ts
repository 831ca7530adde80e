import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { filesUnder, test } from "../../testing/studio.ts";
import { commit, finishCommit } from "./commit.ts";

const OLD = { "0.png": "old 0", "1.png": "old 1", "2.png": "old 2" };
const NEW = { "0.png": "new 0", "1.png": "new 1", "animations.txt": "Go 0 1" };

/** Saves NEW over OLD in a process that is killed just before its nth step that changes a name or opens a file. */
function saveDyingAt(root, step) {
  const folder = join(root, "AnimatedSprites/cat");
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(OLD)) writeFileSync(join(folder, name), text);
  const script = `
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import { commit } from ${JSON.stringify(new URL("commit.ts", import.meta.url))};
    let left = ${step};
    for (const [owner, name] of [[fs, "renameSync"], [fs, "rmSync"], [fs.promises, "rename"], [fs.promises, "open"]]) {
      const real = owner[name];
      owner[name] = (...args) => (left-- === 0 && process.kill(process.pid, "SIGKILL"), real(...args));
    }
    syncBuiltinESMExports();
    await commit(${JSON.stringify(root)}, Object.entries(${JSON.stringify({ ...NEW, "2.png": null })})
      .map(([name, text]) => ({ names: ["AnimatedSprites", "cat", name], bytes: text && Buffer.from(text) })));`;
  const { signal, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  return { folder, died: signal !== null };
}

test("wherever the process dies in a save, each file is whole, and after the next start they are all old or all new", async ({
  scratch,
}) => {
  const ends = [];
  for (let step = 0, died = true; died; step++) {
    const root = scratch.folder();
    const save = saveDyingAt(root, step);
    died = save.died;
    for (const [name, text] of Object.entries(filesUnder(save.folder)))
      expect([OLD[name], NEW[name]]).toContain(text);
    await finishCommit(root);
    const files = filesUnder(save.folder);
    expect([OLD, NEW]).toContainEqual(files);
    expect(filesUnder(join(root, ".studio"))).toEqual({});
    ends.push(files["0.png"].slice(0, 3));
  }
  expect(ends.join(" ")).toMatch(/^(?:old ){4,}(?:new ){5,}new$/);
});

test("finishing a save spares a file that somebody has changed since", async ({ scratch }) => {
  const root = scratch.folder();
  const { folder } = saveDyingAt(root, 7);
  expect(filesUnder(folder)).toEqual({ ...OLD, "0.png": "new 0" });
  writeFileSync(join(folder, "1.png"), "by hand, later");
  await finishCommit(root);
  expect(filesUnder(folder)).toEqual({ ...NEW, "1.png": "by hand, later" });
});

test("a save is called off whole if a file changes, or what was written aside goes, at the last moment", async ({
  scratch,
}) => {
  const root = scratch.folder();
  mkdirSync(join(root, "Roles"));
  const changes = ["a.txt", "b.txt"].map((name) => ({ names: ["Roles", name], bytes: Buffer.from("new") }));
  await expect(
    commit(root, changes, async () => writeFileSync(join(root, "Roles/b.txt"), "by hand")),
  ).rejects.toMatchObject({ code: "changed-on-disk" });
  await expect(commit(root, changes, async () => rmSync(join(root, ".studio/saving/1")))).rejects.toThrow(
    "ENOENT",
  );
  expect(filesUnder(root)).toEqual({ "Roles/b.txt": "by hand" });
});

test("a plan that came with a workspace writes only content, and only inside it", async ({ scratch }) => {
  const [root, outside] = [scratch.folder(), scratch.folder()];
  symlinkSync(outside, join(root, "Scenes"));
  for (const names of [["Scenes", "a", "config.txt"], ["run.sh"], ["AnimatedSprites", "..", "0.png"]]) {
    mkdirSync(join(root, ".studio/saving"), { recursive: true });
    writeFileSync(join(root, ".studio/saving/0"), "planted");
    writeFileSync(
      join(root, ".studio/saving/plan"),
      JSON.stringify([{ names, isRemoval: false, stamp: "" }]),
    );
    await finishCommit(root);
  }
  expect([readdirSync(outside), readdirSync(root).sort()]).toEqual([[], [".studio", "Scenes"]]);
});
