import { expect } from "vitest";
import { CONTENT_FOLDER } from "../../base/package-files.ts";
import { filesUnder, test } from "../../testing/studio.ts";

test("each shipped thing is opened and saved with no change to a byte", async ({ studio }) => {
  for (const { kind, name } of (await studio.call("GET", "things")).body.things)
    expect((await studio.call("POST", `things/${kind}/${encodeURIComponent(name)}/save`)).status, name).toBe(
      200,
    );
  const saved = studio.files;
  const shipped = Object.entries(filesUnder(CONTENT_FOLDER)).filter(
    ([path]) => !/^(?:Sounds|Packs)/.test(path),
  );
  expect(Object.keys(saved).sort()).toEqual(shipped.map(([path]) => path).sort());
  expect(shipped.filter(([path, bytes]) => saved[path] !== bytes).map(([path]) => path)).toEqual([]);
});
