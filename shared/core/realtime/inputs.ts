// A player's input on its way from their device to a tick.
import type { ZodNumber, ZodObject, ZodType } from "zod";
import type { Input } from "./contract.ts";

/** An input holds until the next, but no longer than this. One that comes later than this is dropped. */
export const REPEAT_MS = 250;
/** How far back a player's screen may be, for judging a hit. */
export const MOST_LAG_MS = 200;
/** How far a device may run ahead of the server. */
export const MOST_LEAD_MS = 1000;
/** Before a match begins, and before it goes on after a pause. */
export const COUNTDOWN_MS = 3000;
const LARGEST = 32_767;

/** An input as it travels and is stored: how many ticks back its player's screen was, and then its numbers in order. */
export type Packed = readonly number[];

export interface Field {
  name: string;
  least: number;
  most: number;
}

export function fieldsOf(schema: ZodType): Field[] {
  const { shape = { input: schema } } = schema as Partial<ZodObject>;
  return Object.entries(shape).map(([name, field]) => {
    const { minValue, maxValue, isInt } = field as ZodNumber;
    const [least, most] = [minValue ?? -Infinity, maxValue ?? Infinity];
    if (isInt && least >= -LARGEST && most <= LARGEST) return { name, least, most };
    throw new Error(
      `An input is an object of whole numbers up to ±${LARGEST}, such as z.int().min(0).max(1), and "${name}" is none.`,
    );
  });
}

function within(value: unknown, least: number, most: number): number {
  const whole = typeof value === "number" || typeof value === "boolean" ? Math.round(Number(value)) : 0;
  return Math.max(least, Math.min(most, whole)) || Math.max(least, Math.min(most, 0));
}

/** One game's inputs at its tick rate. */
export class InputForm {
  readonly tickMs: number;
  readonly neutral: Packed;
  readonly #fields: readonly Field[];

  constructor(fields: readonly Field[], tickRate: number) {
    this.tickMs = 1000 / tickRate;
    this.#fields = fields;
    this.neutral = this.clamped([]);
  }

  /** How many whole ticks fit in that time. */
  ticksIn(ms: number): number {
    return Math.floor(ms / this.tickMs + 1e-9);
  }

  /** Whatever is given, the nearest input that the schema takes. */
  clamped([lag, ...values]: readonly unknown[]): Packed {
    const numbers = this.#fields.map(({ least, most }, i) => within(values[i], least, most));
    return [within(lag, 0, this.ticksIn(MOST_LAG_MS)), ...numbers];
  }

  pack(input: Partial<Input>, lag = 0): Packed {
    return this.clamped([lag, ...this.#fields.map(({ name }) => input[name])]);
  }

  unpack(packed: Packed): Input {
    const input: Input = {};
    this.#fields.forEach(({ name }, i) => (input[name] = packed[i + 1] ?? 0));
    return input;
  }

  /** Any input, for a player who mashes the controls. */
  any(between: (least: number, most: number) => number): Packed {
    const values = this.#fields.map(({ least, most }) => between(least, most));
    return [between(0, this.ticksIn(MOST_LAG_MS)), ...values];
  }
}

export function isSame(a: Packed, b: Packed): boolean {
  return a === b || (a.length === b.length && a.every((value, i) => value === b[i]));
}

/**
 * One player's inputs, each for the tick that it names. A tick takes one input however many were sent, so neither
 * a flood nor a burst after a lost link moves anybody faster. The player's device keeps one too, to predict with.
 */
export class InputQueue {
  readonly #form: InputForm;
  /** By rising tick. */
  readonly #inputs: { tick: number; input: Packed }[] = [];

  constructor(form: InputForm) {
    this.#form = form;
  }

  /** Takes `[tick, lag, ...values]` as a client sent it. `now` is the last tick that has run. */
  receive([tick, ...input]: readonly unknown[], now: number): void {
    if (typeof tick !== "number" || !Number.isInteger(tick)) return;
    const ahead = (tick - now) * this.#form.tickMs;
    if (ahead >= -REPEAT_MS && ahead <= 2 * MOST_LEAD_MS) this.put(tick, this.#form.clamped(input));
    this.forgetUpTo(now);
  }

  /** It replaces those for the same tick and later ones. */
  put(tick: number, input: Packed): void {
    while ((this.#inputs.at(-1)?.tick ?? -Infinity) >= tick) this.#inputs.pop();
    this.#inputs.push({ tick, input });
  }

  at(tick: number): Packed {
    const last = this.#inputs.findLast((each) => each.tick <= tick);
    return last && (tick - last.tick) * this.#form.tickMs <= REPEAT_MS ? last.input : this.#form.neutral;
  }

  forgetUpTo(tick: number): void {
    while ((this.#inputs[1]?.tick ?? Infinity) <= tick) this.#inputs.shift();
  }
}
