import type { Game, Strength } from "../../shared/core/game.ts";
import { Failure } from "../base/failure.ts";
import type { Tooling } from "../base/terminal/tooling.ts";

/** What whoever runs the host has said, for any game to heed. */
export interface HostSettings {
  /** The folders given with `--pack`. */
  packs: readonly string[];
}

export interface Figures {
  [name: string]: number | Figures;
}

export interface Simulation {
  play(seed: string): void;
  figures(): Figures;
}

/** What a game adds on a server, as the default export of a module. The shipped games are given this way too. */
export interface HostedGame<Loaded = unknown> extends Tooling {
  /** Reads what a config may name, since rules do no I/O. It runs once, and gives plain data. */
  load?(settings: HostSettings): Loaded | Promise<Loaded>;
  /** The game as the host offers it. Each worker thread calls this too. */
  rules(loaded: Loaded): Game | Promise<Game>;
  /** The game's own statistics for `parea simulate`. */
  simulation?(wish: {
    config: unknown;
    players?: number;
    strength: Strength | "random";
  }): Promise<Simulation>;
}

/** A module's default export may also be just the rules. */
export async function importGame(url: URL | string): Promise<HostedGame> {
  const hosted = asHosted(((await import(String(url))) as { default?: unknown }).default);
  if (!hosted) throw new Failure(`${String(url)} must give its game as its default export.`);
  return hosted;
}

export function asHosted(given: unknown): HostedGame | null {
  const { decide, rules } = (given ?? {}) as Partial<Game & HostedGame>;
  if (typeof decide === "function") return { rules: () => given as Game };
  return typeof rules === "function" ? (given as HostedGame) : null;
}
