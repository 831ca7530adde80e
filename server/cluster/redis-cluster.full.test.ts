import { pino } from "pino";
import { expect } from "vitest";
import { test } from "../testing/fixtures.ts";
import { needs, Redis } from "../testing/programs.ts";
import { Ledger } from "./ledger.ts";
import { RedisCluster } from "./redis-cluster.ts";
import { connectToRedis } from "./redis-link.ts";

test("a process counts as alive from the moment that it joins, and until it leaves", async ({
  scratch,
  skip,
}) => {
  needs(skip, "redis-server");
  const { url } = await new Redis(scratch).start();
  const cluster = await RedisCluster.open({ redis: url, log: pino({ enabled: false }) });
  scratch.defer(() => cluster.leave().then(() => cluster.close()));
  await cluster.join("127.0.0.1", 1);
  const link = await connectToRedis(url);
  scratch.defer(() => link.disconnect());
  const ledger = new Ledger(link);
  const newcomer = { processId: "newcomer", term: 0, url: "http://127.0.0.1:2/", secret: "a secret" };

  await ledger.join(newcomer);
  expect(await cluster.processes()).toContain("newcomer");
  await ledger.leave(newcomer);
  expect(await cluster.processes()).not.toContain("newcomer");
});
