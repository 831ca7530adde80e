import type { GameLobby } from "../../index.ts";

export default {
  presets: [{ label: "Two teams", config: () => ({ mode: "teams", arena: "Ruins" }) }],
} satisfies GameLobby;
