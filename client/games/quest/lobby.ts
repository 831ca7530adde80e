import { isCast, roleOf } from "../../../shared/games/quest/pack/file-names.ts";
import type { GameLobby } from "../../index.ts";

export default {
  files: {
    label: "Your own pack",
    claims: (names) => names.some((name) => roleOf(name) !== null || isCast(name)),
    read: async (files, before) => (await import("./files.ts")).settingsFrom(files, before),
  },
} satisfies GameLobby;
