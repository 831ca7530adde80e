import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { ROOT } from "../server/testing/host-process.ts";
import { checkMatch } from "../shared/core/testing/conformance.ts";
import { GAMES } from "../shared/games/registry.ts";
import { TRIALS } from "../shared/games/trials.ts";
import { expect, test } from "./support/test.ts";

test("matches recorded in Node give the same events in Chromium", async ({ page, scratch }) => {
  const entry = join(scratch.folder(), "verify.js");
  writeFileSync(
    entry,
    `export { verifyReplay } from ${JSON.stringify(join(ROOT, "shared/core/verify.ts"))};
     export { GAMES } from ${JSON.stringify(join(ROOT, "shared/games/registry.ts"))};`,
  );
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, lib: { entry, name: "rules", formats: ["iife"] } },
  });
  await page.addScriptTag({ content: output[0].code });

  const replays = GAMES.flatMap((game) =>
    TRIALS[game.id].configs.map((config, i) => checkMatch(game, TRIALS[game.id], config, `browser ${i}`)),
  );
  const verdicts = await page.evaluate((json) => {
    const { verifyReplay, GAMES: games } = window.rules;
    return JSON.parse(json).map((replay) =>
      verifyReplay(
        games.find(({ id }) => id === replay.game),
        replay,
      ),
    );
  }, JSON.stringify(replays));
  expect(verdicts).toEqual(replays.map(() => ({ status: "verified" })));
});
