// Colyseus's matchmaker on Redis: the list of rooms, and messages between processes.
import { matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import type { Redis } from "ioredis";

// Colyseus waits for none of the calls below, so a failure of one would end the process.

class Presence extends RedisPresence {
  constructor(redis: Redis) {
    super(redis);
    // Its own listeners print a line that is not JSON for each try to connect. The membership logs the outage.
    for (const link of [this.pub, this.sub]) link.removeAllListeners("error").on("error", () => {});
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
    this.sub.disconnect();
    this.pub.disconnect();
  }
}

/** Nor does a room wait for the list, so that it can close while Redis is down. Commands keep their order. */
class Driver extends RedisDriver {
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
  });
  // Its checks wait seconds for each dead process. The leases tell sooner.
  matchMaker.setHealthChecksEnabled(false);
  await matchMaker.setup(new Presence(redis), new Driver(redis), publicAddress);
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
