import { setImmediate as turn } from "node:timers/promises";
import type { Seat, Viewer } from "../../shared/core/game.ts";
import type { Signal } from "../../shared/core/protocol.ts";
import { pause } from "../base/clock.ts";
import { hears } from "./chat.ts";
import type { Connection, Outgoing } from "./connection.ts";
import type { Room } from "./draft.ts";
import { seatRecord } from "./roster.ts";
import { TimeShare } from "./time-share.ts";

/** They have a share of their own, so that no move waits for a cursor. */
const SHARE_PERCENT = 10;
/** About a millisecond's work, after which the other rooms get a turn. */
const SENDS_A_TURN = 200;
const VIEWERS_A_TURN = 25;

interface Waiting {
  from: Connection;
  seat: Seat;
  isTyping: boolean;
  message: Outgoing;
}

/**
 * Passes on cursors, pings and typing, which are not journaled and skip the gate. In a small room each goes at
 * once. In a large one they go in rounds, as often as time allows, and a round has only each seat's latest of a kind.
 */
export class Signals {
  readonly #room: Room;
  readonly #flush: () => void;
  readonly #timeShare: TimeShare;
  readonly #waiting = new Map<string, Waiting>();
  #isSending = false;

  constructor(room: Room, flush: () => void) {
    this.#room = room;
    this.#flush = flush;
    this.#timeShare = new TimeShare(room.services.clock, SHARE_PERCENT, room.record.code);
  }

  relay(from: Connection, signal: Signal): void {
    const { feed, rates, record, services } = this.#room;
    const seat = feed.viewers.get(from) ?? null;
    if (seat === null || !rates.signals.tryTake(seat, services.clock.now())) return;
    const kind = signal.kind === "no-cursor" ? "cursor" : signal.kind;
    if (kind !== "cursor" && seatRecord(record, seat).muted) return;

    const message: Outgoing = { type: "signal", body: [seat, signal] };
    this.#waiting.set(`${seat} ${kind}`, { from, seat, isTyping: kind === "typing", message });
    if (this.#isSending) return;
    this.#sendRounds().catch((error: unknown) =>
      services.log.error({ err: error, match: this.#room.match.record.id }, "rules failed"),
    );
  }

  async #sendRounds(): Promise<void> {
    this.#isSending = true;
    try {
      while (this.#waiting.size > 0) {
        const signals = [...this.#waiting.values()];
        const viewers = [...this.#room.feed.closeViewers];
        const count = Math.min(VIEWERS_A_TURN, Math.ceil(SENDS_A_TURN / signals.length));
        this.#waiting.clear();
        while (viewers.length > 0) {
          this.#send(signals, viewers.splice(0, count));
          const { waitMs } = this.#timeShare;
          if (waitMs > 0) await pause(this.#room.services.clock, waitMs);
          else if (viewers.length > 0) await turn();
        }
      }
    } finally {
      this.#isSending = false;
    }
  }

  #send(signals: Waiting[], viewers: [Connection, Viewer][]): void {
    const { game, runner } = this.#room.match;
    this.#timeShare.begin();
    runner.guard("who sees a cursor", () => {
      for (const [connection, viewer] of viewers)
        for (const { from, seat, isTyping, message } of signals)
          if (
            connection !== from &&
            (isTyping ? hears(this.#room, seat, viewer) : game.seesCursor(runner.state, seat, viewer))
          )
            connection.send(message);
    });
    this.#flush();
    this.#timeShare.end();
  }
}
