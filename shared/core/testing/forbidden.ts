// oxlint-disable no-restricted-globals -- It takes the clock away from the rules, so it must name it.
const CHANCE = "Take chance from turn.random(), or in a bot from its own random, never from Math.random";
const CLOCK = "Take time from turn.time, never from a clock";
const ROUNDING =
  "Engines round it differently: take sin, cos, atan2 and hypot from parea, and multiply in place of powers";
const ROUNDED_APART =
  "pow exp expm1 log log2 log10 log1p hypot cbrt sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh";

let isRoundingFree = false;

/** For bots, whose thinking no replay repeats. */
export function withAnyRounding<T>(run: () => T): T {
  isRoundingFree = true;
  try {
    return run();
  } finally {
    isRoundingFree = false;
  }
}

function forbidRounding(name: string): (...args: number[]) => number {
  const real = Reflect.get(Math, name) as (...args: number[]) => number;
  return (...args) => (isRoundingFree ? real(...args) : forbid(`Math.${name}`, ROUNDING)());
}

function forbid(what: string, advice: string): () => never {
  return () => {
    throw new Error(`${what} was called, so a replay would differ from the match. ${advice}.`);
  };
}

/** A replay that differs shows only that something is wrong. An error at the call shows the line. */
export function withoutChanceOrClock<T>(run: () => T): T {
  const construct = (real: DateConstructor, given: unknown[]): object =>
    given.length === 0 ? forbid("new Date()", CLOCK)() : Reflect.construct(real, given);
  const swaps: [owner: object, key: string, standIn: unknown][] = [
    [Math, "random", forbid("Math.random", CHANCE)],
    ...ROUNDED_APART.split(" ").map((name): [object, string, unknown] => [Math, name, forbidRounding(name)]),
    [Date, "now", forbid("Date.now", CLOCK)],
    [globalThis, "Date", new Proxy(Date, { construct })],
  ];
  const originals = swaps.map(([owner, key]): unknown => Reflect.get(owner, key));
  for (const [owner, key, standIn] of swaps) Reflect.set(owner, key, standIn);
  try {
    return run();
  } finally {
    swaps.forEach(([owner, key], i) => Reflect.set(owner, key, originals[i]));
  }
}
