import { refusal } from "../../../shared/core/refusal.ts";
import { type Caller, tokenOf } from "../../http/route.ts";
import { hashToken } from "../../rooms/identity.ts";
import type { Account } from "./queries/accounts.ts";
import type { AccountServices } from "./queries/queries.ts";

export interface Session {
  account: Account;
  tokenHash: string;
}

export const ACCOUNT_TOKEN = { name: "account", description: "An account's token, from signing up or in." };

/** Sessions have a table of their own, so no other token opens one. */
export function signedIn({ queries, clock }: AccountServices): Caller<Session> {
  return {
    token: ACCOUNT_TOKEN,
    async identify(request) {
      const token = tokenOf(request);
      if (token === undefined)
        throw refusal("needs-account", `This needs an account's token: "Authorization: Bearer TOKEN".`);
      const tokenHash = hashToken(token);
      const account = await queries.useSession(tokenHash, clock.wall());
      if (!account) throw refusal("needs-account", "You have been signed out. Sign in again.");
      return { account, tokenHash };
    },
  };
}
