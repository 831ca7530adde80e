// What Redis knows: which processes are alive, and which keys are theirs. Only Redis's own clock is read.
import type { Redis } from "ioredis";

/** A process that has been silent for this long is dead, and its keys are free. */
export const LEASE_MS = 4000;

/** One stay of a process in the cluster. It joins again under a new `term` after losing its lease. */
export interface Member {
  processId: string;
  term: number;
  /** Where the other processes reach it. */
  url: string;
  /** What they show it, to be believed about a client's address. */
  secret: string;
}

const KEYS = ["parea:leases", "parea:owners"];

/** Each script is given the member as its first argument. */
const PRELUDE = `
  local leases, owners, me = KEYS[1], KEYS[2], ARGV[1]
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  local function isAlive(member) return tonumber(redis.call('ZSCORE', leases, member) or 0) > now end
  local function sweep()
    if redis.call('ZREMRANGEBYSCORE', leases, 0, now) == 0 then return end
    local all = redis.call('HGETALL', owners)
    for i = 1, #all, 2 do
      if not isAlive(all[i + 1]) then redis.call('HDEL', owners, all[i]) end
    end
  end
  local function living() sweep() return redis.call('ZRANGE', leases, 0, -1) end
`;

// Whoever had this address before is gone, so a process that restarts need not wait for its own old lease.
const JOIN = `
  for _, other in ipairs(living()) do
    if cjson.decode(other).url == cjson.decode(me).url then redis.call('ZADD', leases, 0, other) end
  end
  redis.call('ZADD', leases, now + ${LEASE_MS}, me)
  return living()`;

const RENEW = `
  if isAlive(me) then redis.call('ZADD', leases, now + ${LEASE_MS}, me) end
  return living()`;

const LEAVE = `
  redis.call('ZADD', leases, 0, me)
  return living()`;

const CLAIM = `
  local owner = redis.call('HGET', owners, ARGV[2])
  if owner and isAlive(owner) then return {owner} end
  if not isAlive(me) then return {} end
  redis.call('HSET', owners, ARGV[2], me)
  return {me}`;

const RELEASE = `
  if redis.call('HGET', owners, ARGV[2]) == me then redis.call('HDEL', owners, ARGV[2]) end
  return {}`;

const GIVE = `
  local owner = redis.call('HGET', owners, ARGV[2])
  if not owner or owner == me then redis.call('HSET', owners, ARGV[2], ARGV[3]) end
  return {}`;

export function isSame(a: Member, b: Member): boolean {
  return a.processId === b.processId && a.term === b.term;
}

export class Ledger {
  readonly #redis: Redis;

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  /** This and the next two return the members that are alive afterwards. */
  join(me: Member): Promise<Member[]> {
    return this.#run(JOIN, me);
  }

  /** A lease that has run out stays out. */
  renew(me: Member): Promise<Member[]> {
    return this.#run(RENEW, me);
  }

  leave(me: Member): Promise<Member[]> {
    return this.#run(LEAVE, me);
  }

  /** The key's owner, who is the caller if it had none. Nobody, if the caller's own lease has run out. */
  async claim(me: Member, key: string): Promise<Member | undefined> {
    return (await this.#run(CLAIM, me, key))[0];
  }

  async release(me: Member, key: string): Promise<void> {
    await this.#run(RELEASE, me, key);
  }

  async give(me: Member, key: string, heir: Member): Promise<void> {
    await this.#run(GIVE, me, key, JSON.stringify(heir));
  }

  async #run(script: string, me: Member, ...rest: string[]): Promise<Member[]> {
    const members = await this.#redis.eval(
      PRELUDE + script,
      KEYS.length,
      ...KEYS,
      JSON.stringify(me),
      ...rest,
    );
    return (members as string[]).map((member) => JSON.parse(member) as Member);
  }
}
