// Matches of bots, for the figures that the game is tuned by.
import { Arena, playOut, type Seat, type Strength } from "../../index.ts";
import { botWith, type Temper, TEMPERS } from "./bot.ts";
import type { LanternsConfig } from "./config.ts";
import { lanterns } from "./game.ts";
import { scoreOf } from "./rules.ts";
import type { NightView } from "./sight.ts";
import type { Night } from "./state.ts";

type Checkpoint = { game: Night };

/** The night at dawn, with a bot of its own temper in each seat. */
export function playNight(config: LanternsConfig, tempers: Temper[], seed: string): Night {
  let last: Checkpoint | undefined;
  playOut(lanterns, {
    config,
    seed,
    players: tempers.length,
    strength: "strong",
    mostEntries: Infinity,
    think: (view, seat, _strength, random, memory) =>
      botWith(tempers[seat] as Temper, view as NightView, seat, random, memory),
    onEntry: ({ events }) => (last = (events[0] as Checkpoint | undefined) ?? last),
  });
  return (last as Checkpoint).game;
}

/** Each seat's part of the win: those who tie share it. */
export function winSharesOf({ entrants }: Night): Map<Seat, number> {
  const best = Math.max(...entrants.map((entrant) => scoreOf(entrants, entrant)));
  const winners = entrants.filter((entrant) => scoreOf(entrants, entrant) === best);
  return new Map(
    entrants.map((entrant) => [entrant.seat, winners.includes(entrant) ? 1 / winners.length : 0]),
  );
}

/** For `parea simulate`. `starts` has each hearth's wins as a multiple of its fair share. */
export class LanternsSimulation {
  readonly #config: LanternsConfig;
  readonly #tempers: Temper[];
  readonly #starts = new Map<number, { played: number; won: number }>();
  #games = 0;
  #points = 0;

  constructor(config: LanternsConfig, players: number, strength: Strength) {
    this.#config = config;
    this.#tempers = Array.from({ length: players }, () => TEMPERS[strength]);
  }

  play(seed: string): void {
    const night = playNight(this.#config, this.#tempers, seed);
    const [hearths, shares] = [Arena.of(night.plan).marks("hearth"), winSharesOf(night)];
    this.#games++;
    for (const { seat, hearth, points } of night.entrants) {
      const index = hearths.findIndex(({ x, y }) => x === hearth.x && y === hearth.y);
      const { played, won } = this.#starts.get(index) ?? { played: 0, won: 0 };
      this.#starts.set(index, { played: played + 1, won: won + (shares.get(seat) ?? 0) });
      this.#points += points;
    }
  }

  figures(): { games: number; players: number; meanPoints: number; starts: Record<number, number> } {
    const players = this.#tempers.length;
    const starts = Array.from(this.#starts, ([index, { played, won }]) => [
      index + 1,
      (won / played) * players,
    ]);
    return {
      games: this.#games,
      players,
      meanPoints: this.#points / this.#games / players,
      starts: Object.fromEntries(starts) as Record<number, number>,
    };
  }
}
