import type { ClientMessages } from "../../../shared/core/protocol.ts";
import type { Input } from "../../../shared/core/realtime/contract.ts";
import {
  type InputForm,
  InputQueue,
  isSame,
  MOST_LEAD_MS,
  type Packed,
} from "../../../shared/core/realtime/inputs.ts";
import { clamp } from "../../../shared/scenes/shapes.ts";
import type { Timers } from "../timers.ts";
import { between, SMOOTH } from "./between.ts";
import { OwnFigure, type Predictor } from "./own-figure.ts";
import { TickClock } from "./tick-clock.ts";

/** An input that is held is sent again this often, well before the server would let go of it. */
const HOLD_EVERY_MS = 100;
const CONFIRM_EVERY_MS = 400;
const PROBE_EVERY_MS = 500;
const FRAMES_KEPT = 64;

export interface MotionSetup<View, Figure> {
  form: InputForm;
  timers: Timers;
  delayMs?: number;
  marginMs?: number;
  smooth?: readonly string[];
  /** The input for the next tick, given where the own figure will be by then. A spectator has none. */
  steer?: (figure: Figure | null) => Partial<Input>;
  predictor?: Predictor<View, Figure>;
  send<Type extends "input" | "clock">(type: Type, body: ClientMessages[Type]): void;
}

/**
 * A client's side of anything that moves in ticks. It sends each input for the tick that it will arrive in, runs
 * the own figure ahead, and draws the rest between two frames of the past.
 */
export class Motion<View, Figure extends object = object> {
  readonly clock: TickClock;
  readonly #setup: MotionSetup<View, Figure>;
  readonly #smooth: readonly string[];
  readonly #marginTicks: number;
  #own: OwnFigure<View, Figure> | undefined;
  #frames: { tick: number; view: View }[] = [];
  #sent: InputQueue;
  /** The last tick that has had its input. */
  #steered = 0;
  #lastSent = 0;
  #glided = { hand: 0, at: 0 };
  #confirmed = { tick: 0, at: -Infinity };
  #probedAt = -Infinity;
  #cancel: () => void;

  constructor(setup: MotionSetup<View, Figure>) {
    const { form, delayMs = 100, marginMs = 25, smooth = SMOOTH } = setup;
    this.#setup = setup;
    this.#smooth = smooth;
    this.#marginTicks = marginMs / form.tickMs;
    this.#sent = new InputQueue(form);
    this.clock = new TickClock({ tickMs: form.tickMs, delayMs, marginMs });
    this.#cancel = setup.timers.after(0, () => this.#beat());
  }

  /** The own figure after the last input that was sent. */
  get figure(): Figure | null {
    return this.#own?.figure ?? null;
  }

  /** The server's view after this tick. It must not be changed afterwards. */
  take(tick: number, view: View): void {
    const { form, timers, predictor } = this.#setup;
    const now = timers.now();
    this.#frames = [...this.#frames.slice(1 - FRAMES_KEPT), { tick, view }];
    this.clock.noteFrame(tick, now);
    this.#sent.forgetUpTo(tick);
    this.#steered = Math.max(this.#steered, tick);
    const unanswered = Array.from({ length: this.#steered - tick }, (_, i) =>
      form.unpack(this.#sent.at(tick + 1 + i)),
    );
    this.#own ??= predictor && new OwnFigure(predictor, this.#smooth);
    this.#own?.correct(view, unanswered);
    this.#advance();
    this.#confirm(now);
  }

  /** The answer to a `clock` message. */
  noteEcho(echo: number): void {
    this.clock.noteTrip(this.#setup.timers.now() - echo);
  }

  /** The controls have changed. The next tick's input leaves early, so that the figure answers in this frame. */
  hurry(): void {
    this.#advance(1);
  }

  /** What to draw now, or `undefined` before the first frame. It is a new copy each time. */
  picture(): View | undefined {
    this.#advance();
    const { drawn } = this.clock;
    const later = this.#frames.find(({ tick }) => tick >= drawn) ?? this.#frames.at(-1);
    if (!later) return undefined;
    const earlier = this.#frames.findLast(({ tick }) => tick < drawn) ?? later;
    const share = earlier === later ? 1 : (drawn - earlier.tick) / (later.tick - earlier.tick);
    const picture = between(earlier.view, later.view, share, this.#smooth);
    this.#glide(this.clock.own, this.#setup.timers.now());
    this.#own?.drawIn(picture);
    return picture;
  }

  /** No frames come for now, and the next may be of an earlier tick. */
  pause(): void {
    this.clock.reset();
    this.#frames = [];
    this.#steered = this.#lastSent = 0;
    this.#sent = new InputQueue(this.#setup.form);
    this.#own = undefined;
  }

  stop(): void {
    this.#cancel();
    this.pause();
  }

  /** Inputs must leave on time even if nothing is being drawn. */
  #beat(): void {
    const { timers, form } = this.#setup;
    const now = timers.now();
    this.#advance();
    this.#confirm(now);
    if (now - this.#probedAt >= PROBE_EVERY_MS) this.#setup.send("clock", (this.#probedAt = now));
    const ticks = this.#frames.length > 0 ? 1 - (this.clock.own % 1) : 1;
    this.#cancel = timers.after(Math.min(ticks, 1) * form.tickMs + 1, () => this.#beat());
  }

  #advance(early = 0): void {
    const { timers, form, steer } = this.#setup;
    const newest = this.#frames.at(-1)?.tick;
    if (newest === undefined) return;
    const now = timers.now();
    this.clock.wind(now);
    if (!steer) return;

    const hand = this.clock.own;
    // When the frames stop coming, the figure soon waits for them.
    const last = Math.min(Math.floor(hand) + 1 + early, newest + form.ticksIn(MOST_LEAD_MS));
    while (this.#steered < last) {
      const tick = ++this.#steered;
      // An input for a tick that this device has slept through would come too late.
      if (tick > hand - this.#marginTicks) this.#steerAt(tick, form.pack(steer(this.figure)));
      this.#own?.move(form.unpack(this.#sent.at(tick)));
    }
  }

  /** The figure is drawn on its way to where its last input puts it, and is there when the hand reaches that tick. */
  #glide(hand: number, now: number): void {
    const from = this.#glided.hand;
    const to = Math.min(hand, this.#steered);
    const share = this.#steered > from ? clamp((to - from) / (this.#steered - from), 0, 1) : 1;
    this.#own?.glide(share, now - this.#glided.at);
    this.#glided = { hand: to, at: now };
  }

  #steerAt(tick: number, [, ...values]: Packed): void {
    const { form } = this.#setup;
    const held = this.#sent.at(tick);
    const isNeutral = isSame([0, ...values], form.neutral);
    const isNew = !isSame(held.slice(1), values);
    const isStale = !isNeutral && tick - this.#lastSent >= form.ticksIn(HOLD_EVERY_MS);
    if (!isNew && !isStale) return;
    // The journal keeps each change, so how far back the screen is goes only with a change of the controls.
    const lag = isNeutral ? 0 : tick - this.clock.drawn;
    const input = isNew ? form.clamped([lag, ...values]) : held;
    this.#lastSent = tick;
    this.#sent.put(tick, input);
    this.#send([tick, ...input]);
  }

  /** It cannot wait for the next frame: after a stall, the server sends none until the last ones are confirmed. */
  #confirm(now: number): void {
    const { tick, at } = this.#confirmed;
    if ((this.#frames.at(-1)?.tick ?? tick) !== tick && now - at >= CONFIRM_EVERY_MS) this.#send([]);
  }

  #send(input: number[]): void {
    this.#confirmed = { tick: this.#frames.at(-1)?.tick ?? 0, at: this.#setup.timers.now() };
    this.#setup.send("input", [this.#confirmed.tick, ...input]);
  }
}
