import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { ADMIN_TOKEN } from "../testing/cluster.ts";
import { test } from "../testing/fixtures.ts";
import { HostProcess, ROOT } from "../testing/host-process.ts";
import { call } from "../testing/http.ts";
import { buildImage } from "../testing/image.ts";
import { Movers } from "../testing/movers.ts";
import { freePort } from "../testing/ports.ts";
import { UNPRIVILEGED } from "../testing/programs.ts";

const run = promisify(execFile);

test(
  "the Dockerfile's steps give a server that plays without root, and passes its health check",
  { timeout: 900_000 },
  async ({ scratch }) => {
    const image = await buildImage(scratch, ROOT);
    expect(image.USER).toBe("node");
    const port = await freePort();
    const env = { ...image.env, PAREA_PORT: String(port), PAREA_ADMIN_TOKEN: ADMIN_TOKEN };
    const as = { cwd: image.cwd, env, ...UNPRIVILEGED };
    const checkHealth = () => run(image.HEALTHCHECK[0], image.HEALTHCHECK.slice(1), as);
    await expect(checkHealth()).rejects.toMatchObject({ code: 1 });

    const host = new HostProcess(scratch, {
      command: [...image.ENTRYPOINT, ...image.CMD],
      data: env.PAREA_DATA,
      ...as,
    });
    host.port = port;
    await host.start();
    await checkHealth();
    await (await Movers.start(scratch, host.url)).finishAndCheck();
    expect((await call(host.url, "GET", "")).text).toContain("<base href=");
    expect((await call(host.url, "GET", "admin/monitor/api", { token: ADMIN_TOKEN })).status).toBe(200);
    await run("parea", ["backup", join(env.PAREA_DATA, "backup.sqlite")], as);
    expect(await host.stop("SIGTERM")).toBe(0);
  },
);
