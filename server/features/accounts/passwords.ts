// The package's index would also put a JWT check on every Colyseus room, so only its hashing is imported.
import { Hash } from "@colyseus/auth/Hash";
import { refusal } from "../../../shared/core/refusal.ts";
import { counted, fits } from "../../../shared/core/text.ts";
import { PASSWORD_CHARACTERS } from "../../../shared/features/accounts/protocol.ts";
import { RateLimiter, perMinute } from "../../base/rate-limiter.ts";
import { hashToken } from "../../rooms/identity.ts";
import type { AccountServices } from "./queries/queries.ts";
import type { Account, GuessRate } from "./queries/accounts.ts";
import { nameKey } from "../../base/name-key.ts";
import { AddressQueue } from "../../base/address-queue.ts";

/** Strict for one address and loose for all together, so that one guesser cannot lock the owner out. */
const FROM_ONE: GuessRate = { burst: 10, everyMs: 60_000 };
const FROM_ALL: GuessRate = { burst: 100, everyMs: 20_000 };

/** Keyboards differ in how they compose an accent. */
function normal(password: string): string {
  return password.normalize("NFKC");
}

function guessKeys(name: string, address: string): [fromOne: string, fromAll: string] {
  return [hashToken(`${nameKey(name)}\n${address}`), hashToken(nameKey(name))];
}

/** Makes and checks password hashes, no faster than the limits allow. */
export class Passwords {
  readonly #services: AccountServices;
  readonly #hashes: RateLimiter<string>;
  /** Otherwise one address could keep four threads busy. */
  readonly #turns = new AddressQueue(1);

  constructor(services: AccountServices) {
    this.#services = services;
    this.#hashes = new RateLimiter(perMinute(services.limits.passwordsPerMinute, "passwords"));
  }

  hash(password: string, address: string): Promise<string> {
    const { least, most } = PASSWORD_CHARACTERS;
    if (fits(password, least - 1) || !fits(password, most))
      throw refusal("bad-request", `A password has ${least} to ${most} characters.`);
    this.#hashes.take(address, this.#services.clock.now());
    return this.#turns.take(address, () => Hash.make(normal(password)));
  }

  /** The account, if that is its password. A guess is counted before it is checked, so that many at once gain nothing. */
  async check(name: string, password: string, address: string): Promise<Account> {
    const { queries, clock } = this.#services;
    this.#hashes.take(address, clock.now());
    const keys = guessKeys(name, address);
    const wait =
      (await queries.takeGuess(keys[0], FROM_ONE, clock.wall())) ||
      (await queries.takeGuess(keys[1], FROM_ALL, clock.wall()));
    if (wait > 0) {
      const seconds = Math.ceil(wait / 1000);
      const message = `Too many wrong passwords for that account. Try again in ${counted(seconds, "second")}.`;
      throw refusal("rate-limited", message, seconds);
    }
    const account = await queries.findAccount(name);
    const matches = ({ password: hash }: Account): Promise<boolean> =>
      this.#turns.take(address, () => Hash.verify(normal(password), hash));
    if (!account || !(await matches(account))) throw wrongPassword();
    await queries.forgetGuesses([keys[0]]);
    return account;
  }

  /** Whoever has forgotten a password has usually guessed at it. */
  forgetGuesses(name: string, address: string): Promise<void> {
    return this.#services.queries.forgetGuesses(guessKeys(name, address));
  }
}

export function wrongPassword(): Error {
  return refusal("wrong-password", "That name and password do not go together.");
}
