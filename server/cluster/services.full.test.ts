// One real process, and the ways in which PostgreSQL and Redis fail or differ without being down.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { createServer } from "node:tls";
import { expect } from "vitest";
import { listed, times } from "../testing/cluster.ts";
import { fails, parea } from "../testing/command.ts";
import { test as base } from "../testing/fixtures.ts";
import { HostProcess } from "../testing/host-process.ts";
import { call, HttpRoom } from "../testing/http.ts";
import { allMoveAgain, Movers } from "../testing/movers.ts";
import { freePort } from "../testing/ports.ts";
import { certify, needs, PgBouncer, Postgres, Redis } from "../testing/programs.ts";
import { tcpProxy } from "../testing/tcp-proxy.ts";

const test = base.extend({
  async postgres({ scratch, skip }, use) {
    needs(skip, "postgres", "initdb");
    await use(await new Postgres(scratch).start());
  },
  async redis({ scratch, skip }, use) {
    needs(skip, "redis-server");
    await use(await new Redis(scratch).start());
  },
});

const through = (proxy, { url, port }) => url.replace(String(port), proxy.port);
const health = async ({ url }) => (await call(url, "GET", "healthz")).status;
const serve = (...flags) => parea(["serve", "--port", "0", ...flags]);

async function play(scratch, flags, options) {
  const host = await new HostProcess(scratch, { flags, ...options }).start();
  return { host, matches: await times(4, () => Movers.start(scratch, host.url, { public: true })) };
}

async function goesOn({ host, matches }, annotate) {
  await annotate(`Play went on after ${await allMoveAgain(matches)} ms.`);
  await expect.poll(() => health(host)).toBe(200);
  await expect.poll(() => listed(host.url)).toHaveLength(matches.length);
  await Promise.all(matches.map((match) => match.finishAndCheck()));
}

test("connections to PostgreSQL that go silent are given up, logged, and hold up no stop", async ({
  scratch,
  postgres,
  annotate,
}) => {
  const proxy = await tcpProxy(scratch, postgres.port);
  const server = await play(scratch, ["--database", through(proxy, postgres)]);
  proxy.silence();
  const [status] = await Promise.all([health(server.host), goesOn(server, annotate)]);
  expect(status).toBe(503);
  expect(server.host.stderr).toContain("commit failed");

  await Movers.start(scratch, server.host.url);
  proxy.silence();
  expect(await server.host.stop("SIGTERM")).toBe(0);
});

test("a primary that turns read-only is unhealthy, and its connections are not used again", async ({
  scratch,
  postgres,
  annotate,
}) => {
  const server = await play(scratch, ["--database", postgres.url]);
  await postgres.query("alter system set default_transaction_read_only = on");
  await postgres.query("select pg_reload_conf()");
  await expect.poll(() => health(server.host)).toBe(503);
  // Connections that are open stay read-only, as those to a demoted primary would.
  const writable = `${postgres.url}?options=-cdefault_transaction_read_only%3Doff`;
  await postgres.query("alter role parea set default_transaction_read_only = off", writable);
  await goesOn(server, annotate);
});

test("an idle server is unhealthy too while nothing can be written", async ({ scratch, postgres }) => {
  const host = await new HostProcess(scratch, { flags: ["--database", postgres.url] }).start();
  expect(await health(host)).toBe(200);
  await postgres.query("alter system set default_transaction_read_only = on");
  await postgres.query("select pg_reload_conf()");
  await expect.poll(() => health(host)).toBe(503);
  const { body } = await call(host.url, "POST", "api/matches", { body: { game: "mines" } });
  expect(body.error.message).toBe("The host cannot save right now: its database is read-only.");
});

test("it plays through PgBouncer in transaction mode", async ({ scratch, skip, postgres, annotate }) => {
  needs(skip, "pgbouncer");
  const { url } = await new PgBouncer(scratch).start(postgres);
  await goesOn(await play(scratch, ["--database", url]), annotate);
});

test("it takes the URLs that psql takes", async ({ scratch, skip }) => {
  needs(skip, "postgres", "initdb", "openssl");
  const postgres = new Postgres(scratch);
  const { cert, key } = await certify(postgres);
  await postgres.start(["-c", "ssl=on", "-c", `ssl_cert_file=${cert}`, "-c", `ssl_key_file=${key}`]);
  const { folder, port, url } = postgres;
  for (const database of [
    `${url}?sslmode=require`,
    `postgres://parea@/postgres?host=${folder}&port=${port}`,
    `postgresql:///postgres?host=${folder}&port=${port}&user=parea`,
    `postgres://parea@${encodeURIComponent(folder)}:${port}/postgres`,
  ]) {
    const host = await new HostProcess(scratch, { flags: ["--database", database] }).start();
    expect((await (await HttpRoom.make(host.url)).report()).phase).toBe("playing");
    expect([await host.stop(), host.stderr]).toEqual([0, ""]);
  }
  expect(await serve("--database", `${url}?sslmode=verify-full`)).toMatchObject(fails(1, "self-signed"));
});

test("a database that cannot hold an emoji is refused at the start", async ({ postgres }) => {
  await postgres.query("create database old encoding 'WIN1252' template template0");
  expect(await serve("--database", postgres.url.replace(/postgres$/, "old"))).toMatchObject(
    fails(1, "its encoding is WIN1252.*createdb"),
  );
});

test.for(["goes silent", "answers READONLY"])(
  "when Redis %s it connects again, and still hears the other processes",
  async (fault, { scratch, postgres, redis, annotate }) => {
    const proxy = await tcpProxy(scratch, redis.port);
    const server = await play(scratch, ["--database", postgres.url, "--redis", through(proxy, redis)]);
    let primary = redis;
    if (fault === "goes silent") {
      proxy.silence();
    } else {
      primary = await new Redis(scratch).start();
      proxy.pointAt(primary.port);
      await redis.call("replicaof", "127.0.0.1", await freePort());
    }
    await expect.poll(() => server.host.stderr).toContain("lost its place in the cluster");
    await goesOn(server, annotate);

    const [{ room }] = server.matches;
    const unload = JSON.stringify({
      codes: [room.code],
      why: { code: "unavailable", message: "" },
      status: 503,
    });
    await expect
      .poll(async () => (await primary.call("publish", "parea:unload", unload), listed(server.host.url)), {
        interval: 200,
      })
      .not.toContain(room.code);
  },
);

test("one error from Redis does not spoil the list of rooms for good", async ({
  scratch,
  postgres,
  redis,
}) => {
  const { host } = await play(scratch, ["--database", postgres.url, "--redis", redis.url]);
  await redis.call("acl", "setuser", "default", "-hgetall");
  expect((await call(host.url, "GET", "api/matches")).status).toBe(503);
  await redis.call("acl", "setuser", "default", "+hgetall");
  expect(await listed(host.url)).toHaveLength(4);
});

test("a Redis database that is not there, and a user without channels, are named", async ({
  postgres,
  redis,
}) => {
  const withRedis = (url) => serve("--database", postgres.url, "--redis", url);
  expect(await withRedis(`${redis.url}/99`)).toMatchObject(fails(1, "DB index is out of range"));
  await redis.call("acl", "setuser", "deaf", "on", ">secret", "~*", "+@all", "resetchannels");
  expect(await withRedis(`redis://deaf:secret@127.0.0.1:${redis.port}`)).toMatchObject(fails(1, "channels"));
});

test("over TLS it gives Redis's name", async ({ scratch, skip, postgres, redis, annotate }) => {
  needs(skip, "openssl");
  const { cert, key } = await certify(redis);
  const names = new Set();
  const front = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (near) => {
    names.add(near.servername);
    const far = connect(redis.port, "127.0.0.1").on("error", () => {});
    near
      .on("error", () => {})
      .pipe(far)
      .pipe(near);
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => front.close());
  const flags = [
    "--database",
    postgres.url,
    "--redis",
    `rediss://:a-password@localhost:${front.address().port}`,
  ];
  await goesOn(await play(scratch, flags, { env: { ...process.env, NODE_EXTRA_CA_CERTS: cert } }), annotate);
  expect([...names]).toEqual(["localhost"]);
});
