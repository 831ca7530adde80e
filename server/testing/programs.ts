// Other people's servers, each private to one test: on loopback, on a free port, in a scratch folder.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, globSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Redis as RedisClient } from "ioredis";
import pg from "pg";
import { freePort } from "./ports.ts";

const FOLDERS = [
  ...globSync("/usr/lib/postgresql/*/bin").sort().reverse(),
  ...(process.env.PATH ?? "").split(delimiter),
  "/usr/sbin",
];
/** PostgreSQL will not run as root, and the others have no need to. */
export const UNPRIVILEGED = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};

export function findProgram(name) {
  return FOLDERS.map((folder) => join(folder, name)).find((file) => existsSync(file));
}

/** Skips a test that lacks a program, and says so; in CI it fails instead. `skip` is the test runner's own. */
export function needs(skip, ...programs) {
  const missing = programs.filter((name) => !findProgram(name));
  if (missing.length === 0) return;
  const why = `${missing.join(", ")} is not installed`;
  if (process.env.CI) throw new Error(`${why}, and CI skips nothing.`);
  console.warn(`Skipped: ${why}.`);
  skip(true, why);
}

export class Program {
  port;
  output = "";
  #child;
  #closed;

  constructor(scratch, stopSignal = "SIGTERM") {
    this.folder = scratch.folder();
    this.stopSignal = stopSignal;
    if (UNPRIVILEGED.uid) chownSync(this.folder, UNPRIVILEGED.uid, UNPRIVILEGED.gid);
    scratch.defer(() => this.stop());
  }

  async run(name, flags) {
    this.#child = spawn(findProgram(name), flags, {
      ...UNPRIVILEGED,
      cwd: this.folder,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const child = this.#child;
    this.#closed = once(child, "close");
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (this.output += text));
    for (;;) {
      if (child.exitCode !== null || child.signalCode !== null)
        throw new Error(`${name} exited: ${this.output}`);
      try {
        await this.probe();
        return this;
      } catch {
        await sleep(25);
      }
    }
  }

  async probe() {
    const socket = connect(this.port, "127.0.0.1");
    await once(socket, "connect").finally(() => socket.destroy());
  }

  async stop(signal = this.stopSignal) {
    this.#child?.kill(signal);
    this.#child = undefined;
    await this.#closed;
  }
}

/** Needs `postgres` and `initdb`. `stop()` and `start()` restart it on its port and its data. */
export class Postgres extends Program {
  #databases = 0;

  /** SIGINT is its fast shutdown; SIGQUIT is as a crash, and it recovers from its log. */
  constructor(scratch) {
    super(scratch, "SIGINT");
  }

  get url() {
    return `postgres://parea@127.0.0.1:${this.port}/postgres`;
  }

  async start(settings = []) {
    const data = join(this.folder, "data");
    if (!this.port) {
      const flags = ["--no-sync", "--auth=trust", "--username=parea", "--encoding=UTF8", "--locale=C", data];
      await promisify(execFile)(findProgram("initdb"), flags, { ...UNPRIVILEGED, cwd: this.folder });
      this.port = await freePort();
    }
    return this.run("postgres", [
      "-D",
      data,
      "-h",
      "127.0.0.1",
      "-p",
      String(this.port),
      "-k",
      this.folder,
      ...settings,
    ]);
  }

  probe() {
    return this.query("select 1");
  }

  async query(text, url = this.url) {
    const client = new pg.Client(url).on("error", () => {});
    try {
      await client.connect();
      return (await client.query(text)).rows;
    } finally {
      await client.end();
    }
  }

  /** The URL of a place for tables that nobody else uses. A schema is far quicker to make than a database. */
  async database() {
    const name = `test_${++this.#databases}`;
    await this.query(`create schema ${name}`);
    return `${this.url}?options=-csearch_path%3D${name}`;
  }
}

/** Needs `pgbouncer`. It lends a connection for one transaction at a time. */
export class PgBouncer extends Program {
  get url() {
    return `postgres://parea@127.0.0.1:${this.port}/postgres`;
  }

  async start(postgres) {
    this.port = await freePort();
    const settings = [
      `[databases]\npostgres = host=127.0.0.1 port=${postgres.port} user=parea`,
      `[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${this.port}\nunix_socket_dir =`,
      "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3",
    ];
    writeFileSync(join(this.folder, "pgbouncer.ini"), settings.join("\n"));
    return this.run("pgbouncer", ["pgbouncer.ini"]);
  }
}

/** Needs `openssl`. Makes a self-signed certificate for localhost in a program's folder. */
export async function certify({ folder }) {
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const flags = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -days 2".split(" ");
  await promisify(execFile)(findProgram("openssl"), [...flags, "-out", cert, "-keyout", key], UNPRIVILEGED);
  return { cert, key };
}

/** Needs `redis-server`. It saves its data on SIGTERM, and forgets it on SIGKILL. */
export class Redis extends Program {
  get url() {
    return `redis://:a-password@127.0.0.1:${this.port}`;
  }

  async call(...command) {
    const client = new RedisClient(this.url);
    return client.call(...command).finally(() => client.disconnect());
  }

  async start() {
    this.port ??= await freePort();
    return this.run("redis-server", [
      "--bind",
      "127.0.0.1",
      "--requirepass",
      "a-password",
      "--port",
      String(this.port),
      "--save",
      "3600 1",
    ]);
  }
}
