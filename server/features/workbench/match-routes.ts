// Looking into a room's match, and taking it back to an earlier entry.
import { z } from "zod";
import { type Game, SCREEN, SPECTATOR } from "../../../shared/core/game.ts";
import type { Entry } from "../../../shared/core/match.ts";
import type { Attempt } from "../../../shared/core/rules-fault.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { REPLAY_FORMAT } from "../../../shared/core/replay.ts";
import { commitmentTo } from "../../../shared/core/seed.ts";
import type { Fault, Inspected } from "../../../shared/features/workbench/protocol.ts";
import { messageOf } from "../../base/failure.ts";
import { noSuchRoom } from "../../cluster/rooms.ts";
import { codeOf } from "../../http/lookup.ts";
import { type Caller, route, type Route } from "../../http/route.ts";
import { newMatchRecord } from "../../rooms/loaded-match.ts";
import { gameNamed } from "../../rooms/services.ts";
import { journalPages, type MatchRecord, type RoomRecord } from "../../store/store.ts";
import type { FeatureContext } from "../feature.ts";
import { Journals, ownState } from "./journals.ts";
import queries from "./queries.ts";

export interface Known {
  /** The input that the rules last threw on. */
  thrown(): Fault | null;
  /** What a test imports this game from. */
  moduleOf: (game: Game) => string;
}

export function matchRoutes(
  { services, rooms }: FeatureContext,
  caller: Caller<void>,
  known: Known,
): Route[] {
  const { store, watchdog, clock } = services;
  let last: { key: string; journals: Journals } | undefined;

  async function open(
    code: string,
  ): Promise<{ room: RoomRecord; record: MatchRecord; entries: Entry[]; journals: Journals }> {
    const found = await store.queries(queries).readRoom(code);
    if (!found) throw noSuchRoom();
    const { room, match: record } = found;
    const entries: Entry[] = [];
    for await (const page of journalPages(store, record.id))
      entries.push(...page.map(({ actionId: _actionId, ...entry }) => entry));
    // Its seed is not final until it starts.
    const key = `${record.id} ${record.startedAt}`;
    if (last?.key !== key)
      last = { key, journals: new Journals(gameNamed(services, record.game), record, watchdog) };
    return { room, record, entries, journals: last.journals };
  }

  async function inspect(code: string, wanted: number): Promise<Inspected> {
    const { room, record, entries, journals } = await open(code);
    const { id, game, config, secret, phase, players } = record;
    const { match } = journals.fold(entries.slice(0, wanted));
    const thrown = known.thrown();
    const failed = thrown?.match === id && thrown.attempt?.seq === match.seq + 1 ? [thrown.attempt] : [];
    const viewOf = (viewer: number | null): unknown => {
      try {
        return match.view(viewer);
      } catch (error) {
        return messageOf(error);
      }
    };
    const viewers = [SPECTATOR, SCREEN, ...room.seats.map(({ seat }) => seat)];
    const file = {
      format: REPLAY_FORMAT,
      game,
      config,
      commitment: commitmentTo(secret),
      secret: "",
      nonces: [],
    };
    return {
      id,
      phase,
      leader: room.leader,
      seats: room.seats.map(({ seat, name, bot }) => ({ seat, name, bot })),
      replay: { ...file, seats: [...players], entries },
      at: match.seq,
      state: ownState(match),
      views: Object.fromEntries(viewers.map((viewer) => [String(viewer), viewOf(viewer)])),
      stale: journals.firstStale(entries),
      test: journals.asTest([...entries.slice(0, match.seq), ...failed], known.moduleOf(match.game)),
    };
  }

  /** Gives the room a new match with the same seed and the first inputs. With none, it is a new match altogether. */
  async function playAgain(code: string, upTo: number): Promise<{ stop: Inspected["stale"] }> {
    const again = refusal("unavailable", "The workbench is setting the match up again.");
    await rooms.unload([code], again);
    const { record, entries, journals } = await open(code);
    const { time = 0 } = entries[upTo - 1] ?? {};
    // The room's seats stay as they are, so the rules still hear who has come and gone.
    const later = entries
      .slice(upTo)
      .filter(({ input }) => upTo > 0 && ["@join", "@leave"].includes(input.type));
    const inputs: Attempt[] = [...entries.slice(0, upTo), ...later.map((entry) => ({ ...entry, time }))];
    const { match, entries: played, stop } = journals.playAgain(inputs);

    const game = gameNamed(services, record.game);
    const fresh = newMatchRecord(
      services,
      code,
      game,
      game.config.safeParse(record.config).data ?? game.config.parse({}),
    );
    const outcome = played.length > 0 ? match.outcome() : null;
    const resumed: MatchRecord = {
      ...record,
      id: fresh.id,
      phase: outcome ? "finished" : "playing",
      outcome: outcome && { ...outcome, ranked: false },
      finishedAt: outcome && clock.wall(),
    };
    const next = played.length > 0 ? resumed : fresh;
    const stored = played.map((entry) => ({ match: next.id, entry: { ...entry, actionId: null } }));
    // A page that comes back in between claims the room, and so must be sent off once more.
    for (let isFenced = true; isFenced;) {
      const { epoch = 0 } = (await store.claimRoom(code)) ?? {};
      const write = {
        code,
        epoch,
        room: null,
        matches: [next],
        entries: stored,
        chat: [],
        forgetChatUpTo: 0,
      };
      isFenced = (await store.commit([write])).length > 0;
      await rooms.unload([code], again);
    }
    return { stop };
  }

  return [
    route({
      at: "GET /dev/api/rooms/:code",
      caller,
      handle: ({ request }): Promise<unknown> =>
        inspect(codeOf(request), Number(request.query.at ?? Infinity)),
    }),
    route({
      at: "POST /dev/api/rooms/:code/play-again",
      caller,
      body: z.object({ upTo: z.int().min(0) }),
      handle: ({ request, body }): Promise<unknown> => playAgain(codeOf(request), body.upTo),
    }),
  ];
}
