import type { Game, GameTime, Seat, SeatRange, SystemInput } from "../../shared/core/game.ts";
import { MATCH_ID_LENGTH } from "../../shared/core/invite-code.ts";
import { copyJson } from "../../shared/core/json.ts";
import { choiceOf, type Entrant } from "../../shared/core/lineup.ts";
import { type Guard, Match, type Position } from "../../shared/core/match.ts";
import { firstSeed } from "../../shared/core/origin.ts";
import type { RoomFacts } from "../../shared/core/protocol.ts";
import { isCheckpoint } from "../../shared/core/realtime/playback.ts";
import type { Running, Ticks } from "../../shared/core/realtime/realtime.ts";
import { Scheduler } from "../../shared/core/scheduler.ts";
import { commitmentTo, SECRET_BYTES } from "../../shared/core/seed.ts";
import { isSpectatorInput } from "../../shared/core/spectator-input.ts";
import { isDamage, journalPages, type MatchRecord, type StoredEntry } from "../store/store.ts";
import { ActionIds } from "./action-ids.ts";
import { type Checkpoint, packCheckpoint, unpackCheckpoint } from "./checkpoint.ts";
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

type Setting = Pick<RoomFacts, "commitment" | "config" | "hidden" | "summary" | "warnings">;

const SETTING_UP = "to set up the match";
const MOST_FAULTS = 3;
/** More entries than lie between two checkpoints, in most matches. */
const LOOK_BACK = 64;

function settingOf(game: Game, record: MatchRecord): Setting {
  const config = copyJson(game.publicConfig(record.config)) as Record<string, unknown>;
  return {
    commitment: commitmentTo(record.secret),
    config,
    hidden: Object.keys(record.config as object).filter((key) => !(key in config)),
    summary: game.summary(record.config),
    warnings: game.warnings(record.config),
  };
}

/** A match in memory: its record, its runner, its clock, and the actions that it has taken. */
export class LoadedMatch {
  record: MatchRecord;
  runner: Match;
  /** Whether the runner may have gone further than the journal, or been left half changed. */
  isSpoilt = false;
  readonly game: Game;
  /** What the rules say of the config. They are asked once, so that showing a room's facts cannot fail. */
  readonly setting: Setting;
  readonly seatRange: SeatRange;
  readonly isContest: boolean;
  readonly scheduler = new Scheduler();
  actionIds = new ActionIds();
  /** The save that each seat sat down with. */
  readonly savesBrought = new Map<Seat, unknown>();
  readonly #services: Services;
  /** The clock's reading at game time zero. */
  #zero: number | undefined;
  #faults = 0;
  #checkpointSeq = 0;

  /** A match with nothing in its journal. Its seed and config are fixed here, so a lobby makes new ones. */
  constructor(services: Services, record: MatchRecord) {
    const game = gameNamed(services, record.game);
    this.#services = services;
    this.record = record;
    this.game = game;
    this.runner = this.#newRunner();
    this.seatRange = this.#guard(SETTING_UP, () => game.seats(record.config));
    this.isContest = this.#guard(SETTING_UP, () => game.isContest(record.config));
    this.setting = this.#guard(SETTING_UP, () => settingOf(game, record));
  }

  /** Game time goes on from the last entry, or from the time that was noted since. */
  static async load(services: Services, record: MatchRecord, noted: GameTime = 0): Promise<LoadedMatch> {
    const match = new LoadedMatch(services, record);
    match.runner = await match.#fold(match.runner);
    if (record.phase === "playing") match.#zero = services.clock.now() - Math.max(match.runner.time, noted);
    return match;
  }

  get isJournalFull(): boolean {
    return this.runner.seq >= this.#services.limits.journalEntries;
  }

  get isHalted(): boolean {
    return this.record.phase === "playing" && (this.isJournalFull || this.hasFailed);
  }

  /** A real-time match whose rules keep throwing stops, until its room is next loaded. */
  get hasFailed(): boolean {
    return this.#faults >= MOST_FAULTS;
  }

  noteFault(): void {
    this.#faults++;
  }

  unjournaledTicks(): Ticks | null {
    return this.game.realtime?.unjournaled(this.runner.state as Running) ?? null;
  }

  /** For the room's facts, so it cannot fail. */
  cannotStart(seats: readonly Entrant[]): string {
    const { game, record, runner } = this;
    if (!game.cannotStart || record.from || record.phase !== "lobby" || seats.length < this.seatRange.min)
      return "";
    try {
      return runner.cannotStart(seats.map((seat) => choiceOf(game, seat)));
    } catch (error) {
      this.#services.log.error({ err: error, match: record.id }, "rules failed");
      return "The game's rules fail on these choices.";
    }
  }

  /** Makes the state again from the stored journal. Game time goes on meanwhile. */
  async restore(): Promise<void> {
    this.runner = await this.#fold(this.#newRunner());
    this.isSpoilt = false;
  }

  /** The clock of a new match starts when it is first read, after the slow work of its start. */
  now(): GameTime {
    if (this.record.phase !== "playing" || this.game.realtime) return this.runner.time;
    const now = this.#services.clock.now();
    return Math.round(now - (this.#zero ??= now - this.runner.time));
  }

  remember(entry: StoredEntry): StoredEntry {
    const { seat, actionId, seq } = entry;
    const input = entry.input as SystemInput;
    if (input.type === "@join" && seat !== null) this.savesBrought.set(seat, input.save);
    if (input.type === "@start")
      for (const each of input.seats) this.savesBrought.set(each, input.saves?.[each]);
    const actor = isSpectatorInput(entry.input) ? entry.input.spectator : seat;
    if (actor !== null && actionId !== null) this.actionIds.add(actor, actionId, seq);
    return entry;
  }

  /** Stores a checkpoint if one is due, once `stored` says that the entries so far are. It cannot fail. */
  keepCheckpoint(stored: () => Promise<void>): void {
    const { game, record, runner } = this;
    const { store, limits, log } = this.#services;
    const { seq } = runner;
    const isDue = record.phase === "playing" && seq - this.#checkpointSeq >= limits.checkpointEntries;
    if (!isDue || !this.#hasCheckpoints) return;
    this.#checkpointSeq = seq;
    const keep = async (): Promise<void> => {
      const [{ position }, saves, actionIds] = [runner, [...this.savesBrought], this.actionIds.seal()];
      const bytes = packCheckpoint(game, {
        position,
        saves: saves.map(([seat, save]) => (save === undefined ? [seat] : [seat, save])),
        actionIds,
      });
      await stored();
      await store.putCheckpoint(record.id, seq, bytes);
    };
    keep().catch((error: unknown) =>
      log.debug({ err: error, match: record.id }, "could not keep a checkpoint"),
    );
  }

  /** A real-time match has its own, in its journal. */
  get #hasCheckpoints(): boolean {
    return this.game.stateVersion !== undefined && !this.game.realtime;
  }

  #newRunner(position?: Position): Match {
    const { game, record } = this;
    const seed = firstSeed(record);
    const runner = position
      ? Match.at(game, record.config, seed, position)
      : this.#guard(SETTING_UP, () => new Match(game, record.config, seed));
    runner.guard = this.#guard;
    return runner;
  }

  readonly #guard: Guard = (what, rule) =>
    this.#services.watchdog.run({ game: this.game, match: this.record.id, what }, rule);

  /** Gives the runner that has the journal: the empty one, or another that began at a checkpoint. */
  async #fold(empty: Match): Promise<Match> {
    const load = (take: () => void): void => this.#guard("to load the match", take);
    if (this.game.realtime) {
      const [checkpoint, ...later] = await this.#sinceCheckpoint();
      if (checkpoint) load(() => empty.skipTo(checkpoint));
      for (const entry of later) load(() => empty.restore(entry));
      return empty;
    }
    const checkpoint = await this.#readCheckpoint();
    const runner = checkpoint ? this.#newRunner(checkpoint.position) : empty;
    this.#checkpointSeq = runner.seq;
    this.actionIds = new ActionIds(checkpoint?.actionIds);
    for (const [seat, save] of checkpoint?.saves ?? []) this.savesBrought.set(seat, save);
    for await (const page of journalPages(this.#services.store, this.record.id, runner.seq))
      for (const entry of page) load(() => runner.restore(this.remember(entry)));
    return runner;
  }

  async #readCheckpoint(): Promise<Checkpoint | null> {
    const { store } = this.#services;
    const { id, startedAt } = this.record;
    if (!this.#hasCheckpoints || startedAt === null) return null;
    const bytes = await store.readCheckpoint(id).catch((error: unknown) => {
      if (!isDamage(error)) throw error;
    });
    const checkpoint = bytes && unpackCheckpoint(this.game, bytes);
    // It must not stand in for entries that are gone.
    return checkpoint && checkpoint.position.seq <= (await store.lastSeq(id)) ? checkpoint : null;
  }

  /** A real-time match's last checkpoint and the entries after it, however long the match is. */
  async #sinceCheckpoint(): Promise<StoredEntry[]> {
    const { store } = this.#services;
    const { id } = this.record;
    const last = await store.lastSeq(id);
    if (last > 0 && this.game.save)
      (await store.readEntries(id, 0, 1)).forEach((entry) => this.remember(entry));
    for (let most = LOOK_BACK; ; most *= 4) {
      const entries: StoredEntry[] = [];
      for await (const page of journalPages(store, id, Math.max(0, last - most))) entries.push(...page);
      const from = entries.findLastIndex(isCheckpoint);
      if (from >= 0 || most >= last) return entries.slice(Math.max(0, from));
    }
  }
}
