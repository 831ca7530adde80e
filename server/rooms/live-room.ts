import type { Move, Rejection, Seat, SystemInput, Viewer } from "../../shared/core/game.ts";
import { firstDifference } from "../../shared/core/json.ts";
import { RulesFault, type WorkOrder } from "../../shared/core/match.ts";
import type { ChatLine, RoomFacts } from "../../shared/core/protocol.ts";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import type { Cancel } from "../base/clock.ts";
import type { ClaimedRoom, MatchRecord, RoomRecord } from "../store/store.ts";
import { Bots } from "./bots.ts";
import { Deadline } from "./deadline.ts";
import { factsOf } from "./facts.ts";
import { type Connection, Feed } from "./feed.ts";
import { Gate } from "./gate.ts";
import { LoadedMatch } from "./loaded-match.ts";
import { Presence } from "./presence.ts";
import { seatRates, type SeatRates } from "./rates.ts";
import { asClosingRefusal, asRefusal, type Services } from "./services.ts";
import { NeedsWork } from "../base/worker-pool.ts";

/** A room that nobody is in is unloaded after one to two of these. */
export const IDLE_MS = 30_000;

/** Whatever carries the room to its clients. */
export interface Venue {
  /** Facts that are safely stored. */
  show(facts: RoomFacts): void;
  closed(): void;
}

/**
 * A room in memory. It knows no transport. Every command goes through `run`, which takes them one at a
 * time and holds each answer at the gate; the commands themselves are in the files beside this one.
 */
export class LiveRoom {
  readonly services: Services;
  readonly gate: Gate;
  readonly feed: Feed;
  readonly presence: Presence;
  readonly rates: SeatRates;
  chat: readonly ChatLine[];
  #record: RoomRecord;
  #match: LoadedMatch;
  readonly #venue: Venue;
  readonly #bots: Bots;
  readonly #deadline: Deadline;
  #factsChanged = true;
  /** Commands that wait while the match is being rebuilt, or a job is being done. */
  #held: (() => void)[] | null = null;
  #done: { order: WorkOrder; result: unknown } | null = null;
  #closed: Refusal | null = null;
  #wasUsed = false;
  #cancelIdleCheck: Cancel;

  constructor(services: Services, claimed: ClaimedRoom, match: LoadedMatch, venue: Venue) {
    this.services = services;
    this.chat = claimed.chat;
    this.#record = claimed.room;
    this.#match = match;
    this.#venue = venue;
    this.gate = new Gate(services.commits, claimed.room.code, claimed.epoch, (why) => this.#shut(why));
    this.feed = new Feed(this.gate);
    this.rates = seatRates(services.limits);
    this.#bots = new Bots(services, (command) => this.#soon(command));
    this.#deadline = new Deadline(services.clock, (command) => this.#soon(command));
    const seats = claimed.room.seats.filter(({ bot }) => !bot).map(({ seat }) => seat);
    this.presence = new Presence(services.clock, seats, (seat) =>
      this.#soon(() => this.#followPresence(seat)),
    );
    this.#cancelIdleCheck = services.clock.after(IDLE_MS, () => this.#checkIdle());
    this.#settle();
  }

  get record(): RoomRecord {
    return this.#record;
  }

  get match(): LoadedMatch {
    return this.#match;
  }

  /** Runs a command. Its result or refusal comes out only when all that it could depend on is stored. */
  run<T>(command: () => T): Promise<T> {
    return new Promise((resolve, reject) => this.runThen(command, resolve, reject));
  }

  /** `run` without the promise, for a socket's messages. */
  runThen<T>(command: () => T, resolve: (value: T) => void, reject: (why: Refusal) => void): void {
    this.#wasUsed = true;
    this.#submit(command, resolve, reject);
  }

  facts(): RoomFacts {
    const attendance = {
      isHere: (seat: Seat) => this.presence.isHere(seat),
      spectators: this.feed.spectators,
    };
    return factsOf(this.#record, this.#match, attendance, this.services.limits);
  }

  factsChanged(): void {
    this.#factsChanged = true;
  }

  update(record: RoomRecord): void {
    this.#record = record;
    this.gate.writeRoom(record);
    this.factsChanged();
  }

  updateMatch(changes: Partial<MatchRecord>): void {
    this.#match.record = { ...this.#match.record, ...changes };
    this.gate.writeMatch(this.#match.record);
    this.factsChanged();
  }

  /** Puts a match with an empty journal in place, and shows it to everyone. */
  replaceMatch(record: MatchRecord): void {
    this.#match = new LoadedMatch(this.services, record);
    this.#deadline.clear();
    this.updateMatch({});
    for (const [connection, viewer] of Array.from(this.feed.viewers)) this.sendSnapshot(connection, viewer);
  }

  sendSnapshot(connection: Connection, viewer: Viewer): void {
    const match = this.#match;
    this.feed.snapshot(connection, viewer, match.record.id, match.runner, match.now());
  }

  /** Decide, journal, filter, send. The result is written in the transaction of the last move. */
  play(input: Move, seat: Seat | null, actionId: string | null): number | Rejection {
    const match = this.#match;
    const step = match.runner.play(input, seat, match.now(), this.feed.audiences(), (order) =>
      this.prepared(order),
    );
    if (!("entry" in step)) return step;
    // Before anything is written, since the rules may throw here too.
    const outcome = match.runner.outcome();
    const entry = { ...step.entry, actionId };
    match.remember(entry);
    this.gate.writeEntry(match.record.id, entry);
    if (outcome) {
      const ranked = outcome.ranked && !match.record.moved;
      this.updateMatch({
        phase: "finished",
        outcome: { ...outcome, ranked },
        finishedAt: this.services.clock.wall(),
      });
    }
    this.feed.publish(step);
    return entry.seq;
  }

  /** The result of a job. If it is not there yet, the command stops here and is run again when it is. */
  prepared(order: WorkOrder): unknown {
    if (this.#done && firstDifference(this.#done.order, order) === null) return this.#done.result;
    throw new NeedsWork(order);
  }

  get isJournalFull(): boolean {
    return this.#match.runner.seq >= this.services.limits.journalEntries;
  }

  /** Tells the rules of a running match what has happened. */
  tell(input: SystemInput, seat: Seat | null): void {
    if (this.#match.record.phase === "playing" && !this.isJournalFull) this.play(input, seat, null);
  }

  /** Brings the rules up to date on whether a seat is away. */
  tellPresence(seat: Seat): void {
    const wasAway = this.#match.runner.isAway(seat);
    if (wasAway && this.presence.isHere(seat)) this.tell({ type: "@back" }, seat);
    if (!wasAway && this.presence.isAway(seat)) this.tell({ type: "@away" }, seat);
  }

  /** Takes no more commands, lets the stored ones be answered, and sends everyone off. */
  async close(why: Refusal): Promise<void> {
    this.#closed ??= why;
    await this.gate.stored().catch(() => {});
    this.#shut(why);
  }

  #submit<T>(command: () => T, resolve: (value: T) => void, reject: (why: Refusal) => void): void {
    if (this.#closed) return reject(this.#closed);
    if (this.#held) return void this.#held.push(() => this.#submit(command, resolve, reject));
    try {
      const value = command();
      this.#trySettle();
      this.gate.after(() => resolve(value), reject);
    } catch (error) {
      if (error instanceof NeedsWork)
        return this.#wait(error.order, () => this.#submit(command, resolve, reject), reject);
      const why = error instanceof RulesFault ? this.#rebuild(error) : asRefusal(error, this.services.log);
      this.#showFacts();
      this.gate.after(() => reject(why), reject);
    }
  }

  /** A command of the room's own, which nobody waits for. It never runs inside another. */
  #soon(command: () => void): void {
    const ignore = (): void => {};
    queueMicrotask(() => this.#submit(command, ignore, ignore));
  }

  #settle(): void {
    this.#deadline.arm(this);
    this.#bots.wake(this);
    this.#showFacts();
  }

  /** What a command has written will be stored, so a fault after it must not turn its answer into a refusal. */
  #trySettle(): void {
    try {
      this.#settle();
    } catch (error) {
      this.services.log.error({ err: error }, "unexpected error");
      this.#showFacts();
    }
  }

  #showFacts(): void {
    if (!this.#factsChanged) return;
    this.#factsChanged = false;
    const facts = this.facts();
    this.gate.after(() => this.#venue.show(facts));
  }

  #wait(order: WorkOrder, again: () => void, reject: (why: Refusal) => void): void {
    this.#held = [];
    this.services.workers.carryOut(this.#match.game, order).then(
      (result) => {
        this.#done = { order, result };
        this.#held?.unshift(again);
        // A room that closed meanwhile has let go of its queue, and must still answer.
        if (!this.#held) again();
        this.#release();
        this.#done = null;
      },
      (error: unknown) => {
        reject(asRefusal(error, this.services.log));
        this.#release();
      },
    );
  }

  #rebuild(fault: RulesFault): Refusal {
    const { record } = this.#match;
    this.services.log.error({ err: fault, match: record.id }, "rules failed");
    this.#held = [];
    this.gate
      .stored()
      .then(() => LoadedMatch.load(this.services, record))
      .then(
        (match) => {
          this.#match = match;
          this.#release();
        },
        (error: unknown) => this.#shut(asClosingRefusal(error, this.services.log)),
      );
    return refusal("rules-failed", "The game's rules failed on that. The match is as it was before.");
  }

  #release(): void {
    const held = this.#held ?? [];
    this.#held = null;
    for (const submit of held) submit();
  }

  #followPresence(seat: Seat): void {
    this.factsChanged();
    const { leader, absentLeader, seats } = this.#record;
    const heir = seats.find((other) => this.presence.isHere(other.seat))?.seat;
    if (absentLeader !== null && this.presence.isHere(absentLeader)) {
      this.update({ ...this.#record, leader: absentLeader, absentLeader: null });
    } else if (leader !== null && this.presence.isAway(leader) && heir !== undefined) {
      this.update({ ...this.#record, leader: heir, absentLeader: absentLeader ?? leader });
    }
    this.tellPresence(seat);
  }

  #checkIdle(): void {
    if (this.#wasUsed || this.feed.viewers.size > 0 || !this.presence.isEveryoneAway) {
      this.#wasUsed = false;
      this.#cancelIdleCheck = this.services.clock.after(IDLE_MS, () => this.#checkIdle());
    } else {
      void this.close(refusal("unavailable", "The room was being unloaded. Try again.", 1));
    }
  }

  #shut(why: Refusal): void {
    this.#closed ??= why;
    this.#cancelIdleCheck();
    this.#deadline.clear();
    this.presence.stop();
    this.#bots.stop();
    this.#release();
    for (const connection of Array.from(this.feed.viewers.keys())) this.feed.dismiss(connection, why);
    this.#venue.closed();
  }
}
