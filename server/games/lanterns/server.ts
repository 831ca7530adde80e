import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Game } from "../../../shared/core/game.ts";
import type { LanternsConfig } from "../../../shared/games/lanterns/config.ts";
import { CONTENT_FOLDER } from "../../base/package-files.ts";
import { BadUsage } from "../../base/terminal/bad-usage.ts";
import type { HostedGame } from "../hosted-game.ts";

const USUAL_PLAYERS = 4;

/** The shipped arenas' plans, by name. */
type Plans = Record<string, string>;

export default {
  async load() {
    const { SHIPPED_ARENAS } = await import("../../../shared/games/lanterns/config.ts");
    const { planOf } = await import("../../../shared/scenes/arena.ts");
    const read = (name: string): string =>
      readFileSync(join(CONTENT_FOLDER, "Scenes", name, "config.txt"), "utf8");
    return Object.fromEntries(SHIPPED_ARENAS.map((name) => [name, planOf(read(name))]));
  },

  /** Points from any other arena compare with nothing, and only the host knows the shipped ones. */
  async rules(plans): Promise<Game> {
    const { lanterns } = await import("../../../shared/games/lanterns/game.ts");
    const outcome: typeof lanterns.outcome = (running) => {
      const result = lanterns.outcome(running);
      return result && plans[running.game.arena] !== running.game.plan
        ? { ...result, ranked: false }
        : result;
    };
    return { ...lanterns, outcome };
  },

  async simulation({ config, players = USUAL_PLAYERS, strength }) {
    if (strength === "random") throw new BadUsage("Lanterns has no random player.");
    const { LanternsSimulation } = await import("../../../shared/games/lanterns/simulation.ts");
    return new LanternsSimulation(config as LanternsConfig, players, strength);
  },
} satisfies HostedGame<Plans>;
