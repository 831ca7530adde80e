// The process that is measured. On either server it notes when each of Lanterns' steps runs.
import { lanterns } from "../../../../shared/games/lanterns/game.ts";
import { TICK_MS } from "../workload.ts";

export interface Reading {
  ticks: number;
  /** Those that came over 75 ms after their room's last. Colyseus's own timer leaves a gap of 66 now and then. */
  late: number;
  cpuMicroseconds: number;
}

const count = { ticks: 0, late: 0 };
const steppedAt = new WeakMap<object, number>();
const { realtime } = lanterns;
const step = realtime.step.bind(realtime);
realtime.step = (running, inputs) => {
  const now = performance.now();
  count.ticks++;
  if (now - (steppedAt.get(running) ?? now) > 2.25 * TICK_MS) count.late++;
  steppedAt.set(running, now);
  return step(running, inputs);
};

const [kind = "", data = ""] = process.argv.slice(2);
const { serve } = (await import(`./${kind}.ts`)) as { serve: (data: string) => Promise<number> };
process.on("message", () => {
  const { user, system } = process.cpuUsage();
  process.send?.({ ...count, cpuMicroseconds: user + system } satisfies Reading);
});
process.on("disconnect", () => process.exit());
process.send?.(`http://127.0.0.1:${await serve(data)}/`);
