import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pino } from "pino";
import { expect } from "vitest";
import { test } from "../../testing/fixtures.ts";
import { ContentTree } from "../../base/content-tree.ts";
import { watchFolder } from "./watch.ts";

test("a folder is watched through a link, and again after it has been deleted and made anew", async ({
  scratch,
}) => {
  const [real, link] = [join(scratch.folder(), "real"), join(scratch.folder(), "link")];
  mkdirSync(join(real, "Roles"), { recursive: true });
  symlinkSync(real, link);
  const tree = new ContentTree([link]);
  scratch.defer(await watchFolder(tree, link, pino({ level: "silent" })));
  for (const name of ["a.txt", "b.txt", "c.txt", "d.txt"]) {
    expect(await tree.list(["Roles"])).not.toContain(name);
    if (name === "b.txt") rmSync(real, { recursive: true });
    mkdirSync(join(real, "Roles"), { recursive: true });
    writeFileSync(join(real, "Roles", name), "");
    await expect.poll(() => tree.list(["Roles"])).toContain(name);
  }
});
