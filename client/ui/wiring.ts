// The lobby and the room know no game and no feature. They are handed both, before anything is drawn.
import type { Feature } from "./feature.ts";
import type { GameClient } from "./game-client.ts";

export interface Wiring {
  games: Record<string, GameClient>;
  features: readonly Feature[];
  /** The address of a picture that stands for the title. */
  logo?: string;
  /** Starts a worker that has every game's rules, and answers a replay and its witness with a verdict. */
  startVerifier(): Worker;
}

export let wiring: Wiring;

export function wire(given: Wiring): void {
  wiring = given;
}

export function clientOf(game: string): GameClient {
  const client = Object.hasOwn(wiring.games, game) && wiring.games[game];
  if (!client) throw new Error(`This page cannot draw the game "${game}".`);
  return client;
}

/** The answer of the first feature that has one. */
export function askFeatures<T>(ask: (feature: Feature) => T | undefined): T | undefined {
  return wiring.features.map(ask).find((answer) => answer !== undefined);
}
