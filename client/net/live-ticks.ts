import { signal } from "@preact/signals-core";
import type { GameTime, Viewer } from "../../shared/core/game.ts";
import type { Input } from "../../shared/core/realtime/contract.ts";
import type { Realtime } from "../../shared/core/realtime/realtime.ts";
import { COUNTDOWN_MS } from "../../shared/core/realtime/inputs.ts";
import { Motion, type MotionSetup } from "./motion/motion.ts";

export type RealtimeView = Pick<Realtime<unknown>, "form" | "rules">;

/** What a session has more of in a real-time game: the controls, the countdown, and a `Motion` while frames come. */
export class LiveTicks {
  /** The whole seconds until play goes on: 0 while it does, and `Infinity` while it waits for a player. */
  readonly countdown = signal(0);
  motion: Motion<unknown> | undefined;
  readonly #game: RealtimeView;
  readonly #link: Pick<MotionSetup<unknown, object>, "timers" | "send">;
  #input: Partial<Input> = {};
  #seat: Viewer = null;
  #time: GameTime = 0;
  #cancelCount = (): void => {};

  constructor(game: RealtimeView, link: Pick<MotionSetup<unknown, object>, "timers" | "send">) {
    this.#game = game;
    this.#link = link;
  }

  /** The game time of the newest frame. */
  get time(): GameTime {
    return this.#time;
  }

  steer(input: Partial<Input>): void {
    const isNew = Object.entries(input).some(([name, value]) => value !== (this.#input[name] ?? 0));
    this.#input = { ...this.#input, ...input };
    if (isNew) this.motion?.hurry();
  }

  restart(seat: Viewer, time: GameTime): void {
    this.stop();
    this.#seat = seat;
    this.#time = time;
  }

  take(tick: number, view: unknown): void {
    this.#time = tick * this.#game.form.tickMs;
    this.#count(0);
    this.#started().take(tick, view);
  }

  pause(ms: number | null): void {
    this.#started().pause();
    this.#count(ms ?? Infinity);
  }

  stop(): void {
    this.#count(0);
    this.motion?.stop();
    this.motion = undefined;
  }

  /** It stays at 1 until the first frame comes. */
  #count(ms: number): void {
    this.#cancelCount();
    this.countdown.value = ms === Infinity ? ms : Math.ceil(Math.min(ms, COUNTDOWN_MS) / 1000);
    const next = (this.countdown.peek() - 1) * 1000;
    if (next > 0 && next < Infinity)
      this.#cancelCount = this.#link.timers.after(ms - next, () => this.#count(next));
  }

  #started(): Motion<unknown> {
    const { form, rules } = this.#game;
    const { predict, smooth } = rules;
    const seat = this.#seat;
    return (this.motion ??= new Motion<unknown>({
      ...this.#link,
      form,
      smooth,
      ...(seat !== null && {
        steer: () => this.#input,
        predictor: predict && {
          figure: (view) => predict.figure(view, seat),
          move: (...args) => predict.move(...args),
        },
      }),
    }));
  }
}
