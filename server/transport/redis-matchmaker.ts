// Colyseus's matchmaker on Redis: the list of rooms, and messages between processes.
import { matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import type { Redis } from "ioredis";

const PING_EVERY_MS = 2000;
const RECONNECT_AND_RESEND = 2;

// Colyseus waits for none of the calls below, so a failure of one would end the process.

class Presence extends RedisPresence {
  /** A subscriber asks nothing, so it would never notice that its socket has gone silent. */
  readonly #pings = setInterval(() => {
    if (this.sub.status === "ready") this.sub.ping().catch(() => {});
  }, PING_EVERY_MS).unref();

  constructor(redis: Redis) {
    super(redis);
    // Its own listeners print a line that is not JSON for each try to connect. The membership logs the outage.
    for (const link of [this.pub, this.sub]) link.removeAllListeners("error").on("error", () => {});
  }

  /** Nor would it notice that its Redis has become a replica of nobody. */
  subscribeAnew(): void {
    if (this.sub.status === "ready") this.sub.disconnect(true);
  }

  override hset(key: string, field: string, value: string): Promise<boolean> {
    return super.hset(key, field, value).catch(() => false);
  }

  override publish(topic: string, data: unknown): Promise<void> {
    return super.publish(topic, data).catch(() => {});
  }

  override unsubscribe(...args: Parameters<RedisPresence["unsubscribe"]>): Promise<this> {
    return super.unsubscribe(...args).catch(() => this);
  }

  override shutdown(): void {
    clearInterval(this.#pings);
    this.sub.disconnect();
    this.pub.disconnect();
  }
}

/** Nor does a room wait for the list, so that it can close while Redis is down. Commands keep their order. */
class Driver extends RedisDriver {
  readonly #redis: Redis;
  #reader: RedisDriver;

  constructor(redis: Redis) {
    super(redis);
    this.#redis = redis;
    this.#reader = new RedisDriver(redis);
  }

  /** A driver whose query has failed gives that failure to every later one. */
  override query(...args: Parameters<RedisDriver["query"]>): ReturnType<RedisDriver["query"]> {
    return this.#reader.query(...args).catch((error: unknown) => {
      this.#reader = new RedisDriver(this.#redis);
      throw error;
    });
  }

  override remove(roomId: string): Promise<boolean> {
    super.remove(roomId).catch(() => {});
    return Promise.resolve(true);
  }

  override update(...args: Parameters<RedisDriver["update"]>): Promise<boolean> {
    super.update(...args).catch(() => {});
    return Promise.resolve(true);
  }
}

export async function startRedisMatchmaker(like: Redis, publicAddress: string | undefined): Promise<void> {
  // Commands wait for Redis to come back, so rooms that closed meanwhile leave its list then.
  const redis = like.duplicate({
    lazyConnect: false,
    enableOfflineQueue: true,
    autoResendUnfulfilledCommands: true,
    maxRetriesPerRequest: null,
    commandTimeout: undefined,
    reconnectOnError: ({ message }) => message.includes("READONLY") && RECONNECT_AND_RESEND,
  });
  // Its checks wait seconds for each dead process. The leases tell sooner.
  matchMaker.setHealthChecksEnabled(false);
  const presence = new Presence(redis);
  like.on("ready", () => presence.subscribeAnew());
  await matchMaker.setup(presence, new Driver(redis), publicAddress);
  await matchMaker.accept();
}

/** Takes the rooms of dead processes off the list. Who is alive is asked last, so that no new room is mistaken. */
export async function sweepRooms(living: () => Promise<string[]>): Promise<void> {
  const [rooms, processes] = await Promise.all([matchMaker.query(), matchMaker.stats.fetchAll()]);
  const alive = await living();
  const isDead = ({ processId }: { processId: string }): boolean => !alive.includes(processId);
  await Promise.all([
    ...rooms.filter(isDead).map(async ({ roomId }) => matchMaker.driver.remove(roomId)),
    ...processes.filter(isDead).map(async ({ processId }) => matchMaker.stats.excludeProcess(processId)),
  ]);
}
