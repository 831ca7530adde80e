import type { Seat } from "../../shared/core/game.ts";
import type { Progress, RoomFacts } from "../../shared/core/protocol.ts";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { type Cancel, pause } from "../base/clock.ts";
import type { ClaimedRoom, RoomRecord, StoredLine } from "../store/store.ts";
import { lineFor, sendChat } from "./chat.ts";
import type { Connection } from "./connection.ts";
import { answerAtOnce, arrive, depart, receive } from "./connection-commands.ts";
import { decide, type Decision } from "./decision.ts";
import { type Command, Draft, type Request, type Room } from "./draft.ts";
import { asClosingRefusal, asRefusal } from "./errors.ts";
import { factsOf } from "./facts.ts";
import { Feed } from "./feed.ts";
import { Gate } from "./gate.ts";
import type { Visitor } from "./identity.ts";
import { followPresence } from "./leader-commands.ts";
import type { LoadedMatch } from "./loaded-match.ts";
import { Presence } from "./presence.ts";
import { waitingIn } from "./roster.ts";
import { seatRates, type SeatRates } from "./rates.ts";
import { Schedule } from "./schedule.ts";
import type { Services } from "./services.ts";
import { Signals } from "./signals.ts";
import { Ticking } from "./ticking.ts";
import { TimeShare } from "./time-share.ts";

/** A room that nobody is in is unloaded after one to two of these. */
export const IDLE_MS = 30_000;
const CROWD_NEWS_MS = 2000;

/** Whatever carries the room to its clients. */
export interface Transport {
  /** Facts that are safely stored. */
  show(facts: RoomFacts): void;
  /** Writes out what connections have been sent, so that the time for it is this room's. */
  flush(): void;
  closed(): void;
}

const ignore = (): void => {};

/**
 * A room in memory. It takes commands one at a time, and each is all or nothing: the command fills in a
 * draft, the rules decide on that, and only then is anything changed, written or sent.
 */
export class LiveRoom implements Room {
  readonly services: Services;
  readonly feed: Feed;
  readonly presence: Presence;
  readonly line: Presence<string>;
  readonly rates: SeatRates;
  readonly signals: Signals;
  readonly timeShare: TimeShare;
  /** Set while something in this process waits to start the match, in place of its leader. */
  startsItself = false;
  ticking: Ticking | null = null;
  #record: RoomRecord;
  #match: LoadedMatch;
  #chat: readonly StoredLine[];
  readonly #gate: Gate;
  readonly #transport: Transport;
  readonly #schedule: Schedule;
  readonly #queue: Request[] = [];
  #isWorking = false;
  #closed: Refusal | null = null;
  #wasUsed = false;
  #cancelIdleCheck: Cancel;
  #cancelNews: Cancel | undefined;

  constructor(services: Services, claimed: ClaimedRoom, match: LoadedMatch, transport: Transport) {
    this.services = services;
    this.#record = claimed.room;
    this.#match = match;
    this.#chat = claimed.chat;
    this.#transport = transport;
    this.timeShare = new TimeShare(services.clock, services.limits.roomSharePercent, claimed.room.code);
    this.signals = new Signals(this, () => transport.flush());
    this.#gate = new Gate(services.commits, claimed.room.code, claimed.epoch, {
      opens: (send) => this.#deliver(send),
      breaks: (why) => this.#shut(why),
    });
    this.feed = new Feed(this.#gate);
    this.rates = seatRates(services.limits);
    this.#schedule = new Schedule(this, (request) => this.#submit(request));
    const people = claimed.room.seats.filter(({ bot }) => !bot).map(({ seat }) => seat);
    this.presence = new Presence(services.clock, people, () => this.#tell(followPresence));
    const waiting = waitingIn(claimed.room).map(({ tokenHash }) => tokenHash);
    this.line = new Presence(services.clock, waiting, () => {});
    this.#cancelIdleCheck = services.clock.after(IDLE_MS, () => this.#checkIdle());
    this.#showFacts();
    match.keepCheckpoint(() => this.stored());
  }

  get record(): RoomRecord {
    return this.#record;
  }

  get match(): LoadedMatch {
    return this.#match;
  }

  get chat(): readonly StoredLine[] {
    return this.#chat;
  }

  facts(): RoomFacts {
    const isHere = (seat: Seat): boolean => this.presence.isHere(seat);
    const { spectators, screens } = this.feed;
    const attendance = { isHere, spectators, screens, startsItself: this.startsItself };
    return factsOf(this.#record, this.#match, attendance, this.services.limits);
  }

  /** Runs a command. Its result or refusal comes out only when all that it could depend on is stored. */
  run<T>(command: Command<T>): Promise<T> {
    return this.#run(command, (value) => value);
  }

  /** The same for a command that has nothing to say. It answers with where the match stands after it. */
  change(command: Command): Promise<Progress> {
    return this.#run(command, () => {
      const { record, runner } = this.#match;
      return { match: record.id, phase: record.phase, seq: runner.seq };
    });
  }

  /** The one way in, for a first visit, a reload, a lost network and a restart. */
  arrive(connection: Connection, visitor: Visitor): void {
    this.run((draft) => arrive(draft, connection, visitor)).catch((why: Refusal) => connection.close(why));
  }

  depart(connection: Connection): void {
    this.run((draft) => depart(draft, connection)).catch(ignore);
  }

  /** A message from a connection. Its answer goes back the same way. */
  receive(connection: Connection, type: unknown, body: unknown): void {
    if (type !== "act" && answerAtOnce(this, connection, type, body)) return;
    const refuse = (why: Refusal): void => {
      const id = type === "act" ? (body as { id?: unknown } | null)?.id : undefined;
      connection.send({ type: "refused", body: { ...why.toJSON(), ...(typeof id === "string" && { id }) } });
    };
    this.#wasUsed = true;
    this.#submit({
      command: (draft) => receive(draft, connection, type, body),
      taken: (reply) => this.#gate.after(reply ? () => connection.send(reply) : ignore, refuse),
      refused: (why) => this.#gate.after(() => refuse(why), refuse),
    });
  }

  stored(): Promise<void> {
    return this.#gate.stored();
  }

  /** Takes no more commands, lets the stored ones be answered, and sends everyone off. */
  async close(why: Refusal): Promise<void> {
    this.#closed ??= why;
    await this.#gate.stored().catch(ignore);
    this.#shut(why);
  }

  #run<T, Answer>(command: Command<T>, answerOf: (value: T) => Answer): Promise<Answer> {
    this.#wasUsed = true;
    return new Promise((resolve, reject) =>
      this.#submit({
        command,
        taken: (value) => {
          const answer = answerOf(value);
          this.#gate.after(() => resolve(answer), reject);
        },
        refused: (why) => this.#gate.after(() => reject(why), reject),
      }),
    );
  }

  /** A command of the room's own, which nobody waits for. */
  #tell(command: Command): void {
    this.#submit({ command, taken: ignore, refused: ignore });
  }

  #submit<T>(request: Request<T>): void {
    if (this.#closed) return request.refused(this.#closed);
    this.#queue.push(request as Request);
    if (!this.#isWorking) void this.#work();
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    for (let request = this.#queue.shift(); request; request = this.#nextRequest()) {
      const draft = new Draft(this);
      let value: unknown;
      let decision: Decision;
      this.timeShare.begin();
      try {
        if (this.#closed) throw this.#closed;
        value = request.command(draft);
        decision = await decide(draft);
        if (decision.ending) this.ticking?.beforeEnd(draft);
        if (this.#closed) throw this.#closed;
      } catch (error) {
        this.timeShare.end();
        await this.#undo(request, draft, error);
        await this.#rest();
        continue;
      }
      try {
        this.#apply(draft, decision);
        request.taken(value);
      } catch (error) {
        request.refused(this.#fail(error));
      }
      this.timeShare.end();
      if (this.timeShare.waitMs > 0) await this.#rest();
    }
    this.#isWorking = false;
  }

  /** A room that is past its share of the time takes no command until it is within it again. */
  async #rest(): Promise<void> {
    const { waitMs } = this.timeShare;
    if (waitMs > 0 && !this.#closed) await pause(this.services.clock, waitMs);
  }

  #deliver(send: () => void): void {
    this.timeShare.begin();
    send();
    this.#transport.flush();
    this.timeShare.end();
  }

  #nextRequest(): Request | undefined {
    if (this.#closed) return this.#queue.shift();
    this.#followMatch();
    return this.#schedule.due() ?? this.#queue.shift();
  }

  /** A real-time match ticks while it is played. With a new runner, such as after a fault, it starts afresh. */
  #followMatch(): void {
    const { game, record, runner, isHalted } = this.#match;
    const isPlayed = game.realtime !== undefined && record.phase === "playing" && !isHalted;
    if (this.ticking && (!isPlayed || this.ticking.ticker.match !== runner)) {
      this.ticking.stop();
      this.ticking = null;
      if (isHalted) this.#showFacts();
    }
    if (isPlayed)
      (this.ticking ??= new Ticking(this, this.#gate, (request) => this.#submit(request))).follow();
  }

  /** Only the match's state can have changed, and the journal has it as it was. */
  async #undo(request: Request, { fallback }: Draft, error: unknown): Promise<void> {
    const why = this.#closed ?? asRefusal(error, this.services.log, { match: this.#match.record.id });
    if (fallback && !this.#closed) this.#queue.unshift({ ...request, command: fallback });
    else request.refused(why);
    if (!this.#match.isSpoilt || this.#closed) return;
    await this.#gate
      .stored()
      .then(() => this.#match.restore())
      .catch((cause: unknown) => this.#fail(cause));
  }

  /** The roster, the match, the journal and the chat go into one commit. The result is written with the last move. */
  #apply(draft: Draft, { match, record, pictures, audiences, steps, ending }: Decision): void {
    const gate = this.#gate;
    const isRoomChanged = draft.record !== this.#record;
    const isMatchChanged = record !== this.#match.record;
    this.#record = draft.record;
    this.#match = match;
    match.record = record;
    match.isSpoilt = false;
    if (isRoomChanged) gate.writeRoom(draft.record);
    if (isMatchChanged) gate.writeMatch(record);
    if (ending) gate.writeEnding(ending.saves, this.services.notesEndings && !record.from ? [record.id] : []);
    if (draft.line) this.#addToChat(draft.line);

    for (const effect of draft.effects) effect();
    if (pictures) this.feed.restart(record, pictures, draft.reseated);
    for (const [connection, viewer] of draft.reseated) sendChat(this, connection, viewer);
    for (const step of steps)
      gate.writeEntry(record.id, match.remember(step.entry), this.feed.newsOf(step, audiences));
    match.keepCheckpoint(() => this.stored());
    this.ticking?.show();
    const hasHalted = steps.length > 0 && match.isHalted;
    if (hasHalted)
      this.services.log.warn({ game: record.game, match: record.id }, "a match's journal is full");
    if (isRoomChanged || isMatchChanged || draft.hasNews || hasHalted) this.#showFacts();
    else if (draft.hasCrowdNews) this.#showFactsSoon();
  }

  #addToChat(line: StoredLine): void {
    const kept = this.services.limits.chatLinesKept;
    this.#chat = [...this.#chat, line].slice(-kept);
    this.#gate.writeChat(line, line.n - kept);
    for (const [viewer, group] of Map.groupBy(this.feed.viewers, ([, each]) => each)) {
      const heard = lineFor(line, viewer);
      if (heard)
        this.#gate.send({
          to: group.map(([connection]) => connection),
          message: { type: "chat", body: [heard] },
        });
    }
  }

  /** To tell each of a crowd of each one's coming would take the square of its size. */
  #showFactsSoon(): void {
    this.#cancelNews ??= this.services.clock.after(CROWD_NEWS_MS, () => this.#showFacts());
  }

  #showFacts(): void {
    this.#cancelNews?.();
    this.#cancelNews = undefined;
    const facts = this.facts();
    this.#gate.after(() => this.#transport.show(facts));
  }

  #checkIdle(): void {
    if (this.#wasUsed || this.feed.viewers.size > 0 || !this.presence.isEveryoneAway) {
      this.#wasUsed = false;
      this.#cancelIdleCheck = this.services.clock.after(IDLE_MS, () => this.#checkIdle());
    } else {
      void this.close(refusal("unavailable", "The room was being unloaded. Try again.", 1));
    }
  }

  /** What is in memory can no longer be trusted, so the room closes, and its players load it again. */
  #fail(error: unknown): Refusal {
    const why = this.#closed ?? asClosingRefusal(error, this.services.log);
    if (!this.#closed) void this.close(why);
    return why;
  }

  #shut(why: Refusal): void {
    this.#closed ??= why;
    this.#cancelIdleCheck();
    this.#cancelNews?.();
    this.#schedule.stop();
    this.ticking?.stop();
    this.presence.stop();
    this.line.stop();
    for (const request of this.#queue.splice(0)) request.refused(this.#closed);
    for (const connection of Array.from(this.feed.viewers.keys())) this.feed.dismiss(connection, why);
    this.#transport.closed();
  }
}
