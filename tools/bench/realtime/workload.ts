// What the benchmark's players do: the inputs of a match that strong bots played, sent again from its seed.
import hosted from "../../../server/games/lanterns/server.ts";
import type { Entry } from "../../../shared/core/match.ts";
import { isTicks } from "../../../shared/core/realtime/realtime.ts";
import type { Think } from "../../../shared/core/realtime/ticker.ts";
import { playOut } from "../../../shared/core/simulate.ts";
import { lanterns } from "../../../shared/games/lanterns/game.ts";
import { TICK_RATE } from "../../../shared/games/lanterns/numbers.ts";
import type { NightView } from "../../../shared/games/lanterns/sight.ts";

export const SEATS = 4;
/** Inputs are sent so many ticks early that a busy server still plays the bots' very match. Until then they stand. */
export const LEAD = 6;
export const TICK_MS = 1000 / TICK_RATE;
export const CONFIG = { arena: "Orchard", minutes: 5 };

export async function botsJournal(
  seed: string,
  minutes = CONFIG.minutes,
): Promise<{ config: unknown; entries: Entry[] }> {
  const config = lanterns.config.parse({
    ...CONFIG,
    minutes,
    seed,
    plan: (await hosted.load())[CONFIG.arena],
  });
  const entries: Entry[] = [];
  const onEntry = (entry: Entry): number => entries.push(entry);
  const think: Think = (view, ...rest) =>
    minutes * 60 * TICK_RATE - (view as NightView).ticksLeft < LEAD
      ? {}
      : (lanterns.realtime.rules.bot?.(view, ...rest) ?? {});
  playOut(lanterns, {
    config,
    seed,
    players: SEATS,
    strength: "strong",
    mostEntries: Infinity,
    onEntry,
    think,
  });
  return { config, entries };
}

/** By seat, each new input by its tick. */
export type Script = Map<number, number[]>[];

export function scriptOf(entries: Entry[]): Script {
  const script: Script = Array.from({ length: SEATS }, () => new Map<number, number[]>());
  let from = 0;
  for (const { to, changes } of entries.map(({ input }) => input).filter(isTicks)) {
    for (const [after, seat, ...input] of changes) script[seat]?.set(from + after, input);
    from = to;
  }
  return script;
}
