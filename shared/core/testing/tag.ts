import { z } from "zod";
import type { Seat } from "../game.ts";
import type { Tick } from "../realtime/contract.ts";
import { defineRealtime } from "../realtime/define-realtime.ts";

interface Runner {
  seat: Seat;
  x: number;
  points: number;
}

interface Field {
  runners: Runner[];
  /** Nobody is shown it. */
  luck: number;
  ticksLeft: number;
}

function run(runner: Runner, input: { x: number }): void {
  runner.x += 2 * input.x;
}

/** Runners on a line score by tagging whoever is at their own place. It lets core and room tests name no real game. */
export const tag = defineRealtime({
  id: "tag",
  title: "Tag",
  config: z.strictObject({ ticks: z.int().min(1).default(100_000) }),
  seats: () => ({ min: 1, max: 4, joinLate: true }),
  input: z.object({ x: z.int().min(-1).max(1), tag: z.int().min(0).max(1) }),
  initial: ({ ticks }, players): Field => ({
    runners: players.map(({ seat }) => ({ seat, x: 0, points: 0 })),
    luck: 0,
    ticksLeft: ticks,
  }),
  join: ({ runners }, { seat }) => void runners.push({ seat, x: 0, points: 0 }),
  leave(field, seat) {
    field.runners = field.runners.filter((runner) => runner.seat !== seat);
  },
  past: ({ runners }) => runners.map(({ seat, x }) => ({ seat, x })),
  step(field, inputs, tick: Tick<{ by: Seat }, { seat: Seat; x: number }[]>) {
    field.ticksLeft--;
    if (tick.number % 10 === 0) field.luck = tick.random().below(1000);
    for (const runner of field.runners) {
      const input = inputs.of(runner.seat);
      run(runner, input);
      if (
        !input.tag ||
        !tick.asSeenBy(runner.seat).some(({ seat, x }) => seat !== runner.seat && x === runner.x)
      )
        continue;
      runner.points++;
      tick.emit({ by: runner.seat });
    }
  },
  view: ({ runners, ticksLeft }) => ({ runners, ticksLeft }),
  predict: { figure: ({ runners }, seat) => runners.find((runner) => runner.seat === seat), move: run },
  outcome: ({ runners, ticksLeft }) =>
    ticksLeft > 0 && runners.length > 0
      ? null
      : {
          result: "done",
          scores: runners.map(({ seat, points }) => ({ seat, score: points })),
          ranked: true,
        },
  bot: (_view, _seat, _strength, random) => ({ x: random.between(-1, 1), tag: 0 }),
});
