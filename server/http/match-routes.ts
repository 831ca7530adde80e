// Making, finding, reading and joining rooms.
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { MATCH_ID_LENGTH } from "../../shared/core/invite-code.ts";
import { refusal } from "../../shared/core/refusal.ts";
import { AddressQueue } from "../base/address-queue.ts";
import { perMinute, RateLimiter } from "../base/rate-limiter.ts";
import type { Rooms } from "../cluster/rooms.ts";
import { reportOf, storedReport } from "../rooms/facts.ts";
import { hashToken } from "../rooms/identity.ts";
import { takeSeat } from "../rooms/player-commands.ts";
import { logStoreFailure } from "../rooms/errors.ts";
import { replayFile } from "../rooms/replay-file.ts";
import { requests } from "../../shared/core/requests.ts";
import { usersSeat } from "../rooms/roster.ts";
import { gameNamed, type Services } from "../rooms/services.ts";
import { isDamage } from "../store/store.ts";
import type { MatchRecord } from "../store/store.ts";
import { oneAtATime } from "./fair-share.ts";
import { leaderRoutes } from "./leader-routes.ts";
import { type AtRoom, codeOf, look, type Lookup } from "./lookup.ts";
import { roomMaker } from "./new-rooms.ts";
import { nextMatchRoutes } from "./next-match-routes.ts";
import { playerRoutes } from "./player-routes.ts";
import { replies } from "../../shared/core/replies.ts";
import { anyone, type Caller, route, type Route } from "./route.ts";
import { spectatorRoutes } from "./spectator-routes.ts";

const tag = "Playing";
const BY_ID = "A match's id in place of the code reaches an earlier match.";

/** Everything under `/api/matches`. */
export function matchRoutes(services: Services, rooms: Rooms, lookup: Lookup): Route[] {
  const { limits, log, store } = services;
  const newMatches = new RateLimiter<string>(perMinute(limits.newMatchesPerMinute, "new matches"));
  const joins = new RateLimiter<string>(perMinute(limits.joinsPerMinute, "joins"));
  const configs = new AddressQueue(0);
  const makeRoom = roomMaker(services, rooms, lookup, configs);
  const journals = oneAtATime(
    (request) => /replay/i.test(request.path) || codeOf(request).length === MATCH_ID_LENGTH,
  );
  const reader: Caller<AtRoom | MatchRecord> = {
    ...lookup.visitor,
    identify: (request, response) =>
      codeOf(request).length === MATCH_ID_LENGTH
        ? lookup.match(request)
        : lookup.visitor.identify(request, response),
  };

  return [
    ...playerRoutes(lookup),
    route({
      at: "GET /api/matches",
      docs: { id: "listRooms", tag, summary: "List the public rooms that are in use" },
      caller: anyone,
      reply: z.array(replies.Listing),
      handle: () => rooms.listed(),
    }),
    route({
      at: "POST /api/matches",
      docs: {
        id: "makeRoom",
        tag,
        summary: "Make a room",
        conflict: "With `from`: that match has not finished, or was played under other rules.",
      },
      caller: anyone,
      limits: [newMatches],
      body: requests.newRoom,
      status: 201,
      reply: replies.MadeRoom,
      handle: async ({ body, request }) => ({ code: await makeRoom(body, request) }),
    }),
    route({
      at: "GET /api/matches/:code",
      docs: {
        id: "readMatch",
        tag,
        summary: "See the match, as a seat or as a spectator",
        description: `With \`Accept: text/plain\`, the view as text. ${BY_ID}`,
        media: ["text/plain"],
      },
      caller: reader,
      before: journals,
      reply: replies.MatchReport,
      async handle({ who, request, response }) {
        const report =
          "room" in who
            ? await look(who, (room, viewer) => ({
                ...reportOf(room.facts(), room.match, viewer),
                ownSeat: viewer === null ? usersSeat(room.record, who.visitor.banKeys)?.seat : undefined,
              }))
            : await storedReport(services, who);
        response.vary("Accept");
        if (request.accepts(["json", "text"]) !== "text") return report;
        response.type("text").send(`${gameNamed(services, report.game).describe(report.view)}\n`);
      },
    }),
    route({
      at: "GET /api/matches/:code/replay",
      docs: {
        id: "readReplay",
        tag,
        summary: "Download the replay file",
        description: BY_ID,
        conflict: "The match has not finished.",
      },
      caller: reader,
      before: journals,
      reply: replies.Replay,
      async handle({ who, response }) {
        const record = "room" in who ? await look(who, ({ match }) => match.record) : who;
        if (record.phase !== "finished")
          throw refusal("wrong-phase", "A replay can be had once the match has finished.");
        // Damage that is met later can only cut the file short. Most journals are one packed page.
        await store.readEntries(record.id, 0, 1);
        response.attachment(`${record.game}-${record.id}.json`);
        await pipeline(replayFile(store, record), response).catch((error: unknown) => {
          if (isDamage(error)) logStoreFailure(error, log, { match: record.id });
          else log.debug({ err: error }, "a replay was cut short");
        });
      },
    }),
    route({
      at: "POST /api/matches/:code/seats",
      docs: {
        id: "takeSeat",
        tag,
        summary: "Take a seat",
        description:
          "The first seat leads. A name that is in use gets a number. With `connect`, the reply also has a reservation, if one could be made.",
        conflict: "No seat is free, or the rules turn the newcomer away.",
      },
      caller: lookup.newcomer,
      limits: [joins],
      body: requests.seat,
      status: 201,
      reply: replies.NewSeat,
      async handle({ who: { room, visitor }, body, response }) {
        const seated = await room.run((draft) => takeSeat(draft, visitor, body));
        if (!body.connect) return seated;
        // The seat is taken by now, so its token must reach the player even if no socket can be reserved.
        const socket = await rooms
          .reserve(room.record.code, { ...visitor, tokenHash: hashToken(seated.token) })
          .catch(() => undefined);
        // Every joining page gets this reply. It is ASCII, so a charset would say nothing.
        response.setHeader("Content-Type", "application/json");
        response.end(JSON.stringify({ ...seated, socket }));
      },
    }),
    route({
      at: "POST /api/matches/:code/connections",
      docs: {
        id: "reserveSocket",
        tag,
        summary: "Reserve a socket, as a seat or as a spectator",
        conflict: "The room has the most spectators that it can.",
      },
      caller: lookup.visitor,
      limits: [joins],
      reply: replies.Reservation,
      handle: ({ who: { room, visitor } }) => rooms.reserve(room.record.code, visitor),
    }),
    ...spectatorRoutes(lookup, joins),
    ...leaderRoutes({ services, lookup, configs }),
    ...nextMatchRoutes({ services, rooms, lookup, newMatches, configs }),
  ];
}
