import { EventEmitter } from "node:events";
import type { Logger } from "pino";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { messageOf } from "../base/failure.ts";
import { isSame, LEASE_MS, type Ledger, type Member } from "./ledger.ts";

const BEAT_MS = 500;

export function cutOff(): Refusal {
  return refusal("unavailable", "The server has lost touch with its cluster, so play is paused.", 1);
}

/**
 * Keeps this process's lease, and knows who else has one. When in doubt it gives the lease up and joins again.
 * It emits `lost` then, and `changed` whenever the members have.
 */
export class Membership extends EventEmitter<{ lost: []; changed: [] }> {
  living: Member[] = [];
  readonly #ledger: Ledger;
  readonly #log: Logger;
  #self: Member | null = null;
  #isMember = false;
  /** By this process's clock, which runs on while it is paused. */
  #sureUntil = 0;
  #beating: Promise<void> | null = null;
  #timer: NodeJS.Timeout | undefined;

  constructor(ledger: Ledger, log: Logger) {
    super();
    this.#ledger = ledger;
    this.#log = log;
  }

  async join(self: Omit<Member, "term">): Promise<void> {
    this.#self = { ...self, term: 0 };
    await this.#renew(this.#self);
    this.#timer = setInterval(() => void this.refresh(), BEAT_MS);
  }

  /** This process as a member. One that has just woken asks Redis before it believes that it still is. */
  async confirm(): Promise<Member> {
    // A beat that was under way before the pause proves nothing, so it may take a second one.
    for (let beats = 0; beats < 2 && performance.now() >= this.#sureUntil; beats++) await this.refresh();
    if (!this.#self || !this.#isMember) throw cutOff();
    return this.#self;
  }

  refresh(): Promise<void> {
    const self = this.#self;
    if (!self) return Promise.resolve();
    this.#beating ??= this.#renew(self)
      .catch((error: unknown) => this.giveUp(self, error))
      .finally(() => (this.#beating = null));
    return this.#beating;
  }

  /** Brings `living` up to date, which lacks whoever has joined since the last beat. */
  async catchUp(): Promise<void> {
    // Redis may have answered the beat that is under way before they joined.
    await this.#beating;
    await this.refresh();
  }

  /** Ends a term in which something went wrong. One that has ended already is left alone. */
  giveUp(member: Member, cause: unknown): void {
    if (member !== this.#self || !this.#isMember) return;
    this.#log.warn({ cause: messageOf(cause) }, "lost its place in the cluster");
    this.#self = { ...member, term: member.term + 1 };
    this.#isMember = false;
    this.#sureUntil = 0;
    this.emit("lost");
  }

  /** Returns the members that go on. */
  async leave(): Promise<Member[]> {
    const self = this.#self;
    clearInterval(this.#timer);
    this.#self = null;
    this.living = self ? await this.#ledger.leave(self).catch(() => []) : [];
    return this.living;
  }

  async #renew(self: Member): Promise<void> {
    const askedAt = performance.now();
    const living = await (this.#isMember ? this.#ledger.renew(self) : this.#ledger.join(self));
    if (self !== this.#self) return;
    if (!living.some((member) => isSame(member, self)))
      throw new Error("its lease ran out, or another process has its peer URL");
    const hasChanged =
      !this.#isMember ||
      living.length !== this.living.length ||
      living.some((member) => !this.living.some((known) => isSame(known, member)));
    this.living = living;
    this.#isMember = true;
    this.#sureUntil = askedAt + LEASE_MS;
    if (!hasChanged) return;
    this.#log.info({ processes: living.map(({ url }) => url) }, "the cluster changed");
    this.emit("changed");
  }
}
