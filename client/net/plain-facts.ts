import type { Game, Outcome } from "../../shared/core/game.ts";
import type { RoomFacts, SeatFacts } from "../../shared/core/protocol.ts";

interface Known extends Pick<RoomFacts, "match" | "phase" | "commitment" | "secret"> {
  config: unknown;
  seats: (Pick<SeatFacts, "seat" | "name"> & Partial<SeatFacts>)[];
  outcome: Outcome | null;
}

/** The facts of a match that is in no server's room: a replay, or one on this device. */
export function plainFacts(game: Game, { config, seats, ...known }: Known): RoomFacts {
  return {
    ...known,
    game: game.id,
    config: config as Record<string, unknown>,
    hidden: [],
    summary: game.summary(config),
    warnings: [],
    seats: seats.map(({ bot = "", ...player }) => ({
      present: false,
      muted: false,
      ready: true,
      gone: false,
      offersToHost: false,
      score: known.outcome?.scores.find(({ seat }) => seat === player.seat)?.score ?? 0,
      bot,
      ...player,
    })),
    leader: null,
    public: false,
    locked: false,
    bans: 0,
    vacancy: false,
    botVacancy: false,
    nextHost: null,
    moved: false,
    from: null,
    minSeats: 0,
    cannotStart: "",
    startsItself: false,
    spectators: 0,
    waiting: [],
    screens: 0,
    tally: { players: [], matches: [] },
    vote: null,
    spectatorChat: false,
    halted: "",
  };
}
