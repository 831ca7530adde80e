import type { GameLobby } from "../../index.ts";

const PACK_FILE = /^(?:weapon|armor|potion|spell|rules|map)/i;

export default {
  files: {
    label: "Your own pack",
    claims: (names) => names.length > 1 || names.some((name) => PACK_FILE.test(name)),
    read: async (files) => (await import("./files.ts")).settingsFrom(files),
  },
} satisfies GameLobby;
