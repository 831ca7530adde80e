import { randomUUID } from "node:crypto";
import type { Game, Outcome, Seat, Strength } from "../../shared/core/game.ts";
import { parse } from "../../shared/core/parse.ts";
import { playOut } from "../../shared/core/simulate.ts";
import { cleanText } from "../../shared/core/text.ts";
import { contentOf } from "../app/features.ts";
import { gamesHere } from "../app/project/project.ts";
import { projectRoot } from "../base/project-root.ts";
import { BadUsage } from "../base/terminal/bad-usage.ts";
import { print, printLines, showProgress } from "../base/terminal/output.ts";
import type { Figures, Simulation } from "../games/hosted-game.ts";
import { Arenas } from "../rooms/arenas.ts";

export interface SimulateFlags {
  games: number;
  players?: number;
  strength: Strength | "random";
  seed?: string;
  config?: unknown;
  pack?: string;
  content?: string;
  json?: boolean;
}

/** For a game that keeps no statistics of its own. */
function plainSimulation(game: Game, config: unknown, players: number, strength: Strength): Simulation {
  const outcomes: Outcome[] = [];
  const count = { games: 0, entries: 0 };
  return {
    play(seed) {
      const outcome = playOut(game, {
        config,
        seed,
        players,
        strength,
        mostEntries: 500_000,
        onEntry: () => count.entries++,
      });
      count.games++;
      if (outcome) outcomes.push(outcome);
    },
    figures() {
      const { games, entries } = count;
      const byResult = Map.groupBy(outcomes, ({ result }) => result);
      const results = Object.fromEntries(
        Array.from(byResult, ([result, { length }]) => [result, length / games]),
      );
      return {
        games,
        ...((byResult.has("won") || byResult.has("lost")) && { winRate: results.won ?? 0 }),
        movesPerGame: entries / games - 1,
        unfinished: games - outcomes.length,
        results,
        seats: Object.fromEntries(
          Array.from({ length: players }, (_, seat) => [seat, figuresOf(seat, outcomes)]),
        ),
      };
    },
  };
}

/** Over the matches that gave the seat a score. `topRate` is how often nobody had more. */
function figuresOf(seat: Seat, outcomes: Outcome[]): Figures {
  const places = outcomes.flatMap(({ scores }) => {
    const own = scores.find((each) => each.seat === seat)?.score;
    return own === undefined ? [] : { own, isTop: scores.every(({ score }) => score <= own) };
  });
  if (places.length === 0) return {};
  return {
    meanScore: places.reduce((sum, { own }) => sum + own, 0) / places.length,
    topRate: places.filter(({ isTop }) => isTop).length / places.length,
  };
}

function linesOf(figures: Figures, path = ""): string[] {
  return Object.entries(figures).flatMap(([name, value]) =>
    typeof value === "number"
      ? `${path}${cleanText(name)}: ${Number(value.toFixed(4))}`
      : linesOf(value, `${path}${name}.`),
  );
}

async function simulationOf(id: string, flags: SimulateFlags): Promise<Simulation> {
  const games = await gamesHere(flags.pack === undefined ? [] : [flags.pack]);
  const found = games.find((each) => each.game.id === id.toLowerCase());
  if (!found)
    throw new BadUsage(
      `There is no game "${id}". There are: ${games.map((each) => each.game.id).join(", ")}.`,
    );
  const { game, hosted } = found;
  const { tree } = contentOf(
    { features: [], data: "", content: flags.content },
    projectRoot(".") ?? undefined,
  );
  const config = parse(game.config, await new Arenas(tree).fillIn(game, flags.config ?? {}), "config");
  const { min, max } = game.seats(config);
  const { strength, players } = flags;
  if (players !== undefined && (players < min || players > max))
    throw new BadUsage(`--players must be ${min === max ? min : `from ${min} to ${max}`} for this game.`);
  if (hosted?.simulation) return hosted.simulation({ config, players, strength });
  if (strength === "random") throw new BadUsage(`${game.title} has no random player.`);
  return plainSimulation(game, config, players ?? min, strength);
}

export async function simulate(id: string, flags: SimulateFlags): Promise<void> {
  const simulation = await simulationOf(id, flags);
  const seed = flags.seed ?? randomUUID();
  for (let game = 0; game < flags.games; game++) {
    showProgress(`Game ${game + 1} of ${flags.games}`);
    simulation.play(`${seed} ${game}`);
  }
  showProgress("");
  const figures = simulation.figures();
  if (flags.json) await print(`${JSON.stringify(figures)}\n`);
  else await printLines(linesOf(figures));
}
