import type { Refusal } from "../../shared/core/refusal.ts";
import type { Release } from "./cluster.ts";
import { isSame, type Ledger, type Member } from "./ledger.ts";
import { cutOff, type Membership } from "./membership.ts";

interface Claim {
  owner: Promise<Member>;
  /** Counted from before Redis answers, so that one holder's release cannot undo another's claim. */
  holders: Set<{ lost?: (why: Refusal) => void }>;
}

/** The keys that this process has. Redis hears of a key's first holder and of its last. */
export class Keys {
  readonly #ledger: Ledger;
  readonly #membership: Membership;
  readonly #claims = new Map<string, Claim>();

  constructor(ledger: Ledger, membership: Membership) {
    this.#ledger = ledger;
    this.#membership = membership;
    membership.on("lost", () => {
      const holders = [...this.#claims.values()].flatMap((claim) => [...claim.holders]);
      this.#claims.clear();
      for (const holder of holders) holder.lost?.(cutOff());
    });
  }

  /** Takes the key, or gives the process that has it. */
  async take(key: string, lost?: (why: Refusal) => void): Promise<Release | Member> {
    const me = await this.#membership.confirm();
    const claim = this.#claims.get(key) ?? { owner: this.#claim(me, key), holders: new Set() };
    const holder: { lost?: typeof lost } = {};
    this.#claims.set(key, claim);
    claim.holders.add(holder);
    const forget = (): boolean => this.#claims.get(key) === claim && this.#claims.delete(key);

    const owner = await claim.owner.catch((error: unknown) => {
      forget();
      this.#membership.giveUp(me, error);
      throw cutOff();
    });
    if (!isSame(owner, me)) {
      forget();
      return owner;
    }
    if (this.#claims.get(key) !== claim) throw cutOff();
    holder.lost = lost;
    return () => {
      claim.holders.delete(holder);
      if (claim.holders.size > 0 || !forget()) return;
      this.#ledger.release(me, key).catch((error: unknown) => this.#membership.giveUp(me, error));
    };
  }

  /** Whoever still holds it here is told `why` they have lost it. */
  async give(key: string, heir: Member, why: Refusal): Promise<void> {
    const me = await this.#membership.confirm();
    const holders = this.#claims.get(key)?.holders ?? [];
    this.#claims.delete(key);
    for (const holder of holders) holder.lost?.(why);
    await this.#ledger.give(me, key, heir);
  }

  async #claim(me: Member, key: string): Promise<Member> {
    const owner = await this.#ledger.claim(me, key);
    if (!owner) throw new Error("its lease ran out");
    return owner;
  }
}
