import type { Game, Move, Seat, SeatRange, SystemInput, Viewer } from "../../shared/core/game.ts";
import type { RoomFacts } from "../../shared/core/protocol.ts";
import { isTicks } from "../../shared/core/realtime/realtime.ts";
import type { Refusal } from "../../shared/core/refusal.ts";
import type { MatchRecord, RoomRecord, StoredLine } from "../store/store.ts";
import type { Connection } from "./connection.ts";
import type { Feed } from "./feed.ts";
import type { LoadedMatch } from "./loaded-match.ts";
import type { Presence } from "./presence.ts";
import type { SeatRates } from "./rates.ts";
import { gameNamed, type Services } from "./services.ts";
import type { Signals } from "./signals.ts";
import type { Ticking } from "./ticking.ts";
import type { TimeShare } from "./time-share.ts";

/** A room as it stands. A command reads it, and changes only its draft. */
export interface Room {
  readonly services: Services;
  readonly record: RoomRecord;
  readonly match: LoadedMatch;
  readonly chat: readonly StoredLine[];
  readonly feed: Feed;
  readonly presence: Presence;
  /** Of those who wait for a seat, by their tokens' hashes. It speaks only for those without a connection. */
  readonly line: Presence<string>;
  readonly rates: SeatRates;
  readonly signals: Signals;
  readonly timeShare: TimeShare;
  /** While a real-time match is being played. */
  readonly ticking: Ticking | null;
  facts(): RoomFacts;
  /** Waits until all that it has written is stored. */
  stored(): Promise<void>;
  close(why: Refusal): Promise<void>;
}

/** Says in the draft what is to change, or throws a `Refusal`. */
export type Command<T = void> = (draft: Draft) => T;

/** A command that waits for its turn. One of the other two is called as soon as it has been decided. */
export interface Request<T = unknown> {
  command: Command<T>;
  taken(value: T): void;
  refused(why: Refusal): void;
}

/** What one command asks for. The room then does all of it, or none if the rules refuse or fail. */
export class Draft {
  readonly room: Room;
  record: RoomRecord;
  match: MatchRecord;
  /** Whether `match` starts from an empty journal. */
  isMatchNew = false;
  /** Whether everybody needs a new snapshot. */
  needsPictures = false;
  /** The connections that have another seat in the new match, or none. */
  readonly reseated = new Map<Connection, Viewer>();
  /** Whether the room's facts differ, although its records may not. */
  hasNews = false;
  /** The same for the size of its crowd, which can wait. */
  hasCrowdNews = false;
  readonly inputs: { input: Move; seat: Seat | null; actionId: string | null }[] = [];
  line: StoredLine | null = null;
  /** What to do instead if the rules will not take the inputs. */
  fallback: Command | null = null;
  readonly effects: (() => void)[] = [];

  constructor(room: Room) {
    this.room = room;
    this.record = room.record;
    this.match = room.match.record;
  }

  get services(): Services {
    return this.room.services;
  }

  get game(): Game {
    return this.isMatchNew ? gameNamed(this.services, this.match.game) : this.room.match.game;
  }

  get seatRange(): SeatRange {
    return this.game.seats(this.match.config);
  }

  replaceMatch(match: MatchRecord): void {
    this.match = match;
    this.isMatchNew = true;
    this.needsPictures = true;
  }

  /** Puts an input to the rules. Returns the place that it will have in the journal. */
  tell(input: Move | SystemInput, seat: Seat | null, actionId: string | null = null): number {
    // The ticks that have run come before it in the journal.
    const isFirst = this.inputs.length === 0 && !this.isMatchNew && !isTicks(input);
    const ticks = isFirst && this.room.match.unjournaledTicks();
    if (ticks) this.inputs.push({ input: ticks, seat: null, actionId: null });
    return (this.isMatchNew ? 0 : this.room.match.runner.seq) + this.inputs.push({ input, seat, actionId });
  }

  /** For presence and connections. It runs once the command has been taken, and must not throw. */
  afterwards(effect: () => void): void {
    this.effects.push(effect);
  }
}
