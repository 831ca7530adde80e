import type { Request } from "express";
import { refusal } from "../../../shared/core/refusal.ts";
import { tokenOf } from "../../http/lookup.ts";
import { hashToken } from "../../rooms/identity.ts";
import type { Services } from "../../rooms/services.ts";
import type { Account } from "./queries/accounts.ts";

export interface Session {
  account: Account;
  tokenHash: string;
}

/** The session whose token the request carries. Sessions have a table of their own, so no other token opens one. */
export async function sessionOf({ store, clock }: Services, request: Request): Promise<Session> {
  const token = tokenOf(request);
  if (token === undefined)
    throw refusal("needs-account", `This needs an account's token: "Authorization: Bearer TOKEN".`);
  const tokenHash = hashToken(token);
  const account = await store.people.useSession(tokenHash, clock.wall());
  if (!account) throw refusal("needs-account", "You have been signed out. Sign in again.");
  return { account, tokenHash };
}
