import { anyChoices } from "./any-choices.ts";
import type { Game, Move, Outcome, Seat, Strength } from "./game.ts";
import { startInput } from "./lineup.ts";
import { LocalRoom } from "./local-room.ts";
import { type Entry, Match } from "./match.ts";
import { Random } from "./random.ts";
import { type Think, Ticker } from "./realtime/ticker.ts";
import type { Sitter } from "./scheduler.ts";
import { seedFromText } from "./seed.ts";

/** A server lets a bot try for ever. Here it is given up after so many tries for each seat without a move. */
const MOST_TRIES = 100;

export interface Playout {
  config: unknown;
  seed: string;
  players: number;
  strength: Strength;
  /** Stops a match that has no end of its own. */
  mostEntries: number;
  /** Plays in the place of the game's bot. */
  player?: (view: unknown, seat: Seat, random: Random) => Move | null;
  /** The same for a real-time game. */
  think?: Think;
  onEntry?: (entry: Entry) => void;
}

/** Plays a match with a bot in every seat, as a server would but without the waits. `null` when it did not end. */
export function playOut(game: Game, playout: Playout): Outcome | null {
  const { config, strength, onEntry } = playout;
  const seed = seedFromText(playout.seed);
  const random = new Random(seed, "bots");
  const match = new Match(game, config, seed);
  const player = playout.player ?? ((view, seat) => game.bot(view, seat, strength, random));
  const choices = anyChoices(match, playout.players, random);
  const sitters = Array.from({ length: playout.players }, (_, seat): Sitter => ({
    seat,
    bot: strength,
    presence: "here",
    choice: choices?.[seat],
  }));
  if (game.realtime) return playOutTicks(match, sitters, random, playout);
  let tries = 0;
  const room = new LocalRoom(match, sitters, {
    think: (seat) => player(game.view(match.state, match.audienceOf(seat)), seat, random),
    play(input, seat, time) {
      const step = match.play(input, seat, time);
      if (!("entry" in step)) return step;
      tries = 0;
      onEntry?.(step.entry);
      return step;
    },
  });

  room.start();
  while (match.seq < playout.mostEntries && tries++ < MOST_TRIES * sitters.length && room.step());
  return match.outcome();
}

function playOutTicks(match: Match, sitters: Sitter[], random: Random, playout: Playout): Outcome | null {
  const ticker = new Ticker(match, random, playout.think);
  function journal(input: Move | null): void {
    const step = input && match.play(input, null, match.time);
    if (step && "entry" in step) playout.onEntry?.(step.entry);
  }
  journal(startInput(match.game, sitters, undefined));
  while (match.seq < playout.mostEntries && !match.outcome()) journal(ticker.tick(sitters).entry);
  return match.outcome();
}
