const LOOK_EVERY_MS = 50;
const LONGEST_GAP_MS = 12;
/** The share of one core that the process should use, with all its threads. */
const AIM = 0.8;
/** By how much the gap moves at one look, for a whole core too much or too little. */
const GAIN_MS = 4;

/**
 * How far apart commits begin. One costs as much as several moves, so they follow each other at once while
 * the core has time to spare, and more moves share each as it fills.
 */
export class CommitPace {
  #gapMs = 0;
  #lookedAt = performance.now();
  #used = process.cpuUsage();

  get gapMs(): number {
    const now = performance.now();
    const passed = now - this.#lookedAt;
    if (passed < LOOK_EVERY_MS) return this.#gapMs;
    const { user, system } = process.cpuUsage(this.#used);
    const excess = Math.min(1, (user + system) / 1000 / passed) - AIM;
    const gapMs = this.#gapMs + (excess * GAIN_MS * passed) / LOOK_EVERY_MS;
    this.#gapMs = Math.max(0, Math.min(LONGEST_GAP_MS, gapMs));
    this.#lookedAt = now;
    this.#used = process.cpuUsage();
    return this.#gapMs;
  }
}
