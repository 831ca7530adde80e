// The last two pages of the manual, command by command.
import { delimiter, dirname, join } from "node:path";
import { ROOT } from "../server/testing/host-process.ts";
import { freePort } from "../server/testing/ports.ts";
import { findProgram, needs, Postgres, Redis } from "../server/testing/programs.ts";
import { blocksOf } from "./support/guide.ts";
import { env, run, runSession, test } from "./support/installs.ts";
import { expect } from "./support/test.ts";

test("a server is installed, backed up and made a cluster, and a match is verified, as the manual says", async ({
  scratch,
}) => {
  needs((...why) => test.skip(...why), "postgres", "initdb", "redis-server", "nginx", "jq");
  const [postgres, redis] = await Promise.all([new Postgres(scratch).start(), new Redis(scratch).start()]);
  const [clone, prefix] = [join(scratch.folder(), "parea"), scratch.folder()];
  run(ROOT, "git", "clone", "--quiet", ROOT, clone);

  const port = await freePort();
  const swaps = {
    "postgres://parea:PASSWORD@127.0.0.1/parea": postgres.url,
    "redis://127.0.0.1:6379": redis.url,
    "127.0.0.1:2567": `127.0.0.1:${port}`,
    "--port 2571": `--port ${await freePort()}`,
    "--port 2572": `--port ${await freePort()}`,
    "127.0.0.1:8080": `127.0.0.1:${await freePort()}`,
  };
  for (const written of [2571, 2572])
    swaps[`:${written}`] = swaps[`--port ${written}`].replace("--port ", ":");
  const settings = {
    npm_config_prefix: prefix,
    PATH: [join(prefix, "bin"), env.PATH, dirname(findProgram("nginx"))].join(delimiter),
    PAREA_PORT: port,
    PAREA_SERVER: `http://127.0.0.1:${port}/`,
  };

  const operating = await runSession(scratch, clone, blocksOf("docs/run-a-server.md"), swaps, settings);
  expect(operating.match(/\{"ok":true\}/g)).toHaveLength(2);
  expect(operating).toMatch(/parea_rooms 0$/m);
  const restored = postgres.url.replace(/\w+$/, "restored");
  expect(await postgres.query("select code from rooms", restored)).toEqual([]);

  const playing = await runSession(scratch, clone, blocksOf("docs/how-it-works.md"), swaps, settings);
  expect(playing).toContain('{"seq":2}{"seq":2}');
  expect(playing).toMatch(/^Verified: Minesweeper/m);
});
