import { dailyConfig } from "../../../shared/games/mines/daily.ts";
import type { GameLobby } from "../../index.ts";

export default {
  presets: [
    {
      label: "Daily board",
      config: () => dailyConfig(new Date().toISOString().slice(0, 10)),
    },
  ],
  // A board is known by its content and may have any name, so no names are claimed.
  files: {
    label: "Board file",
    read: async (files) => (await import("./files.ts")).settingsFrom(files),
  },
} satisfies GameLobby;
