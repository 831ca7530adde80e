import { setTimeout as sleep } from "node:timers/promises";

/** Gives the milliseconds that it took to come true. */
export async function until(
  what: string,
  isTrue: () => boolean | Promise<boolean>,
  { seconds = 60, everyMs = 10 } = {},
): Promise<number> {
  const began = performance.now();
  while (!(await isTrue())) {
    if (performance.now() - began > seconds * 1000) throw new Error(`Waited ${seconds} s for ${what}.`);
    await sleep(everyMs);
  }
  return performance.now() - began;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
