import { Option } from "commander";
import type { QuestConfig } from "../../../shared/games/quest/config.ts";
import type { Pack } from "../../../shared/games/quest/pack/pack.ts";
import type { HostedGame } from "../hosted-game.ts";
import type { QuestFlags } from "./console-game.ts";

export default {
  async load({ packs }) {
    const { loadPack } = await import("./pack-folder.ts");
    return packs.map((folder) => loadPack(folder));
  },
  rules: async (packs) => (await import("./hosted.ts")).questWith(packs),
  inspectors: async () => [(await import("./pack-inspector.ts")).packInspector],

  async simulation({ config, players, strength }) {
    const { MOST_HEROES } = await import("../../../shared/games/quest/party.ts");
    const { QuestSimulation } = await import("../../../shared/games/quest/simulation.ts");
    return new QuestSimulation({ config: config as QuestConfig, players: players ?? MOST_HEROES, strength });
  },

  addCommands(program) {
    program
      .command("quest")
      .description("play Quest in the console")
      .addOption(
        new Option("--mode <mode>", "which rules").choices(["classic", "campaign"]).default("classic"),
      )
      .option("--seed <text>", "the same maps and dice for the same moves")
      .option("--pack <dir>", "goods, monsters, map and numbers from this folder")
      .addOption(
        new Option("--data <dir>", "folder for the saved quest").env("PAREA_DATA").default("parea-data"),
      )
      .action(async (flags: QuestFlags) => (await import("./console-game.ts")).playQuest(flags));
  },
} satisfies HostedGame<Pack[]>;
