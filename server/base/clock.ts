export type Cancel = () => void;

/** Time, as the rooms use it. Tests bring one that they can wind forward. */
export interface Clock {
  /** Milliseconds that only ever go forward, from any start. They leave out the time that the process slept. */
  now(): number;
  /** Milliseconds since 1970. */
  wall(): number;
  /** The milliseconds of processor time that this thread has had, to within a few. */
  worked(): number;
  after(ms: number, run: () => void): Cancel;
}

export const LONGEST_TIMER_MS = 0x7fff_ffff;

/** A longer gap between two readings of the clock was sleep: a closed lid, or a process that was stopped. */
const LONGEST_GAP_MS = 4000;

let readAt = performance.now();
let asleepMs = 0;

function awakeMs(): number {
  const now = performance.now();
  if (now - readAt > LONGEST_GAP_MS) asleepMs += now - readAt;
  readAt = now;
  return now - asleepMs;
}

setInterval(awakeMs, LONGEST_GAP_MS / 8).unref();

export const systemClock: Clock = {
  now: awakeMs,
  wall: () => Date.now(),
  worked() {
    const { user, system } = process.threadCpuUsage();
    return (user + system) / 1000;
  },
  after(ms, run) {
    const dueAt = awakeMs() + ms;
    let timer: NodeJS.Timeout;
    function wait(): void {
      const asleepBefore = asleepMs;
      const ring = (): void => (awakeMs() < dueAt && asleepMs > asleepBefore ? wait() : run());
      timer = setTimeout(ring, Math.min(Math.max(dueAt - awakeMs(), 0), LONGEST_TIMER_MS));
    }
    wait();
    return () => clearTimeout(timer);
  },
};

export function pause(clock: Clock, ms: number): Promise<void> {
  return new Promise((resolve) => clock.after(ms, resolve));
}

/** For somebody else's code, which may never answer. Past that time, or on `stop`, its signal aborts and this rejects. */
export async function withinTime<T>(
  clock: Clock,
  ms: number,
  work: (signal: AbortSignal) => T | Promise<T>,
  stop?: AbortSignal,
): Promise<T> {
  const late = new AbortController();
  const cancel = clock.after(ms, () =>
    late.abort(new TooLate(`It gave no answer within ${ms / 1000} seconds.`)),
  );
  const signal = stop ? AbortSignal.any([late.signal, stop]) : late.signal;
  try {
    return await new Promise<T>((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason), { once: true });
      Promise.resolve(work(signal)).then(resolve, reject);
    });
  } finally {
    cancel();
  }
}

export class TooLate extends Error {}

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
