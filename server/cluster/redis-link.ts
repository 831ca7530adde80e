import { isIP } from "node:net";
import { Redis } from "ioredis";
import { Failure, messageOf, withoutPassword } from "../base/failure.ts";
import { LEASE_MS } from "./ledger.ts";

const RETRY_MS = 250;

/** A connection that is made again when it breaks, goes silent or reaches a replica. Meanwhile its commands fail. */
export async function connectToRedis(url: string): Promise<Redis> {
  const { protocol, hostname } = new URL(url);
  const isNamed = isIP(hostname.replace(/^\[|\]$/g, "")) === 0;
  const redis = new Redis(url, {
    lazyConnect: true,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    commandTimeout: LEASE_MS,
    socketTimeout: LEASE_MS,
    connectTimeout: LEASE_MS,
    retryStrategy: () => RETRY_MS,
    reconnectOnError: ({ message }) => message.includes("READONLY"),
    // Hosted services choose their certificate by this name, and Node does not send it unasked.
    ...(protocol === "rediss:" && isNamed && { tls: { servername: hostname } }),
  });
  let cause: unknown;
  redis.on("error", (error) => (cause ??= error));
  const step = (work: Promise<unknown>, failure: string): Promise<unknown> =>
    work.catch((error: unknown) => {
      redis.disconnect();
      throw new Failure(`${failure} at ${withoutPassword(url)}: ${messageOf(cause ?? error)}`);
    });

  await step(redis.connect(), "Cannot reach Redis");
  // By itself, ioredis would go on in database 0.
  if (redis.options.db) await step(redis.select(redis.options.db), "Cannot use that database of Redis");
  await step(redis.publish("parea:check", ""), "This user needs the right to use channels (&*) in Redis");
  return redis;
}
