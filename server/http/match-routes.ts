import { pipeline } from "node:stream/promises";
import { type Request, Router } from "express";
import { z, type ZodType } from "zod";
import type { Seat } from "../../shared/core/game.ts";
import { MATCH_ID_LENGTH } from "../../shared/core/invite-code.ts";
import { parse } from "../../shared/core/parse.ts";
import type { MatchReport } from "../../shared/core/protocol.ts";
import { refusal } from "../../shared/core/refusal.ts";
import { RateLimiter, perMinute } from "../base/rate-limiter.ts";
import { factsOf, reportOf } from "../rooms/facts.ts";
import { hashToken } from "../rooms/identity.ts";
import {
  addBot,
  changeSettings,
  handBack,
  kick,
  mute,
  rematch,
  requireLeader,
  start,
  wantedConfig,
} from "../rooms/leader-commands.ts";
import type { LiveRoom } from "../rooms/live-room.ts";
import { LoadedMatch } from "../rooms/loaded-match.ts";
import { act, addNonce, removeSeat, say, takeSeat } from "../rooms/player-commands.ts";
import { requests } from "../rooms/requests.ts";
import type { Rooms } from "../cluster/rooms.ts";
import { emptyRoom, identify } from "../rooms/roster.ts";
import { gameNamed, type Services } from "../rooms/services.ts";
import type { MatchRecord } from "../store/store.ts";
import { AddressQueue } from "../base/address-queue.ts";
import { oneAtATime } from "./fair-share.ts";
import { addressOf, codeOf, type Lookup } from "./lookup.ts";
import { replayFile } from "./replay-file.ts";

export const seatWish = requests.seat.extend({ connect: z.boolean().default(false) });

function bodyOf<T>(request: Request, schema: ZodType<T>): T {
  return parse(schema, request.body ?? {}, "");
}

function targetOf(request: Request): Seat {
  const seat = String(request.params.seat);
  if (!/^\d{1,4}$/.test(seat)) throw refusal("bad-request", "A seat is a whole number.");
  return Number(seat);
}

/** Everything under `/api/matches`. */
export function matchRoutes(services: Services, rooms: Rooms, lookup: Lookup): Router {
  const { limits, clock } = services;
  const newMatches = new RateLimiter<string>(perMinute(limits.newMatchesPerMinute, "new matches"));
  const newConfigs = new RateLimiter<string>(perMinute(limits.newMatchesPerMinute, "changes of config"));
  const joins = new RateLimiter<string>(perMinute(limits.joinsPerMinute, "joins"));
  const configs = new AddressQueue(0);
  const journals = oneAtATime(
    (request) => /replay/i.test(request.path) || codeOf(request).length === MATCH_ID_LENGTH,
  );
  const router = Router();

  type Command = (room: LiveRoom, seat: Seat, request: Request) => object | void;

  /** A command that has nothing else to say answers with where the match stands. */
  function forPlayers(path: string, command: Command): void {
    router.post(`/:code/${path}`, async (request, response) => {
      response.json(
        await lookup.asSeat(request, (room, seat) => command(room, seat, request) ?? standing(room)),
      );
    });
  }

  function standing({ match }: LiveRoom): object {
    return { match: match.record.id, phase: match.record.phase, seq: match.runner.seq };
  }

  function asLeader(room: LiveRoom, seat: Seat): void {
    room.rates.actions.take(seat, clock.now());
    requireLeader(room, seat);
  }

  function forLeader(path: string, command: (room: LiveRoom, request: Request) => object | void): void {
    forPlayers(path, (room, seat, request) => {
      asLeader(room, seat);
      return command(room, request);
    });
  }

  /** Reads the current match of a room, or any match by its id. */
  async function read<T>(
    request: Request,
    current: (room: LiveRoom, viewer: Seat | null) => T,
    stored: (record: MatchRecord) => Promise<T> | T,
  ): Promise<T> {
    if (codeOf(request).length === MATCH_ID_LENGTH) return stored(await lookup.match(request));
    const { room, visitor } = await lookup.room(request);
    return room.run(() => {
      const viewer = identify(room.record, visitor);
      if (viewer !== null) room.presence.requested(viewer);
      return current(room, viewer);
    });
  }

  async function storedReport(record: MatchRecord): Promise<MatchReport> {
    const match = await LoadedMatch.load(services, record);
    const facts = factsOf(
      emptyRoom(record.code, false),
      match,
      { isHere: () => false, spectators: 0 },
      limits,
    );
    return reportOf({ ...facts, vacancy: false, botVacancy: false }, match, null);
  }

  router.get("/", async (_request, response) => {
    response.json(await rooms.listed());
  });

  router.post("/", async (request, response) => {
    newMatches.take(addressOf(request), clock.now());
    const wish = bodyOf(request, requests.newMatch);
    response.status(201).json({ code: await configs.take(addressOf(request), () => rooms.create(wish)) });
  });

  router.get("/:code", journals, async (request, response) => {
    const report = await read(
      request,
      (room, viewer) => reportOf(room.facts(), room.match, viewer),
      storedReport,
    );
    response.vary("Accept");
    if (request.accepts(["json", "text"]) !== "text") response.json(report);
    else response.type("text").send(`${gameNamed(services, report.game).describe(report.view)}\n`);
  });

  router.get("/:code/replay", journals, async (request, response) => {
    const record = await read(
      request,
      (room) => room.match.record,
      (found) => found,
    );
    if (record.phase !== "finished")
      throw refusal("wrong-phase", "A replay can be had once the match has finished.");
    response.attachment(`${record.game}-${record.id}.json`);
    await pipeline(replayFile(services.store, record), response).catch((error: unknown) => {
      services.log.debug({ err: error }, "a replay was cut short");
    });
  });

  router.post("/:code/seats", async (request, response) => {
    joins.take(addressOf(request), clock.now());
    const { room, visitor } = await lookup.room(request);
    const wish = bodyOf(request, seatWish);
    const seated = await room.run(() => takeSeat(room, visitor, wish));
    if (!wish.connect) return void response.status(201).json(seated);
    // The seat is taken by now, so its token must reach the player even if no socket can be reserved.
    const socket = await rooms
      .reserve(room.record.code, { ...visitor, tokenHash: hashToken(seated.token) })
      .catch(() => undefined);
    // Every joining page gets this reply. It is ASCII, so a charset would say nothing.
    response.status(201).setHeader("Content-Type", "application/json");
    response.end(JSON.stringify({ ...seated, socket }));
  });

  router.post("/:code/connections", async (request, response) => {
    joins.take(addressOf(request), clock.now());
    const { room, visitor } = await lookup.room(request);
    response.json(await rooms.reserve(room.record.code, visitor));
  });

  forPlayers("actions", (room, seat, request) => {
    const { id, action } = bodyOf(request, requests.act);
    return { seq: act(room, seat, id, action) };
  });
  forPlayers("chat", (room, seat, request) => say(room, seat, bodyOf(request, requests.chat).text));
  forPlayers("leave", (room, seat) => removeSeat(room, seat, "left"));
  forPlayers("nonce", (room, seat, request) => {
    const { match, nonce } = bodyOf(request, requests.nonce);
    room.rates.actions.take(seat, clock.now());
    addNonce(room, seat, match, nonce);
  });

  forLeader("start", (room) => start(room));
  forLeader("bots", (room, request) => addBot(room, bodyOf(request, requests.bot).strength));
  router.post("/:code/settings", async (request, response) => {
    const change = async (): Promise<object> => {
      const { game, settings, wanted } = await lookup.asSeat(request, (room, seat) => {
        asLeader(room, seat);
        const asked = bodyOf(request, requests.settings);
        // Reading a board or a pack is as much work as making a match with it.
        if (asked.config) newConfigs.take(addressOf(request), clock.now());
        return { game: room.match.game, settings: asked, wanted: asked.config && wantedConfig(room, asked) };
      });
      const config = wanted && (await services.workers.readConfig(game, wanted));
      return lookup.asSeat(request, (room, seat) => {
        requireLeader(room, seat);
        changeSettings(room, settings, config);
        return standing(room);
      });
    };
    // In turns, so that a change which is slow to read cannot undo a later one.
    response.json(await configs.take(addressOf(request), change));
  });
  forLeader("seats/:seat/mute", (room, request) =>
    mute(room, targetOf(request), bodyOf(request, requests.mute).muted),
  );
  forLeader("seats/:seat/kick", (room, request) =>
    kick(room, targetOf(request), bodyOf(request, requests.kick).ban),
  );
  forLeader("seats/:seat/token", (room, request) => handBack(room, targetOf(request)));

  router.post("/:code/rematch", async (_request, _response, next) => {
    await rooms.requireSpace();
    next();
  });
  forLeader("rematch", (room, request) => {
    newMatches.take(addressOf(request), clock.now());
    rematch(room, bodyOf(request, requests.rematch).abandon);
  });

  return router;
}
