import { Random } from "../../shared/core/random.ts";
import { isTicks } from "../../shared/core/realtime/realtime.ts";
import { COUNTDOWN_MS } from "../../shared/core/realtime/inputs.ts";
import { Ticker } from "../../shared/core/realtime/ticker.ts";
import { RulesFault } from "../../shared/core/rules-fault.ts";
import type { Cancel } from "../base/clock.ts";
import type { Connection } from "./connection.ts";
import type { Draft, Request, Room } from "./draft.ts";
import { Frames } from "./frames.ts";
import type { Gate, Mail } from "./gate.ts";

/** After a restart the countdown is this much longer, until everybody is back. */
const STRAGGLERS_MS = 2500;
/** No tick is shown that is further than this from what is stored. */
const MOST_UNSTORED_MS = 250;
/** A match makes up for a hitch this short, such as a collection of garbage. A longer one is time lost. */
const MOST_OWED_MS = 100;
const TICKING = { type: "@ticks" };

/**
 * Drives a real-time match by the clock, for as long as its runner lasts. Each tick is a command of the room. The
 * match waits while nobody is there, and begins and goes on with a countdown.
 */
export class Ticking {
  readonly ticker: Ticker;
  readonly #room: Room;
  readonly #gate: Gate;
  readonly #submit: (request: Request) => void;
  readonly #frames: Frames;
  /** When the next tick is due, by the server's clock. `null` while nobody is there. */
  #dueAt: number | null = null;
  #isCountingDown = false;
  #cancel: Cancel | undefined;
  #storedTick: number;
  /** A tick with an event, or the last, is stored before it is shown. Plain motion does not wait for the disk. */
  #unshown: { mails: Mail[]; mustBeStored: boolean } | null = null;

  constructor(room: Room, gate: Gate, submit: (request: Request) => void) {
    this.#room = room;
    this.#gate = gate;
    this.#submit = submit;
    this.ticker = new Ticker(room.match.runner, new Random(room.services.entropy(32), "bots"));
    this.#frames = new Frames(this.ticker.realtime);
    this.#storedTick = this.ticker.running.tick;
  }

  /** Call it after every command. */
  follow(): void {
    const { presence, record, services } = this.#room;
    if (!presence.isAnyoneHere) return this.#dueAt === null ? undefined : this.#pause(null);
    if (this.#dueAt !== null && !this.#isCountingDown) return;
    const isAnyMissing = record.seats.some(({ seat, bot }) => !bot && presence.of(seat) === "missing");
    const dueAt = services.clock.now() + COUNTDOWN_MS + (isAnyMissing ? STRAGGLERS_MS : 0);
    if (dueAt < (this.#dueAt ?? Infinity)) this.#pause(dueAt);
  }

  /** The connection has been sent a snapshot. */
  greet(connection: Connection): void {
    this.#frames.restart(connection);
    if (this.#dueAt === null || this.#isCountingDown) this.#tellOfPause([connection]);
  }

  /** An `input` message. Whatever is wrong with it is clamped or dropped. */
  receive(connection: Connection, [seen, ...input]: unknown[]): void {
    const seat = this.#room.feed.viewers.get(connection) ?? null;
    this.#frames.confirm(connection, seen);
    if (seat !== null && input.length > 0) this.ticker.receive(seat, input);
  }

  /** Call it once a command's entries are written. */
  show(): void {
    if (!this.#unshown) return;
    const { mails, mustBeStored } = this.#unshown;
    this.#unshown = null;
    const send = (): void => {
      for (const { to, message } of mails) for (const connection of to) connection.send(message);
    };
    if (mustBeStored) this.#gate.after(send);
    else this.#gate.inOrder(send);
  }

  /** Somebody's leaving can end a match between two ticks, and then it needs a last frame too. */
  beforeEnd(draft: Draft): void {
    if (draft.inputs.every(({ input }) => isTicks(input)) || draft.isMatchNew) return;
    const mails = this.#framesOf([], true);
    draft.afterwards(() => (this.#unshown = { mails, mustBeStored: true }));
  }

  stop(): void {
    this.#cancel?.();
    this.#dueAt = null;
    this.#room.services.tickLoad.running.delete(this);
  }

  #pause(dueAt: number | null): void {
    this.stop();
    this.#dueAt = dueAt;
    this.#isCountingDown = dueAt !== null;
    this.#tellOfPause([...this.#room.feed.viewers.keys()]);
    if (dueAt === null) return;
    this.#room.services.tickLoad.running.add(this);
    this.#wait();
  }

  #tellOfPause(to: Connection[]): void {
    const ms = this.#dueAt === null ? null : Math.round(this.#dueAt - this.#room.services.clock.now());
    this.#gate.send({ to, message: { type: "pause", body: ms } });
  }

  /** Ticks are at least half a tick apart, so there is never a burst. A server that is too slow slows all matches alike. */
  #wait(ranAt = -Infinity): void {
    const { clock, tickLoad } = this.#room.services;
    const { tickMs } = this.ticker.realtime.form;
    const wakeAt = Math.max(this.#dueAt as number, ranAt + tickMs / 2);
    let [isWanted, now] = [true, wakeAt];
    const command = (draft: Draft): void => {
      if (!isWanted) return;
      const dueAt = this.#dueAt as number;
      now = clock.now();
      tickLoad.note(now, now - wakeAt > tickMs / 2);
      this.#dueAt = (now - dueAt > MOST_OWED_MS ? now : dueAt) + tickMs;
      this.#tick(draft);
    };
    const request: Request = {
      command,
      taken: () => isWanted && this.#wait(now),
      refused: (why) => why.code === "rules-failed" && this.#room.match.noteFault(),
    };
    const cancel = clock.after(wakeAt - clock.now(), () =>
      this.#whenStoreIsNear(() => this.#submit(request)),
    );
    this.#cancel = () => {
      isWanted = false;
      cancel();
    };
  }

  /** The match stands still while the disk does. */
  #whenStoreIsNear(go: () => void): void {
    const { running, realtime } = this.ticker;
    const { tick, journaledTo } = running;
    if (this.#gate.isIdle) this.#storedTick = journaledTo;
    if (tick + 1 - this.#storedTick <= realtime.form.ticksIn(MOST_UNSTORED_MS)) return go();
    this.#gate.after(() => {
      this.#storedTick = journaledTo;
      queueMicrotask(go);
    });
  }

  #tick(draft: Draft): void {
    const { match, record } = this.#room;
    this.#isCountingDown = false;
    match.isSpoilt = true;
    const { events, entry } = this.ticker.tick(record.seats);
    const isLast = entry !== null && match.runner.outcome() !== null;
    const mails = this.#framesOf(events, isLast);
    if (entry) draft.tell(entry, null);
    draft.afterwards(() => (this.#unshown = { mails, mustBeStored: isLast || events.length > 0 }));
  }

  #framesOf(events: unknown[], isLast: boolean): Mail[] {
    const { match, running } = this.ticker;
    const { feed } = this.#room;
    try {
      const groups = Map.groupBy(feed.viewers.keys(), (each) => match.audienceOf(feed.eyesOf(each)));
      return match.guard(TICKING, () => this.#frames.of(running, events, groups, isLast));
    } catch (cause) {
      throw new RulesFault(match.game, "to give a view", cause);
    }
  }
}
