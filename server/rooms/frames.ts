import { SPECTATOR, type Viewer } from "../../shared/core/game.ts";
import { copyJson } from "../../shared/core/json.ts";
import { Patcher } from "../../shared/core/realtime/patch.ts";
import type { Realtime, Running } from "../../shared/core/realtime/realtime.ts";
import type { Connection, Outgoing } from "./connection.ts";
import type { Mail } from "./gate.ts";

/** A client that has not confirmed the frames of this long is sent no more until it has. */
const MOST_UNCONFIRMED_MS = 1500;

interface Moment {
  view: unknown;
  events: unknown[];
}

/** The ticks of the last frame that a connection was sent, and of the last that it has confirmed. */
interface Standing {
  sent: number;
  seen: number;
  /** Whether it has had every frame of its viewer's, so that the next patch fits. */
  isInStep: boolean;
}

/** Sends each viewer of a real-time match the changes to their own view. A slow client gets the newest view, and no queue. */
export class Frames {
  readonly #realtime: Realtime;
  readonly #standings = new WeakMap<Connection, Standing>();
  #patchers = new Map<Viewer, Patcher>();
  /** What the spectators will be shown, oldest first. */
  #delayed: Moment[] = [];

  constructor(realtime: Realtime) {
    this.#realtime = realtime;
  }

  /** It has been sent a snapshot. */
  restart(connection: Connection): void {
    this.#standings.delete(connection);
  }

  confirm(connection: Connection, tick: unknown): void {
    const standing = this.#standings.get(connection);
    if (standing && typeof tick === "number") standing.seen = tick;
  }

  /** The frames of the tick that has just run. The last of a match goes to everybody, and holds nothing back. */
  of(running: Running, events: unknown[], groups: Map<Viewer, Connection[]>, isLast: boolean): Mail[] {
    const { tick } = running;
    if (!groups.has(SPECTATOR)) this.#delayed = [];
    const patchers = this.#patchers;
    this.#patchers = new Map();

    const mails: Mail[] = [];
    for (const [viewer, connections] of groups) {
      const moment =
        (viewer === SPECTATOR && !isLast && this.#delay(running, events)) ||
        this.#momentOf(running, events, viewer);
      const patcher = patchers.get(viewer) ?? new Patcher();
      this.#patchers.set(viewer, patcher);
      const patch = patcher.patchTo(moment.view);
      const frame = (change: typeof patch): Outgoing => ({
        type: "frame",
        body: moment.events.length > 0 ? [tick, change, moment.events] : [tick, change],
      });
      const [inStep, afresh] = this.#sort(connections, tick, isLast);
      if (inStep.length > 0) mails.push({ to: inStep, message: frame(patch) });
      if (afresh.length > 0) mails.push({ to: afresh, message: frame({ to: copyJson(patcher.view) }) });
    }
    return mails;
  }

  #momentOf(running: Running, events: unknown[], viewer: Viewer): Moment {
    const realtime = this.#realtime;
    return {
      view: realtime.rules.view(running.game, viewer),
      events: realtime.reveal(running, events, viewer),
    };
  }

  /** Until the first of these is old enough, spectators have their own view. */
  #delay(running: Running, events: unknown[]): Moment | undefined {
    const { rules, form } = this.#realtime;
    if (rules.watchDelayMs === undefined) return undefined;
    const length = this.#delayed.push({ view: copyJson(this.#realtime.wholeView(running)), events });
    return length > form.ticksIn(rules.watchDelayMs) ? this.#delayed.shift() : undefined;
  }

  /** Those who get this tick's patch, and those who get the whole view. */
  #sort(connections: Connection[], tick: number, isLast: boolean): [Connection[], Connection[]] {
    const [inStep, afresh]: [Connection[], Connection[]] = [[], []];
    const most = this.#realtime.form.ticksIn(MOST_UNCONFIRMED_MS);
    for (const connection of connections) {
      const standing = this.#standings.get(connection);
      if (standing?.isInStep && (isLast || tick - standing.seen <= most)) {
        standing.sent = tick;
        inStep.push(connection);
      } else if (!standing || isLast || standing.sent - standing.seen <= most / 2) {
        this.#standings.set(connection, { sent: tick, seen: tick, isInStep: true });
        afresh.push(connection);
      } else {
        standing.isInStep = false;
      }
    }
    return [inStep, afresh];
  }
}
