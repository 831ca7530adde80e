import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HostProcess, PAREA, ROOT } from "./host-process.ts";
import { ADMIN_TOKEN, call } from "./http.ts";
import { freePort } from "./ports.ts";
import { needs, Postgres, Program, Redis } from "./programs.ts";

export { ADMIN_TOKEN };
/** Not the tests' own address, so that a test can tell the proxy from a client that claims to be one. */
const PROXY = "127.0.0.9";

/** nginx on the configuration that is shipped, with loopback addresses in the files that it includes. */
class Nginx extends Program {
  start(ports) {
    const shipped = (name) => readFileSync(join(ROOT, "deploy", name), "utf8");
    const files = {
      "nginx.conf": shipped("nginx.conf"),
      "listen.conf": `listen 127.0.0.1:${this.port} backlog=4096; proxy_bind ${PROXY};`,
      "processes.conf": shipped("processes.conf").replaceAll(
        /parea(\d):2567/g,
        (_, n) => `127.0.0.1:${ports[n - 1]}`,
      ),
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(this.folder, name), text);
    return this.run("nginx", ["-e", "stderr", "-p", this.folder, "-c", join(this.folder, "nginx.conf")]);
  }
}

/**
 * What docker-compose.yml runs, as local processes: nginx, two of `parea serve`, PostgreSQL and Redis.
 * Without `named`, the proxy sends a socket to either process.
 */
export async function startCluster(
  { scratch, skip },
  { path = "/", named = true, flags = [], command = PAREA } = {},
) {
  needs(skip, "postgres", "initdb", "redis-server", "nginx");
  const [postgres, redis] = await Promise.all([new Postgres(scratch).start(), new Redis(scratch).start()]);
  const nginx = new Nginx(scratch);
  nginx.port = await freePort();
  const url = `http://127.0.0.1:${nginx.port}${path}`;
  const shared = [
    "--database",
    postgres.url,
    "--redis",
    redis.url,
    "--public-url",
    url,
    "--trust-proxy",
    PROXY,
  ];
  const processes = await Promise.all(
    ["n1", "n2"].map(async (name) => {
      const host = new HostProcess(scratch, {
        command: [...command, "serve"],
        flags: [...shared, ...(named ? ["--process-name", name] : []), ...flags],
        env: { ...process.env, PAREA_ADMIN_TOKEN: ADMIN_TOKEN },
      });
      scratch.defer(() => {
        if (host.child?.exitCode) console.error(`${name} ended by itself:\n${host.stderr}`);
      });
      return host.start();
    }),
  );
  // This makes each notice the other now, while it has no rooms to share out.
  await Promise.all(processes.map((host) => call(host.url, "GET", "healthz")));
  await nginx.start(processes.map(({ port }) => port));
  return { url, processes, postgres, redis };
}

/** One figure of a process's Prometheus metrics. */
export async function metric(host, name) {
  const { text } = await call(host.url, "GET", "admin/metrics", { token: ADMIN_TOKEN });
  return Number(
    text
      .split("\n")
      .find((line) => line.startsWith(`${name} `))
      ?.slice(name.length),
  );
}

export const roomsIn = ({ processes }) => Promise.all(processes.map((host) => metric(host, "parea_rooms")));
export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
export const sorted = (codes) => codes.toSorted((a, b) => a.localeCompare(b));
export const listed = async (url) =>
  sorted((await call(url, "GET", "api/matches")).body.map(({ code }) => code));
