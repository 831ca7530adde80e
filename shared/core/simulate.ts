import type { Game, Move, Outcome, Seat, Strength } from "./game.ts";
import { type Entry, Match } from "./match.ts";
import { Random } from "./random.ts";
import { seedFromText } from "./seed.ts";

export interface Playout {
  config: unknown;
  seed: string;
  players: number;
  strength: Strength;
  /** Stops a match that has no end of its own. */
  mostEntries: number;
  /** Plays in the place of the game's bot. */
  player?: (view: unknown, seat: Seat, random: Random) => Move | null;
  onEntry?: (entry: Entry) => void;
}

/** Plays a match with a bot in every seat, as fast as it goes. `null` when it did not end. */
export function playOut(game: Game, playout: Playout): Outcome | null {
  const { config, strength, onEntry } = playout;
  const seed = seedFromText(playout.seed);
  const random = new Random(seed, "bots");
  const match = new Match(game, config, seed);
  const player = playout.player ?? ((view, seat) => game.bot(view, seat, strength, random));
  const seats = Array.from({ length: playout.players }, (_, seat) => seat);

  const play = (input: Move, seat: Seat | null, time = match.time): boolean => {
    const step = match.play(input, seat, time);
    if ("entry" in step) onEntry?.(step.entry);
    return "entry" in step;
  };

  play({ type: "@start", seats, bots: seats } as Move, null);
  for (let idle = 0, turn = 0; match.outcome() === null && match.seq < playout.mostEntries; turn++) {
    const seat = turn % seats.length;
    const action = player(game.view(match.state, match.audienceOf(seat)), seat, random);
    idle = action && play(action, seat) ? 0 : idle + 1;
    if (idle < seats.length * 20) continue;
    const due = game.deadline(match.state);
    if (due === null || !play({ type: "@deadline" }, null, due)) break;
  }
  return match.outcome();
}
