import { normalCode } from "../../../shared/core/invite-code.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { cleanText, counted, excerpt } from "../../../shared/core/text.ts";
import type { Rooms } from "../../cluster/rooms.ts";
import { commandRoute } from "../../http/operator.ts";
import type { Caller, Route } from "../../http/route.ts";
import type { AccountServices } from "./queries/queries.ts";

export function operatorRoutes(services: AccountServices, rooms: Rooms, operator: Caller<void>): Route[] {
  const { store, queries, log } = services;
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
        const account = await queries.findAccount(cleanText(target));
        if (!account) throw refusal("not-found", `No account has the name "${excerpt(target)}".`);
        await queries.deleteAccount(account.id);
        return `Deleted the account of ${account.name}.`;
      },
    }),
  ];
}
