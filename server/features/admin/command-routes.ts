import express, { Router } from "express";
import { z } from "zod";
import { codeFromInput, displayCode, normalCode } from "../../../shared/core/invite-code.ts";
import { parse } from "../../../shared/core/parse.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { cleanText, counted, excerpt } from "../../../shared/core/text.ts";
import type { FeatureContext } from "../feature.ts";
import { noSuchRoom } from "../../cluster/rooms.ts";

export const commandBody = z.strictObject({ target: z.string().min(1).max(2000) });

/** What the operator's commands ask of a running server. Each takes `{target}`, and answers `{done}` in words. */
export function commandRoutes({ services, rooms }: FeatureContext): Router {
  const { store, limits, log } = services;
  const router = Router().use(express.json({ limit: limits.jsonBodyBytes, type: () => true }));

  function command(name: string, run: (target: string) => Promise<string>): void {
    router.post(`/${name}`, async (request, response) => {
      const done = await run(parse(commandBody, request.body ?? {}, "").target);
      log.info({ command: name }, "an operator's command was carried out");
      response.json({ done });
    });
  }

  command("close-room", async (target) => {
    const code = codeFromInput(target);
    if (!(await store.upkeep.deleteRoom(code))) {
      const move = (await store.moves.readRoom(code))?.move;
      if (move?.stage !== "gone") throw noSuchRoom();
      throw refusal("wrong-phase", `That room has moved to ${move.to} and can only be closed there.`);
    }
    await rooms.unload([code], refusal("not-found", "The server's operator has closed this room."));
    return `Closed room ${displayCode(code)}.`;
  });

  command("remove-name", async (target) => {
    const removed = await store.people.removeName(cleanText(target));
    if (removed.matches + removed.rooms.length === 0)
      throw refusal("not-found", `No room or match has the name "${excerpt(target)}". Letter case counts.`);
    await rooms.unload(removed.rooms, refusal("unavailable", "The room is being loaded again."));
    return `Removed the name from ${counted(removed.rooms.length, "room")} and ${counted(removed.matches, "match", "matches")}.`;
  });

  command("remove-score", async (target) => {
    const id = normalCode(/\/r\/([^/?#]+)/.exec(target)?.[1] ?? target);
    if (!(await store.readMatch(id))) throw refusal("not-found", "No match here has that id.");
    return `Took ${counted(await store.people.removeScore(id), "line")} off the leaderboards.`;
  });

  command("delete-account", async (target) => {
    const account = await store.people.findAccount(cleanText(target));
    if (!account) throw refusal("not-found", `No account has the name "${excerpt(target)}".`);
    await store.people.deleteAccount(account.id);
    return `Deleted the account of ${account.name}.`;
  });

  return router;
}
