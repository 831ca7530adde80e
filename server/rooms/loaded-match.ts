import type { Game, GameTime, Seat } from "../../shared/core/game.ts";
import { MATCH_ID_LENGTH } from "../../shared/core/invite-code.ts";
import { Match } from "../../shared/core/match.ts";
import { matchSeed, SECRET_BYTES } from "../../shared/core/seed.ts";
import type { Clock } from "../base/clock.ts";
import { journalPages, type MatchRecord, type StoredEntry } from "../store/store.ts";
import { newCode } from "./identity.ts";
import { gameNamed, type Services } from "./services.ts";

export function newMatchRecord(
  { entropy, clock }: Services,
  code: string,
  game: Game,
  config: unknown,
): MatchRecord {
  return {
    id: newCode(entropy, MATCH_ID_LENGTH),
    code,
    game: game.id,
    config,
    secret: entropy(SECRET_BYTES).toString("hex"),
    nonces: [],
    players: [],
    phase: "lobby",
    outcome: null,
    createdAt: clock.wall(),
    startedAt: null,
    finishedAt: null,
  };
}

/** A match in memory: its record, its runner, its clock, and the actions that it has taken. */
export class LoadedMatch {
  record: MatchRecord;
  readonly runner: Match;
  readonly #clock: Clock;
  /** The clock's reading at game time zero. */
  #zero: number;
  readonly #seqByActionId = new Map<Seat, Map<string, number>>();

  /** A match with nothing in its journal. Its seed and config are fixed here, so a lobby makes new ones. */
  constructor(services: Services, record: MatchRecord) {
    const nonces = record.nonces.map(({ nonce }) => nonce);
    this.record = record;
    this.runner = new Match(
      gameNamed(services, record.game),
      record.config,
      matchSeed(record.config, record.secret, nonces),
    );
    this.#clock = services.clock;
    this.#zero = services.clock.now();
  }

  /** Folds the stored journal. Game time goes on from its last entry. */
  static async load(services: Services, record: MatchRecord): Promise<LoadedMatch> {
    const match = new LoadedMatch(services, record);
    for await (const page of journalPages(services.store, record.id)) {
      for (const entry of page) {
        match.runner.restore(entry);
        match.remember(entry);
      }
    }
    match.#zero = services.clock.now() - match.runner.time;
    return match;
  }

  get game(): Game {
    return this.runner.game;
  }

  now(): GameTime {
    return this.record.phase === "playing" ? Math.round(this.#clock.now() - this.#zero) : this.runner.time;
  }

  remember({ seat, actionId, seq }: StoredEntry): void {
    if (seat === null || actionId === null) return;
    const ids = this.#seqByActionId.get(seat) ?? new Map<string, number>();
    this.#seqByActionId.set(seat, ids.set(actionId, seq));
  }

  seqOf(seat: Seat, actionId: string): number | undefined {
    return this.#seqByActionId.get(seat)?.get(actionId);
  }
}
