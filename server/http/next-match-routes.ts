// What a room plays next: the same again, the leader's pick, or what everybody votes for.
import type { Request } from "express";
import type { Game } from "../../shared/core/game.ts";
import type { Progress, Vote } from "../../shared/core/protocol.ts";
import { replies } from "../../shared/core/replies.ts";
import { requests } from "../../shared/core/requests.ts";
import type { AddressQueue } from "../base/address-queue.ts";
import type { RateLimiter } from "../base/rate-limiter.ts";
import type { Rooms } from "../cluster/rooms.ts";
import type { Draft } from "../rooms/draft.ts";
import { rematch } from "../rooms/leader-commands.ts";
import { gameNamed, type Services } from "../rooms/services.ts";
import { readConfig } from "../rooms/slow-work.ts";
import { castBallot, countVote, openVote } from "../rooms/vote.ts";
import { look, type Lookup } from "./lookup.ts";
import { addressOf, route, type Route } from "./route.ts";

interface Context {
  services: Services;
  rooms: Rooms;
  lookup: Lookup;
  newMatches: RateLimiter<string>;
  configs: AddressQueue;
}

interface Commands {
  run<T>(command: (draft: Draft) => T): Promise<T>;
  change(command: (draft: Draft) => void): Promise<Progress>;
}

export function nextMatchRoutes({ services, rooms, lookup, newMatches, configs }: Context): Route[] {
  async function settle(
    room: Commands,
    request: Request,
    wish: { game?: string; config?: object },
  ): Promise<{ game: Game; config: unknown }> {
    const last = await room.run(({ match }) => match);
    const game = gameNamed(services, wish.game ?? last.game);
    newMatches.take(addressOf(request), services.clock.now());
    await rooms.requireSpace();
    const read = (config: unknown): Promise<unknown> =>
      configs.take(addressOf(request), () => readConfig(services, game, config));
    if (wish.config || game.id !== last.game) return { game, config: await read(wish.config ?? {}) };
    if (game.arenaMark === undefined) return { game, config: last.config };
    // The scene may have been edited since the last match. If it has become unfit, the old copy serves.
    return { game, config: await read(last.config).catch(() => last.config) };
  }

  /** Two last ballots can come at once, and then the first count stands. */
  async function followVote(room: Commands, request: Request, vote: Vote | null): Promise<Progress> {
    if (!vote) return room.change(() => {});
    const { game, config } = await settle(room, request, { game: vote.chosen });
    return room.change((draft) => {
      if (draft.record.vote?.chosen !== "") return;
      rematch(draft, false, config, game);
      draft.record = { ...draft.record, vote };
    });
  }

  return [
    route({
      at: "POST /api/matches/:code/rematch",
      docs: {
        id: "rematch",
        tag: "Leading",
        summary: "Set up a new match in the same room, of the same game or another",
        description:
          "Those for whom it has no seat watch with the same token, and play first next time. With `game`, it also replaces a match that is waiting to start.",
        conflict: "A match is waiting to start, or one is being played and `abandon` is not set.",
      },
      caller: lookup.leaderOrScreen,
      body: requests.rematch,
      reply: replies.Progress,
      async handle({ who, body, request }) {
        const { game, config } = await settle(who, request, body);
        return who.change((draft) => {
          const isPick = body.game !== undefined || game.id !== draft.game.id;
          rematch(draft, body.abandon, config, isPick ? game : undefined);
        });
      },
    }),
    route({
      at: "POST /api/matches/:code/vote",
      docs: {
        id: "holdVote",
        tag: "Leading",
        summary: "Open or close a vote on the next game",
        description: "The game with the most votes is set up. A tie is drawn by lot.",
        conflict: "A match is being played, or there is nothing to count.",
      },
      caller: lookup.leaderOrScreen,
      body: requests.vote,
      reply: replies.Progress,
      handle: async ({ who, body, request }) =>
        body.close ? followVote(who, request, await who.run(countVote)) : who.change(openVote),
    }),
    route({
      at: "POST /api/matches/:code/ballots",
      docs: {
        id: "castBallot",
        tag: "Playing",
        summary: "Vote for the next game",
        description: "The vote closes by itself once all who are here have voted.",
        conflict: "No vote is open.",
      },
      caller: lookup.member,
      body: requests.ballot,
      reply: replies.Progress,
      async handle({ who, body, request }) {
        // A token that has ended is refused with its reason.
        await look(who, () => {});
        const counted = await who.room.run((draft) => castBallot(draft, who.visitor, body.game));
        return followVote(who.room, request, counted);
      },
    }),
  ];
}
