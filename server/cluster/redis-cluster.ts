import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Request, RequestHandler, Response } from "express";
import type { Redis } from "ioredis";
import type { Logger } from "pino";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { Failure, messageOf, withoutPassword } from "../base/failure.ts";
import { isWildcard, urlOf } from "../base/network/addresses.ts";
import { ownProcessId, stopMatchmaker } from "../transport/matchmaker.ts";
import { startRedisMatchmaker, sweepRooms } from "../transport/redis-matchmaker.ts";
import type { Cluster, Release } from "./cluster.ts";
import { Keys } from "./keys.ts";
import { LEASE_MS, Ledger, type Member } from "./ledger.ts";
import { Membership } from "./membership.ts";
import { changingHands, Peers } from "./peers.ts";
import { connectToRedis } from "./redis-link.ts";

const RETRY_MS = 250;
const GOODBYE_MS = 2000;
/** A request for a dead process's key waits for the lease to run out, and is then answered here. */
const PATIENCE_MS = LEASE_MS + 1000;

export interface ClusterOptions {
  redis: string;
  /** Where the other processes reach this one. By default, the address that it reaches Redis from. */
  peerUrl?: URL;
  /** The proxy sends `/ws/NAME/` to this process. Without a name, the others pass its sockets on. */
  name?: string;
}

interface Setting {
  log: Logger;
  publicUrl?: URL;
}

/** A process among others that share a Redis. Who may write is still the store's to say, by its epochs. */
export class RedisCluster implements Cluster {
  readonly recognisePeers: RequestHandler;
  readonly #redis: Redis;
  readonly #options: ClusterOptions & Setting;
  readonly #secret = randomBytes(24).toString("base64url");
  readonly #peers = new Peers(this.#secret);
  readonly #membership: Membership;
  readonly #keys: Keys;
  /** Set while stopping, and then given the members that go on. */
  #heirs: PromiseWithResolvers<Member[]> | null = null;

  private constructor(redis: Redis, options: ClusterOptions & Setting) {
    const ledger = new Ledger(redis);
    this.#redis = redis;
    this.#options = options;
    this.#membership = new Membership(ledger, options.log);
    this.#keys = new Keys(ledger, this.#membership);
    this.recognisePeers = this.#peers.recognise;
    this.#membership.on("changed", () => {
      // One that left of its own accord is still finishing its answers.
      setTimeout(() => void this.#dropTheDead(), 1000).unref();
      sweepRooms(() => this.processes()).catch((error: unknown) =>
        options.log.warn({ err: error }, "could not sweep the list of rooms"),
      );
    });
  }

  static async open(options: ClusterOptions & Setting): Promise<Cluster> {
    const redis = await connectToRedis(options.redis);
    const { name, publicUrl } = options;
    await startRedisMatchmaker(
      redis,
      name && publicUrl && `${publicUrl.host}${publicUrl.pathname.replace(/\/$/, "")}/ws/${name}`,
    ).catch(async (error: unknown) => {
      await stopMatchmaker();
      redis.disconnect();
      throw new Failure(`Cannot use Redis at ${withoutPassword(options.redis)}: ${messageOf(error)}`);
    });
    return new RedisCluster(redis, options);
  }

  at(keyOf: (request: Request) => string | null): RequestHandler {
    return async (request, response, next) => {
      const key = keyOf(request);
      if (key === null || (await this.route(key, request, response))) next();
    };
  }

  async hold(key: string, lost: (why: Refusal) => void): Promise<Release> {
    const taken = this.#heirs ? null : await this.#keys.take(key, lost);
    if (typeof taken !== "function") throw changingHands();
    return taken;
  }

  async tunnel(processId: string, request: IncomingMessage): Promise<boolean> {
    if (processId === ownProcessId()) return false;
    const find = (): Member | undefined =>
      this.#membership.living.find((member) => member.processId === processId);
    if (!find()) await this.#membership.catchUp();
    const member = find();
    return member !== undefined && this.#peers.tunnel(request, member);
  }

  async processes(): Promise<string[]> {
    await this.#membership.catchUp();
    if (this.#heirs) await this.#heirs.promise;
    else await this.#membership.confirm();
    return this.#membership.living.map(({ processId }) => processId);
  }

  async join(bind: string, port: number): Promise<void> {
    const { peerUrl, redis } = this.#options;
    const url =
      peerUrl?.href ?? urlOf(isWildcard(bind) ? (this.#redis.stream.localAddress ?? bind) : bind, port);
    await this.#membership
      .join({ processId: ownProcessId(), url, secret: this.#secret })
      .catch((error: unknown) => {
        throw new Failure(`Cannot join the cluster at ${withoutPassword(redis)}: ${messageOf(error)}`);
      });
  }

  onNewcomer(welcome: (processId: string, processes: number) => void): void {
    const known = new Set([ownProcessId()]);
    this.#membership.on("changed", () => {
      const { living } = this.#membership;
      for (const { processId } of living) {
        if (!known.has(processId) && !this.#heirs) welcome(processId, living.length);
        known.add(processId);
      }
    });
  }

  async give(key: string, processId: string): Promise<void> {
    const heir = this.#membership.living.find((member) => member.processId === processId);
    if (heir) await this.#keys.give(key, heir, changingHands());
  }

  drain(): Refusal {
    this.#heirs ??= Promise.withResolvers();
    // With no time to wait, since the next process is ready at once.
    return refusal("unavailable", changingHands().message);
  }

  async leave(): Promise<string[]> {
    const heirs = await this.#membership.leave();
    this.#heirs?.resolve(heirs);
    return heirs.map(({ processId }) => processId);
  }

  async close(): Promise<void> {
    this.#peers.close();
    // The other processes sweep up what it leaves.
    await stopMatchmaker(GOODBYE_MS);
    this.#redis.disconnect();
  }

  async route(key: string, request: Request, response: Response): Promise<boolean> {
    const giveUpAt = performance.now() + PATIENCE_MS;
    while (!response.destroyed) {
      const owner = this.#heirs ? (await this.#heirs.promise)[0] : await this.#keys.take(key);
      if (!owner) throw changingHands();
      if (typeof owner === "function") {
        if (response.destroyed) owner();
        else response.once("close", owner);
        return !response.destroyed;
      }
      const unreached = await this.#peers.forward(request, response, owner);
      if (!unreached) break;
      if (performance.now() > giveUpAt) {
        this.#options.log.error(
          { peer: owner.url, cause: unreached.message },
          "a process is alive but out of reach; check its --bind and --peer-url",
        );
        throw changingHands();
      }
      await sleep(RETRY_MS);
    }
    return false;
  }

  async #dropTheDead(): Promise<void> {
    await this.#membership.catchUp();
    this.#peers.dropAllBut(this.#membership.living);
  }
}
