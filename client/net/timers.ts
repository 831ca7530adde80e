export interface Timers {
  /** Milliseconds, by a clock that never goes back. */
  now(): number;
  /** Gives the function that calls it off. */
  after(ms: number, run: () => void): () => void;
}

export const SYSTEM_TIMERS: Timers = {
  now: () => performance.now(),
  after(ms, run) {
    const timer = setTimeout(run, Math.max(0, ms));
    return () => clearTimeout(timer);
  },
};
