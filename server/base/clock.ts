export type Cancel = () => void;

/** Time, as the rooms use it. Tests bring one that they can wind forward. */
export interface Clock {
  /** Milliseconds that only ever go forward, from any start. */
  now(): number;
  /** Milliseconds since 1970. */
  wall(): number;
  after(ms: number, run: () => void): Cancel;
}

export const LONGEST_TIMER_MS = 0x7fff_ffff;

export const systemClock: Clock = {
  now: () => performance.now(),
  wall: () => Date.now(),
  after(ms, run) {
    const timer = setTimeout(run, Math.min(Math.max(ms, 0), LONGEST_TIMER_MS));
    return () => clearTimeout(timer);
  },
};

/**
 * Does the work now, and again a while after each time that it ends. It must not reject. The function that
 * this returns aborts the work's signal, and waits for the round that is under way.
 */
export function repeat(
  clock: Clock,
  restMs: number,
  work: (stop: AbortSignal) => Promise<void> | void,
): () => Promise<void> {
  const stopping = new AbortController();
  let cancel: Cancel | undefined;
  async function once(): Promise<void> {
    await work(stopping.signal);
    if (!stopping.signal.aborted) cancel = clock.after(restMs, () => void (round = once()));
  }
  let round = once();
  return () => {
    stopping.abort();
    cancel?.();
    return round;
  };
}
