import { normalCode } from "../../../shared/core/invite-code.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { cleanText, counted, excerpt } from "../../../shared/core/text.ts";
import { commandRoute } from "../../http/operator.ts";
import type { Route } from "../../http/route.ts";
import { hashToken, newToken } from "../../rooms/identity.ts";
import type { FeatureContext } from "../feature.ts";
import type { Account } from "./queries/accounts.ts";
import type { AccountServices } from "./queries/queries.ts";

export function operatorRoutes(services: AccountServices, context: FeatureContext): Route[] {
  const { store, queries, log, entropy, clock } = services;
  const { rooms, operator } = context;

  async function accountNamed(name: string): Promise<Account> {
    const account = await queries.findAccount(cleanText(name));
    if (!account) throw refusal("not-found", `No account has the name "${excerpt(name)}".`);
    return account;
  }

  return [
    commandRoute(operator, log, {
      name: "remove-name",
      id: "removeName",
      summary: "Replace the name `target` everywhere",
      async run(target) {
        const removed = await queries.removeName(cleanText(target));
        if (removed.matches + removed.rooms.length === 0)
          throw refusal(
            "not-found",
            `No room or match has the name "${excerpt(target)}". Letter case counts.`,
          );
        await rooms.unload(removed.rooms, refusal("unavailable", "The room is being loaded again."));
        return `Removed the name from ${counted(removed.rooms.length, "room")} and ${counted(removed.matches, "match", "matches")}.`;
      },
    }),
    commandRoute(operator, log, {
      name: "remove-score",
      id: "removeScore",
      summary: "Take the match whose id is `target` off the leaderboards",
      async run(target) {
        const id = normalCode(/\/r\/([^/?#]+)/.exec(target)?.[1] ?? target);
        if (!(await store.readMatch(id))) throw refusal("not-found", "No match here has that id.");
        return `Took ${counted(await queries.removeScore(id), "line")} off the leaderboards.`;
      },
    }),
    commandRoute(operator, log, {
      name: "delete-account",
      id: "removeAccount",
      summary: "Delete the account whose name is `target`",
      async run(target) {
        const account = await accountNamed(target);
        await queries.deleteAccount(account.id);
        return `Deleted the account of ${account.name}.`;
      },
    }),
    commandRoute(operator, log, {
      name: "reset-password",
      id: "makeResetLink",
      summary: "Make a one-time link that sets the password of the account whose name is `target`",
      async run(target) {
        const [account, key] = [await accountNamed(target), newToken(entropy)];
        if (!(await queries.addResetLink(hashToken(key), account, clock.wall())))
          throw refusal("unavailable", "The account has just changed. Try again.", 1);
        const [base = context.localUrl()] = context.addresses();
        return `Give this to ${account.name} alone. It works once, within a day: ${base}#reset=${key}`;
      },
    }),
  ];
}
