import type { Request } from "express";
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
async function sessionOf({ queries, clock }: AccountServices, token: string): Promise<Session> {
  const tokenHash = hashToken(token);
  const account = await queries.useSession(tokenHash, clock.wall());
  if (!account) throw refusal("needs-account", "You have been signed out. Sign in again.");
  return { account, tokenHash };
}

export function signedIn(services: AccountServices): Caller<Session> {
  return {
    token: ACCOUNT_TOKEN,
    identify(request) {
      const token = tokenOf(request);
      if (token === undefined)
        throw refusal("needs-account", `This needs an account's token: "Authorization: Bearer TOKEN".`);
      return sessionOf(services, token);
    },
  };
}

/** For routes that guests use too, and on which `Authorization` has another meaning. */
export async function accountOf(services: AccountServices, request: Request): Promise<string | undefined> {
  const token = request.get("Parea-Account");
  return token ? (await sessionOf(services, token)).account.id : undefined;
}
