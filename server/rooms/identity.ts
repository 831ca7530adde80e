import { hash } from "node:crypto";
import { CODE_ALPHABET } from "../../shared/core/invite-code.ts";
import type { BanKeys } from "../store/store.ts";
import type { Entropy } from "./services.ts";

/** Whoever is at the door. */
interface Credentials {
  token: string | undefined;
  address: string;
  /** A random id that a browser keeps, so that a ban outlasts a change of address. */
  guest: string | undefined;
  /** The id of the account that they are signed in to, or what `userAccount` gives. */
  account?: string;
}

/** The same, in the form that is compared and stored. */
export interface Visitor {
  tokenHash: string | null;
  banKeys: BanKeys;
  /** What the program's sign-in calls them. It takes the place of the name that they type. */
  name?: string;
  /** Counts up with each reservation. */
  ticket?: number;
}

let tickets = 0;

/** The first frame of a link that was given up can come after its successor's, so arrival is no order to go by. */
export function withTicket<Who extends object>(who: Who): Who & { ticket: number } {
  return { ...who, ticket: ++tickets };
}

export function hashToken(token: string): string {
  return hash("sha256", token, "base64url");
}

export function newToken(entropy: Entropy): string {
  return entropy(24).toString("base64url");
}

const USER = "user:";

/** Somebody in the program's own sign-in counts as an account, apart from all of Parea's. */
export function userAccount(id: string): string {
  return USER + id;
}

export function userOf(account: string | undefined): string | undefined {
  return account?.startsWith(USER) ? account.slice(USER.length) : undefined;
}

const keyOf = (text: string, salt: string): string => hashToken(`${salt}:${text}`).slice(0, 16);

export function personOf(account: string): string {
  return keyOf(account, "account");
}

/** Who somebody is in every room: their account, or else their browser. */
export function personKey({ account, guest }: Pick<Credentials, "account" | "guest">): string | undefined {
  return account ? personOf(account) : guest && keyOf(guest, "guest");
}

export function visitorOf({ token, address, guest, account }: Credentials, code: string): Visitor {
  const person = personKey({ account, guest });
  const user = userOf(account);
  return {
    tokenHash: token === undefined ? null : hashToken(token),
    banKeys: {
      address: keyOf(address, code),
      guest: guest === undefined ? null : keyOf(guest, code),
      ...(person && { person }),
      ...(user && { user }),
    },
  };
}

export function newCode(entropy: Entropy, length: number): string {
  const fair = 256 - (256 % CODE_ALPHABET.length);
  let code = "";
  while (code.length < length) {
    for (const byte of entropy(length)) if (byte < fair) code += CODE_ALPHABET[byte % CODE_ALPHABET.length];
  }
  return code.slice(0, length);
}
