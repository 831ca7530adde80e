import { batch, signal } from "@preact/signals-core";
import { inflateSync, strFromU8 } from "fflate";
import { type GameTime, SCREEN, type Seat, type Viewer } from "../../shared/core/game.ts";
import { LIMITS } from "../../shared/core/limits.ts";
import {
  type ChatLine,
  FINAL_CODES,
  type Role,
  type RoomFacts,
  type ServerMessages,
  type Signal,
  type Snapshot,
} from "../../shared/core/protocol.ts";
import { patched } from "../../shared/core/realtime/patch.ts";
import type { RefusalJson } from "../../shared/core/refusal.ts";
import type { Witness } from "../../shared/core/verify.ts";
import type { Api } from "./api.ts";
import { HostClock } from "./host-clock.ts";
import { LiveTicks, type RealtimeView } from "./live-ticks.ts";
import { LiveWitness } from "./live-witness.ts";
import { type Incoming, NETWORK, type Network, type RoomLink } from "./network.ts";
import { Outbox, type Unanswered } from "./outbox.ts";

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;

export type Status =
  | { is: "connecting" }
  | { is: "online" }
  /** It goes on trying. */
  | { is: "offline"; why: RefusalJson }
  | { is: "stopped"; why: RefusalJson };

export interface SessionListener<ViewEvent> {
  snapshot?(): void;
  /** Called after each event has been applied to the view. */
  event?(event: ViewEvent, seq: number): void;
  signal?(seat: Seat, signal: Signal): void;
  /** A refusal that answers no action. */
  refused?(why: RefusalJson): void;
}

/** Where actions without an answer outlast the page. `place` names a seat in a match. */
export interface Keeper {
  read(place: string): Unanswered;
  write(place: string, actions: Unanswered): void;
}

export interface SessionOptions<View, ViewEvent> {
  api: Api;
  code: string;
  /** With a spectator's, or without one, it watches. */
  token: string | undefined;
  /** The game's id. When the room turns to another, the session stops with the code `other-game`. */
  game?: string;
  evolveView(view: View, event: ViewEvent): void;
  /** Of a real-time game. */
  realtime?: RealtimeView;
  keeper?: Keeper;
  network?: Network;
}

/** What a game's page draws from and plays through: a live room, or a replay. */
export type Session<View = unknown, ViewEvent = unknown, Action = unknown, Input = unknown> = Omit<
  LiveSession<View, ViewEvent, Action, Input>,
  "hurry" | "stop" | "caughtUp" | "ticks"
>;

/** A seat in a room, kept across lost links and restarts of the host. It knows no game and no DOM. */
export class LiveSession<View = unknown, ViewEvent = unknown, Action = unknown, Input = unknown> {
  readonly code: string;
  readonly status = signal<Status>({ is: "connecting" });
  readonly facts = signal<RoomFacts | null>(null);
  readonly chat = signal<readonly ChatLine[]>([]);
  /** The id of the match that the view shows. */
  match = "";
  /** It can change with the match, when the room has more people than the game has seats. */
  seat: Viewer = null;
  role?: Role;
  view!: View;
  readonly ticks: LiveTicks | undefined;

  readonly #options: SessionOptions<View, ViewEvent>;
  readonly #listeners = new Set<SessionListener<ViewEvent>>();
  /** It is emptied before `match` changes, so an action only ever names the match in which it was made. */
  readonly #outbox = new Outbox(
    (id, action) => {
      if (this.isOnline) this.#link?.send("act", { id, action, match: this.match });
    },
    (actions) => this.#options.keeper?.write(`${this.match} ${this.seat}`, actions),
  );
  /** The view changes in place, so each change puts it in a new box. */
  readonly #drawn = signal({ view: undefined as View });
  readonly #network: Network;
  #link: RoomLink | null = null;
  #cancelRetry = (): void => {};
  #failures = 0;
  /** The number of the last `events` message, or `null` while a snapshot is awaited. */
  #n: number | null = null;
  readonly #clock = new HostClock(
    (echo) => this.#link?.send("clock", echo),
    () => this.#network.now(),
  );
  /** Each waits for a reading of the clock, which comes after all that the host sent before it. */
  readonly #catchingUp = new Map<number, () => void>();
  #catchUps = 0;
  readonly #witness = new LiveWitness();

  constructor(options: SessionOptions<View, ViewEvent>) {
    this.code = options.code;
    this.#options = options;
    this.#network = options.network ?? NETWORK;
    const send: RoomLink["send"] = (type, body) => this.#link?.send(type, body);
    this.ticks = options.realtime && new LiveTicks(options.realtime, { timers: this.#network, send });
    this.#connect();
  }

  get isOnline(): boolean {
    return this.status.peek().is === "online";
  }

  /** The view, for a component that should be drawn again whenever it changes. */
  watch(): View {
    return this.#drawn.value.view;
  }

  now(): GameTime {
    return this.ticks?.time ?? this.#clock.now();
  }

  get isRealtime(): boolean {
    return this.ticks !== undefined;
  }

  /** Seconds until a real-time match goes on, 0 while it does, or `Infinity`. A component that reads it follows it. */
  get countdown(): number {
    return this.ticks?.countdown.value ?? 0;
  }

  /** What to draw in this frame. In a real-time match the own figure is ahead of `view`, and the rest glides behind it. */
  picture(): View {
    return (this.ticks?.motion?.picture() as View | undefined) ?? this.view;
  }

  /** Sets some of a real-time game's controls. They stay so until they are set again. */
  steer(input: Partial<Input>): void {
    this.ticks?.steer(input as Partial<Record<string, number>>);
  }

  /** What this page has seen of the current match, to hold its replay against. */
  witness(): Witness | null {
    return { ...this.#witness.seen, viewer: this.role === "screen" ? SCREEN : this.seat, view: this.view };
  }

  listen(listener: SessionListener<ViewEvent>): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Gives the action's place in the journal once it is stored, or why it was refused. */
  act(action: Action): Promise<number | RefusalJson> {
    const status = this.status.peek();
    return status.is === "stopped" ? Promise.resolve(status.why) : this.#outbox.add(action);
  }

  say(text: string): void {
    this.#link?.send("chat", { text });
  }

  signal(sent: Signal): void {
    if (this.isOnline && this.seat !== null) this.#link?.send("signal", sent);
  }

  /** One of the room's HTTP commands, as this seat. */
  command<T>(path: string, body?: object): Promise<T> {
    return this.#options.api.post(`matches/${this.code}/${path}`, body, this.#options.token);
  }

  /** Waits until it has all that the host has sent so far, such as what a command has changed. */
  caughtUp(): Promise<void> {
    if (this.status.peek().is === "stopped") return Promise.resolve();
    const echo = -++this.#catchUps;
    this.#link?.send("clock", echo);
    return new Promise((resolve) => this.#catchingUp.set(echo, resolve));
  }

  /** Tries at once, if it is waiting to try again. */
  hurry(): void {
    if (this.status.peek().is === "offline" && !this.#link) this.#connect();
  }

  stop(why: RefusalJson = { code: "closed", message: "You have left the room." }): void {
    this.#cancelRetry();
    this.#link?.close();
    this.#link = null;
    this.ticks?.stop();
    this.status.value = { is: "stopped", why };
    this.#outbox.abandon(why);
    this.#catchUp();
  }

  #catchUp(echoes: Iterable<number> = this.#catchingUp.keys()): void {
    for (const echo of echoes) {
      this.#catchingUp.get(echo)?.();
      this.#catchingUp.delete(echo);
    }
  }

  #connect(): void {
    const { api, code, token } = this.#options;
    this.#cancelRetry();
    this.#n = null;
    this.#witness.reconnected();
    this.#link = this.#network.open(api, code, token, {
      facts: (facts) => {
        if (this.#stopsFor(facts.game)) return;
        this.#witness.note(facts, this.seat);
        if (facts.match === this.match && (facts.phase === "finished" || facts.halted)) this.ticks?.stop();
        this.facts.value = facts;
        this.#giveNonce();
      },
      message: (message) => batch(() => this.#receive(message)),
      lost: (why) => this.#lose(why),
    });
  }

  #stopsFor(game: string): boolean {
    if (game === (this.#options.game ?? game)) return false;
    this.stop({ code: "other-game", message: `The room has turned to the game "${game}".` });
    return true;
  }

  #lose(why: RefusalJson): void {
    if (FINAL_CODES.includes(why.code)) return this.stop(why);
    this.#link = null;
    this.ticks?.stop();
    this.status.value = { is: "offline", why };
    // The jitter keeps a restarted host from meeting all its players at one instant.
    const backOff =
      Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    this.#cancelRetry = this.#network.after(Math.max(backOff, (why.retryAfter ?? 0) * 1000), () =>
      this.#connect(),
    );
  }

  #receive({ type, body }: Incoming): void {
    if (this.status.peek().is === "stopped") return;
    switch (type) {
      case "snapshot":
        return this.#takeSnapshot(body);
      case "events":
        return this.#takeEvents(body);
      case "frame":
        return this.#takeFrame(body);
      case "pause":
        return this.ticks?.pause(body);
      case "clock":
        if (body[0] >= 0) this.ticks?.motion?.noteEcho(body[0]);
        this.#catchUp([body[0]]);
        return this.#clock.read(...body);
      case "ack":
        return this.#outbox.acknowledged(...body);
      case "refused":
        if (body.id !== undefined) return this.#outbox.refused(body.id, body);
        return this.#listeners.forEach((listener) => listener.refused?.(body));
      case "chat": {
        // The host's lines replace those of the same number and later, which a restored backup no longer has.
        const earlier = this.chat.peek().filter(({ n }) => n < (body[0]?.n ?? Infinity));
        this.chat.value = [...earlier, ...body].slice(-LIMITS.chatLinesKept);
        return;
      }
      case "signal":
        return this.#listeners.forEach((listener) => listener.signal?.(...body));
      case "bye":
        return;
    }
  }

  #takeSnapshot({ game, match, seat, role, n, time, view }: Snapshot): void {
    if (this.#stopsFor(game)) return;
    const isResuming = !this.isOnline;
    if (this.match !== "" && match !== this.match) {
      this.#outbox.abandon({ code: "wrong-phase", message: "That match is over." });
    }
    if (this.match === "") this.#outbox.inherit(this.#options.keeper?.read(`${match} ${seat}`) ?? []);
    if (match !== this.match) this.#witness.seen.events = [];
    // Each seat's lines are numbered for it alone, and the host sends them again.
    if (seat !== this.seat) this.chat.value = [];
    this.match = match;
    this.seat = seat;
    this.role = role;
    this.view = JSON.parse(strFromU8(inflateSync(view))) as View;
    this.#n = n;
    this.#failures = 0;
    this.ticks?.restart(seat, time);
    this.#clock.restart(time);
    if (isResuming) this.status.value = { is: "online" };
    this.#drawn.value = { view: this.view };
    this.#listeners.forEach((listener) => listener.snapshot?.());
    if (isResuming) {
      this.#outbox.resend();
      this.#catchUp();
    }
    this.#giveNonce();
  }

  #takeEvents([n, seq, , events]: ServerMessages["events"]): void {
    if (this.#n === null) return;
    if (n !== ++this.#n) {
      this.#n = null;
      return this.#link?.send("sync", undefined);
    }
    this.#witness.seen.events.push([seq, JSON.stringify(events)]);
    for (const event of events as ViewEvent[]) {
      this.#options.evolveView(this.view, event);
      this.#listeners.forEach((listener) => listener.event?.(event, seq));
    }
    this.#drawn.value = { view: this.view };
  }

  #takeFrame([tick, patch, events = []]: ServerMessages["frame"]): void {
    this.view = patched(this.view, patch) as View;
    this.ticks?.take(tick, this.view);
    for (const event of events as ViewEvent[])
      this.#listeners.forEach((listener) => listener.event?.(event, tick));
    this.#drawn.value = { view: this.view };
  }

  #giveNonce(): void {
    const facts = this.facts.peek();
    if (!facts || !this.isOnline) return;
    const nonce = this.#witness.nonceToSend(facts, this.seat);
    if (nonce) this.#link?.send("nonce", { match: facts.match, nonce });
  }
}
