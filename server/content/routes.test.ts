import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { partsFor } from "../cli/parts.ts";
import { test, TestHost } from "../testing/fixtures.ts";
import { call } from "../testing/http.ts";

test("content is found in any letter case, in the user's tree first, and never outside a tree", async ({
  scratch,
}) => {
  const folder = scratch.folder();
  mkdirSync(join(folder, "tree/sprites"), { recursive: true });
  const files = {
    "tree/sprites/Μικρό Δέντρο.png": "tree",
    "tree/sprites/FOG.png": "my fog",
    "outside.txt": "no",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const host = await new TestHost(scratch, {
    parts: partsFor("serve", { content: join(folder, "tree") }),
  }).start();
  const get = (path) => call(host.url, "GET", `content/${path}`);

  expect((await get("Sprites/μικρό δέντρο.PNG")).text).toBe("tree");
  expect((await get("Sprites/fog.png")).text).toBe("my fog");
  expect((await get("animatedsprites/WARRIOR/animations.txt")).text).toContain("Idle");
  for (const path of ["..%2Foutside.txt", "sprites/..%2F..%2Foutside.txt", "sprites", "Sprites/none.png"]) {
    expect((await get(path)).status).toBe(404);
  }
});
