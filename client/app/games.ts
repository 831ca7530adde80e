import lanternsLobby from "../games/lanterns/lobby.ts";
import minesLobby from "../games/mines/lobby.ts";
import questLobby from "../games/quest/lobby.ts";
import { contentUrl } from "../ui/content-url.ts";
import type { GameClient } from "../ui/game-client.ts";
import { PROJECT_CLIENTS } from "./project/clients.ts";

/** Checks that a game's parts agree on their types, which the page then has no need to know. */
function client<View, ViewEvent>(parts: GameClient<View, ViewEvent>): GameClient {
  return parts as unknown as GameClient;
}

/** Rules make zod schemas as they load, and zod must be told first not to try eval. */
function withoutEval<Loaded>(load: () => Promise<Loaded>): Promise<Loaded> {
  return import("./replay/no-eval.ts").then(load);
}

/** `DROPS_…` is as in features.ts. */
export const GAME_CLIENTS: Record<string, GameClient> = {
  ...(!import.meta.env.DROPS_MINES && {
    mines: client({
      view: async () => ({ evolveView: (await import("../../shared/games/mines/board.ts")).evolveBoard }),
      ui() {
        // The board's own code can ask for its tiles only once Phaser has come.
        new Image().src = contentUrl("Sprites/mines-tiles.png");
        return import("../games/mines/play.tsx");
      },
      lobby: minesLobby,
    }),
  }),
  ...(!import.meta.env.DROPS_QUEST && {
    quest: client({
      view: async () => ({ evolveView: (await import("../../shared/games/quest/evolve.ts")).evolveParty }),
      ui: () => import("../games/quest/play.tsx"),
      lobby: questLobby,
    }),
  }),
  ...(!import.meta.env.DROPS_LANTERNS && {
    lanterns: client({
      view: () => withoutEval(async () => (await import("../../shared/games/lanterns/game.ts")).lanterns),
      ui: () => withoutEval(() => import("../games/lanterns/play.tsx")),
      lobby: lanternsLobby,
    }),
  }),
  ...PROJECT_CLIENTS,
};
